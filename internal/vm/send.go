package vm

import (
	"fmt"

	"github.com/hotpage-sim/hotpage/internal/diagnosis"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/model/host"
)

// Dispatch sends a message in a pushed frame, whose first slot is the receiver.
func (f *Frame) Dispatch(sel *Selector) Value { return f.Run(f.LookUp(sel)) }

// DispatchSuper is [Frame.Dispatch] for a message to super in a method of from.
func (f *Frame) DispatchSuper(from *ClassDef, sel *Selector) Value {
	o := f.Deref(f.Slots[0])
	if o == nil || from.Super == nil {
		f.End()
		return Nil
	}
	f.checkReceiver(o, sel)
	f.meetChanges(sel)
	class := f.Realize(from.Super)
	if o.kind == kindClass {
		class = class.isa
	}
	return f.Run(f.methodIn(class, sel))
}

// toNil is what a message to nil runs.
var toNil = Function{Body: func(*Call) Value { return Nil }}

// LookUp is the first half of [Frame.Dispatch]. It checks the receiver, and returns what the message runs.
// It takes the usual case itself: an object in good order, whose class and methods stay as they are.
func (f *Frame) LookUp(sel *Selector) *Function {
	slots := f.Slots[:MethodHidden]
	o, p := slots[0].to, f.p
	if o == nil || slots[0].bits != 0 || o.isa == nil || o.dead || o.reclassed || sel == nil || p.image.changes {
		return f.lookUpAny(sel)
	}
	if h := o.header; h != nil && (!p.core.Alone() || h.Freed()) && h.Counted() {
		if !p.core.Alone() {
			f.thread().CountPoint(h.Address(), core.Use)
		}
		if o.dead || h.Freed() {
			f.failReceiver(o, sel)
		}
	}
	class := o.isa
	if fn := class.cached(sel); fn != nil && class.ready {
		slots[1] = sel.ptr.Value()
		return fn
	}
	return f.methodIn(class, sel)
}

func (f *Frame) lookUpAny(sel *Selector) *Function {
	o := f.Deref(f.Slots[0])
	if o == nil {
		return &toNil
	}
	if sel == nil {
		f.badAccess(Nil, "a message was sent with a NULL selector")
	}
	if o.dead || o.header != nil && (o.freed() || !f.alone()) {
		f.checkReceiver(o, sel)
	}
	if f.p.image.changeable != nil {
		f.meetChanges(sel)
		f.meetReclassing(o)
	}
	return f.methodIn(o.isa, sel)
}

// methodIn looks for the method from class up. If there is none, it returns what takes the message in its place.
func (f *Frame) methodIn(class *Class, sel *Selector) *Function {
	f.Slots[1] = sel.Value()
	if !class.ready {
		f.initialize(class.instances)
	}
	if fn := f.resolve(class, sel); fn != nil {
		return fn
	}
	return f.forward(class, sel)
}

// meetChanges is the scheduling point before a look for a method that another task may change.
func (c *Call) meetChanges(sel *Selector) {
	if !c.alone() && c.mayChange(sel) {
		c.thread().Point(c.methodsOf(sel), core.Read)
	}
}

// Resolve returns the method that instances of class run for sel, after giving
// the class its chance to add one. It is nil if there is none.
func (c *Call) Resolve(class *Class, sel *Selector) *Function {
	if t := c.thread(); c.p.image.changeable != nil && t.Has(core.Edition2) {
		c.meetChanges(sel)
	}
	return c.resolve(class, sel)
}

func (c *Call) resolve(class *Class, sel *Selector) *Function {
	if sel == nil {
		return nil
	}
	if fn := class.cached(sel); fn != nil { // as usual, and with no call
		return fn
	}
	if fn := class.Method(sel); fn != nil {
		return fn
	}
	resolver := "resolveInstanceMethod:"
	if class.IsMeta() {
		resolver = "resolveClassMethod:"
	}
	if !class.instances.isa.Overrides(c.Selector(resolver)) {
		return nil
	}
	c.Send(&class.instances.Object, resolver, sel.Value())
	return class.Method(sel)
}

// Implementation returns the IMP for sel: the method, or else the one that forwards.
func (c *Call) Implementation(class *Class, sel *Selector) Value {
	if fn := c.Resolve(class, sel); fn != nil {
		return fn.Value()
	}
	return c.p.image.NativeFunction("_objc_msgForward").Value()
}

// Forward ends a native by forwarding a message, as _objc_msgForward does.
func (c *Call) Forward(receiver *Object, sel *Selector, args ...Value) Value {
	k := c.pushMessage(receiver, args)
	k.Slots[1] = sel.Value()
	return k.Run(k.forward(receiver.isa, sel))
}

// forward gives a receiver its chances to handle a message that it has no
// method for: to name another receiver, and its class's Otherwise. It returns what to run.
func (f *Frame) forward(class *Class, sel *Selector) *Function {
	receiver := f.Self()
	if ask := f.Selector("forwardingTargetForSelector:"); class.Overrides(ask) {
		if target := f.Deref(f.Perform(receiver, ask, sel.Value())); target != nil && target != receiver {
			f.Slots[0] = target.Value()
			f.depth += nativeDepth
			if host.Browser {
				host.Descend(f.depth, nativeDepth)
			}
			if f.depth > maxDepth {
				f.overflow()
			}
			return f.LookUp(sel)
		}
	}
	if fn := f.p.image.otherwise; fn != nil && f.p.image.otherwiseFor(class, sel) && !class.Overrides(f.Selector("forwardInvocation:")) {
		return fn
	}
	for def := class.def; def != nil; def = def.Super {
		if def.native != nil && def.native.otherwise != nil {
			return def.native.otherwise
		}
	}
	f.Unrecognized(receiver, sel)
	return nil
}

// Unrecognized raises the exception for a message that receiver cannot handle.
// If Apple's class may well handle it, it stops the run as [Call.Lacks] does.
func (c *Call) Unrecognized(receiver *Object, sel *Selector) {
	class := receiver.isa
	method := fmt.Sprintf("%s[%s %s]", class.side.sign(), class.Name(), sel.Name)
	if c.MayExist(class, sel) {
		c.Lacks(method)
	}
	what := "instance"
	if class.IsMeta() {
		what = "class"
	}
	c.RaiseFor(diagnosis.CheckClass, "NSInvalidArgumentException", "%s: unrecognized selector sent to %s %#x", method, what, receiver.addr)
}

// MayExist reports whether a missing method could be a gap in the library: one
// that it only declares, one sent without any declaration, or a name that
// nothing here implements, sent to more than a plain subclass of the root.
func (c *Call) MayExist(class *Class, sel *Selector) bool {
	if site := c.stack.userSite(); site != nil && site.Undeclared {
		return true
	}
	library := false
	for def := class.def; def != nil; def = def.Super {
		if def.native != nil {
			if def.native.methods[class.side][sel] != nil {
				return true
			}
			library = library || def.Super != nil
		}
	}
	if !library {
		return false
	}
	c.Spend(8 * len(c.p.image.classes))
	return !c.p.image.implements(sel)
}

func (m *Image) implements(sel *Selector) bool {
	for _, def := range m.classes {
		if def.own(instanceSide, sel) != nil || def.own(classSide, sel) != nil {
			return true
		}
	}
	return false
}

// Responds reports whether o has a method for the selector. It sends nothing.
func (c *Call) Responds(o *Object, selector string) bool {
	return o != nil && o.isa.Method(c.Selector(selector)) != nil
}
