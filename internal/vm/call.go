package vm

import (
	"fmt"

	"github.com/hotpage-sim/hotpage/thread"
)

// A Call is a native's context: its arguments, and its way into the runtime.
// It is reused as soon as the body returns, so a closure that runs later must
// take a new one from [Enter].
type Call struct {
	// Th is the thread that is running.
	Th *thread.Thread

	p     *process
	stack *stack
	frame *Frame
}

// Self returns the receiver of a method, or the block whose body this is.
func (c *Call) Self() *Object { return c.frame.Slots[0].to }

// SelfClass returns the receiver of a class method, or the class of an instance method's.
func (c *Call) SelfClass() *Class {
	if class, ok := c.Self().Payload.(*Class); ok {
		return class
	}
	return c.Self().isa
}

// Cmd returns a method's _cmd.
func (c *Call) Cmd() *Selector { return c.SelectorOf(c.frame.Slots[1]) }

// Arg returns a declared argument, counting from 0. One that was not passed is zero.
func (c *Call) Arg(i int) Value {
	i += c.frame.fn.Hidden
	if i < len(c.frame.Slots) {
		return c.frame.Slots[i]
	}
	return Nil
}

// Int returns a signed integer argument.
func (c *Call) Int(i int) int64 { return c.Arg(i).Int() }

// Uint returns an unsigned integer argument.
func (c *Call) Uint(i int) uint64 { return c.Arg(i).Uint() }

// Float returns a float or double argument.
func (c *Call) Float(i int) float64 { return c.Arg(i).Float() }

// Bool returns a BOOL argument, or whether a pointer argument is not null.
func (c *Call) Bool(i int) bool { return c.Arg(i).Bool() }

// Obj returns an object, block or CF argument, which may be nil.
func (c *Call) Obj(i int) *Object { return c.Deref(c.Arg(i)) }

// Sel returns a SEL argument, which may be nil.
func (c *Call) Sel(i int) *Selector { return c.SelectorOf(c.Arg(i)) }

// Class returns a Class argument, or nil if it is nil or not a class.
func (c *Call) Class(i int) *Class { return c.Obj(i).AsClass() }

// Str returns a C string argument.
func (c *Call) Str(i int) string { return c.CString(c.Arg(i)) }

// Rest returns the arguments from i on. The slice is good until the body returns.
func (c *Call) Rest(i int) []Value {
	return c.frame.Slots[min(i+c.frame.fn.Hidden, len(c.frame.Slots)):]
}

// AllArgs returns every argument, self and _cmd included, for passing a call on.
// The slice is good until the body returns.
func (c *Call) AllArgs() []Value { return c.frame.Slots }

// A VaList is what a va_list stands for: the arguments not yet taken.
type VaList struct{ Args []Value }

// VaList returns what remains of a va_list argument.
func (c *Call) VaList(i int) []Value { return c.VaListOf(c.Arg(i)).Args }

// VaListOf returns the list that a va_list stands for.
func (c *Call) VaListOf(v Value) *VaList { return Pointee[*VaList](c, v, "va_list") }

// SelectorOf returns the selector that a SEL stands for, or nil for NULL.
func (c *Call) SelectorOf(v Value) *Selector {
	if !v.Bool() {
		return nil
	}
	return Pointee[*Selector](c, v, "selector")
}

// FunctionOf returns the function that a function pointer or an IMP stands for.
func (c *Call) FunctionOf(v Value) *Function { return Pointee[*Function](c, v, "function") }

// Pointee returns the Go value behind a handle. Any other pointer is a crash.
func Pointee[T any](c *Call, v Value, what string) T {
	var payload T
	ok := v.to != nil && v.bits == 0
	if ok {
		payload, ok = v.to.Payload.(T)
	}
	if !ok {
		c.badAccess(v, fmt.Sprintf("%s was used as a %s", describePointer(v), what))
	}
	return payload
}

// CallFunction calls a function pointer or an IMP.
func (c *Call) CallFunction(pointer Value, args ...Value) Value {
	fn := c.FunctionOf(pointer)
	k := c.frame.Push(len(args))
	k.setArgs(0, args)
	return k.Run(fn)
}

// CallNative calls a function of the library.
func (c *Call) CallNative(name string, args ...Value) Value {
	return c.CallFunction(c.NativePointer(name), args...)
}

// NativePointer returns a pointer to a function of the library.
func (c *Call) NativePointer(name string) Value { return c.p.image.NativeFunction(name).Value() }

// TailCall ends a native by calling fn, whose result its own caller may claim.
func (c *Call) TailCall(fn *Function, args ...Value) Value {
	k := c.frame.Push(len(args))
	k.setArgs(0, args)
	k.claimed = c.frame.claimed
	return k.Run(fn)
}

// TailSend ends a native by sending a message whose result its own caller may
// claim, as objc_msgSend and performSelector: do.
func (c *Call) TailSend(receiver *Object, sel *Selector, args ...Value) Value {
	k := c.pushMessage(receiver, args)
	k.claimed = c.frame.claimed
	return k.Dispatch(sel)
}

// Send sends a message, as manually counted code does: it retains nothing, and
// a +0 result may be in the pool.
func (c *Call) Send(receiver *Object, selector string, args ...Value) Value {
	return c.Perform(receiver, c.Selector(selector), args...)
}

// SendObj is [Call.Send] for a message that returns an object.
func (c *Call) SendObj(receiver *Object, selector string, args ...Value) *Object {
	return c.Deref(c.Send(receiver, selector, args...))
}

// Perform is [Call.Send] with a selector in hand.
func (c *Call) Perform(receiver *Object, sel *Selector, args ...Value) Value {
	return c.pushMessage(receiver, args).Dispatch(sel)
}

// Super passes a native method's own message, with these arguments, to its superclass.
func (c *Call) Super(args ...Value) Value {
	return c.pushMessage(c.Self(), args).DispatchSuper(c.p.image.classes[c.frame.fn.class], c.frame.fn.sel)
}

func (c *Call) pushMessage(receiver *Object, args []Value) *Frame {
	k := c.frame.Push(MethodHidden + len(args))
	k.Slots[0] = receiver.Value()
	k.setArgs(MethodHidden, args)
	return k
}

// Selector returns the selector of that name.
func (c *Call) Selector(name string) *Selector {
	m := c.p.image
	place := m.recentSelectors.place(name)
	if recent := place.Load(); recent.is(name) {
		return recent.selector
	}
	if sel := m.selector(name); sel != nil {
		place.Store(&recentName{name: name, selector: sel})
		return sel
	}
	if c.p.selectors == nil {
		c.p.selectors = map[string]*Selector{}
	}
	return intern(c.p.selectors, name, len(m.lib.selectors)+len(m.selectors))
}

func (m *Image) selector(name string) *Selector {
	if sel := m.lib.selectors[name]; sel != nil {
		return sel
	}
	return m.selectors[name]
}
