package foundation

import (
	"github.com/hotpage-sim/hotpage/internal/lib/native"
	"github.com/hotpage-sim/hotpage/internal/lib/objcrt"
	"github.com/hotpage-sim/hotpage/internal/model/pools"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// declarePoolObjects declares NSAutoreleasePool. An instance is only a token, so nothing counts it.
func declarePoolObjects(class *vm.NativeClass) {
	pool := func(c *vm.Call) *pools.Object { return vm.Self[pools.Object](c) }
	class.Method("+ (instancetype)allocWithZone:(NSZone *)zone", func(c *vm.Call) vm.Value { return vm.NewToken[pools.Object](c, c.SelfClass()).Value() })
	class.Method("- (instancetype)init", func(c *vm.Call) vm.Value {
		c.Changes(c.Self())
		pool(c).Init(native.Model(c))
		return native.Self(c)
	})
	drain := func(c *vm.Call) vm.Value {
		c.Changes(c.Self())
		pool(c).Drain(native.Model(c))
		return vm.Nil
	}
	class.Method("- (void)drain", drain)
	class.Method("- (oneway void)release", drain)
	class.Method("- (void)dealloc", drain)
	refuse := func(reason string) vm.Imp {
		return func(c *vm.Call) vm.Value {
			c.Raise(native.InvalidArgument, "%s", reason)
			return vm.Nil
		}
	}
	class.Method("- (instancetype)retain", refuse(pools.CannotRetain))
	class.Method("- (instancetype)autorelease", refuse(pools.CannotAutorelease))
	class.Method("- (NSUInteger)retainCount", native.Constant(vm.Int(1)))
	add := func(c *vm.Call) { c.RootAutorelease(c.Obj(0)) }
	class.Void("+ (void)addObject:(id)object", add)
	class.Void("- (void)addObject:(id)object", add)
	class.Void("+ (void)showPools", objcrt.PrintPools)
}
