package interp

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/rt"
	"github.com/hotpage-sim/hotpage/internal/source"
)

func (c *compiler) closure(x *ir.Closure) code {
	fn := c.program.Function(x.Ref.Func, c.groundAll(x.Ref.Args))
	captures, holds := c.captures(fn.Decl, x.Pos), rt.Nothing
	for _, v := range fn.Decl.Captures {
		if !v.InOut {
			holds = max(holds, c.holds(&v.Storage))
		}
		if c.remark != nil && v.Name != "" && c.holds(&v.Storage) == rt.Objects {
			c.note(x.Pos, "retain "+v.Name+", for the closure")
		}
	}
	var actor operand
	if x.Actor != nil {
		actor = c.peek(x.Actor)
	}
	return func(f *rt.Frame) rt.Value {
		closure := f.NewClosure(fn, len(captures), holds)
		for i, at := range captures {
			closure.Captures[i] = f.Copy(f.Slots[at])
		}
		if actor.get != nil {
			closure.Actor, closure.Explicit = actor.get(f), x.Explicit
			actor.drop(f)
		}
		return closure.Value()
	}
}

func (c *compiler) captures(fn *ir.Func, pos source.Pos) (slots []slot) {
	for _, v := range fn.Captures {
		slots = append(slots, c.slotOf(v, pos))
	}
	return slots
}

// keepInFrame declares a constant whose closure is only ever called, and reports whether it is one.
// That needs no box: the frame holds its captures, and retains and releases them as the box would,
// since a trace and CFGetRetainCount show their counts.
func (c *compiler) keepInFrame(s *sequence, d *ir.Declare) bool {
	x, ok := d.Value.(*ir.Closure)
	if !ok || x.Actor != nil || d.Var.Mutable || d.Var.Captured || c.remark != nil || c.useOf(d.Var)&escapes != 0 {
		return false
	}
	k := &callee{fixed: c.program.Function(x.Ref.Func, c.groundAll(x.Ref.Args))}
	originals, site := c.captures(x.Ref.Func, x.Pos), c.site(d.Pos)
	for range originals {
		k.captures = append(k.captures, c.newSlot())
	}
	s.add(func(f *rt.Frame) flow {
		setSite(f, site)
		for i, at := range originals {
			f.Slots[k.captures[i]] = f.Copy(f.Slots[at])
		}
		return proceed
	})
	for i, v := range slices.Backward(x.Ref.Func.Captures) { // so that the first is released first
		if !v.InOut && c.holds(&v.Storage) >= rt.Buffers {
			s.cleanups = append(s.cleanups, cleanup{slot: k.captures[i]})
		}
	}
	if c.kept == nil {
		c.kept = map[*ir.Var]*callee{}
	}
	c.kept[d.Var] = k
	return true
}
