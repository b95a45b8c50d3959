package tasks

import (
	"sync"
	"time"

	"github.com/hotpage-sim/hotpage/internal/diagnosis"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/model/heap"
	"github.com/hotpage-sim/hotpage/internal/model/list"
	"github.com/hotpage-sim/hotpage/thread"
	"github.com/hotpage-sim/hotpage/trace"
)

// A system is all of one process's tasks and executors.
type system struct {
	proc *core.Process
	main Actor

	// mu guards every task, actor, group, continuation and stream, and the pool.
	mu      sync.Mutex
	pool    pool
	alive   list.List[*Task] // in the order of their making
	made    int
	globals map[string]*Actor
	// settled is worked out once the run has ended.
	settled func() bool
}

var systemSlot = core.NewProcessSlot(func(p *core.Process) *system {
	s := core.New[system](p)
	s.proc, s.main.sys = p, s
	s.pool.width = widthOf(p)
	s.settled = sync.OnceValue(s.hasSettled)
	p.AtEnd(s.reportUnfinished)
	p.Qualify(s.blameStarvation)
	heap.AddRoots(p, s.addRoots)
	return s
})

func systemOf(t *core.Thread) *system {
	t.Enter()
	return systemSlot.Get(t.Process())
}

// A context is what a stretch of code knows of itself, wherever it runs.
type context struct {
	task *Task // nil outside any
	// draining is the actor that is held while a job's pool is popped for a task that has moved on.
	draining *Actor
	locals   *binding
	// handling counts the cancellation handlers that are under way.
	handling int
}

var contextSlot = core.NewGuestSlot[context]()

func contextOf(t *core.Thread) *context {
	t.Enter()
	c := contextSlot.Get(t)
	if c == nil {
		c = core.New[context](t.Process())
		contextSlot.Set(t, c)
	}
	return c
}

// Current returns the task that t is running, or nil.
func Current(t *core.Thread) *Task { return contextOf(t).task }

// Awaiting is [Current] for an await, which only a task can make.
func Awaiting(t *core.Thread) *Task {
	k := Current(t)
	switch {
	case k == nil || k.job == job{}: // or the task has ended, and its last pool is being popped
		t.Fail(diagnosis.Trap{
			Kind: trace.APIMisuse,
			Text: "an await was made outside any task",
			Cure: "start a task for it; a thread or a {block} cannot suspend.",
		})
	case k.handling > 0:
		t.Fail(diagnosis.Trap{
			Kind: trace.APIMisuse,
			Text: "an await was made in a cancellation handler",
			Cure: "start a task for it; a handler cannot suspend.",
		})
	}
	return k
}

func public(t *core.Thread) *thread.Thread { return (*thread.Thread)(t) }

// A wakeup ends one wait, and may come before that begins. The system's mutex guards it.
type wakeup struct {
	fired bool
	line  core.WaitList
}

func (w *wakeup) fire() {
	w.fired = true
	w.line.WakeOne()
}

// await waits for w until the deadline, which is then a write of r. It reports whether w came, and whether t had to park.
func (s *system) await(t *core.Thread, w *wakeup, wait core.Wait, deadline time.Duration, r *core.Resource) (came, parked bool) {
	s.mu.Lock()
	if w.fired {
		s.mu.Unlock()
		return true, false
	}
	return w.line.WaitUntil(t, &s.mu, wait, deadline, r), true
}
