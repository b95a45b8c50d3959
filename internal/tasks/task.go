package tasks

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/hotpage-sim/hotpage/internal/diagnosis"
	"github.com/hotpage-sim/hotpage/internal/hold"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/model/heap"
	"github.com/hotpage-sim/hotpage/internal/model/list"
	"github.com/hotpage-sim/hotpage/internal/words"
	"github.com/hotpage-sim/hotpage/refcount"
	"github.com/hotpage-sim/hotpage/trace"
)

// MaxTasks is how many tasks may exist at once.
const MaxTasks = 1 << 17

// A Spec says how a task is made.
type Spec struct {
	// Name is for reports, and may be "".
	Name string
	// Priority is 0 to inherit the maker's. A child runs at its parent's, whatever this is.
	Priority Priority
	// On is the actor that the body is isolated to, or nil.
	On *Actor
	// Detached says that it inherits neither priority nor task locals.
	Detached bool
	// Immediate starts it on the maker's thread, if that is on its executor already.
	Immediate bool
	// Captures are retained until the body has returned.
	Captures []*refcount.Object
}

// A Task is a unit of asynchronous work. Methods that take no thread are for the task's own code to call.
type Task struct {
	sys    *system
	thread *core.Thread
	name   string
	number int // from 1 in the order of making, or mainTask
	base   Priority
	work   *core.Task
	context

	// Only the task itself uses these.
	isolation *Actor
	job       job
	// blocks says that it has been counted among the tasks that may block a worker.
	blocks bool
	// endless is set by SetEndless.
	endless bool
	// errands counts the work that the model has made for it, and mainJobs that on the main queue.
	errands, mainJobs uint64

	// Owner holds the captures, and stands for the task in a retain cycle.
	Owner hold.Owner
	// ends is the resource of its completion, and raises of its priority.
	ends, raises core.Resource
	done         core.Clock

	// The system's mutex guards the rest.
	priority Priority
	born     Priority // what that is without any raise
	awaits   *Task    // the task whose value it waits for, or nil
	finished bool
	waiters  []*suspension
	self     *refcount.Object // its reference to its own object
	waiting  *suspension      // what it is suspended in, or nil
	ticket   ticket           // its place in a mailbox, and then in the pool's line
	status
	parent          *record
	amongAll, child list.Node[*Task]
}

// Start makes an unstructured task, as Task.init does. Body is given the
// thread that stands for the task through all of its jobs.
func Start(t *core.Thread, spec Spec, body func(*core.Thread)) *Task {
	k := New(t, spec)
	k.Start(t, spec, body)
	return k
}

// New is the first half of [Start], for a caller that needs the task before it can run.
func New(t *core.Thread, spec Spec) *Task {
	s, maker := systemOf(t), contextOf(t)
	k := core.New[Task](s.proc)
	k.sys, k.name, k.base, k.isolation = s, spec.Name, spec.Priority, spec.On
	k.task = k
	if !spec.Detached {
		k.locals = maker.locals
	}
	switch {
	case k.base != 0:
	case spec.Detached:
		k.base = Medium
	case maker.task != nil:
		k.base = min(maker.task.base, High)
	default:
		k.base = threadPriority(t)
	}
	k.priority, k.born = k.base, k.base
	return k
}

// Start is the second half of [Start].
func (k *Task) Start(t *core.Thread, spec Spec, body func(*core.Thread)) {
	k.launch(t, spec, body, nil)
}

// launch enqueues the task. Only the child of a group has an ending.
func (k *Task) launch(t *core.Thread, spec Spec, body func(*core.Thread), ending *ending) {
	s := k.sys
	captured := k.Owner.Take(t, "captured by its body", spec.Captures...)
	copied := k.Owner.Take(t, "a task local", k.locals.objects()...)
	s.register(t, k)
	k.work = t.NewTask()
	if t.Tracing() {
		t.Emit(trace.Event{Kind: trace.Submit, Name: k.String(), Link: k.work.Link()})
	}

	var lent *loan
	immediate := spec.Immediate && (spec.On == nil || spec.On.Isolates(t))
	switch {
	case immediate:
		lent = k.newLoan()
	case spec.On == &s.main:
		lent = k.enqueueOnMain(t)
	case spec.On != nil:
		spec.On.arrive(t, k, false)
	}
	t.SpawnGuest(k, k.work, func(t *core.Thread) {
		k.enter(t)
		if lent != nil {
			k.borrow(lent, spec.On)
		} else {
			k.beginOnWorker(spec.On, true)
		}
		body(t)
		hold.DropAll(t, captured, copied)
		k.complete(ending)
	})
	if immediate {
		lent.lend(t)
	}
}

