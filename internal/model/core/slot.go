package core

import (
	"sync/atomic"
	"unsafe"
)

const (
	maxSlots = 16
	// DestructorRounds is PTHREAD_DESTRUCTOR_ITERATIONS.
	DestructorRounds = 4
)

// An ExitStage is a turn in a thread's exit, in which one layer's state is destroyed.
type ExitStage int

// The stages, in their order. They are repeated while a destructor fills a slot again.
const (
	ExitWorker ExitStage = iota // GCD checks that no block ends its worker
	ExitPools                   // what is left in the thread's pools is released
	ExitRoster                  // the thread's live objects go to the process's list
	ExitLocals                  // the program's thread-locals, and the run loop among them
	exitStages
)

type destructor struct {
	slot    int
	destroy func(*Thread, unsafe.Pointer)
}

// The slots are declared by package-level variables, so these are fixed before main starts.
var (
	destructors               [exitStages]destructor
	threadSlots, processSlots int
)

// A ThreadSlot is where a layer keeps its state for each thread.
type ThreadSlot[T any] struct{ index int }

// NewThreadSlot declares a slot. Call it only to initialise a package-level variable.
func NewThreadSlot[T any]() ThreadSlot[T] {
	if threadSlots == maxSlots {
		panic("core: raise maxSlots")
	}
	threadSlots++
	return ThreadSlot[T]{threadSlots - 1}
}

// NewDestroyedSlot is [NewThreadSlot] for the one slot of a stage. Destroy runs
// on each exiting thread that has a value, which stays in the slot until it returns.
func NewDestroyedSlot[T any](stage ExitStage, destroy func(*Thread, *T)) ThreadSlot[T] {
	if destructors[stage].destroy != nil {
		panic("core: two slots share a stage of exit")
	}
	slot := NewThreadSlot[T]()
	destructors[stage] = destructor{slot.index, func(t *Thread, value unsafe.Pointer) { destroy(t, (*T)(value)) }}
	return slot
}

// Get returns the thread's value, or nil. After the run, any goroutine may call it.
func (s ThreadSlot[T]) Get(t *Thread) *T { return (*T)(t.slots[uint(s.index)%maxSlots]) }

// Set sets the thread's value.
func (s ThreadSlot[T]) Set(t *Thread, value *T) {
	t.slots[uint(s.index)%maxSlots] = unsafe.Pointer(value)
}

// DestroySlots runs the destructors of the slots that have values, as the thread's exit does.
func (t *Thread) DestroySlots() {
	for range DestructorRounds {
		ran := false
		for _, d := range destructors {
			if value := t.slots[d.slot]; value != nil && d.destroy != nil {
				d.destroy(t, value)
				t.slots[d.slot], ran = nil, true
			}
		}
		if !ran {
			break
		}
	}
}

// AfterDestructors sets what the thread does last of all, such as waking its joiner.
func (t *Thread) AfterDestructors(fn func(*Thread)) { t.Carrier().lastAct = fn }

// A ProcessSlot is where a layer keeps its state for each process.
type ProcessSlot[T any] struct {
	index int
	build func(*Process) unsafe.Pointer
}

// NewProcessSlot declares a slot whose value is built on first use. Call it
// only to initialise a package-level variable. Build may use other slots and
// [Process.AtEnd], and may not reach a scheduling point.
func NewProcessSlot[T any](build func(*Process) *T) ProcessSlot[T] {
	if processSlots == maxSlots {
		panic("core: raise maxSlots")
	}
	processSlots++
	return ProcessSlot[T]{processSlots - 1, func(p *Process) unsafe.Pointer { return unsafe.Pointer(build(p)) }}
}

// Get returns the process's value. Any goroutine may call it.
func (s ProcessSlot[T]) Get(p *Process) *T { return (*T)(p.slot(s.index, s.build)) }

// Peek returns the process's value, or nil if nothing has used it.
func (s ProcessSlot[T]) Peek(p *Process) *T {
	return (*T)(atomic.LoadPointer(&p.slots[uint(s.index)%maxSlots]))
}

func (p *Process) slot(index int, build func(*Process) unsafe.Pointer) unsafe.Pointer {
	at := &p.slots[uint(index)%maxSlots]
	if value := atomic.LoadPointer(at); value != nil {
		return value
	}
	if p.sim == nil {
		return p.fillLive(index, build)
	}
	*at = build(p)
	return *at
}

func (p *Process) fillLive(index int, build func(*Process) unsafe.Pointer) unsafe.Pointer {
	p.slotMu[index].Lock()
	defer p.slotMu[index].Unlock()
	if atomic.LoadPointer(&p.slots[index]) == nil {
		atomic.StorePointer(&p.slots[index], build(p))
	}
	return atomic.LoadPointer(&p.slots[index])
}
