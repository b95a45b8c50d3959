package tasks

import (
	"time"

	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/model/pools"
	"github.com/hotpage-sim/hotpage/trace"
)

// A suspension is one wait of a task that holds no thread meanwhile.
type suspension struct {
	task    *Task
	waitsOn core.Waitable
	at      *trace.Pos
	timed   bool
	wakeup
}

// newSuspension is called with the mutex held. Whoever is given the result may end it at once.
func (k *Task) newSuspension(on core.Waitable) *suspension {
	w := core.New[suspension](k.sys.proc)
	w.task, w.waitsOn, w.at = k, on, k.thread.HereShared()
	k.waiting = w
	return w
}

// waitFor describes a wait without a thread. It is a deadlock by itself only for the main task, which the process waits for.
func (k *Task) waitFor(on core.Waitable) core.Wait {
	if k.number == mainTask {
		return core.Wait{For: on, Class: core.Blocked}
	}
	return core.Wait{For: on, Class: core.Idle}
}

// wait ends the task's job, and begins another once the suspension has been
// ended, which it reports, or at the deadline, which is then a write of r.
func (w *suspension) wait(deadline time.Duration, r *core.Resource) bool {
	k := w.task
	t, s := k.thread, k.sys
	k.suspending(func() string { return w.waitsOn.Obstacle(t).What })
	k.endJob(false)
	ended, parked := s.await(t, &w.wakeup, k.waitFor(w.waitsOn), deadline, r)
	s.mu.Lock()
	k.waiting = nil
	s.mu.Unlock()
	k.resume(parked && (ended || deadline > 0))
	return ended
}

// end resumes the task, if w is not nil. That needs the task's status lock. No mutex may be held.
func (w *suspension) end(t *core.Thread) {
	if w == nil {
		return
	}
	k := w.task
	t.Touch(&k.resource, core.Read)
	k.sys.mu.Lock()
	k.awaitUnlocked(t, core.Read)
	w.fire()
	k.sys.mu.Unlock()
}

// hasStake reports whether the end of the task's job could be seen: by a dealloc, a lock's owner or a narrow pool.
func (k *Task) hasStake() bool {
	return k.sys.pool.strict() || pools.Pending(k.thread) > 0 || k.thread.HeldLock() != nil
}

// readiness is the access by which an await looks whether it must suspend. If
// nothing can tell that it did, it commutes with the step that ends the wait.
func (k *Task) readiness() core.Access {
	if k.job.on != nil || k.job.loan != nil || k.handlers > 0 || k.hasStake() {
		return core.Read
	}
	return core.Await
}

// Sleep is Task.sleep. It always suspends, and returns false if the task was cancelled before the time had passed.
func (k *Task) Sleep(d time.Duration) bool {
	t, s := k.thread, k.sys
	t.Enter()
	s.mu.Lock()
	w := k.newSuspension(sleeping{})
	w.timed = t.After(d) != core.Forever
	s.mu.Unlock()
	var alarm core.Resource
	r := &record{handler: func(t *core.Thread) {
		t.Touch(&alarm, core.Write)
		s.mu.Lock()
		defer s.mu.Unlock()
		w.fire()
	}}
	k.install(r)
	deadline := time.Duration(0)
	if d > 0 {
		deadline = t.After(d)
	}
	cancelled := w.wait(deadline, &alarm)
	k.uninstall(r)
	return !cancelled
}

type sleeping struct{}

func (sleeping) Obstacle(*core.Thread) core.Obstacle {
	return core.Obstacle{What: "the end of a sleep"}
}
