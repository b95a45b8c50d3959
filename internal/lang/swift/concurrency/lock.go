package concurrency

import (
	"github.com/hotpage-sim/hotpage/internal/lang/swift/rt"
	"github.com/hotpage-sim/hotpage/internal/lib/pthread"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/thread"
)

type lockState struct{ *thread.Lock }

func declareLocks(natives *rt.Natives) {
	lock := func(c *rt.Call) *thread.Lock { return self[lockState](c).Lock }
	natives.Void("lock.begin", func(c *rt.Call) { self[lockState](c).Lock = thread.NewLock(c.VM.Th, c.Arg(1).Text()) })
	natives.Void("lock.lock", func(c *rt.Call) { pthread.LockUnfairly(c.VM, lock(c)) })
	natives.Void("lock.unlock", func(c *rt.Call) { lock(c).Unlock(c.VM.Th) })
	natives.Func("lock.try", func(c *rt.Call) rt.Value { return rt.Bool(lock(c).TryLock(c.VM.Th)) })
	natives.Func("lock.isHeld", func(c *rt.Call) rt.Value { return rt.Bool(lock(c).Held(c.VM.Th)) })
}

// An atomicState holds a value that is only bits.
type atomicState struct {
	value    rt.Value
	resource core.Resource
	clock    core.Clock
}

func orderOf(ordering rt.Value) core.MemoryOrder {
	return min(core.MemoryOrder(ordering.Case()), core.AcquireRelease)
}

// modify is the write of a read-modify-write.
func (s *atomicState) modify(t *core.Thread, v rt.Value, order core.MemoryOrder) {
	t.Loaded(&s.clock, order)
	t.Modified(&s.clock, order)
	s.set(t, v)
}

func (s *atomicState) set(t *core.Thread, v rt.Value) {
	if v != s.value {
		t.Progress()
	}
	s.value = v
}

func declareAtomics(natives *rt.Natives) {
	after := func(c *rt.Call, access core.Access) *atomicState {
		s := self[atomicState](c)
		c.Model().Point(&s.resource, access)
		return s
	}
	natives.Void("atomic.begin", func(c *rt.Call) {
		if t := c.Types()[0]; t.Holds() != rt.Nothing {
			c.VM.Lacks("an Atomic of " + t.String())
		}
		self[atomicState](c).value = c.Arg(1)
	})
	natives.Func("atomic.load", func(c *rt.Call) rt.Value {
		s := after(c, core.Read)
		c.Model().Loaded(&s.clock, orderOf(c.Arg(1)))
		return s.value
	})
	natives.Void("atomic.store", func(c *rt.Call) {
		s := after(c, core.Write)
		c.Model().Stored(&s.clock, orderOf(c.Arg(2)))
		s.set(c.Model(), c.Arg(1))
	})
	natives.Func("atomic.update", func(c *rt.Call) rt.Value {
		s := after(c, core.Write)
		old := s.value
		s.modify(c.Model(), atomicOperation(c.Arg(1).Case()).apply(old, c.Arg(2), c.Types()[0]), orderOf(c.Arg(3)))
		return old
	})
	natives.Func("atomic.compare", func(c *rt.Call) rt.Value {
		s := after(c, core.Write)
		old := s.value
		if old == c.Arg(1) {
			s.modify(c.Model(), c.Arg(2), orderOf(c.Arg(3)))
		} else {
			c.Model().Loaded(&s.clock, orderOf(c.Arg(4)))
		}
		return c.Record(rt.Bool(old == c.Arg(1)), old)
	})
	natives.Void("atomic.fence", func(c *rt.Call) { c.Model().Fence(orderOf(c.Arg(0))) })
}

// An atomicOperation is a case of _AtomicOperation.
type atomicOperation int

const (
	exchange atomicOperation = iota
	add
	subtract
	and
	or
	xor
	least
	greatest
)

// apply gives the new value. Numbers wrap to the width of their type.
func (op atomicOperation) apply(old, operand rt.Value, t *rt.Type) rt.Value {
	a, b := old.Uint(), operand.Uint()
	switch op {
	case exchange:
		return operand
	case and:
		return rt.Int(a & b)
	case or:
		return rt.Int(a | b)
	case xor:
		return rt.Int(a ^ b)
	case least, greatest:
		if less := t.Signed && old.Int() < operand.Int() || !t.Signed && a < b; less == (op == least) {
			return old
		}
		return operand
	case subtract:
		b = -b
	case add:
	}
	spare := 64 - t.Bits
	sum := rt.Int((a + b) << spare)
	if t.Signed {
		return rt.Int(sum.Int() >> spare)
	}
	return rt.Int(sum.Uint() >> spare)
}
