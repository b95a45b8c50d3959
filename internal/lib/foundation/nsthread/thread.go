package nsthread

import (
	"fmt"

	"github.com/hotpage-sim/hotpage/internal/lib/foundation/nserror"
	"github.com/hotpage-sim/hotpage/internal/lib/foundation/nsnotification"
	"github.com/hotpage-sim/hotpage/internal/lib/foundation/nsvalue"
	"github.com/hotpage-sim/hotpage/internal/lib/native"
	"github.com/hotpage-sim/hotpage/internal/lib/pthread"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/model/pools"
	"github.com/hotpage-sim/hotpage/internal/vm"
	"github.com/hotpage-sim/hotpage/thread"
	"github.com/hotpage-sim/hotpage/trace"
)

const qualityHeader = `
typedef NS_ENUM(NSInteger, NSQualityOfService) {
	NSOperationQualityOfServiceUserInteractive = 0x21, NSOperationQualityOfServiceUserInitiated = 0x19,
	NSOperationQualityOfServiceUtility = 0x11, NSOperationQualityOfServiceBackground = 0x09,
	NSQualityOfServiceUserInteractive = 0x21, NSQualityOfServiceUserInitiated = 0x19,
	NSQualityOfServiceUtility = 0x11, NSQualityOfServiceBackground = 0x09, NSQualityOfServiceDefault = -1
};
`

// threadState is the state of an NSThread.
type threadState struct {
	handle  *thread.Handle
	running *core.Thread // nil before its body begins; never a Swift task, but the thread that one is on
	number  int
	started bool
	adopted bool // NSThread did not start it, so it may be a worker
	name    native.GivenName

	// A block is a target with no selector.
	target, argument *vm.Object
	selector         *vm.Selector
	dictionary       *vm.Object

	quality, priority, stackSize *vm.Value
}

func (s *threadState) Held(yield func(string, *vm.Object)) {
	yield("argument", s.argument)
	yield("target", s.target)
	yield("threadDictionary", s.dictionary)
}

// threadCensus counts a run's threads.
type threadCensus struct {
	secondary     int // how many have been numbered
	multiThreaded bool
}

// ownThread holds a thread's NSThread.
type ownThread struct {
	vm.Unordered // the model knows a thread that has given out its handle
	object       *vm.Object
}

func (t *ownThread) Held(yield func(string, *vm.Object)) { yield("the current thread", t.object) }

func nextThreadNumber(c *vm.Call) int {
	census := vm.Shared[threadCensus](c)
	census.secondary++
	return 1 + census.secondary
}

// threadOf returns the state of an NSThread, whose model it makes at its first use.
func threadOf(c *vm.Call, o *vm.Object) *threadState {
	s := vm.State[threadState](c, o)
	if s.handle == nil {
		s.number = nextThreadNumber(c)
		s.handle = thread.New(c.Th, "", native.Entering(func(c *vm.Call) {
			vm.PerThread[ownThread](c).object, s.running = o, native.Model(c)
			s.rename(s.name.Text)
			c.Send(o, "main")
		}))
	}
	return s
}

func (s *threadState) rename(name string) {
	if s.running != nil && name != "" {
		s.running.SetName(name)
	}
}

func mainThreadObject(c *vm.Call) *vm.Object {
	return c.Singleton("the main NSThread", func() *vm.Object {
		return c.NewImmortal(c.ClassNamed("NSThread"), &threadState{handle: thread.Main(c.Th), number: 1, name: native.GivenName{Text: "main", Set: true}})
	})
}

// currentThreadObject makes an NSThread, which is not counted, for a thread that NSThread did not start.
func currentThreadObject(c *vm.Call) *vm.Object {
	if c.Th.IsMain() {
		return mainThreadObject(c)
	}
	own := vm.PerThread[ownThread](c)
	if own.object == nil {
		s := &threadState{handle: c.Th.Handle(), running: native.Model(c).Carrier(), number: nextThreadNumber(c), adopted: true}
		own.object = c.NewImmortal(c.ClassNamed("NSThread"), s)
		s.handle.WillExit(c.Th, native.Entering(func(c *vm.Call) { s.tearDown(c, own.object) }))
	}
	return own.object
}

