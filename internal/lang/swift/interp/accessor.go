package interp

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/rt"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// An accessor is a computed property or a subscript that is being changed.
type accessor struct {
	c        *compiler
	x        *ir.Access
	site     *vm.Site
	get, set *callee
	// self is nil unless an accessor takes it inout. The other arguments wait in slots.
	self  *place
	args  *arguments
	first slot
	temps []slot
}

func (c *compiler) accessor(x *ir.Access) *accessor {
	a, rest := &accessor{c: c, x: x, site: c.site(x.Pos)}, x.Args
	var opens []opening
	if len(rest) > 0 && (x.Set.Func.Params[0].InOut || x.Get.Func.Params[0].InOut) {
		a.self, rest = c.place(rest[0]), rest[1:]
		a.temps, opens = a.self.temps, a.self.opens
	}
	a.args, a.first = c.arguments(rest, 0, changes), c.slots
	c.slots += slot(len(x.Args))
	a.temps, opens = slices.Concat(a.args.temps, a.temps), slices.Concat(opens, a.args.opens)
	a.get, a.set = c.callee(x.Get, x.Node, opens), c.callee(x.Set, ir.Node{Pos: x.Pos}, opens)
	return a
}

func (a *accessor) waiting(f *rt.Frame) []rt.Value {
	return f.Slots[a.first : int(a.first)+len(a.x.Args)]
}

func (a *accessor) prepare(f *rt.Frame) {
	into := a.waiting(f)
	if a.self != nil {
		a.self.prepare.do(f)
		if f.Throwing() {
			return
		}
		into = into[1:]
	}
	a.args.evaluate(f, into)
}

func (a *accessor) cancel(f *rt.Frame) {
	if a.self != nil {
		a.self.cancel.do(f)
	}
}

func (a *accessor) begin(f *rt.Frame) {
	if a.self != nil {
		f.Slots[a.first] = rt.PointerTo(a.self.start(f))
	}
}

func (a *accessor) end(f *rt.Frame) {
	rt.Clear(a.waiting(f))
	if a.self != nil {
		a.self.end.do(f)
	}
}

// call calls one of the accessors, with the new value if it is the setter.
func (a *accessor) call(f *rt.Frame, k *callee, value ...rt.Value) rt.Value {
	frame := f.Push(len(a.x.Args) + len(value) + len(k.captures))
	for i, v := range a.waiting(f) {
		frame.Slots[i] = v
	}
	if len(value) > 0 {
		frame.Slots[len(a.x.Args)] = value[0]
	}
	if a.self != nil && !k.ref.Func.Params[0].InOut {
		frame.Slots[0] = *frame.Slots[0].Pointee()
	}
	setSite(f, a.site)
	return k.run(f, frame, 0)
}

// located returns the place of an element that a native can find in its collection, or nil.
func (a *accessor) located() *place {
	if a.get.fixed == nil {
		return nil
	}
	locate := must(a.get.fixed.Locator(a.set.fixed))
	if locate == nil {
		return nil
	}
	self, key, c := a.self, a.first+1, a.c
	p := &place{prepare: a.prepare, cancel: self.cancel, temps: a.temps, end: self.end}
	if slices.ContainsFunc(a.x.Args[1:], c.mayOwnObjects) { // the audit must not find them in their slots later
		p.end = a.end
	}
	// The second argument is usually absent or constant, and then needs no slot.
	second, fixed := rt.Void, true
	if len(a.x.Args) > 2 {
		second, fixed = c.constant(a.x.Args[2])
	}
	if in := a.args.values[0]; fixed && !a.args.exits && !c.mayExit(a.x.Args[0]) {
		if in.get == nil && isStable(a.x.Args[1], changes) {
			p.prepare, key = self.prepare, in.at
		} else {
			p.prepare = func(f *rt.Frame) {
				self.prepare.do(f)
				f.Slots[a.first+1] = in.value(f)
			}
		}
	}
	p.begin = func(f *rt.Frame) *rt.Value {
		whole, b := self.start(f), second
		if !fixed {
			b = f.Slots[a.first+2]
		}
		setSite(f, a.site)
		return locate(&f.Call, whole, f.Slots[key], b)
	}
	return p
}

func (c *compiler) mayOwnObjects(x ir.Expr) bool {
	_, constant := c.constant(x)
	return !constant && c.typeOf(x).Holds() == rt.Objects
}

func (a *accessor) place() *place {
	if p := a.located(); p != nil {
		return p
	}
	p, get, at := &place{prepare: a.prepare, cancel: a.cancel, temps: a.temps}, a.get, a.c.newSlot()
	if get.fixed != nil {
		if take := get.fixed.Taker(a.set.fixed); take != nil {
			get = &callee{fixed: take, ref: a.x.Set}
		}
	}
	p.begin = func(f *rt.Frame) *rt.Value {
		a.begin(f)
		f.Slots[at] = a.call(f, get)
		return &f.Slots[at]
	}
	p.end = func(f *rt.Frame) {
		a.call(f, a.set, f.Slots[at])
		drop(f, at)
		a.end(f)
	}
	return p
}
