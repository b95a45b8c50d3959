package core

// Go's race detector is blind when one thread runs at a time, so a simulated
// run keeps vector clocks. A task takes a slot of the vector at its first
// checked access, and gives it back when it ends.

// maxClockSlots bounds the vectors. A slot is normally reused only by a task
// that follows its last owner. Past this many it is reused regardless, which
// can hide a race with that owner but never invents one.
const maxClockSlots = 128

type taskClock struct {
	vector vector
	slot   int32  // from 1; 0 until its first checked access
	epoch  uint32 // of its accesses; 0 if the next starts a new one
	// hosted is the clock by which an observer links the task to the thread that hosts it.
	hosted Resource
	fences *fences
}

type clockSlots struct {
	count  int
	epochs vector // the latest of each slot
	free   []int  // the longest free first
}

func (c *clockSlots) take(known *vector) int {
	for i := len(c.free) - 1; i >= 0; i-- {
		slot := c.free[i]
		if known.at(slot) >= c.epochs.at(slot) || i == 0 && c.count >= maxClockSlots {
			c.free = append(c.free[:i], c.free[i+1:]...)
			return slot
		}
	}
	c.count++
	return c.count - 1
}

// beginEpoch gives the task a slot if it has none, and an epoch that no other task has seen.
func (t *Thread) beginEpoch() {
	c, slots := &t.task.taskClock, &t.proc.clocks
	if c.slot == 0 {
		c.slot = int32(slots.take(&c.vector)) + 1
	}
	slot := int(c.slot) - 1
	c.epoch = slots.epochs.at(slot) + 1
	slots.epochs.set(t.proc, slot, c.epoch)
	c.vector.set(t.proc, slot, c.epoch)
}

// share says that other tasks have seen the current epoch, so that the next access starts a new one.
func (c *taskClock) share() { c.epoch = 0 }

func (t *Thread) endTask() {
	if c := &t.task.taskClock; c.slot != 0 {
		t.proc.clocks.free = Append(t.proc, t.proc.clocks.free, int(c.slot)-1)
		c.slot, c.epoch = 0, 0
	}
}

// A Clock carries an ordering from the tasks that publish to it to those that
// acquire it later. It does nothing in a live run, so it needs no mutex, and it
// may be moved but not copied. The zero Clock orders nothing.
type Clock struct {
	id     Resource
	vector vector
}

// Publish makes all that the task has done precede every later Acquire of c.
func (t *Thread) Publish(c *Clock) {
	if t.sim != nil {
		t.publish(&c.vector, &c.id)
	}
}

// Acquire makes all that was published to c precede what the task does next.
func (t *Thread) Acquire(c *Clock) {
	if t.sim != nil {
		t.acquire(&c.vector, &c.id)
	}
}

// EndTurn and FollowTurn are Publish and Acquire for an order that a search may rely on, and a program may not.
func (t *Thread) EndTurn(r *Resource) {
	if t.observer != nil {
		t.observer.Publish(r.of(t))
	}
}

// FollowTurn is described with [Thread.EndTurn].
func (t *Thread) FollowTurn(r *Resource) {
	if t.observer != nil && r.id != 0 {
		t.observer.Acquire(r.id)
	}
}

// Precede makes all that the current task has done precede a task that has not
// started, which may be nil. [Thread.NewTask] does this for the task's maker.
func (t *Thread) Precede(task *Task) {
	if t.sim == nil || task == nil {
		return
	}
	t.publish(&task.vector, &task.hosted)
	if t.observer != nil {
		t.observer.Enable(task.id)
	}
}

func (t *Thread) follow(task *Task) {
	if t.sim != nil {
		t.acquire(&task.vector, &task.hosted)
	}
}

func (t *Thread) publish(to *vector, id *Resource) {
	t.task.share()
	to.join(t.proc, &t.task.vector)
	if t.observer != nil {
		t.observer.Publish(id.of(t))
	}
}

func (t *Thread) acquire(from *vector, id *Resource) {
	t.task.vector.join(t.proc, from)
	if t.observer != nil && id.id != 0 {
		t.observer.Acquire(id.id)
	}
}

// FollowAll orders every access so far before whatever the thread does next,
// as a person does who waits until the program has settled.
func (t *Thread) FollowAll() {
	t.task.vector.join(t.proc, &t.proc.clocks.epochs)
	for _, other := range t.proc.threads {
		other.task.share()
		other.occupant().task.share()
	}
}
