package tasks

import (
	"github.com/hotpage-sim/hotpage/internal/diagnosis"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/trace"
)

// adopt makes a child of the record's task, which is born cancelled if the record is.
// It runs at its parent's priority: the one that it is given is only its base.
func (r *record) adopt(t *core.Thread, spec Spec) *Task {
	parent := r.owner
	k := New(t, spec)
	parent.lockStatus(t, core.Read)
	defer parent.sys.mu.Unlock()
	t.Touch(&parent.raises, core.Read)
	k.parent, k.cancelled = r, r.cancelled || parent.cancelled
	k.priority, k.born = min(parent.priority, High), min(parent.born, High)
	parent.sys.number(k)
	r.children.Add(&k.child, k)
	return k
}

// Let starts the child of an async let. Its scope must end with [Task.EndLet].
func (k *Task) Let(spec Spec, body func(*core.Thread)) *Task {
	r := core.New[record](k.sys.proc)
	k.install(r)
	child := r.adopt(k.thread, spec)
	child.Start(k.thread, spec, body)
	return child
}

// EndLet ends the scope of an async let: it cancels the child, and waits for it.
func (k *Task) EndLet(child *Task) {
	child.Cancel(k.thread)
	child.Join(k.thread)
	k.uninstall(child.parent)
}

// An Outcome is what a child of a group came to. Failed says that its value is an error.
type Outcome[T any] struct {
	Value  T
	Failed bool
}

// A Group is a task group whose children give values of type T.
type Group[T any] struct {
	record
	discarding bool
	// drop is given each outcome that nobody will read. It may be nil.
	drop func(*core.Thread, Outcome[T])

	// The system's mutex guards the rest.
	ready  []finished[T] // of a discarding group, only the first error
	waiter *suspension
	// all orders a discarding group's end after each of its children.
	all    core.Clock
	failed bool
	ended  bool
}

type finished[T any] struct {
	Outcome[T]
	done *core.Clock
}

// NewGroup begins a group of the task. It must end with [Group.End].
func NewGroup[T any](k *Task, discarding bool, drop func(*core.Thread, Outcome[T])) *Group[T] {
	g := core.New[Group[T]](k.sys.proc)
	g.discarding, g.drop = discarding, drop
	k.install(&g.record)
	return g
}

// Add starts a child, even if the group has been cancelled.
func (g *Group[T]) Add(t *core.Thread, spec Spec, body func(*core.Thread) Outcome[T]) {
	g.checkUser(t)
	k := g.adopt(t, spec)
	var outcome Outcome[T]
	kept := true
	e := &ending{resource: &g.changes, access: core.Enqueue, settle: func(t *core.Thread) *suspension {
		t.Touch(&g.owner.raises, core.Read)
		t.Publish(&g.all)
		g.children.Remove(&k.child)
		if kept {
			g.ready = append(g.ready, finished[T]{outcome, &k.done})
		}
		waiter := g.waiter
		if g.discarding && g.children.Len() > 0 {
			return nil
		}
		g.waiter = nil
		return waiter
	}}
	if g.discarding {
		e.access = core.Signal
	}
	k.launch(t, spec, func(t *core.Thread) {
		outcome = body(t)
		if g.discarding {
			kept = g.discard(t, outcome)
		}
	}, e)
}

// discard drops the outcome of a discarding group's child, unless it is the first error, which cancels the rest.
func (g *Group[T]) discard(t *core.Thread, outcome Outcome[T]) (kept bool) {
	if outcome.Failed {
		g.owner.lockStatus(t, core.Write)
		kept, g.failed = !g.failed, true
		g.owner.fireLocked(t, []*record{&g.record})
	}
	if !kept && g.drop != nil {
		g.drop(t, outcome)
	}
	return kept
}

func (g *Group[T]) checkUser(t *core.Thread) {
	if Current(t) != g.owner || g.ended {
		t.Fail(diagnosis.Trap{
			Kind: trace.APIMisuse, Text: "a task group was used outside the body that it was given to",
			Cure: "add children and read results only in that body; a child that needs children makes a group of its own.",
		})
	}
}

