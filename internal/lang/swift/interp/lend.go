package interp

import (
	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/rt"
)

// lend declares a constant that shares its value with an owner that outlives it, and reports whether it could.
// That saves a copy and its release. The program's own constants keep them if they count objects, since a trace shows those.
func (c *compiler) lend(s *sequence, d *ir.Declare) bool {
	v := d.Var
	if d.Value == nil || v.Mutable || v.Late || v.Ownership != ir.Strong {
		return false
	}
	if holds := c.holds(&v.Storage); holds == rt.Nothing || holds == rt.Objects && !c.fn.Decl.Library {
		return false
	}
	var value code
	switch x := d.Value.(type) {
	case *ir.Access:
		if len(x.Args) == 2 && c.lasts(x.Args[0]) {
			value = c.lent(x.Node, x.Get, x.Args)
		}
	case *ir.Call:
		if len(x.Args) == 1 && isLoopIterator(x.Args[0]) {
			value = c.lent(x.Node, x.Ref, x.Args)
		}
	default:
		if c.lasts(x) {
			value = c.peek(x).get
		}
	}
	if value == nil {
		return false
	}
	c.vars[v] = c.newSlot()
	c.markBorrowed(v)
	s.addStep(step{kind: keeping, site: c.site(d.Pos), value: value, into: c.vars[v]})
	if c.holds(&v.Storage) == rt.Objects {
		s.cleanups = append(s.cleanups, cleanup{slot: c.vars[v], borrowed: true})
	}
	return true
}

func (c *compiler) markBorrowed(v *ir.Var) {
	if c.borrowed == nil {
		c.borrowed = map[*ir.Var]bool{}
	}
	c.borrowed[v] = true
}

// lasts reports whether x stays alive and unchanged until the end of the present scope.
func (c *compiler) lasts(x ir.Expr) bool {
	if !isStable(x, changes) {
		return false
	}
	for ir.Whole(x) != nil {
		x = ir.Whole(x)
	}
	v, isLocal := x.(*ir.Local)
	return !isLocal || !c.owns(v.Var) || c.useOf(v.Var)&moved == 0
}

// isLoopIterator reports whether x passes the iterator of a for-in loop, which nothing else can change.
func isLoopIterator(x ir.Expr) bool {
	passed, ok := x.(*ir.InOut)
	if !ok {
		return false
	}
	v, ok := passed.Place.(*ir.Local)
	return ok && v.Var.Name == "" && !v.Var.InOut && !v.Var.Late
}

// lent compiles a call of an operation that can give an element without copying it. It returns nil for any other call.
func (c *compiler) lent(n ir.Node, ref ir.Ref, args []ir.Expr) code {
	inline, ok := c.operation(ref, args)
	if !ok || inline.Lends == nil {
		return nil
	}
	inline.Op = inline.Lends
	return c.inlined(n, inline, args)
}

// uses are what a function does with a variable.
type uses uint8

const (
	escapes uses = 1 << iota // anything but calling it
	moved
)

func (c *compiler) useOf(v *ir.Var) uses {
	if c.uses == nil {
		c.uses = map[*ir.Var]uses{}
		c.findUses(c.body)
	}
	return c.uses[v]
}

func (c *compiler) findUses(part ir.Part) {
	switch x := part.(type) {
	case *ir.Local:
		c.uses[x.Var] |= escapes
	case *ir.Move:
		c.uses[x.Var] |= escapes | moved
	case *ir.Apply:
		if _, named := x.Func.(*ir.Local); named {
			for _, arg := range x.Args {
				c.findUses(arg)
			}
			return
		}
	}
	ir.Within(part, c.findUses)
}
