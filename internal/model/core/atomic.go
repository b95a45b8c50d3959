package core

// A MemoryOrder says what an atomic access orders besides itself, as in C11.
type MemoryOrder uint8

// The orders. Memory is sequentially consistent, so they matter only to the race detector.
const (
	Relaxed        MemoryOrder = 0
	Acquiring      MemoryOrder = 1
	Releasing      MemoryOrder = 2
	AcquireRelease             = Acquiring | Releasing
)

// fences is what a task's relaxed accesses pass on by way of its fences.
type fences struct {
	released vector // what preceded its latest releasing fence
	loaded   vector // what its next acquiring fence will follow
}

func (t *Thread) fences() *fences {
	if t.task.fences == nil {
		t.task.fences = new(fences)
	}
	return t.task.fences
}

// Loaded orders the task after a load of the atomic variable that has this clock.
func (t *Thread) Loaded(c *Clock, order MemoryOrder) {
	switch {
	case order&Acquiring != 0 || !t.Has(Edition2):
		t.Acquire(c)
	case !c.vector.isZero():
		t.fences().loaded.join(t.proc, &c.vector)
	}
}

// Modified is [Thread.Loaded] for the write of a read-modify-write, which passes on what earlier writes released.
func (t *Thread) Modified(c *Clock, order MemoryOrder) {
	switch {
	case order&Releasing != 0 || !t.Has(Edition2):
		t.Publish(c)
	case t.task.fences != nil:
		c.vector.join(t.proc, &t.task.fences.released)
	}
}

// Stored is [Thread.Modified] for a plain atomic store, which passes on nothing of earlier writes.
func (t *Thread) Stored(c *Clock, order MemoryOrder) {
	if t.Has(Edition2) {
		c.vector = vector{}
	} else {
		t.Acquire(c)
	}
	t.Modified(c, order)
}

// Fence is atomic_thread_fence.
func (t *Thread) Fence(order MemoryOrder) {
	if t.sim == nil || order == Relaxed {
		return
	}
	f := t.fences()
	if order&Acquiring != 0 {
		t.task.vector.join(t.proc, &f.loaded)
	}
	if order&Releasing != 0 {
		f.released.join(t.proc, &t.task.vector)
		t.task.share()
	}
}
