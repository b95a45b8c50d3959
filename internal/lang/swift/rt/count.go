package rt

import (
	"github.com/hotpage-sim/hotpage/internal/diagnosis"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/model/host"
	"github.com/hotpage-sim/hotpage/trace"
)

// Holds says what it takes to copy and to release the values of a type. Each level includes those before it.
type Holds uint8

// The levels.
const (
	Nothing Holds = iota // a copy is the same Value
	Records              // a copy is a clone, which needs no release
	Buffers              // copies are counted, but no program can tell when one goes
	Objects              // a release can run a deinit
)

// A count is the number of owners of a box, a buffer or a closure. The zero count is that of
// something that is never freed, because it holds no object.
type count struct {
	n int32
	// address is not zero if it may hold an object, so that a search must see the count change.
	address  trace.Address
	released *core.Clock
}

const (
	countedSize = 16 // of the address space
	valueSize   = 24 // bytes of the host's memory
)

// watch starts the count of something that may hold an object.
func (c *Call) watch(k *count) {
	k.n, k.address = 1, c.t.NewAddress(countedSize)
	c.t.TouchCount(k.address, core.Alloc)
}

func (c *Call) share(k *count) {
	if k.address != 0 {
		c.countPoint(k, core.Retain)
	}
	if k.n > 0 {
		k.n++
	}
}

func (c *Call) countPoint(k *count, access core.Access) {
	c.t.CountPoint(k.address, access)
	if k.n == 0 {
		c.VM.Fail(diagnosis.BadAccess{Address: k.address, Cure: serialize,
			What: "a collection, a closure or an enum's payload was used after another thread had freed it"})
	}
}

// drop reports whether that was the last owner.
func (c *Call) drop(k *count) bool {
	if k.address != 0 {
		c.countPoint(k, core.Release)
		c.orderRelease(k)
	}
	if k.n == 0 {
		return false
	}
	k.n--
	return k.n == 0
}

// orderRelease makes every release precede what the last one frees.
func (c *Call) orderRelease(k *count) {
	switch {
	case k.n > 1 && !c.run.core.Alone():
		if k.released == nil {
			k.released = new(core.Clock)
		}
		c.t.Publish(k.released)
	case k.n == 1 && k.released != nil:
		c.t.Acquire(k.released)
	}
}

// watches reports whether a look at the count is a scheduling point.
func (c *Call) watches(k *count) bool { return k.address != 0 && !c.run.core.Alone() }

// unique reports whether the caller is the only owner.
func (c *Call) unique(k *count) bool {
	if c.watches(k) {
		c.countPoint(k, core.Inspect)
		if k.n == 1 && k.released != nil {
			c.t.Acquire(k.released)
		}
	}
	return k.n == 1
}

// Copy returns a copy of v, which the caller owns.
func (c *Call) Copy(v Value) Value {
	if v.p == nil {
		return v
	}
	return c.copy(v)
}

func (c *Call) copy(v Value) Value {
	if o, ok := v.p.(*Object); ok {
		c.retain(o)
		return v
	}
	return c.copyOther(v)
}

func (c *Call) copyOther(v Value) Value {
	switch p := v.p.(type) {
	case *record:
		if p.owners != nil {
			p.owners.n++
			return v
		}
		clone := newRecord(c.run.core, len(p.fields))
		for i, field := range p.fields {
			clone.fields[i] = c.Copy(field)
		}
		c.spend(len(p.fields))
		v.p = clone
	case *array:
		c.share(&p.count)
	case *table:
		c.share(&p.count)
	case *box:
		c.share(&p.count)
	case *Closure:
		c.share(&p.count)
	case *sharedVariable:
		c.share(&p.count)
	case *weakReference:
		p.owners++
	}
	return v
}

// Release gives up a value that the caller owns.
func (c *Call) Release(v Value) {
	if v.p != nil {
		c.release(v)
	}
}

// Drop empties a slot, and releases what was in it.
func (c *Call) Drop(slot *Value) {
	v := *slot
	*slot = Value{}
	if o, ok := v.p.(*Object); ok {
		c.releaseObject(o)
	} else {
		c.Release(v)
	}
}

func (c *Call) release(v Value) {
	switch p := v.p.(type) {
	case *Object:
		c.releaseObject(p)
	case *record:
		if p.owners == nil || c.lastOwner(v, p) {
			c.releaseAll(p.fields)
		}
	case *array:
		if c.drop(&p.count) && p.holds >= Buffers {
			c.releaseNested(p.items)
		}
	case *table:
		if c.drop(&p.count) && p.holds >= Buffers {
			c.releaseEntries(p.entries)
		}
	case *box:
		if c.drop(&p.count) {
			c.releaseNested(p.values)
		}
	case *Closure:
		if c.drop(&p.count) {
			c.releaseNested(p.Captures)
		}
	case *sharedVariable:
		if c.drop(&p.count) {
			c.Release(p.Value)
		}
	case *weakReference:
		p.owners--
		if p.owners == 0 {
			p.weak.Destroy(c.t)
		}
	}
}

func (c *Call) releaseAll(values []Value) {
	for _, v := range values {
		c.Release(v)
	}
}

// maxNesting keeps Go's stack from overflowing where a device's would have long before.
const maxNesting = 500_000

// releaseNested is releaseAll for what may be one link of a long chain.
func (c *Call) releaseNested(values []Value) {
	c.stack.nesting++
	if host.Browser {
		const frames = 4 // of Go's, for each link
		host.Descend(c.stack.nesting*frames, frames)
	}
	if c.stack.nesting > maxNesting {
		c.VM.Fail(diagnosis.BadAccess{What: "stack overflow, in releasing values that are nested one inside another", Cure: "take a long chain apart in a loop."})
	}
	c.releaseAll(values)
	c.stack.nesting--
}

// lastOwner gives up a share in a struct that has a deinit, and runs that after the last.
func (c *Call) lastOwner(v Value, r *record) bool {
	r.owners.n--
	if r.owners.n > 0 {
		return false
	}
	for _, field := range r.fields {
		if field.IsUnset() {
			return true
		}
	}
	r.owners.n = 2 // so that its deinit cannot free it again
	thrown := c.thrown
	c.Call(c.Layout(r.owners.typ).deinit, v)
	c.thrown = thrown
	return true
}

// Assign stores a value that the caller owns, and releases the old one.
func (c *Call) Assign(place *Value, v Value) {
	old := *place
	*place = v
	c.Release(old)
}

// spend charges for work that grows with a value's size. No other task runs.
func (c *Call) spend(values int) { c.VM.Need(values * valueSize) }
