package bridge

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/rt"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
	"github.com/hotpage-sim/hotpage/internal/lib/native"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// A crossing converts the values of one call.
type crossing struct {
	*rt.Call
	isC bool
	// made are the objects that were made for the call.
	made []*vm.Object
	// carried are the Swift values that were.
	carried []rt.Value
}

func (x *crossing) temporary(o *vm.Object) vm.Value {
	x.made = core.Append(x.Model().Process(), x.made, o)
	return o.Value()
}

func (x *crossing) finish() {
	for _, o := range slices.Backward(x.made) {
		x.VM.Release(o)
	}
	for _, v := range slices.Backward(x.carried) {
		x.Release(v)
	}
}

// carrier returns the type that values of t cross as, or nil unless t is _Bridged.
func (x *crossing) carrier(t *rt.Type) *rt.Type {
	if t.Kind != rt.StructKind && t.Kind != rt.EnumKind && t.Kind != rt.DictionaryKind || !t.IsA(x.LibraryType("_Bridged")) {
		return nil
	}
	signature, err := x.Library("_carry", t).Signature()
	x.Check(err)
	return signature.Result
}

// ToObjC converts a borrowed value of type t, and lends it to use.
func ToObjC(c *rt.Call, v rt.Value, t *rt.Type, use func(vm.Value)) {
	x := crossing{Call: c}
	use(x.out(v, t))
	x.finish()
}

// ToSwift converts a borrowed value to one of type t, which the caller owns.
func ToSwift(c *rt.Call, v vm.Value, t *rt.Type) rt.Value { return (&crossing{Call: c}).in(v, t) }

func isHandle(t *rt.Type) bool { return t.Source.Is("_Handle") }

func (x *crossing) out(v rt.Value, t *rt.Type) vm.Value {
	if t.Kind == rt.ClassKind {
		return x.object(v, t)
	}
	if carrier := x.carrier(t); carrier != nil {
		carried := x.Call.Call(x.Library("_carry", t), v)
		x.carried = append(x.carried, carried)
		return x.out(carried, carrier)
	}
	switch {
	case t.Kind == rt.BoolKind || t.Kind == rt.IntKind || t.Kind == rt.FloatKind || t.Kind == rt.EnumKind && v.Payload() == nil:
		return vm.Int(v.Uint())
	case t.Source.IsVoid() || t.Kind == rt.OptionalKind && v.IsNone():
		return vm.Nil
	case t.Kind == rt.OptionalKind:
		return x.out(v.Unwrapped(), t.Args[0])
	case isHandle(t):
		handle, _ := v.Opaque().(vm.Value)
		return handle
	case t.Kind == rt.TextKind && x.isC:
		return x.VM.NewCString(v.Text())
	case t.Kind == rt.TextKind:
		return x.temporary(native.NewString(x.VM, v.Text()))
	case t.Kind == rt.FunctionKind:
		return x.temporary(x.KeepAsBlock(x.Copy(v), (*blockType)(t)))
	case t.Kind == rt.ArrayKind:
		array := x.VM.SendObj(&x.VM.ClassNamed("NSMutableArray").Object, "new")
		for _, item := range v.Items() {
			x.VM.Send(array, "addObject:", x.object(item, t.Args[0]))
		}
		return x.temporary(array)
	}
	return x.object(v, t)
}

// object returns v as an id.
func (x *crossing) object(v rt.Value, t *rt.Type) vm.Value {
	v, t = rt.Dynamic(v, t)
	switch {
	case t.Kind == rt.OptionalKind && !v.IsNone():
		return x.object(v.Unwrapped(), t.Args[0])
	case t.Kind == rt.ClassKind:
		return x.Peer(v.Object()).Value()
	case t.Kind == rt.TextKind && !t.Source.Is("Character"):
		return x.temporary(native.NewString(x.VM, v.Text()))
	}
	return x.temporary(box(x.Call, x.Erase(x.Copy(v), t)))
}

// A blockType is the type of a closure that is called as a block.
type blockType rt.Type

func (t *blockType) Invoke(c *rt.Call, fn rt.Value, from *vm.Call) vm.Value {
	if len(t.Args) == 0 && t.Base.Source.IsVoid() {
		c.Apply(fn)
		return vm.Nil
	}
	return callBack(c, t.Args, t.Base, from, func(args []rt.Value) rt.Value { return c.Apply(fn, args...) })
}

// callBack runs Swift code with the arguments of a block or a message.
func callBack(c *rt.Call, params []*rt.Type, returns *rt.Type, from *vm.Call, run func([]rt.Value) rt.Value) vm.Value {
	x := crossing{Call: c}
	args := make([]rt.Value, len(params))
	for i, param := range params {
		args[i] = x.in(from.Arg(i), param)
	}
	result := run(args)
	for _, arg := range slices.Backward(args) {
		c.Release(arg)
	}
	v := x.out(result, returns)
	if o := v.Object(); o != nil && mayBeObject(returns) {
		v = c.VM.Autoreleased(c.VM.Retain(o))
	}
	x.finish()
	c.Release(result)
	return v
}

func (x *crossing) in(v vm.Value, t *rt.Type) rt.Value {
	switch {
	case t.Kind == rt.ClassKind && v.Object() != nil:
		return x.Copy(x.ObjectOf(v.Object(), t).Value())
	case t.Source.IsVoid():
		return rt.Void
	}
	if carrier := x.carrier(t); carrier != nil {
		carried := x.in(v, carrier)
		value := x.Call.Call(x.Library("_uncarry", t), carried)
		x.Release(carried)
		return value
	}
	switch {
	case t.Kind == rt.BoolKind:
		return rt.Bool(v.Bool())
	case t.Kind == rt.IntKind || t.Kind == rt.FloatKind || t.Kind == rt.EnumKind && v.Object() == nil:
		return rt.Int(v.Uint())
	case t.Kind == rt.OptionalKind && !v.Bool():
		return rt.None
	case t.Kind == rt.OptionalKind:
		return rt.Some(x.in(v, t.Args[0]))
	case isHandle(t):
		return rt.Opaque(v)
	case t.Kind == rt.TextKind && x.isC:
		return rt.String(x.VM.CString(v))
	case t.Kind == rt.TextKind && v.Object() == nil:
		return rt.String("")
	case t.Kind == rt.ArrayKind:
		var items []rt.Value
		for _, item := range native.ArrayItems(x.VM, v.Object()) {
			items = append(items, x.fromObject(item, t.Args[0]))
		}
		return x.NewArray(t.Args[0], items)
	}
	return x.fromObject(v.Object(), t)
}

func (x *crossing) fromObject(o *vm.Object, t *rt.Type) rt.Value {
	if o == nil {
		x.Trap("Unexpectedly found nil while unwrapping an Optional value")
	}
	switch kept, isKept := rt.Kept(o); {
	case isKept && t.Kind == rt.FunctionKind:
		return x.Copy(kept)
	case isKept && t.Kind != rt.ClassKind && t.String() != "AnyObject":
		return x.ForceCast(kept, x.Ground(types.Any), t)
	case native.IsString(o) && t.Kind != rt.ClassKind && t.String() != "AnyObject":
		return x.ForceCast(rt.String(native.GoString(x.VM, o)), x.LibraryType("String"), t)
	case t.Kind != rt.ClassKind && t.Kind != rt.ExistentialKind:
		x.VM.Lacks("converting an instance of " + o.Class().Name() + " to " + t.String())
	}
	return x.Copy(x.ObjectOf(o, t).Value())
}
