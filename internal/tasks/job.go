package tasks

import (
	"fmt"

	"github.com/hotpage-sim/hotpage/dispatch"
	"github.com/hotpage-sim/hotpage/internal/diagnosis"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/model/gcd"
	"github.com/hotpage-sim/hotpage/internal/model/pools"
	"github.com/hotpage-sim/hotpage/trace"
)

// A job is one stretch of a task on one thread: a worker's, or one that is lent.
type job struct {
	worker *worker
	loan   *loan
	// on is the actor that it holds, or that its lender does, or nil.
	on    *Actor
	pool  pools.Token
	depth int    // of the thread's pools, with its own
	queue string // the thread's label as it began
}

// Isolation returns the actor that the task's code is running on, or nil for the pool.
func (k *Task) Isolation() *Actor { return k.isolation }

// Hop moves the task to an actor, or to the pool for nil, and returns where it was.
func (k *Task) Hop(to *Actor) (from *Actor) {
	from, k.isolation = k.isolation, to
	t, held := k.thread, k.job.on
	switch {
	case to == held:
		t.Enter()
	case to == &k.sys.main:
		k.leaving(to)
		lent := k.enqueueOnMain(t)
		k.endJob(false)
		k.borrow(lent, to)
	case k.job.loan != nil:
		k.leaving(to)
		k.endJob(false)
		if to != nil {
			to.arrive(t, k, false)
		}
		k.beginOnWorker(to, false)
	case to == nil || to.arrive(t, k, true):
		k.job.on = to
		held.release(t)
		to.admit(t)
	default:
		k.leaving(to)
		k.endJob(false)
		k.beginOnWorker(to, false)
	}
	return from
}

// Visit leaves the task's actor for the pool and comes back, as a call of a nonisolated async function does.
func (k *Task) Visit() { k.Hop(k.Hop(nil)) }

// Yield is Task.yield.
func (k *Task) Yield() {
	t := k.thread
	t.Enter()
	k.suspending(func() string { return "its next turn" })
	k.endJob(false)
	t.PollIfTimed()
	k.resume(false)
}

// resume begins a job on the pool, from where the task hops back to its own executor.
func (k *Task) resume(woken bool) {
	k.beginOnWorker(nil, woken)
	k.Hop(k.isolation)
}

func (k *Task) leaving(to *Actor) {
	k.suspending(func() string {
		if to == nil {
			return aWorker
		}
		return to.String()
	})
}

// suspending comes before the end of a job after which the task goes on. What says what it then waits for.
func (k *Task) suspending(what func() string) {
	t := k.thread
	k.checkBalance()
	if t.Tracing() {
		t.Emit(trace.Event{Kind: trace.Suspend, Name: what()})
	}
	if lock := t.HeldLock(); lock != nil {
		t.Process().Note(trace.Note{Pos: t.Pos(), Message: fmt.Sprintf(
			"a task suspended while it held %s, which blocks the thread of any other task that wants it meanwhile", lock)})
	}
}

// checkBalance ends the run if the task is inside something that belongs to the thread that it is about to leave.
func (k *Task) checkBalance() {
	t := k.thread
	switch {
	case t.Queue() != k.job.queue:
		t.Fail(diagnosis.Trap{
			Kind: trace.APIMisuse, Text: "a task suspended inside a synchronous call onto a dispatch queue",
			Cure: "await before or after the call; what a queue runs cannot suspend.",
		})
	case pools.Depth(t) > k.job.depth:
		t.Fail(diagnosis.Trap{
			Kind: trace.APIMisuse, Text: "an autorelease pool was held across an await",
			Details: []trace.Detail{{Text: "The pool around the job would pop it too, and the task may go on on another thread."}},
			Cure:    "end the pool before the await, and begin another after it.",
		})
	}
}

// beginOnWorker begins a job on the pool: on an actor at which the task has
// arrived, or on none. A task that was not just woken lets others go first.
func (k *Task) beginOnWorker(on *Actor, woken bool) {
	t, s := k.thread, k.sys
	var w *worker
	for w == nil {
		if on != nil {
			_, parked := s.await(t, &k.ticket.granted, k.waitFor((*entering)(on)), core.Forever, nil)
			woken = woken || parked
		}
		if !woken {
			t.Requeue()
		}
		w = s.takeWorker(k, on)
		if on != nil && !on.claim(t, k) {
			s.returnWorker(t, w)
			w = nil
		}
	}
	t.Mount(w.thread)
	t.SetQueue(&classQueues[w.class])
	k.emitBegin()
	k.job = job{worker: w, on: on, pool: pools.Push(t, trace.JobPool), depth: pools.Depth(t), queue: t.Queue()}
	on.admit(t)
}

