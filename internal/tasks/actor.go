package tasks

import (
	"fmt"

	"github.com/hotpage-sim/hotpage/dispatch"
	"github.com/hotpage-sim/hotpage/internal/diagnosis"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/model/list"
	"github.com/hotpage-sim/hotpage/internal/words"
	"github.com/hotpage-sim/hotpage/trace"
)

// An Actor runs one job at a time. The main actor is the main queue, and needs
// little of this. Where an executor is meant, a nil Actor is the pool.
type Actor struct {
	sys      *system
	name     string
	resource core.Resource
	clock    core.Clock

	// The system's mutex guards the rest.
	// granted is the task that has the actor, or that will once it has a worker.
	granted *Task
	// holder is who is running on it, if that is not the granted task: for reports.
	holder  *core.Thread
	mailbox [classes]list.List[*Task]
	waiting int // in the whole mailbox
	// seen has a bit for each class that has arrived. With two, one job can overtake another.
	seen uint8
}

// A ticket is a task's way to its next job on a worker.
type ticket struct {
	granted, admitted wakeup
	// atActor is its class when it arrived, which no raise changes, and inPool that of the line that it is in.
	atActor, inPool class
	pending         bool
	place           list.Node[*Task]
	worker          *worker
}

// NewActor makes a default actor. The name is for reports.
func NewActor(t *core.Thread, name string) *Actor {
	a := core.New[Actor](t.Process())
	a.sys, a.name = systemOf(t), name
	return a
}

// MainActor returns the main actor.
func MainActor(t *core.Thread) *Actor { return &systemOf(t).main }

// GlobalActor returns the process's one actor of that name.
func GlobalActor(t *core.Thread, name string) *Actor {
	s := systemOf(t)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.globals[name] == nil {
		if s.globals == nil {
			s.globals = map[string]*Actor{}
		}
		s.globals[name] = &Actor{sys: s, name: name}
	}
	return s.globals[name]
}

// String returns the name by which reports call the actor.
func (a *Actor) String() string {
	switch {
	case a == &a.sys.main:
		return "the main actor"
	case a.name == "":
		return "an actor"
	}
	return words.Label("actor", a.name)
}

// arrive brings a task to the actor. If that is idle and the task is running
// on a worker, it takes the actor and returns true. Otherwise the task must wait for its grant.
func (a *Actor) arrive(t *core.Thread, k *Task, running bool) bool {
	access := core.Enqueue
	if running && k.hasStake() {
		access = core.Write
	}
	t.PlainPoint(&a.resource, access)
	t.Touch(&k.raises, core.Read)
	a.sys.mu.Lock()
	defer a.sys.mu.Unlock()
	c := k.priority.class()
	a.seen |= 1 << c
	if a.seen != 1<<c {
		t.Touch(&a.resource, core.Write)
	}
	if running && a.granted == nil {
		a.granted = k
		return true
	}
	k.ticket.granted, k.ticket.atActor = wakeup{}, c
	a.mailbox[c].Add(&k.ticket.place, k)
	a.waiting++
	if a.granted == nil {
		a.grantNext()
	}
	return false
}

func (a *Actor) grantNext() {
	a.granted, a.holder = nil, nil
	if a.waiting == 0 {
		return
	}
	line := &a.mailbox[a.highestWaiting()]
	a.granted = line.First()
	a.waiting--
	line.Remove(&a.granted.ticket.place)
	a.granted.ticket.granted.fire()
}

// highestWaiting returns the highest class in the mailbox, or the lowest of all if that is empty.
func (a *Actor) highestWaiting() class {
	c := class(0)
	for i := 1; a != nil && i < classes; i++ {
		if a.mailbox[i].Len() > 0 {
			c = class(i)
		}
	}
	return c
}

// claim is for a task that has both its grant and a worker. An actor picks its
// job only then, so the task gives way if a higher priority has come meanwhile.
func (a *Actor) claim(t *core.Thread, k *Task) bool {
	t.Touch(&a.resource, core.Signal)
	a.sys.mu.Lock()
	defer a.sys.mu.Unlock()
	if a.highestWaiting() <= k.ticket.atActor {
		return true
	}
	k.ticket.granted = wakeup{}
	a.mailbox[k.ticket.atActor].AddFirst(&k.ticket.place, k)
	a.waiting++
	a.grantNext()
	return false
}

// admit orders a job after the actor's earlier ones.
func (a *Actor) admit(t *core.Thread) {
	if a != nil {
		t.Acquire(&a.clock)
		a.emit(t, trace.ActorEnter)
	}
}

func (a *Actor) heldBy(t *core.Thread) {
	if a != nil {
		a.sys.mu.Lock()
		defer a.sys.mu.Unlock()
		a.holder = t
	}
}

func (a *Actor) release(t *core.Thread) {
	if a == nil {
		return
	}
	t.Point(&a.resource, core.Signal)
	a.emit(t, trace.ActorLeave)
	t.Publish(&a.clock)
	a.sys.mu.Lock()
	defer a.sys.mu.Unlock()
	a.grantNext()
}

func (a *Actor) emit(t *core.Thread, kind trace.EventKind) {
	if a != nil && t.Tracing() {
		t.Emit(trace.Event{Kind: kind, Name: a.String()})
	}
}

// Isolates reports whether t is running on the actor. For the main actor, being on the main queue or thread is enough.
func (a *Actor) Isolates(t *core.Thread) bool {
	if a == &a.sys.main {
		return t.IsMain() || dispatch.Current(public(t)) == dispatch.Main(public(t))
	}
	c := contextOf(t)
	return c.draining == a || c.task != nil && c.task.job.on == a
}

// AssertIsolated ends the run unless t is running on the actor, as assumeIsolated and Swift 6's own checks do.
func (a *Actor) AssertIsolated(t *core.Thread) {
	if a == &a.sys.main {
		dispatch.Main(public(t)).AssertCurrent(public(t))
		return
	}
	if !a.Isolates(t) {
		t.Fail(diagnosis.Trap{
			Kind: trace.Assertion, Subject: a.String(),
			Text: fmt.Sprintf("Fatal error: Incorrect actor executor assumption; Expected same executor as %s", a),
			Cure: "await the actor, and assume its isolation only in code that it is known to run.",
		})
	}
}

// Deinit runs the body of an isolated deinit: at once if t is on the actor, and else as a job of its own. It sees no task locals.
func (a *Actor) Deinit(t *core.Thread, body func(*core.Thread)) {
	if a.Isolates(t) {
		withoutLocals(t, body)
		return
	}
	Start(t, Spec{Name: "isolated deinit", On: a, Detached: true, Priority: CurrentPriority(t)}, body)
}

// entering is the wait for an actor.
type entering Actor

func (e *entering) Obstacle(*core.Thread) core.Obstacle {
	a := (*Actor)(e)
	a.sys.mu.Lock()
	defer a.sys.mu.Unlock()
	o := core.Obstacle{What: a.String(), Holder: a.holder, Fix: "do not block a thread while it runs on an actor: await instead."}
	switch {
	case a != &a.sys.main:
		if o.Holder == nil && a.granted != nil {
			o.Holder = a.granted.thread
		}
	case o.Holder == nil || !a.sys.proc.Main().Ended():
		o.Holder = a.sys.proc.Main()
		o.Why = "The main actor runs only while the main thread runs its run loop, or after dispatch_main."
	}
	return o
}