func (s *system) register(t *core.Thread, k *Task) {
	s.mu.Lock()
	full := s.alive.Len() >= MaxTasks
	if !full {
		s.alive.Add(&k.amongAll, k)
	}
	s.number(k)
	s.mu.Unlock()
	if full {
		t.Stop(&trace.LimitError{Limit: words.Number(MaxTasks) + " tasks at once", Pos: t.Pos()})
	}
}

// number numbers a task before any other can see it. The mutex is held.
func (s *system) number(k *Task) {
	if k.number == 0 {
		s.made++
		k.number = s.made
	}
}

func (k *Task) enter(t *core.Thread) {
	contextSlot.Set(t, &k.context)
	k.sys.mu.Lock()
	defer k.sys.mu.Unlock()
	k.thread = t
}

// An ending is what the completion of a group's child does for the group.
type ending struct {
	resource *core.Resource
	access   core.Access
	// settle runs with the mutex held, and returns the wait that it ends, or nil.
	settle func(t *core.Thread) *suspension
}

// complete hands the task's result on, and ends its last job.
func (k *Task) complete(e *ending) {
	t, s := k.thread, k.sys
	k.checkBalance()
	if e != nil {
		t.PlainPoint(e.resource, e.access)
	} else {
		t.PlainPoint(&k.ends, core.Signal)
	}
	if t.Tracing() {
		t.Emit(trace.Event{Kind: trace.TaskEnd})
	}
	t.Publish(&k.done)
	s.mu.Lock()
	waiters, self := k.waiters, k.self
	k.finished, k.waiters, k.self = true, nil, nil
	if e != nil {
		waiters = append(waiters, e.settle(t))
	}
	s.alive.Remove(&k.amongAll)
	s.mu.Unlock()
	for _, w := range waiters {
		w.end(t)
	}
	if self != nil {
		heap.Release(t, (*heap.Object)(self))
	}
	k.endJob(true)
}

// Join waits for the end of the task, as reading its value does. It raises
// the task to the caller's priority, and does not suspend if it has ended.
func (k *Task) Join(t *core.Thread) {
	waiter, s := Awaiting(t), k.sys
	t.PlainPoint(&k.ends, waiter.readiness())
	t.Touch(&waiter.raises, core.Read)
	var w *suspension
	s.mu.Lock()
	if k.raisable(waiter.priority) {
		t.Touch(&k.ends, core.Read)
	}
	if !k.finished {
		w = waiter.newSuspension((*joining)(k))
		k.waiters, waiter.awaits = append(k.waiters, w), k
		k.raise(t, waiter.priority)
	}
	s.mu.Unlock()
	if w != nil {
		w.wait(core.Forever, nil)
		t.Touch(&waiter.raises, core.Read)
		s.mu.Lock()
		waiter.awaits = nil
		s.mu.Unlock()
	}
	t.Acquire(&k.done)
}

type joining Task

func (j *joining) Obstacle(*core.Thread) core.Obstacle {
	j.sys.mu.Lock()
	defer j.sys.mu.Unlock()
	return core.Obstacle{What: "the end of " + words.Label("task", j.name), Holder: j.thread, Fix: breakRing}
}

const breakRing diagnosis.Cure = "do not await a task that needs the waiter, or something that the waiter holds."

// KeepAlive makes the task hold a reference to the object that stands for it, until it has ended.
func (k *Task) KeepAlive(t *core.Thread, o *refcount.Object) {
	heap.Retain(t, (*heap.Object)(o))
	t.Point(&k.ends, core.Read)
	k.sys.mu.Lock()
	finished := k.finished
	if !finished {
		k.self = o
	}
	k.sys.mu.Unlock()
	if finished {
		heap.Release(t, (*heap.Object)(o))
	}
}

// mainTask stands in place of a number.
const mainTask = -1

// String returns the name by which reports call the task. Any goroutine may call it once the task has been started.
func (k *Task) String() string {
	switch {
	case k.number == mainTask:
		return cmp.Or(k.name, "the main task")
	case k.name == "":
		return "task " + strconv.Itoa(k.number)
	}
	return fmt.Sprintf("task %d (%s)", k.number, k.name)
}

// Name returns the name that the task was given, or "".
func (k *Task) Name() string { return k.name }
