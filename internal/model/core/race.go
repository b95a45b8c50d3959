package core

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/diagnosis"
	"github.com/hotpage-sim/hotpage/trace"
)

// A Cell is a race-checked memory location. It does nothing in a live run,
// where Go's own detector sees the accesses. The zero Cell is ready to use.
type Cell struct {
	resource Resource
	write    access
	read     access
	more     *[]access // further reads since the write that do not follow one another
	whole    *whole    // what it was split from, if a search has seen that
}

// A whole is a cell as it was before a split, by which a search knows the accesses made until then.
type whole struct {
	resource Resource
	outer    *whole
}

// Split makes c and rest two parts of what c was. Each has its history, and from now on they are independent.
func (c *Cell) Split(rest *Cell) {
	if c.resource.id != 0 {
		c.resource, c.whole = Resource{}, &whole{c.resource, c.whole}
	}
	*rest = *c
	if c.more != nil {
		rest.more = new(slices.Clone(*c.more))
	}
}

// IsPart reports whether a search needs [Thread.TouchCell] for c, and not only its resource.
func (c *Cell) IsPart() bool { return c.whole != nil }

// TouchCell is [Thread.Touch] for a cell. The access also conflicts with
// those to the cells that it was split from, but not with those to their other parts.
func (t *Thread) TouchCell(c *Cell, access Access) {
	t.Touch(&c.resource, access)
	partly := Signal // conflicts with a Read and a Write of the whole
	if access == Read {
		partly = Await // only with a Write
	}
	for w := c.whole; w != nil; w = w.outer {
		t.Touch(&w.resource, partly)
	}
}

type access struct {
	actor *actor // nil if there was none
	pos   *trace.Pos
	slot  int32
	epoch uint32
}

// An actor is a thread at work on a queue. Accesses share one while that lasts.
type actor struct {
	thread *Thread
	label  *string // of the queue, or nil
	guest  *Thread // or thread again
}

func (a *actor) access(wrote bool) diagnosis.Access {
	return diagnosis.Access{Wrote: wrote, Thread: a.thread.Name(), Task: a.guest.TaskName(), Queue: labelAt(a.label)}
}

// A Race is a pair of unordered accesses, which the caller reports with
// [Thread.ReportRace], since only it knows what the location is called.
type Race struct {
	earlier        access
	earlierWrote   bool
	currentlyWrite bool
}

// BothWrite reports whether both accesses are writes.
func (r *Race) BothWrite() bool { return r.earlierWrote && r.currentlyWrite }

// Load is the scheduling point before a read of c. It returns the race that the read completes, or nil.
func (t *Thread) Load(c *Cell) *Race {
	t.Point(&c.resource, Read)
	return t.CheckLoad(c)
}

// CheckLoad is [Thread.Load] without the scheduling point.
func (t *Thread) CheckLoad(c *Cell) *Race {
	if t.sim == nil {
		return nil
	}
	return t.CheckLoadAt(c, t.here())
}

// CheckLoadAt is [Thread.CheckLoad] for an interpreter, which knows its position.
func (t *Thread) CheckLoadAt(c *Cell, pos *trace.Pos) *Race {
	if !t.isStamped() {
		t.stamp()
	}
	entry := &c.read
	if !t.follows(c.read) {
		entry = t.otherRead(c)
	}
	*entry = t.access(pos)
	if !t.follows(c.write) {
		return &Race{c.write, true, false}
	}
	return nil
}

// otherRead returns the place for a read that does not follow the cell's first.
func (t *Thread) otherRead(c *Cell) *access {
	switch {
	case c.more == nil:
		c.more = New[[]access](t.proc)
		*c.more = Append(t.proc, nil, access{})
	case t.follows((*c.more)[len(*c.more)-1]): // as when it polls, which must not cost a pass over every reader
	default:
		*c.more = Append(t.proc, slices.DeleteFunc(*c.more, t.follows), access{})
	}
	return &(*c.more)[len(*c.more)-1]
}

// Store is the scheduling point before a write of c. It returns the race that the write completes, or nil.
func (t *Thread) Store(c *Cell) *Race {
	t.Point(&c.resource, Write)
	return t.CheckStore(c)
}

// CheckStore is [Thread.Store] without the scheduling point.
func (t *Thread) CheckStore(c *Cell) *Race {
	if t.sim == nil {
		return nil
	}
	return t.CheckStoreAt(c, t.here())
}

// CheckStoreAt is [Thread.CheckStore] for an interpreter, which knows its position.
func (t *Thread) CheckStoreAt(c *Cell, pos *trace.Pos) *Race {
	if !t.isStamped() {
		t.stamp()
	}
	var race *Race
	switch {
	case !t.follows(c.write):
		race = &Race{c.write, true, true}
	case !t.follows(c.read):
		race = &Race{c.read, false, true}
	case c.more != nil:
		if i := slices.IndexFunc(*c.more, func(a access) bool { return !t.follows(a) }); i >= 0 {
			race = &Race{(*c.more)[i], false, true}
		}
	}
	c.write, c.read, c.more = t.access(pos), access{}, nil
	return race
}

// Resource returns the cell's resource, for an access that is atomic or made
// under the model's own lock, and so is not checked.
func (c *Cell) Resource() *Resource { return &c.resource }

// isStamped reports whether the thread has the actor and the epoch for its next access.
func (t *Thread) isStamped() bool {
	return t.task.epoch != 0 && t.actor != nil && t.actor.label == t.queue
}

func (t *Thread) stamp() {
	if t.task.epoch == 0 {
		t.beginEpoch()
	}
	if t.actor != nil && t.actor.label == t.queue {
		return
	}
	t.actor, t.formerActor = t.formerActor, t.actor // as when it goes in and out of a sync
	if t.actor == nil || t.actor.label != t.queue {
		t.actor = New[actor](t.proc)
		*t.actor = actor{t.Carrier(), t.queue, t}
	}
}

func (t *Thread) access(pos *trace.Pos) access {
	return access{t.actor, pos, t.task.slot - 1, t.task.epoch}
}

func (t *Thread) follows(a access) bool { return a.epoch <= t.task.vector.at(int(a.slot)) }

// ReportRace reports a race on the location that events call variable, and that
// name describes in full. A consequence is a further sentence on what the race can do, or "".
func (t *Thread) ReportRace(race *Race, variable, name, consequence string) {
	if t.Repeat(trace.Key{Kind: trace.DataRace, Subject: name}) {
		return
	}
	earlier := race.earlier.actor.access(race.earlierWrote)
	if race.earlier.pos != nil {
		earlier.Pos = *race.earlier.pos
	}
	later := t.actor.access(race.currentlyWrite)
	later.Pos = t.Pos()
	t.Report(&diagnosis.Race{Location: name, Variable: variable, Earlier: earlier, Later: later, Consequence: consequence})
}
