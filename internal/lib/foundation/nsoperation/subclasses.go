package nsoperation

import (
	"cmp"

	"github.com/hotpage-sim/hotpage/internal/lib/foundation/collections"
	"github.com/hotpage-sim/hotpage/internal/lib/foundation/nsvalue"
	"github.com/hotpage-sim/hotpage/internal/lib/native"
	"github.com/hotpage-sim/hotpage/internal/lib/objcrt"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

func addExecutionBlock(c *vm.Call, o, block *vm.Object) {
	s := operationOf(c, o)
	native.Lending(c, block, func(block *vm.Object) {
		var run native.Callback
		if block != nil {
			run = native.Relaying(func(c *vm.Call) { c.CallBlock(block) })
		}
		s.model.AddBlock(c.Th, run, block.Ref())
		s.blocks = append(s.blocks, block)
	})
}

// newBlockOperation returns an operation that the caller owns.
func newBlockOperation(c *vm.Call, class *vm.Class, block *vm.Object) *vm.Object {
	o := c.SendObj(class.Obj(), "new")
	addExecutionBlock(c, o, block)
	return o
}

func declareBlockOperation(lib *vm.Library) {
	class := lib.Class("NSBlockOperation : NSOperation").Is(vm.Modelled)
	class.Method("+ (instancetype)blockOperationWithBlock:(void (^)(void))block", func(c *vm.Call) vm.Value {
		return c.Autoreleased(newBlockOperation(c, c.SelfClass(), c.Obj(0)))
	})
	class.Void("- (void)addExecutionBlock:(void (^)(void))block", func(c *vm.Call) { addExecutionBlock(c, c.Self(), c.Obj(0)) }).Is(vm.ThreadSafe)
	class.Void("- (void)main", func(c *vm.Call) { c.Relay(func() { selfOperation(c).model.RunBlocks(c.Th) }) })
	class.Property("@property (readonly, copy) NSArray *executionBlocks", func(c *vm.Call) vm.Value {
		return collections.ArrayValue(c, selfOperation(c).blocks)
	}, nil).Is(vm.ThreadSafe)
}

func declareInvocationOperation(lib *vm.Library) {
	class := lib.Class("NSInvocationOperation : NSOperation").Is(vm.Modelled)
	class.Method("- (instancetype)initWithTarget:(id)target selector:(SEL)selector object:(id)argument", func(c *vm.Call) vm.Value {
		if !c.Bool(0) || !c.Bool(1) || !native.MayAnswer(c, c.Obj(0), c.Sel(1)) {
			c.Release(c.Self())
			return vm.Nil
		}
		s := selfOperation(c)
		s.target, s.selector, s.argument = c.Retain(c.Obj(0)), c.Sel(1), c.Retain(c.Obj(2))
		return native.Self(c)
	})
	class.Method("- (instancetype)initWithInvocation:(NSInvocation *)invocation", func(c *vm.Call) vm.Value {
		c.Send(c.Obj(0), "retainArguments")
		selfOperation(c).target = c.Retain(c.Obj(0))
		return native.Self(c)
	})
	for _, name := range []string{voidResult, cancelledResult} {
		lib.StringConstant(name, name)
	}
	class.Void("- (void)main", invoke)
	class.Property("@property (readonly, retain) id result", invocationResult, nil)
}

const (
	voidResult      = "NSInvocationOperationVoidResultException"
	cancelledResult = "NSInvocationOperationCancelledException"
)

// invoke sends an invocation operation's message, and keeps the result.
func invoke(c *vm.Call) {
	s := selfOperation(c)
	if s.selector == nil {
		c.Send(s.target, "invoke")
		return
	}
	s.returned = c.Perform(s.target, s.selector, s.argument.Value())
	if encoding := s.target.Class().Encoding(s.selector); encoding != "" && objcrt.ParseType(c, encoding).Code() == '@' {
		c.Assign(&s.result, c.Deref(s.returned))
	}
}

// invocationResult returns the object that the method returned, or an NSValue of anything else.
func invocationResult(c *vm.Call) vm.Value {
	s := selfOperation(c)
	if !s.model.Finished(c.Th) {
		return vm.Nil
	}
	if native.Model(c).Has(core.Edition2) && s.model.Cancelled(c.Th) {
		c.Raise(cancelledResult, "*** -[NSInvocationOperation result]: operation was cancelled")
	}
	encoding := "@"
	if s.selector == nil {
		encoding = c.CString(c.Send(c.SendObj(s.target, "methodSignature"), "methodReturnType"))
	} else {
		encoding = cmp.Or(s.target.Class().Encoding(s.selector), encoding)
	}
	t, returned := objcrt.ParseType(c, encoding), s.returned
	if t.Code() == 'v' {
		c.Raise(voidResult, "*** -[NSInvocationOperation result]: void result")
	}
	if s.selector == nil {
		memory := c.NewValue(t.Size)
		c.Send(s.target, "getReturnValue:", memory)
		returned = t.Load(c, memory)
	}
	return nsvalue.Boxed(c, t, returned).Value()
}
