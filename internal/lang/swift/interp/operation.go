package interp

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/rt"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// inline compiles a call of one of the runtime's operations, which needs no frame. It returns nil for any other call.
func (c *compiler) inline(n ir.Node, ref ir.Ref, args []ir.Expr) code {
	if inline, ok := c.operation(ref, args); ok {
		return c.inlined(n, inline, args)
	}
	return nil
}

func (c *compiler) operation(ref ir.Ref, args []ir.Expr) (rt.Inline, bool) {
	if ref.Dispatch == ir.Virtual || ref.Dispatch == ir.Static && ref.Func.Native == "" || slices.ContainsFunc(args, isOpen) {
		return rt.Inline{}, false
	}
	inline, ok := must(c.program.Resolve(ref, c.groundAll(ref.Args), nil)).Inline()
	return inline, ok && c.traitsOfAll(args[:inline.Skip])&runs == 0
}

func (c *compiler) inlined(n ir.Node, inline rt.Inline, args []ir.Expr) code {
	args, op, site := args[inline.Skip:], inline.Op, c.site(n.Pos)
	if inline.Assigns {
		return c.update(args[0].(*ir.InOut).Place, args[1], inline, site)
	}
	if len(args) > 2 || len(args) == 2 && isInOut(args[1]) {
		return nil
	}
	if len(args) > 0 && isInOut(args[0]) {
		return c.inPlace(args, op, site)
	}
	operands := [2]operand{{constant(rt.Void), noSlot}, {constant(rt.Void), noSlot}}
	for i, x := range args {
		// A buffer that is only peeked at could be freed by a racing thread while its element is retained.
		if later := c.traitsOfAll(args[i+1:]); later&(runs|changes) == 0 && c.typeOf(x).Holds() < rt.Objects {
			operands[i] = c.peek(x)
		} else {
			operands[i] = c.borrow(x, later)
		}
	}
	a, b := operands[0].get, operands[1].get
	if operands[0].temp == noSlot && operands[1].temp == noSlot && c.traitsOfAll(args)&exits == 0 {
		return c.operate(args, operands, inline, site)
	}
	exits := c.traitsOfAll(args)&exits != 0
	return func(f *rt.Frame) (v rt.Value) {
		if x := a(f); !exits || !f.Throwing() {
			if y := b(f); !exits || !f.Throwing() {
				setSite(f, site)
				v = op(&f.Call, x, y)
			}
		}
		operands[1].drop(f)
		operands[0].drop(f)
		return v
	}
}

// inPlace compiles an operation whose first operand is inout, or returns nil.
func (c *compiler) inPlace(args []ir.Expr, op rt.Operation, site *vm.Site) code {
	target, exits := args[0].(*ir.InOut).Place, c.traitsOfAll(args)&exits != 0
	at := c.plainSlot(target)
	if exits && at == noSlot {
		return nil
	}
	p, b := c.place(target), operand{constant(rt.Void), noSlot}
	in := input{get: b.get}
	if len(args) == 2 {
		b = c.borrow(args[1], changes)
		in = c.input(args[1], b)
	}
	switch {
	case at != noSlot && len(args) == 1:
		return func(f *rt.Frame) rt.Value {
			setSite(f, site)
			return op(&f.Call, rt.PointerTo(&f.Slots[at]), rt.Void)
		}
	case at != noSlot && b.temp == noSlot:
		return func(f *rt.Frame) rt.Value {
			y := in.value(f)
			if exits && f.Throwing() {
				return rt.Value{}
			}
			setSite(f, site)
			return op(&f.Call, rt.PointerTo(&f.Slots[at]), y)
		}
	case at != noSlot:
		return func(f *rt.Frame) (v rt.Value) {
			if y := in.value(f); !exits || !f.Throwing() {
				setSite(f, site)
				v = op(&f.Call, rt.PointerTo(&f.Slots[at]), y)
			}
			b.drop(f)
			return v
		}
	}
	return func(f *rt.Frame) rt.Value {
		p.prepare.do(f)
		y := in.value(f)
		x := rt.PointerTo(p.start(f))
		setSite(f, site)
		v := op(&f.Call, x, y)
		p.end.do(f)
		b.drop(f)
		dropAll(f, p.temps)
		return v
	}
}

// operate compiles an operation whose operands need no release, and cannot leave early.
func (c *compiler) operate(args []ir.Expr, operands [2]operand, inline rt.Inline, site *vm.Site) code {
	var inputs [2]input
	op, shortcut := inline.Op, inline.Shortcut
	for i, x := range args {
		inputs[i] = c.input(x, operands[i])
	}
	switch len(args) {
	case 0:
		inputs[0].get = operands[0].get
	case 2:
		a, b := inputs[0], inputs[1]
		if y, ok := c.constant(args[1]); ok {
			return func(f *rt.Frame) rt.Value {
				x := a.value(f)
				if n, ok := shortcut.Apply(x.Int(), y.Int()); ok {
					return rt.Int(n)
				}
				setSite(f, site)
				return op(&f.Call, x, y)
			}
		}
		return func(f *rt.Frame) rt.Value {
			x := a.value(f)
			y := b.value(f)
			if n, ok := shortcut.Apply(x.Int(), y.Int()); ok {
				return rt.Int(n)
			}
			setSite(f, site)
			return op(&f.Call, x, y)
		}
	}
	a := inputs[0]
	return func(f *rt.Frame) rt.Value {
		x := a.value(f)
		setSite(f, site)
		return op(&f.Call, x, rt.Void)
	}
}
