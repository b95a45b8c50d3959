package objcrt

import (
	"github.com/hotpage-sim/hotpage/internal/lib/native"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// declareEntryPoints declares the functions that ARC's code calls, for programs that call them by hand.
// Called so, the two halves of the return handshake never meet, and the object goes through the pool.
func declareEntryPoints(lib *vm.Library) {
	counting := func(names []string, count func(c *vm.Call, o *vm.Object) *vm.Object) {
		for _, name := range names {
			lib.Func("id "+name+"(id object)", func(c *vm.Call) vm.Value { return count(c, c.Obj(0)).Value() })
		}
	}
	counting([]string{"objc_retain", "objc_retainAutoreleasedReturnValue", "objc_claimAutoreleasedReturnValue"}, (*vm.Call).Retain)
	counting([]string{"objc_autorelease", "objc_autoreleaseReturnValue"}, (*vm.Call).Autorelease)
	counting([]string{"objc_retainAutorelease", "objc_retainAutoreleaseReturnValue"}, func(c *vm.Call, o *vm.Object) *vm.Object { return c.Autorelease(c.Retain(o)) })
	counting([]string{"objc_unsafeClaimAutoreleasedReturnValue"}, func(_ *vm.Call, o *vm.Object) *vm.Object { return o })
	counting([]string{"objc_retainBlock"}, (*vm.Call).CopyBlock)
	lib.Void("void objc_release(id object)", func(c *vm.Call) { c.Release(c.Obj(0)) })
	lib.Void("void objc_storeStrong(void *location, id object)", func(c *vm.Call) { c.StoreStrong(c.Arg(0), c.Obj(1)) })
	for _, prefix := range []string{"", "_"} {
		lib.Func("void *"+prefix+"objc_autoreleasePoolPush(void)", (*vm.Call).PushPool)
		lib.Void("void "+prefix+"objc_autoreleasePoolPop(void *token)", func(c *vm.Call) { c.PopPool(c.Arg(0)) })
	}
	declareWeakEntryPoints(lib)
	declareRootEntryPoints(lib)
}

func declareWeakEntryPoints(lib *vm.Library) {
	store := func(c *vm.Call, o *vm.Object) vm.Value {
		c.StoreWeak(c.Arg(0), o)
		return o.Value()
	}
	for _, verb := range []string{"init", "store"} {
		lib.Func("id objc_"+verb+"Weak(void *location, id object)", func(c *vm.Call) vm.Value { return store(c, c.Obj(1)) })
		lib.Func("id objc_"+verb+"WeakOrNil(void *location, id object)", func(c *vm.Call) vm.Value {
			if o := c.Obj(1); o != nil && !isDeallocating(c, o) {
				return store(c, o)
			}
			return store(c, nil)
		})
	}
	lib.Void("void objc_copyWeak(void *to, void *from)", func(c *vm.Call) { c.CopyWeak(c.Arg(0), c.Arg(1)) })
	lib.Void("void objc_moveWeak(void *to, void *from)", func(c *vm.Call) {
		c.CopyWeak(c.Arg(0), c.Arg(1))
		c.StoreWeak(c.Arg(1), nil)
	})
	lib.Void("void objc_destroyWeak(void *location)", func(c *vm.Call) { c.DestroyWeak(c.Arg(0)) })
	lib.Func("id objc_loadWeakRetained(void *location)", func(c *vm.Call) vm.Value { return c.LoadWeakRetained(c.Arg(0)).Value() })
	lib.Func("id objc_loadWeak(void *location)", func(c *vm.Call) vm.Value { return c.Autoreleased(c.LoadWeakRetained(c.Arg(0))) })
}

func isDeallocating(c *vm.Call, o *vm.Object) bool {
	c.RetainCount(o) // the scheduling point before a look at the count
	return o.IsDeallocating()
}

// declareRootEntryPoints declares what NSObject's own methods call, and so what a program's own root class does.
func declareRootEntryPoints(lib *vm.Library) {
	alloc := native.OfClass(func(c *vm.Call, class *vm.Class) vm.Value { return c.Alloc(class).Value() })
	lib.Func("id _objc_rootAlloc(Class aClass)", alloc)
	lib.Func("id _objc_rootAllocWithZone(Class aClass, void *zone)", alloc)
	lib.Func("id _objc_rootInit(id object)", func(c *vm.Call) vm.Value { return c.Arg(0) })
	lib.Void("void _objc_rootDealloc(id object)", func(c *vm.Call) { c.Dispose(c.Obj(0)) })
	lib.Func("id _objc_rootRetain(id object)", func(c *vm.Call) vm.Value { return c.RootRetain(c.Obj(0)).Value() })
	lib.Void("void _objc_rootRelease(id object)", func(c *vm.Call) { c.RootRelease(c.Obj(0)) })
	lib.Func("id _objc_rootAutorelease(id object)", func(c *vm.Call) vm.Value { return c.RootAutorelease(c.Obj(0)).Value() })
	lib.Func("uintptr_t _objc_rootRetainCount(id object)", native.OfObject(func(c *vm.Call, o *vm.Object) vm.Value { return vm.Int(c.RetainCount(o)) }))
	lib.Func("bool _objc_rootIsDeallocating(id object)", native.OfObject(func(c *vm.Call, o *vm.Object) vm.Value { return vm.Bool(isDeallocating(c, o)) }))
}
