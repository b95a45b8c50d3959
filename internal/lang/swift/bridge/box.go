package bridge

import (
	"github.com/hotpage-sim/hotpage/internal/lang/swift/rt"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
	"github.com/hotpage-sim/hotpage/internal/lib/native"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

const boxClassName = "__SwiftValue"

// box returns an object that the caller owns. It owns v, which is an Any, and is hashed, compared and described as v is.
func box(c *rt.Call, v rt.Value) *vm.Object {
	o := c.Keep(v)
	o.SetClass(boxClass(c.VM))
	return o
}

func boxClass(c *vm.Call) *vm.Class {
	if class := c.FindClass(boxClassName); class != nil {
		return class
	}
	class := c.NewSubclass(c.ClassNamed("NSObject"), boxClassName)
	method := func(selector string, body func(c *rt.Call, v rt.Value, message *vm.Call) vm.Value) {
		class.SetMethod(c.Selector(selector), c.NewMethod(selector, "", func(message *vm.Call) (result vm.Value) {
			v, _ := rt.Kept(message.Self())
			rt.Enter(message.Th, func(c *rt.Call) { result = body(c, v, message) })
			return result
		}))
	}
	method("copyWithZone:", func(_ *rt.Call, _ rt.Value, message *vm.Call) vm.Value { return native.RetainedSelf(message) })
	method("description", func(c *rt.Call, v rt.Value, _ *vm.Call) vm.Value {
		return native.StringValue(c.VM, c.Describe(v, c.Ground(types.Any)))
	})
	method("hash", func(c *rt.Call, v rt.Value, _ *vm.Call) vm.Value {
		return vm.Int(c.Call(c.Library("_hashOfBoxed"), v).Uint())
	})
	method("isEqual:", func(c *rt.Call, v rt.Value, message *vm.Call) vm.Value {
		other := message.Obj(0)
		if other == nil || other == message.Self() || other.Class() != class {
			return vm.Bool(other == message.Self())
		}
		w, _ := rt.Kept(other)
		return vm.Bool(c.Call(c.Library("_areEqualBoxed"), v, w).Bool())
	})
	class.Register()
	return class
}
