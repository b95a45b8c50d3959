package core

import (
	"fmt"
	"slices"
)

// A work item may run on any worker. That matters only once the program has
// asked a worker who it is, or left something on it, so the model is told when.

type identity struct {
	identified bool
	locks      int // how many it holds
	// held lists those that a guest has taken since it was mounted.
	held []fmt.Stringer
	// usedLocals says that its current task has used its storage, and locals orders the tasks that have.
	usedLocals bool
	locals     Clock
}

// UsesIdentity says that what the task does next may depend on which thread runs it.
func (t *Thread) UsesIdentity() {
	t.Carrier().identified = true
	t.identify()
}

// UsesLocals is [Thread.UsesIdentity] for a use of the thread's own storage. The
// tasks that use it run one after the other, so they do not race on what it holds.
func (t *Thread) UsesLocals() {
	t.UsesIdentity()
	if !t.usedLocals && t.sim != nil && t.Has(Edition2) {
		t.usedLocals = true
		t.Acquire(&t.Carrier().locals)
	}
}

// TookLock says that the thread has taken a lock that has an owner.
func (t *Thread) TookLock(lock fmt.Stringer) {
	t.Carrier().locks++
	if t.isGuest {
		t.held = append(t.held, lock)
	}
}

// GaveLock balances [Thread.TookLock].
func (t *Thread) GaveLock(lock fmt.Stringer) {
	t.Carrier().locks--
	if t.held != nil {
		t.forgetLock(lock)
	}
}

func (t *Thread) forgetLock(lock fmt.Stringer) {
	if i := slices.Index(t.held, lock); i >= 0 {
		t.held = slices.Delete(t.held, i, i+1)
	}
}

// HeldLock returns a lock that a guest has taken on its present thread and still holds, or nil.
func (t *Thread) HeldLock() fmt.Stringer {
	if len(t.held) == 0 {
		return nil
	}
	return t.held[0]
}

// EndItem says that a worker has finished a work item, and notes what that has left on it.
func (t *Thread) EndItem() {
	if t.locks > 0 {
		t.UsesLocals()
	}
	t.leaveLocals()
}

func (t *Thread) leaveLocals() {
	if t.usedLocals {
		t.usedLocals = false
		t.Publish(&t.Carrier().locals)
	}
}

// Identified reports whether the program can tell this thread from a new one.
func (t *Thread) Identified() bool { return t.Carrier().identified }

// Reassign gives another task to a worker that has been given one, and has not taken a step of it.
func (t *Thread) Reassign(task *Task) {
	if t.handed != nil {
		t.handed = task
	} else {
		t.task, t.names = task, task
	}
	t.sim.Assign(&t.sched, task.id)
}