func (k *Task) emitBegin() {
	if t := k.thread; t.Tracing() {
		t.Emit(trace.Event{Kind: trace.JobStart, Link: k.work.Link()})
	}
}

func emitDone(t *core.Thread) {
	if t.Tracing() {
		t.Emit(trace.Event{Kind: trace.Done, Name: "the job"})
	}
}

// endJob gives up the task's thread, and its actor.
func (k *Task) endJob(last bool) {
	t, j := k.thread, k.job
	k.job = job{}
	if j.loan != nil {
		j.loan.giveBack(t, j.on)
		return
	}
	j.worker.spoilt = t.HeldLock() != nil
	k.sys.countBlocker(k)
	if last || pools.Pending(t) == 0 {
		k.draining = j.on
		k.retire(t, j)
		k.draining = nil
		return
	}
	// The task has been handed on, so its next job may overlap the deallocs.
	t.Dismount()
	k.errands++
	t.SpawnGuest(nil, t.NewErrand(k.work, 1+k.errands, k.errands), func(t *core.Thread) {
		contextOf(t).draining = j.on
		t.Mount(j.worker.thread)
		t.SetQueue(&classQueues[j.worker.class])
		j.on.heldBy(t)
		k.retire(t, j)
	})
}

// retire pops the pool of a job that has ended on a worker, and frees its actor and the worker.
func (k *Task) retire(t *core.Thread, j job) {
	pools.Pop(t, j.pool)
	j.on.release(t)
	emitDone(t)
	t.Dismount()
	k.sys.returnWorker(t, j.worker)
}

// A loan is one job on a thread that has code of its own, and that waits meanwhile.
type loan struct {
	task              *Task
	lender            *core.Thread
	offered, returned wakeup
	there, back       core.Clock
}

func (k *Task) newLoan() *loan {
	l := core.New[loan](k.sys.proc)
	l.task = k
	return l
}

// enqueueOnMain makes the task's next job an item of the main queue.
func (k *Task) enqueueOnMain(t *core.Thread) *loan {
	s, lent := k.sys, k.newLoan()
	dispatch.Main(public(t)) // which sets up the port
	// An item may still be ending when the next is made, but not the one after.
	k.errands++
	k.mainJobs++
	item := t.NewErrand(k.work, k.mainJobs%2, k.errands)
	gcd.PortOf(t.Process()).SubmitJob(t, item, func(t *core.Thread) {
		s.main.heldBy(t)
		lent.lend(t)
	})
	return lent
}

// lend runs the job on t, and returns when the task has suspended or ended.
func (l *loan) lend(t *core.Thread) {
	s := l.task.sys
	pool := pools.Push(t, trace.JobPool)
	t.Publish(&l.there)
	s.mu.Lock()
	l.lender = t
	l.offered.fire()
	s.mu.Unlock()
	s.await(t, &l.returned, core.Wait{Class: core.Idle}, core.Forever, nil)
	t.Acquire(&l.back)
	pools.Pop(t, pool)
}

// borrow begins a job on a lent thread, once that is offered.
func (k *Task) borrow(l *loan, on *Actor) {
	t, s := k.thread, k.sys
	s.await(t, &l.offered, k.waitFor((*entering)(&s.main)), core.Forever, nil)
	t.Acquire(&l.there)
	t.Mount(l.lender)
	k.emitBegin()
	k.job = job{loan: l, on: on, depth: pools.Depth(t), queue: t.Queue()}
	on.emit(t, trace.ActorEnter)
}

func (l *loan) giveBack(t *core.Thread, on *Actor) {
	s := l.task.sys
	on.emit(t, trace.ActorLeave)
	emitDone(t)
	t.Publish(&l.back)
	t.Dismount()
	s.mu.Lock()
	defer s.mu.Unlock()
	l.returned.fire()
}
