package interp

import (
	"slices"
	"sync/atomic"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/rt"
)

// simple returns the formula of a constant, a plain variable or a constant part of one, and else nil.
func (c *compiler) simple(x ir.Expr) *rt.Formula {
	if v, ok := c.constant(x); ok {
		return rt.ConstantFormula(v)
	}
	if at := c.plainSlot(x); at != noSlot {
		return rt.SlotFormula(int(at))
	}
	if field, ok := x.(*ir.FieldOf); ok && !isWeak(x) && (!field.Field.Mutable || !field.Field.Owner.IsReference()) {
		return c.simple(field.X).Field(field.Field.Index)
	}
	return nil
}

// A link is the formula of a function that one call has reached, in terms of the caller's frame.
type link struct {
	fn      *rt.Function
	formula *rt.Formula // nil if it has none
	steps   int
	next    *link
}

// maxLinks is how many functions one call remembers.
const maxLinks = 8

// orFormula returns a call that needs no frame whenever its callee's formula gives the result.
// The callee is fixed or, if that is nil, the closure in a slot.
func (a *arguments) orFormula(call code, fixed *rt.Function, closure slot) code {
	if slices.Contains(a.formulas, nil) || len(a.temps) > 0 {
		return call
	}
	var links atomic.Pointer[link]
	return func(f *rt.Frame) rt.Value {
		fn := fixed
		if fn == nil {
			fn = f.Slots[closure].Closure().Fn
		}
		l := links.Load()
		for l != nil && l.fn != fn {
			l = l.next
		}
		switch {
		case l == nil:
			a.link(&links, fn, closure)
		case l.formula != nil:
			setSite(f, a.site)
			if v := f.Compute(l.formula, l.steps); !v.IsUnset() {
				return v
			}
		}
		return call(f)
	}
}

// link adds a function to a call's links, once it has been compiled.
func (a *arguments) link(links *atomic.Pointer[link], fn *rt.Function, closure slot) {
	code, first, room := fn.Code(), links.Load(), maxLinks
	for l := first; l != nil; l = l.next {
		room--
	}
	if code == nil || room == 0 {
		return
	}
	slots := slices.Clone(a.formulas)
	if closure != noSlot {
		for i := range fn.Decl.Captures {
			slots = append(slots, rt.SlotFormula(int(closure)).Field(i))
		}
	}
	links.CompareAndSwap(first, &link{fn, code.Formula.Given(slots), code.Steps, first})
}