// Next returns the outcome of the next child to end, or false if there is none. It does not suspend if one is ready.
func (g *Group[T]) Next(t *core.Thread) (Outcome[T], bool) {
	g.checkUser(t)
	k := g.owner
	s := k.sys
	t.PlainPoint(&g.changes, k.readiness())
	s.mu.Lock()
	if g.children.Len() > 0 && (len(g.ready) == 0 || g.discarding) {
		w := k.newSuspension((*gathering)(&g.record))
		g.waiter = w
		s.mu.Unlock()
		w.wait(core.Forever, nil)
		s.mu.Lock()
	}
	defer s.mu.Unlock()
	if g.discarding {
		t.Acquire(&g.all)
	}
	if len(g.ready) == 0 {
		return Outcome[T]{}, false
	}
	next := g.ready[0]
	g.ready[0] = finished[T]{}
	g.ready = g.ready[1:]
	t.Acquire(next.done)
	return next.Outcome, true
}

// WaitAll waits for every child without cancelling any, and returns the first error, if there is one.
func (g *Group[T]) WaitAll(t *core.Thread) (first Outcome[T]) {
	for outcome, ok := g.Next(t); ok; outcome, ok = g.Next(t) {
		if outcome.Failed && !first.Failed {
			first = outcome
		} else if g.drop != nil {
			g.drop(t, outcome)
		}
	}
	return first
}

// End ends the group's scope, and waits for its children. If the body threw, it
// cancels them first. Unread outcomes are dropped, but for the first error of a
// discarding group whose body did not throw, which it returns.
func (g *Group[T]) End(t *core.Thread, threw bool) Outcome[T] {
	if threw {
		g.CancelAll(t)
	}
	k := g.owner
	from := k.Hop(nil)
	first := g.WaitAll(t)
	if first.Failed && (threw || !g.discarding) {
		if g.drop != nil {
			g.drop(t, first)
		}
		first = Outcome[T]{}
	}
	g.ended = true
	k.uninstall(&g.record)
	k.Hop(from)
	return first
}

// CancelAll cancels the children, and any that are added later. The group's own task is not affected.
func (g *Group[T]) CancelAll(t *core.Thread) {
	g.owner.lockStatus(t, core.Write)
	g.owner.fireLocked(t, []*record{&g.record})
}

// Cancelled reports whether the group, or its task, has been cancelled.
func (g *Group[T]) Cancelled(t *core.Thread) bool {
	t.PlainPoint(&g.changes, core.Await)
	t.Touch(&g.owner.flag, core.Read)
	g.owner.sys.mu.Lock()
	defer g.owner.sys.mu.Unlock()
	return g.cancelled || g.owner.cancelled
}

// Empty reports whether no child is running, and no outcome is unread.
func (g *Group[T]) Empty(t *core.Thread) bool {
	g.checkUser(t)
	if g.discarding {
		t.Point(&g.changes, core.Read)
	}
	g.owner.sys.mu.Lock()
	defer g.owner.sys.mu.Unlock()
	return g.children.Len() == 0 && (g.discarding || len(g.ready) == 0)
}

// Unread yields the outcomes that the group holds, for the audit at the end of a run.
func (g *Group[T]) Unread(yield func(Outcome[T])) {
	for _, f := range g.ready {
		yield(f.Outcome)
	}
}

// gathering is the wait for a group's children.
type gathering record

func (g *gathering) Obstacle(*core.Thread) core.Obstacle {
	s := g.owner.sys
	s.mu.Lock()
	defer s.mu.Unlock()
	o := core.Obstacle{What: "a child of its task group", AnyOfSeveral: g.children.Len() > 1, Fix: breakRing}
	if child := g.children.First(); child != nil {
		o.Holder = child.thread
	}
	if g.cancelled {
		o.Why = "A group waits for every child, even one that it has cancelled."
	}
	return o
}
