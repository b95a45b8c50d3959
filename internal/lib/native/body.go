package native

import (
	"github.com/hotpage-sim/hotpage/internal/diagnosis"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/vm"
	"github.com/hotpage-sim/hotpage/trace"
)

// A Block is a block whose body is a Go function.
type Block vm.Imp

func (b Block) Invoke(c *vm.Call) vm.Value { return b(c) }

// A StopFlag is the BOOL that a block sets to end an enumeration.
type StopFlag struct{ Pointer vm.Value }

// NewStopFlag returns a flag that is not set.
func NewStopFlag(c *vm.Call) StopFlag { return StopFlag{c.NewValue(1)} }

func (s StopFlag) IsSet(c *vm.Call) bool { return c.Load(s.Pointer, vm.Uint8).Bool() }

const WordSize = 8

// ObjectArg returns an argument that a collection cannot do without.
func ObjectArg(c *vm.Call, i int, what string) *vm.Object {
	if !c.Bool(i) {
		ComplainFor(c, diagnosis.TestForNil, InvalidArgument, "%s cannot be nil", what)
	}
	return c.Obj(i)
}

// Construct is the body of a convenience constructor: alloc, the init method with the same arguments, autorelease.
func Construct(init string) vm.Imp {
	return func(c *vm.Call) vm.Value {
		return c.Autoreleased(c.SendObj(c.SendObj(c.Self(), "alloc"), init, c.Rest(0)...))
	}
}

// SelectorArg returns a SEL argument, with a selector that nothing implements in place of NULL.
func SelectorArg(c *vm.Call, i int) *vm.Selector {
	if !c.Bool(i) {
		return c.Selector("(null selector)")
	}
	return c.Sel(i)
}

// Self is the body of a method that returns its receiver.
func Self(c *vm.Call) vm.Value { return c.Self().Value() }

// RetainedSelf is the body of an immutable object's copyWithZone:.
func RetainedSelf(c *vm.Call) vm.Value { return c.Retain(c.Self()).Value() }

// Constant returns a body that always gives v.
func Constant(v vm.Value) vm.Imp { return func(*vm.Call) vm.Value { return v } }

// ProcessID is the number of every simulated process.
const ProcessID = 4242

// Model returns the running thread as the model's internal packages take it.
func Model(c *vm.Call) *core.Thread { return (*core.Thread)(c.Th) }

// Print prints text, and returns its length as printf does.
func Print(c *vm.Call, text string) vm.Value {
	c.Spend(len(text))
	Model(c).Print(text)
	return vm.Int(len(text))
}

// OfClass returns a body that gives zero for a Nil first argument.
func OfClass(body func(c *vm.Call, class *vm.Class) vm.Value) vm.Imp {
	return func(c *vm.Call) vm.Value {
		if class := c.Class(0); class != nil {
			return body(c, class)
		}
		return vm.Nil
	}
}

// OfObject returns a body that gives zero for a nil first argument, and checks that any other is alive.
func OfObject(body func(c *vm.Call, o *vm.Object) vm.Value) vm.Imp {
	return func(c *vm.Call) vm.Value {
		if o := c.Obj(0); o != nil {
			c.Use(o)
			return body(c, o)
		}
		return vm.Nil
	}
}

// NoteGap is [NoteHere] for an answer that may be wrong, because hotpage lacks something.
func NoteGap(c *vm.Call, message string) {
	Model(c).Process().NoteGap(trace.Note{Message: message, Pos: Model(c).Pos()})
}

// NoteHere adds a note to the report, at the line that is running.
func NoteHere(c *vm.Call, message string) {
	Model(c).Process().Note(trace.Note{Message: message, Pos: Model(c).Pos()})
}
