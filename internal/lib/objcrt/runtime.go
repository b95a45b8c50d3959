package objcrt

import (
	"strings"

	"github.com/hotpage-sim/hotpage/internal/lib/native"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

const NotifyingPrefix = "NSKVONotifying_"

func declareRuntime(lib *vm.Library) {
	lib.Functions(vm.Immutable, declareNames, declareClassFunctions)
	lib.Functions(vm.Modelled, declareMessaging, declareCounting)
	lib.Functions(vm.Immutable, declareMethodFunctions, declareIvarFunctions, declareProtocolFunctions)
	lib.Functions(vm.Modelled, declareOldAllocation)
}

// lookUpClass notes a name that Apple's systems may know, though hotpage does not.
func lookUpClass(c *vm.Call, name string) vm.Value {
	class := c.FindClass(name)
	if bare := strings.TrimLeft(name, "_"); class == nil && (strings.HasPrefix(bare, "NS") || strings.HasPrefix(bare, "UI")) && !strings.HasPrefix(name, NotifyingPrefix) {
		native.NoteGap(c, "hotpage has no class "+name+", so looking it up gave Nil. A device may have one.")
	}
	return class.Value()
}

// responds answers respondsToSelector:, and notes a NO that may be a gap in the library.
func responds(c *vm.Call, class *vm.Class, sel *vm.Selector) vm.Value {
	found := c.Resolve(class, sel) != nil
	if found || sel == nil || !class.IsNative() {
		return vm.Bool(found)
	}
	if c.Settings().Testing && class.Inherits(c.ClassNamed(native.InertClass)) {
		c.Lacks("asking whether " + class.Name() + " has the method " + sel.Name + ", since UIKit is inert here")
	}
	if c.MayExist(class, sel) {
		native.NoteGap(c, "hotpage's "+class.Name()+" has no method "+sel.Name+", so asking for it gave NO. A device may have one.")
	}
	return vm.Bool(found)
}

func declareNames(lib *vm.Library) {
	lib.Func("NSString *NSStringFromClass(Class aClass)", native.OfClass(func(c *vm.Call, class *vm.Class) vm.Value { return native.StringValue(c, class.Name()) }))
	lib.Func("Class NSClassFromString(NSString *name)", func(c *vm.Call) vm.Value { return lookUpClass(c, native.GoString(c, c.Obj(0))) }).Under(runtimeLock).Reads()
	lib.Func("NSString *NSStringFromSelector(SEL selector)", func(c *vm.Call) vm.Value {
		if !c.Bool(0) {
			return vm.Nil
		}
		return native.StringValue(c, c.Sel(0).Name)
	})
	lib.Func("SEL NSSelectorFromString(NSString *name)", native.OfObject(func(c *vm.Call, name *vm.Object) vm.Value { return c.Selector(native.GoString(c, name)).Value() }))
	register := func(c *vm.Call) vm.Value { return c.Selector(c.Str(0)).Value() }
	lib.Func("SEL sel_registerName(const char *name)", register)
	lib.Func("SEL sel_getUid(const char *name)", register)
	lib.Func("const char *sel_getName(SEL selector)", func(c *vm.Call) vm.Value {
		if !c.Bool(0) {
			return c.NewCString("<null selector>")
		}
		return c.NewCString(c.Sel(0).Name)
	})
	lib.Func("BOOL sel_isEqual(SEL a, SEL b)", func(c *vm.Call) vm.Value { return vm.Bool(c.Sel(0) == c.Sel(1)) })
	lib.Func("const char *object_getClassName(id object)", func(c *vm.Call) vm.Value { return c.NewCString(native.ObjectClassName(c.Obj(0))) })
	lib.Func("const char *class_getName(Class aClass)", func(c *vm.Call) vm.Value {
		if class := c.Class(0); class != nil {
			return c.NewCString(class.Name())
		}
		return c.NewCString("nil")
	})
}

// runtimeLock guards the tables of classes, methods and protocols.
const runtimeLock = "the runtime"

func declareClassFunctions(lib *vm.Library) {
	lookUp := func(c *vm.Call) vm.Value { return lookUpClass(c, c.Str(0)) }
	lib.Func("Class objc_getClass(const char *name)", lookUp).Under(runtimeLock).Reads()
	lib.Func("Class objc_lookUpClass(const char *name)", lookUp).Under(runtimeLock).Reads()
	lib.Func("Class objc_getMetaClass(const char *name)", func(c *vm.Call) vm.Value {
		if class := lookUp(c).Object(); class != nil {
			return class.Class().Value()
		}
		return vm.Nil
	}).Under(runtimeLock).Reads()
	lib.Func("int objc_getClassList(Class *buffer, int capacity)", func(c *vm.Call) vm.Value {
		all := listedClasses(c)
		for i := int64(0); c.Bool(0) && i < min(c.Int(1), int64(len(all))); i++ {
			c.Store(c.Arg(0).Add(i*native.WordSize), vm.Word, all[i].Value())
		}
		c.Spend(16 * len(all))
		return vm.Int(len(all))
	}).Under(runtimeLock).Reads()
	lib.Func("Class *objc_copyClassList(unsigned int *count)", func(c *vm.Call) vm.Value {
		return copyRecords(c, c.Arg(0), listedClasses(c), func(class *vm.Class) []vm.Value { return []vm.Value{class.Value()} })
	}).Under(runtimeLock).Reads()
	lib.Func("Class object_getClass(id object)", native.OfObject(func(_ *vm.Call, o *vm.Object) vm.Value { return o.Class().Value() }))
	lib.Func("Class object_setClass(id object, Class aClass)", native.OfObject(func(c *vm.Call, o *vm.Object) vm.Value {
		c.WillChangeClass(o)
		old, class := o.Class(), c.Class(1)
		if class == nil || class.IsMeta() || o.AsClass() != nil || o.Value().IsBlock() || class.InstanceSize() > old.InstanceSize() {
			c.Lacks("object_setClass to a class that the object's memory does not fit")
		}
		c.ChangeClass(o, class)
		return old.Value()
	}))
	lib.Func("BOOL object_isClass(id object)", func(c *vm.Call) vm.Value { return vm.Bool(c.Class(0) != nil) })
	lib.Func("Class class_getSuperclass(Class aClass)", native.OfClass(func(_ *vm.Call, class *vm.Class) vm.Value { return class.Super().Value() }))
	lib.Func("BOOL class_isMetaClass(Class aClass)", native.OfClass(func(_ *vm.Call, class *vm.Class) vm.Value { return vm.Bool(class.IsMeta()) }))
	lib.Func("size_t class_getInstanceSize(Class aClass)", native.OfClass(func(_ *vm.Call, class *vm.Class) vm.Value { return vm.Int(class.InstanceSize()) })).Under(runtimeLock).Reads()
	lib.Func("BOOL class_respondsToSelector(Class aClass, SEL selector)", native.OfClass(func(c *vm.Call, class *vm.Class) vm.Value { return vm.Bool(c.Resolve(class, c.Sel(1)) != nil) }))
	lib.Func("NS_RETURNS_RETAINED id class_createInstance(Class aClass, size_t extraBytes)", native.OfClass(func(c *vm.Call, class *vm.Class) vm.Value { return c.Alloc(class).Value() }))
	lib.Func("Class objc_allocateClassPair(Class superclass, const char *name, size_t extraBytes)", func(c *vm.Call) vm.Value {
		if c.Class(0) == nil {
			c.Lacks("a root class made at run time")
		}
		return c.NewSubclass(c.Class(0), c.Str(1)).Value()
	}).Under(runtimeLock)
	lib.Func("void objc_registerClassPair(Class aClass)", native.OfClass(func(_ *vm.Call, class *vm.Class) vm.Value { class.Register(); return vm.Nil })).Under(runtimeLock)
	lib.Func("void objc_disposeClassPair(Class aClass)", native.OfClass(func(_ *vm.Call, class *vm.Class) vm.Value { class.Forget(); return vm.Nil })).Under(runtimeLock)
	lib.Func("id object_dispose(id object)", native.OfObject(func(c *vm.Call, o *vm.Object) vm.Value { c.Dispose(o); return vm.Nil }))
}

func declareMessaging(lib *vm.Library) {
	lib.Header("struct objc_super { __unsafe_unretained id receiver; Class super_class; };")
	lib.Func("id objc_msgSend(id receiver, SEL selector, ...)", func(c *vm.Call) vm.Value { return c.TailSend(c.Obj(0), c.Sel(1), c.Rest(2)...) })
	lib.Func("id objc_msgSendSuper(struct objc_super *super, SEL selector, ...)", func(c *vm.Call) vm.Value {
		receiver, class := c.Load(c.Arg(0), vm.Word), c.Deref(c.Load(c.Arg(0).Add(native.WordSize), vm.Word)).AsClass()
		if class == nil {
			c.Crash("EXC_BAD_ACCESS: objc_msgSendSuper was given no class")
		}
		return c.TailCall(c.FunctionOf(c.Implementation(class, c.Sel(1))), append([]vm.Value{receiver}, c.Rest(1)...)...)
	})
	lib.Header("#define _objc_msgForward_stret _objc_msgForward")
	lib.Header(encodingLetters)
	declareAbsentClasses(lib)
	lib.Func("id _objc_msgForward(id receiver, SEL selector, ...)", native.OfObject(func(c *vm.Call, o *vm.Object) vm.Value {
		return c.Forward(o, native.SelectorArg(c, 1), c.Rest(2)...)
	}))
}

const encodingLetters = `enum {
	_C_ID = '@', _C_CLASS = '#', _C_SEL = ':', _C_CHR = 'c', _C_UCHR = 'C', _C_SHT = 's', _C_USHT = 'S', _C_INT = 'i', _C_UINT = 'I',
	_C_LNG = 'l', _C_ULNG = 'L', _C_LNG_LNG = 'q', _C_ULNG_LNG = 'Q', _C_FLT = 'f', _C_DBL = 'd', _C_BFLD = 'b', _C_BOOL = 'B', _C_VOID = 'v',
	_C_UNDEF = '?', _C_PTR = '^', _C_CHARPTR = '*', _C_ARY_B = '[', _C_ARY_E = ']', _C_UNION_B = '(', _C_UNION_E = ')',
	_C_STRUCT_B = '{', _C_STRUCT_E = '}', _C_CONST = 'r', _C_LNG_DBL = 'D',
	_C_IN = 'n', _C_INOUT = 'N', _C_OUT = 'o', _C_BYCOPY = 'O', _C_BYREF = 'R', _C_ONEWAY = 'V',
};`