func (s *threadState) tearDown(c *vm.Call, o *vm.Object) {
	pool := pools.Push(native.Model(c), trace.ThreadExited)
	if s.running != nil {
		nsnotification.PostIfObserved(c, "NSThreadWillExitNotification", o)
	}
	for _, field := range []**vm.Object{&s.argument, &s.target, &s.dictionary} {
		if *field != nil {
			c.Changes(o)
			c.Assign(field, nil)
		}
	}
	pools.Pop(native.Model(c), pool)
}

func startThread(c *vm.Call) {
	o := c.Self()
	s, census := threadOf(c, o), vm.Shared[threadCensus](c)
	if !census.multiThreaded {
		census.multiThreaded = true
		pool := c.PushOwnPool()
		nsnotification.PostIfObserved(c, "NSWillBecomeMultiThreadedNotification", nil)
		c.PopPool(pool)
	}
	if !s.started { // a second start only raises
		s.started = true
		held := native.KeepAlive(c, o)
		s.handle.WillExit(c.Th, native.Entering(func(c *vm.Call) {
			s.tearDown(c, o)
			held.Drop(native.Model(c))
		}))
	}
	s.handle.Start(c.Th)
}

func initThreadWithTarget(c *vm.Call) vm.Value {
	s, target, sel := threadOf(c, c.Self()), c.Obj(0), c.Sel(1)
	if target != nil && sel != nil && !native.MayAnswer(c, target, sel) {
		c.Raise(native.InvalidArgument, "*** -[NSThread initWithTarget:selector:object:]: target does not implement selector (*** -[%s %s])", target.Class().Name(), sel.Name)
	}
	s.target, s.selector, s.argument = c.Retain(target), sel, c.Retain(c.Obj(2))
	return native.Self(c)
}

func initThreadWithBlock(c *vm.Call) vm.Value {
	if !c.Bool(0) {
		c.Raise(native.InvalidArgument, "*** -[NSThread initWithBlock:]: block targets for threads cannot be nil")
	}
	threadOf(c, c.Self()).target = c.CopyBlock(c.Obj(0))
	return native.Self(c)
}

// detachThread makes an NSThread with the given initializer, and starts it.
func detachThread(c *vm.Call, class *vm.Class, initializer string, args ...vm.Value) {
	o := c.SendObj(c.SendObj(class.Obj(), "alloc"), initializer, args...)
	c.Send(o, "start")
	c.Release(o)
}

func declareThread(lib *vm.Library) {
	lib.Header(qualityHeader)
	for _, name := range []string{"NSThreadWillExitNotification", "NSWillBecomeMultiThreadedNotification"} {
		lib.StringConstant(name, name)
	}
	class := lib.Class("NSThread : NSObject").Is(vm.Modelled)
	class.Method("- (instancetype)initWithTarget:(id)target selector:(SEL)selector object:(id)argument", initThreadWithTarget)
	class.Method("- (instancetype)initWithBlock:(void (^)(void))block", initThreadWithBlock)
	class.Void("+ (void)detachNewThreadSelector:(SEL)selector toTarget:(id)target withObject:(id)argument", func(c *vm.Call) {
		detachThread(c, c.SelfClass(), "initWithTarget:selector:object:", c.Arg(1), c.Arg(0), c.Arg(2))
	})
	class.Void("+ (void)detachNewThreadWithBlock:(void (^)(void))block", func(c *vm.Call) { detachThread(c, c.SelfClass(), "initWithBlock:", c.Arg(0)) })
	class.Void("- (void)start", startThread)
	class.Void("- (void)main", func(c *vm.Call) {
		if s := vm.Self[threadState](c); s.selector != nil {
			c.Perform(s.target, s.selector, s.argument.Value())
		} else if s.target != nil {
			c.CallBlock(s.target)
		}
	})
	class.Void("- (void)cancel", func(c *vm.Call) { threadOf(c, c.Self()).handle.Cancel(c.Th) })
	class.Void("+ (void)exit", func(c *vm.Call) { c.Th.Exit() })
	class.Void("+ (void)sleepForTimeInterval:(NSTimeInterval)interval", func(c *vm.Call) { native.SleepFor(c, native.Duration(c.Float(0))) })
	class.Void("+ (void)sleepUntilDate:(NSDate *)date", func(c *vm.Call) { native.SleepFor(c, nsvalue.UntilDate(c, c.Obj(0))) })
	class.Property("@property (class, readonly, strong) NSThread *currentThread", func(c *vm.Call) vm.Value { return currentThreadObject(c).Value() }, nil)
	class.Property("@property (class, readonly, strong) NSThread *mainThread", func(c *vm.Call) vm.Value { return mainThreadObject(c).Value() }, nil)
	class.Property("@property (class, readonly) BOOL isMainThread", func(c *vm.Call) vm.Value { return vm.Bool(c.Th.IsMain()) }, nil)
	class.Method("+ (BOOL)isMultiThreaded", func(c *vm.Call) vm.Value { return vm.Bool(vm.ReadShared[threadCensus](c).multiThreaded) })
	declareThreadProperties(class)
}

