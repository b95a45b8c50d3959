package foundation

import (
	"slices"
	"strings"

	"github.com/hotpage-sim/hotpage/internal/diagnosis"
	"github.com/hotpage-sim/hotpage/internal/lib/native"
	"github.com/hotpage-sim/hotpage/internal/lib/objcrt"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// signatureState has the type of a method's result, then those of all its arguments.
type signatureState struct{ types []objcrt.Type }

func signatureOf(c *vm.Call, o *vm.Object) []objcrt.Type {
	types := vm.State[signatureState](c, o).types
	if types == nil {
		c.Raise(native.InvalidArgument, "*** NSMethodSignature was not made from a type encoding")
	}
	return types
}

func signatureValue(c *vm.Call, types []objcrt.Type) vm.Value {
	if types == nil {
		return vm.Nil
	}
	return c.Autoreleased(c.New("NSMethodSignature", &signatureState{types}))
}

// invocationState has a value for each type of its signature: the result first.
type invocationState struct {
	signature *vm.Object
	types     []objcrt.Type
	values    []vm.Value
	retains   bool
	retained  []*vm.Object
}

// The first values of an invocation.
const (
	resultSlot = iota
	targetSlot
	selectorSlot
	firstArgumentSlot
)

func (v *invocationState) Held(yield func(string, *vm.Object)) {
	yield("signature", v.signature)
	for _, o := range v.retained {
		yield("argument", o)
	}
}

// hasSelector reports whether the signature is a method's. A block's arguments follow the block itself.
func (v *invocationState) hasSelector() bool {
	return len(v.types) > selectorSlot && v.types[selectorSlot].Code() == ':' && !strings.HasPrefix(v.types[targetSlot].Encoding, "@?")
}

func (v *invocationState) set(c *vm.Call, slot int, value vm.Value) {
	if v.retains && v.types[slot].Code() == '@' && value.Bool() {
		kept := c.CopyBlock(c.Deref(value))
		v.retained, value = append(v.retained, kept), kept.Value()
	}
	v.values[slot] = value
}

func (v *invocationState) invoke(c *vm.Call) {
	if !v.hasSelector() {
		if !v.values[targetSlot].IsBlock() {
			c.Lacks("invoking anything but a block with no selector")
		}
		v.set(c, resultSlot, c.CallBlock(v.values[targetSlot].Object(), v.values[selectorSlot:]...))
		return
	}
	target, sel := c.Deref(v.values[targetSlot]), c.SelectorOf(v.values[selectorSlot])
	v.set(c, resultSlot, c.Perform(target, sel, v.values[firstArgumentSlot:]...))
}

func newInvocation(c *vm.Call, signature *vm.Object) *vm.Object {
	if signature == nil {
		c.Raise(native.InvalidArgument, "+[NSInvocation _invocationWithMethodSignature:frame:]: method signature argument cannot be nil")
	}
	types := signatureOf(c, signature)
	if len(types) <= targetSlot {
		c.Lacks("an NSInvocation without a target")
	}
	return c.New("NSInvocation", &invocationState{signature: c.Retain(signature), types: types, values: make([]vm.Value, len(types))})
}

func selfInvocation(c *vm.Call) *invocationState {
	return native.ContentsOf[invocationState](c, c.Self(), "methodSignature")
}

// forwardInvocation is the last stage of forwarding.
func forwardInvocation(c *vm.Call) vm.Value {
	var signature *vm.Object
	if c.Self().Class().Overrides(c.Selector("methodSignatureForSelector:")) || c.IsKind(c.Self(), "NSProxy") || c.Responds(c.Self(), c.Cmd().Name) {
		signature = c.SendObj(c.Self(), "methodSignatureForSelector:", c.Cmd().Value())
	}
	if signature == nil {
		c.Send(c.Self(), "doesNotRecognizeSelector:", c.Cmd().Value())
		c.Misuse("*** NSForwarding: doesNotRecognizeSelector: returned, for %s", c.Cmd().Name)
	}
	invocation := c.Autorelease(newInvocation(c, signature))
	state := vm.State[invocationState](c, invocation)
	copy(state.values[targetSlot:], c.AllArgs())
	c.Send(c.Self(), "forwardInvocation:", invocation.Value())
	return state.values[resultSlot]
}

func declareForwarding(lib *vm.Library) {
	object, proxy := lib.Class("NSObject"), lib.Class("NSProxy <NSObject>").Is(vm.Immutable)
	objcrt.DeclareRoot(proxy)
	objcrt.DeclarePerform(proxy)
	for _, root := range []*vm.NativeClass{object, proxy} {
		root.Otherwise(forwardInvocation)
		root.Method("- (id)forwardingTargetForSelector:(SEL)selector", native.Constant(vm.Nil))
		root.Void("- (void)doesNotRecognizeSelector:(SEL)selector", func(c *vm.Call) { c.Unrecognized(c.Self(), native.SelectorArg(c, 0)) })
	}
	object.Method("+ (BOOL)resolveInstanceMethod:(SEL)selector", native.Constant(vm.Bool(false)))
	object.Method("+ (BOOL)resolveClassMethod:(SEL)selector", native.Constant(vm.Bool(false)))
	signature := func(c *vm.Call, class *vm.Class) vm.Value {
		c.Resolve(class, native.SelectorArg(c, 0))
		return signatureValue(c, objcrt.MethodTypes(c, class, c.Sel(0)))
	}
	object.Method("- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector", func(c *vm.Call) vm.Value { return signature(c, c.Self().Class()) })
	object.Method("+ (NSMethodSignature *)instanceMethodSignatureForSelector:(SEL)selector", func(c *vm.Call) vm.Value { return signature(c, c.SelfClass()) })
	object.Void("- (void)forwardInvocation:(NSInvocation *)invocation", func(c *vm.Call) {
		c.Send(c.Self(), "doesNotRecognizeSelector:", c.Send(c.Obj(0), "selector"))
	})

	abstract := func(c *vm.Call) vm.Value {
		c.Raise(native.InvalidArgument, "*** -[NSProxy %s] called!", c.Cmd().Name)
		return vm.Nil
	}
	proxy.Method("- (NSMethodSignature *)methodSignatureForSelector:(SEL)selector", abstract)
	proxy.Method("- (void)forwardInvocation:(NSInvocation *)invocation", abstract)
	proxy.Method("- (BOOL)isProxy", native.Constant(vm.Bool(true)))
	proxy.Method("+ (void)initialize", native.Constant(vm.Nil))
	proxy.Method("+ (BOOL)respondsToSelector:(SEL)selector", func(c *vm.Call) vm.Value { return vm.Bool(c.Resolve(c.Self().Class(), c.Sel(0)) != nil) })
	// A proxy passes questions about its kind to forwardInvocation:, and not to a forwarding target.
	for _, question := range []string{"isKindOfClass:(Class)aClass", "isMemberOfClass:(Class)aClass", "respondsToSelector:(SEL)selector", "conformsToProtocol:(Protocol *)protocol"} {
		proxy.Method("- (BOOL)"+question, forwardInvocation)
	}
	declareSignatures(lib.Class("NSMethodSignature : NSObject").Is(vm.Immutable))
	declareInvocations(lib.Class("NSInvocation : NSObject").Is(vm.NotThreadSafe))
}

func declareSignatures(class *vm.NativeClass) {
	types := func(c *vm.Call) []objcrt.Type { return signatureOf(c, c.Self()) }
	class.Method("+ (NSMethodSignature *)signatureWithObjCTypes:(const char *)types", func(c *vm.Call) vm.Value { return signatureValue(c, objcrt.ParseTypes(c, c.Str(0))) })
	class.Getter("NSUInteger numberOfArguments", func(c *vm.Call) vm.Value { return vm.Int(len(types(c)) - 1) })
	class.Getter("const char *methodReturnType", func(c *vm.Call) vm.Value { return c.NewCString(types(c)[resultSlot].Encoding) })
	class.Method("- (BOOL)isOneway", func(c *vm.Call) vm.Value { return vm.Bool(types(c)[resultSlot].IsOneway()) })
	class.Getter("NSUInteger methodReturnLength", func(c *vm.Call) vm.Value { return vm.Int(types(c)[resultSlot].Size) })
	class.Method("- (const char *)getArgumentTypeAtIndex:(NSUInteger)index", func(c *vm.Call) vm.Value {
		return c.NewCString(types(c)[argumentSlot(c, types(c), c.Int(0), 0)].Encoding)
	})
}

// argumentSlot checks the index of an argument, where the result's is -1.
func argumentSlot(c *vm.Call, types []objcrt.Type, index, lowest int64) int {
	if index < lowest || index >= int64(len(types)-1) {
		c.RaiseFor(diagnosis.CheckIndex, native.InvalidArgument, "-[%s %s]: index (%d) out of bounds [%d, %d]", c.SelfClass().Name(), c.Cmd().Name, index, lowest, len(types)-2)
	}
	return int(index) + 1
}

func declareInvocations(class *vm.NativeClass) {
	class.Method("+ (NSInvocation *)invocationWithMethodSignature:(NSMethodSignature *)signature", func(c *vm.Call) vm.Value {
		return c.Autoreleased(newInvocation(c, c.Obj(0)))
	})
	class.Getter("NSMethodSignature *methodSignature", func(c *vm.Call) vm.Value { return selfInvocation(c).signature.Value() })
	for i, declaration := range []string{"(assign) id target", "SEL selector"} {
		class.Property("@property "+declaration,
			func(c *vm.Call) vm.Value {
				return selfInvocation(c).values[argumentSlot(c, selfInvocation(c).types, int64(i), 0)]
			},
			func(c *vm.Call) {
				selfInvocation(c).set(c, argumentSlot(c, selfInvocation(c).types, int64(i), 0), c.Arg(0))
			})
	}
	get := func(c *vm.Call, index int64) {
		v := selfInvocation(c)
		slot := argumentSlot(c, v.types, index, -1)
		v.types[slot].Store(c, c.Arg(0), v.values[slot])
	}
	set := func(c *vm.Call, index int64) {
		v := selfInvocation(c)
		if slot := argumentSlot(c, v.types, index, -1); v.types[slot].Size > 0 {
			v.set(c, slot, v.types[slot].Load(c, c.Arg(0)))
		}
	}
	class.Void("- (void)getArgument:(void *)location atIndex:(NSInteger)index", func(c *vm.Call) { get(c, c.Int(1)) }).Reads()
	class.Void("- (void)setArgument:(void *)location atIndex:(NSInteger)index", func(c *vm.Call) { set(c, c.Int(1)) })
	class.Void("- (void)getReturnValue:(void *)location", func(c *vm.Call) { get(c, -1) }).Reads()
	class.Void("- (void)setReturnValue:(void *)location", func(c *vm.Call) { set(c, -1) })
	class.Getter("BOOL argumentsRetained", func(c *vm.Call) vm.Value { return vm.Bool(selfInvocation(c).retains) })
	class.Void("- (void)retainArguments", func(c *vm.Call) {
		if v := selfInvocation(c); !v.retains {
			v.retains = true
			for slot, value := range slices.Clone(v.values) {
				v.set(c, slot, value)
			}
		}
	})
	class.Void("- (void)invoke", func(c *vm.Call) { selfInvocation(c).invoke(c) })
	class.Void("- (void)invokeWithTarget:(id)target", func(c *vm.Call) {
		selfInvocation(c).set(c, targetSlot, c.Arg(0))
		selfInvocation(c).invoke(c)
	})
}
