// Package bridge lets a Swift declaration call one of Objective-C's natives, with no Go to write.
//
//	@_native("objc:NSLock") open class NSLock: NSObject {        // its instances are NSLock's
//	    @_native("objc:init") public init()                       // sent to the new instance
//	    @_native("objc:tryLock") open func `try`() -> Bool        // sent to self, or if static to the class
//	    @_native("objc:name") open var name: String? { get set }  // and setName:
//	}
//	@_native("c:dispatch_async") func _async(_ queue: DispatchQueue, _ work: @escaping () -> Void)
//	@_native("c:+dispatch_group_create") func _makeGroup() -> DispatchGroup // + says that the result is owned
//	@_native("c:=dispatch_get_main_queue") func _main() -> DispatchQueue    // = that it is in no autorelease pool
//	@_native("global:DISPATCH_QUEUE_CONCURRENT") func _concurrent() -> _Handle
//
// A Swift override of an "objc:" member is what Objective-C calls too. A C function that is
// declared as an instance member gets self as its first argument. Values are converted by their Swift types:
//
//	numbers, Bool         themselves; an enum with no payloads is its index
//	String                an NSString, or for a C function a C string
//	a class, AnyObject    the same object
//	a _Bridged type       as its property _carried, as a Date is an NSDate
//	Any, other values     an NSObject that holds the value, and gives it back
//	Array                 an NSArray of the same
//	a function            a block, whose arguments and result are converted too. It must not throw
//	Optional              nil, or as its value
//	_Handle               any value of Objective-C's, as it is
package bridge

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/rt"
	"github.com/hotpage-sim/hotpage/internal/lib/native"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// Declare adds the natives whose names begin with "c:", "objc:", "global:" and "bridge:".
func Declare(natives *rt.Natives) {
	natives.Family("c", bind)
	natives.Family("objc", bind)
	natives.Family("global", func(fn *rt.Function, signature rt.Signature) (rt.Native, error) {
		name := strings.TrimPrefix(fn.Decl.Native, "global:")
		return func(c *rt.Call) rt.Value { return ToSwift(c, c.ObjCGlobal(name), signature.Result) }, nil
	})
	natives.Family("bridge", func(_ *rt.Function, signature rt.Signature) (rt.Native, error) {
		return func(c *rt.Call) (v rt.Value) { // there and back, as another type
			ToObjC(c, c.Arg(0), signature.Params[0], func(id vm.Value) { v = ToSwift(c, id, signature.Result) })
			return v
		}, nil
	})
}

// Expose returns the body of the Objective-C method that calls fn.
func Expose(fn *rt.Function) vm.Imp {
	return func(message *vm.Call) (result vm.Value) {
		rt.Enter(message.Th, func(c *rt.Call) {
			signature, err := fn.Signature()
			c.Check(err)
			self := c.ObjectOf(message.Self(), nil).Value()
			result = callBack(c, signature.Params[1:], signature.Result, message, func(args []rt.Value) rt.Value {
				return c.Call(fn, slices.Concat([]rt.Value{self}, args)...)
			})
		})
		return result
	}
}

// A binding is one declaration's way of calling a native.
type binding struct {
	rt.Signature
	name       string
	isC, owned bool
	// claims says that the result may be autoreleased.
	claims         bool
	onType, isInit bool
	// function is the C function, once a call has looked for it.
	function atomic.Pointer[vm.Value]
	// selector is set once a call has found that the library has it. Any other selector belongs to one run.
	selector atomic.Pointer[vm.Selector]
}

func bind(fn *rt.Function, signature rt.Signature) (rt.Native, error) {
	family, name, _ := strings.Cut(fn.Decl.Native, ":")
	b := &binding{Signature: signature, isC: family == "c"}
	name, lasting := strings.CutPrefix(name, "=")
	b.name, b.owned = strings.CutPrefix(name, "+")
	b.claims = !b.owned && !lasting && mayBeObject(b.Result)
	if property, sets := strings.CutSuffix(b.name, ".set"); sets {
		b.name = "set" + native.Capitalized(strings.TrimPrefix(property, "is")) + ":"
	}
	b.onType = len(signature.Params) > 0 && fn.Decl.Params[0].Name == "self" && signature.Params[0].Kind == rt.MetatypeKind
	b.isInit = !b.isC && !b.onType && strings.HasPrefix(b.name, "init")
	if !b.onType && !b.isInit && isWord(b.Result) && !slices.ContainsFunc(b.Params, func(t *rt.Type) bool { return !isWord(t) && t.Kind != rt.ClassKind }) {
		return b.plainCall(), nil
	}
	return b.call, nil
}

// isWord reports whether the values of a type are the same bits in both languages.
func isWord(t *rt.Type) bool {
	return t.Kind == rt.IntKind || t.Kind == rt.FloatKind || t.Source.IsVoid()
}

// plainCall returns call for a native that takes only numbers and objects, and gives a number or nothing.
func (b *binding) plainCall() rt.Native {
	void := b.Result.Source.IsVoid()
	return func(c *rt.Call) rt.Value {
		args := make([]vm.Value, 0, 4)
		for _, v := range c.Slots[:len(b.Params)] {
			if o := v.Object(); o != nil {
				args = append(args, c.Peer(o).Value())
			} else {
				args = append(args, vm.Int(v.Uint()))
			}
		}
		if result := b.invoke(c, args); !void {
			return rt.Int(result.Uint())
		}
		return rt.Void
	}
}

func (b *binding) call(c *rt.Call) rt.Value {
	x := crossing{Call: c, isC: b.isC}
	args := make([]vm.Value, 0, 6)
	for i, t := range b.Params {
		if i > 0 || !b.onType {
			args = append(args, x.out(c.Arg(i), t))
		}
	}
	// ARC takes a returned object before it reaches the caller's pool.
	var pool vm.Value
	if b.claims {
		pool = c.VM.PushOwnPool()
	}
	result := b.invoke(c, args)
	v := rt.Bool(result.Bool())
	if !b.isInit {
		v = x.in(result, b.Result)
	}
	if b.owned {
		c.VM.Release(result.Object())
	}
	if b.claims {
		c.VM.PopPool(pool)
	}
	x.finish()
	return v
}

func (b *binding) invoke(c *rt.Call, args []vm.Value) vm.Value {
	switch {
	case b.isC:
		if b.function.Load() == nil {
			b.function.Store(new(c.VM.NativePointer(b.name)))
		}
		return c.VM.CallFunction(*b.function.Load(), args...)
	case b.onType:
		return c.VM.Send(&c.ObjCClass(c.Arg(0).Type()).Object, b.name, args...)
	}
	receiver, selector := args[0].Object(), b.selector.Load()
	if selector == nil {
		selector = c.VM.Selector(b.name)
		if rt.NativeClass(receiver.Class()).Method(selector) != nil {
			b.selector.Store(selector)
		}
	}
	// Swift has dispatched already, so a subclass's override is not to be found again.
	if class := receiver.Class(); !class.IsNative() {
		if method := rt.NativeClass(class).Method(selector); method != nil {
			return c.VM.CallFunction(method.Value(), slices.Concat(args[:1], []vm.Value{selector.Value()}, args[1:])...)
		}
	}
	return c.VM.Perform(receiver, selector, args[1:]...)
}

func mayBeObject(t *rt.Type) bool {
	if t.Kind == rt.OptionalKind {
		t = t.Args[0]
	}
	switch t.Kind {
	case rt.ClassKind, rt.ExistentialKind, rt.TextKind, rt.ArrayKind, rt.DictionaryKind, rt.StructKind, rt.FunctionKind:
		return true
	default:
		return false
	}
}
