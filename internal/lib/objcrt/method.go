package objcrt

import (
	"cmp"

	"github.com/hotpage-sim/hotpage/internal/lib/libc"
	"github.com/hotpage-sim/hotpage/internal/lib/native"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// MethodTypes returns the types of a method's result, self, _cmd and arguments, or nil.
func MethodTypes(c *vm.Call, class *vm.Class, sel *vm.Selector) []Type {
	if encoding := class.Encoding(sel); encoding != "" {
		return ParseTypes(c, encoding)
	}
	return nil
}

// A method is what a Method stands for: one class's entry for a selector.
type method struct {
	class    *vm.Class
	sel      *vm.Selector
	shadowed *vm.Function // if a category hides the entry, its implementation
}

func (m method) implementation() *vm.Function { return cmp.Or(m.shadowed, m.class.Method(m.sel)) }

func findMethod(c *vm.Call, class *vm.Class, sel *vm.Selector) vm.Value {
	if c.Resolve(class, sel) == nil {
		return vm.Nil
	}
	owner, _ := class.Find(sel)
	return handleFor(c, method{class: owner, sel: sel})
}

// replace gives a method a new implementation, and returns the old one.
func (m method) replace(c *vm.Call, fn *vm.Function) *vm.Function {
	if m.shadowed != nil {
		c.Lacks("changing a method that a category hides")
	}
	old := m.class.Method(m.sel)
	m.class.SetMethod(m.sel, fn)
	return old
}

// addMethod is class_addMethod. It reports false if the class has its own method.
func addMethod(c *vm.Call, class *vm.Class) bool {
	sel := native.SelectorArg(c, 1)
	c.WillChangeMethods(sel)
	if owner, _ := class.Find(sel); owner == class {
		return false
	}
	class.SetMethod(sel, c.FunctionOf(c.Arg(2)))
	if c.Bool(3) {
		class.SetEncoding(sel, c.Str(3))
	}
	return true
}

// blockImplementations holds the blocks of imp_implementationWithBlock.
type blockImplementations []*vm.Object

func (all *blockImplementations) Held(yield func(string, *vm.Object)) {
	for _, block := range *all {
		yield("implementation", block)
	}
}

func declareMethodFunctions(lib *vm.Library) {
	lib.Header("typedef struct objc_method *Method;")
	ofMethod := func(body func(c *vm.Call, m method) vm.Value) vm.Imp { return ofHandle("Method", body) }
	lib.Func("Method class_getInstanceMethod(Class aClass, SEL selector)", native.OfClass(func(c *vm.Call, class *vm.Class) vm.Value { return findMethod(c, class, c.Sel(1)) })).Under(runtimeLock).Reads()
	lib.Func("Method class_getClassMethod(Class aClass, SEL selector)", native.OfClass(func(c *vm.Call, class *vm.Class) vm.Value {
		if !class.IsMeta() {
			class = class.Class()
		}
		return findMethod(c, class, c.Sel(1))
	})).Under(runtimeLock).Reads()
	lib.Func("IMP class_getMethodImplementation(Class aClass, SEL selector)", native.OfClass(func(c *vm.Call, class *vm.Class) vm.Value {
		if !c.Bool(1) {
			return vm.Nil
		}
		if native.Model(c).Has(core.Edition2) {
			c.Initialize(class)
		}
		return c.Implementation(class, c.Sel(1))
	}))
	lib.Func("Method *class_copyMethodList(Class aClass, unsigned int *count)", listOfClass(func(c *vm.Call, class *vm.Class) vm.Value {
		var methods []method
		for _, sel := range class.Selectors() {
			methods = append(methods, method{class: class, sel: sel})
		}
		for _, fn := range class.Shadowed() {
			methods = append(methods, method{class, fn.Selector(), fn})
		}
		return copyList(c, methods)
	})).Under(runtimeLock).Reads()
	lib.Func("BOOL class_addMethod(Class aClass, SEL selector, IMP implementation, const char *types)", native.OfClass(func(c *vm.Call, class *vm.Class) vm.Value {
		return vm.Bool(addMethod(c, class))
	})).Under(runtimeLock)
	lib.Func("IMP class_replaceMethod(Class aClass, SEL selector, IMP implementation, const char *types)", native.OfClass(func(c *vm.Call, class *vm.Class) vm.Value {
		if !c.Bool(2) || addMethod(c, class) {
			return vm.Nil
		}
		c.WillReplaceMethods(c.Sel(1))
		return method{class: class, sel: native.SelectorArg(c, 1)}.replace(c, c.FunctionOf(c.Arg(2))).Value()
	})).Under(runtimeLock)
	lib.Func("SEL method_getName(Method method)", ofMethod(func(_ *vm.Call, m method) vm.Value { return m.sel.Value() }))
	lib.Func("IMP method_getImplementation(Method method)", ofMethod(func(_ *vm.Call, m method) vm.Value { return m.implementation().Value() })).Under(runtimeLock).Reads()
	lib.Func("IMP method_setImplementation(Method method, IMP implementation)", ofMethod(func(c *vm.Call, m method) vm.Value {
		c.WillReplaceMethods(m.sel)
		return m.replace(c, c.FunctionOf(c.Arg(1))).Value()
	})).Under(runtimeLock)
	lib.Func("void method_exchangeImplementations(Method a, Method b)", ofMethod(func(c *vm.Call, a method) vm.Value {
		if c.Bool(1) {
			b := vm.Pointee[method](c, c.Arg(1), "Method")
			c.WillReplaceMethods(a.sel, b.sel)
			b.replace(c, a.replace(c, b.implementation()))
		}
		return vm.Nil
	})).Under(runtimeLock)
	lib.Func("const char *method_getTypeEncoding(Method method)", ofMethod(func(c *vm.Call, m method) vm.Value {
		if types := MethodTypes(c, m.class, m.sel); types != nil {
			return c.NewCString(withOffsets(types))
		}
		return vm.Nil
	}))
	lib.Func("unsigned int method_getNumberOfArguments(Method method)", ofMethod(func(c *vm.Call, m method) vm.Value {
		return vm.Int(max(len(MethodTypes(c, m.class, m.sel))-1, 0))
	}))
	typeAt := func(c *vm.Call, m method, slot uint64) string {
		if types := MethodTypes(c, m.class, m.sel); slot < uint64(len(types)) {
			return types[slot].Encoding
		}
		return ""
	}
	copied := func(c *vm.Call, text string) vm.Value {
		if text == "" {
			return vm.Nil
		}
		return libc.DuplicateText(c, text)
	}
	lib.Func("char *method_copyReturnType(Method method)", ofMethod(func(c *vm.Call, m method) vm.Value { return copied(c, typeAt(c, m, 0)) }))
	lib.Func("char *method_copyArgumentType(Method method, unsigned int index)", ofMethod(func(c *vm.Call, m method) vm.Value { return copied(c, typeAt(c, m, c.Uint(1)+1)) }))
	lib.Func("void method_getReturnType(Method method, char *buffer, size_t size)", ofMethod(func(c *vm.Call, m method) vm.Value {
		return libc.StoreBounded(c, c.Arg(1), c.Uint(2), typeAt(c, m, 0))
	}))
	lib.Func("void method_getArgumentType(Method method, unsigned int index, char *buffer, size_t size)", ofMethod(func(c *vm.Call, m method) vm.Value {
		return libc.StoreBounded(c, c.Arg(2), c.Uint(3), typeAt(c, m, c.Uint(1)+1))
	}))
	lib.Func("id method_invoke(id receiver, Method method, ...)", func(c *vm.Call) vm.Value {
		m := vm.Pointee[method](c, c.Arg(1), "Method")
		return c.TailCall(m.implementation(), append([]vm.Value{c.Arg(0), m.sel.Value()}, c.Rest(2)...)...)
	}).Under(runtimeLock).Reads()
	lib.Func("const char *NSGetSizeAndAlignment(const char *type, NSUInteger *size, NSUInteger *alignment)", func(c *vm.Call) vm.Value {
		t := ParseType(c, c.Str(0))
		for i, n := range []int{t.Size, t.align} {
			if c.Bool(1 + i) {
				c.Store(c.Arg(1+i), vm.Word, vm.Int(n))
			}
		}
		return c.Arg(0).Add(int64(len(t.Encoding)))
	})
	lib.Func("IMP imp_implementationWithBlock(id block)", func(c *vm.Call) vm.Value {
		block, all := c.CopyBlock(c.Obj(0)), vm.Shared[blockImplementations](c)
		*all = append(*all, block)
		return c.NewMethod("a block's implementation", "", func(c *vm.Call) vm.Value {
			return c.CallBlock(block, append([]vm.Value{native.Self(c)}, c.Rest(0)...)...)
		}).Value()
	})
}