func declareThreadProperties(class *vm.NativeClass) {
	state := func(c *vm.Call) *threadState { return threadOf(c, c.Self()) }
	class.Property("@property (readonly) BOOL isMainThread", func(c *vm.Call) vm.Value { return vm.Bool(state(c).number == 1) }, nil)
	class.Property("@property (readonly, getter=isExecuting) BOOL executing", func(c *vm.Call) vm.Value {
		return vm.Bool(state(c).handle.State(c.Th) == thread.Executing)
	}, nil)
	class.Property("@property (readonly, getter=isFinished) BOOL finished", func(c *vm.Call) vm.Value {
		return vm.Bool(state(c).handle.State(c.Th) == thread.Finished)
	}, nil)
	class.Property("@property (readonly, getter=isCancelled) BOOL cancelled", func(c *vm.Call) vm.Value { return vm.Bool(state(c).handle.Cancelled(c.Th)) }, nil)
	class.Property("@property (readonly, retain) NSMutableDictionary *threadDictionary", func(c *vm.Call) vm.Value {
		s := state(c)
		if s.running == native.Model(c).Carrier() {
			native.Model(c).UsesLocals()
		}
		if s.dictionary == nil {
			made := c.SendObj(c.ClassNamed("NSMutableDictionary").Obj(), "new")
			if s.dictionary == nil { // unless another thread got there meanwhile
				s.dictionary, made = made, nil
			}
			c.Release(made)
		}
		return s.dictionary.Value()
	}, nil)
	native.NameProperty(class, func(c *vm.Call) *native.GivenName { return &state(c).name }, func(c *vm.Call, name string) { state(c).rename(name) })
	native.ScalarProperty(class, "@property NSQualityOfService qualityOfService", vm.Int(-1), func(s *threadState) **vm.Value { return &s.quality })
	native.ScalarProperty(class, "@property double threadPriority", vm.Float(0.5), func(s *threadState) **vm.Value { return &s.priority })
	native.ScalarProperty(class, "@property NSUInteger stackSize", vm.Int(pthread.StackSize), func(s *threadState) **vm.Value { return &s.stackSize })
	class.Method("+ (double)threadPriority", func(c *vm.Call) vm.Value { return c.Send(currentThreadObject(c), "threadPriority") })
	class.Method("+ (BOOL)setThreadPriority:(double)priority", func(c *vm.Call) vm.Value {
		c.Send(currentThreadObject(c), "setThreadPriority:", c.Arg(0))
		return vm.Bool(true)
	})
	class.Property("@property (class, readonly, copy) NSArray<NSString *> *callStackSymbols", func(c *vm.Call) vm.Value {
		return nserror.StackSymbols(c, native.Model(c).Stack()[1:])
	}, nil)
	class.Method("- (NSString *)description", func(c *vm.Call) vm.Value {
		s := state(c)
		c.UsesAtomically(c.Self(), core.Read)
		if s.adopted {
			native.Model(c).Process().ShowsNumber()
		}
		return native.StringValue(c, fmt.Sprintf("%s{number = %d, name = %s}", native.Identify(c, c.Self()), s.number, s.name))
	})
}
