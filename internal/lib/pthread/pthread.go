package pthread

import (
	"github.com/hotpage-sim/hotpage/dispatch"
	"github.com/hotpage-sim/hotpage/internal/lib/libc"
	"github.com/hotpage-sim/hotpage/internal/lib/native"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/vm"
	"github.com/hotpage-sim/hotpage/thread"
)

// Darwin's error numbers.
const (
	errPermission = 1
	errNoThread   = 3
	errDeadlock   = 11
	errBusy       = 16
	errInvalid    = 22
	errTimedOut   = 60
)

const pthreadHeader = `
#define PTHREAD_CREATE_JOINABLE 1
#define PTHREAD_CREATE_DETACHED 2
#define PTHREAD_ONCE_INIT {0}
typedef struct _opaque_pthread_t *pthread_t;
typedef struct { long __detach, __stack; } pthread_attr_t;
typedef struct { long __state; } pthread_once_t;
#define SCHED_OTHER 1
#define SCHED_RR 2
#define SCHED_FIFO 4
struct sched_param { int sched_priority; };
typedef unsigned long pthread_key_t;
typedef unsigned int mach_port_t;
`

const createDetached = 2

// A posixThread is what a pthread_t points at.
type posixThread struct {
	adopted          bool // it is not the main thread and pthread_create did not start it, so it may be a worker
	resource         core.Resource
	handle           *thread.Handle
	pointer          vm.Value
	id               int
	name             string
	result           native.KeptPointer
	detached, joined bool
}

// posixProcess is what the threads of a run share.
type posixProcess struct {
	threads int
	keys    []*thread.Local[*native.KeptPointer] // nil once deleted
}

// posixSelf is a thread's own record.
type posixSelf struct {
	vm.Unordered // the model knows a thread that has given out its handle
	*posixThread
}

func newPosixThread(c *vm.Call) *posixThread {
	process := vm.Shared[posixProcess](c)
	process.threads++
	p := &posixThread{pointer: c.Malloc(1), id: process.threads}
	p.pointer.Object().Payload = p
	return p
}

func currentPosixThread(c *vm.Call) *posixThread {
	self := vm.PerThread[posixSelf](c)
	if self.posixThread == nil {
		self.posixThread = newPosixThread(c)
		self.handle, self.detached, self.adopted = c.Th.Handle(), !c.Th.IsMain(), !c.Th.IsMain()
	}
	return self.posixThread
}

// withPosixThread returns a function's error number, which is ESRCH if its first argument is no thread.
func withPosixThread(body func(c *vm.Call, p *posixThread) int) vm.Imp {
	return func(c *vm.Call) vm.Value {
		if o := c.Arg(0).Object(); o != nil {
			if p, ok := o.Payload.(*posixThread); ok {
				c.Keep(&p.resource, core.Write)
				if !p.joined {
					return vm.Int(body(c, p))
				}
			}
		}
		return vm.Int(errNoThread)
	}
}

// succeeding returns a function that does body and reports no error.
func succeeding(body func(c *vm.Call)) vm.Imp {
	return func(c *vm.Call) vm.Value {
		body(c)
		return vm.Nil
	}
}

func succeed(*vm.Call) vm.Value { return vm.Nil }

func errorUnless(ok bool, number int) vm.Value {
	if ok {
		return vm.Nil
	}
	return vm.Int(number)
}

func createPosixThread(c *vm.Call) {
	p, start, argument := newPosixThread(c), c.Arg(2), new(native.KeptPointer)
	p.detached = c.Bool(1) && c.Load(c.Arg(1), vm.Word).Int() == createDetached
	argument.Set(c, c.Arg(3))
	p.handle = thread.New(c.Th, "", native.Entering(func(c *vm.Call) {
		vm.PerThread[posixSelf](c).posixThread = p
		p.result.Set(c, c.CallFunction(start, argument.Take(c)))
	}))
	c.Store(c.Arg(0), vm.Word, p.pointer)
	p.handle.Start(c.Th)
}

func joinPosixThread(c *vm.Call, p *posixThread) int {
	switch {
	case p.handle == c.Th.Handle():
		return errDeadlock
	case p.detached:
		return errInvalid
	}
	p.handle.Join(c.Th)
	p.joined = true
	if result := p.result.Take(c); c.Bool(1) {
		c.Store(c.Arg(1), vm.Word, result)
	}
	return 0
}

func declarePthreads(lib *vm.Library) {
	lib.Header(pthreadHeader)
	lib.Func("int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *), void *argument)", succeeding(createPosixThread))
	lib.Func("int pthread_join(pthread_t thread, void **result)", withPosixThread(joinPosixThread))
	lib.Func("int pthread_detach(pthread_t thread)", withPosixThread(func(_ *vm.Call, p *posixThread) int {
		if p.detached {
			return errInvalid
		}
		p.detached = true
		return 0
	})).Is(vm.ThreadSafe)
	lib.Void("void pthread_exit(void *result)", func(c *vm.Call) {
		currentPosixThread(c).result.Set(c, c.Arg(0))
		c.Th.Exit()
	})
	lib.Func("pthread_t pthread_self(void)", func(c *vm.Call) vm.Value { return currentPosixThread(c).pointer })
	lib.Func("int pthread_equal(pthread_t a, pthread_t b)", func(c *vm.Call) vm.Value { return vm.Bool(vm.Same(c.Arg(0), c.Arg(1))) })
	lib.Func("int pthread_main_np(void)", func(c *vm.Call) vm.Value { return vm.Bool(c.Th.IsMain()) })
	lib.Void("void pthread_yield_np(void)", func(c *vm.Call) { c.Th.Sleep(0) })
	lib.Func("int pthread_once(pthread_once_t *once, void (*routine)(void))", succeeding(func(c *vm.Call) {
		vm.Kept[dispatch.Once](c, c.Arg(0)).Do(c.Th, native.CallingFunction(c.Arg(1), vm.Nil))
	}))
	declarePthreadIdentity(lib)
	declarePthreadAttributes(lib)
	declarePthreadKeys(lib)
	lib.Functions(vm.Immutable, declareStacks)
}

func declarePthreadIdentity(lib *vm.Library) {
	const firstID = 0x1000
	threadOrSelf := func(c *vm.Call) *posixThread {
		if !c.Bool(0) {
			return currentPosixThread(c)
		}
		return vm.State[posixThread](c, c.Arg(0).Object())
	}
	number := func(c *vm.Call) vm.Value {
		p := threadOrSelf(c)
		if p.adopted {
			native.Model(c).Process().ShowsNumber()
		}
		return vm.Int(firstID + p.id)
	}
	lib.Func("mach_port_t pthread_mach_thread_np(pthread_t thread)", number)
	lib.Func("int pthread_threadid_np(pthread_t thread, uint64_t *out)", succeeding(func(c *vm.Call) {
		c.Store(c.Arg(1), vm.Word, number(c))
	}))
	lib.Func("int pthread_setname_np(const char *name)", succeeding(func(c *vm.Call) {
		name := c.Str(0)
		currentPosixThread(c).name = name
		c.Th.SetName(name)
	})).Is(vm.ThreadSafe)
	lib.Func("int pthread_getname_np(pthread_t thread, char *name, size_t size)", withPosixThread(func(c *vm.Call, p *posixThread) int {
		libc.StoreBounded(c, c.Arg(1), c.Uint(2), p.name)
		return 0
	})).Is(vm.ThreadSafe).Reads()
	lib.Func("int pthread_set_qos_class_self_np(qos_class_t qos, int relativePriority)", succeed)
}

// storingWord returns a function that sets the word at an offset of its first argument to its second.
func storingWord(offset int64) vm.Imp {
	return succeeding(func(c *vm.Call) { c.Store(c.Arg(0).Add(offset), vm.Word, c.Arg(1)) })
}

func declarePthreadAttributes(lib *vm.Library) {
	lib.Func("int pthread_attr_init(pthread_attr_t *attributes)", succeeding(func(c *vm.Call) {
		c.StoreStruct(c.Arg(0), 16, vm.Struct(vm.Int(1), vm.Int(StackSize)), false)
	}))
	lib.Func("int pthread_attr_destroy(pthread_attr_t *attributes)", succeed)
	lib.Func("int pthread_attr_setdetachstate(pthread_attr_t *attributes, int state)", storingWord(0))
	lib.Func("int pthread_attr_setstacksize(pthread_attr_t *attributes, size_t size)", storingWord(8))
	lib.Func("int pthread_attr_getstacksize(const pthread_attr_t *attributes, size_t *size)", succeeding(func(c *vm.Call) {
		c.Store(c.Arg(1), vm.Word, c.Load(c.Arg(0).Add(8), vm.Word))
	}))
	// Priorities order nothing.
	lib.Func("int pthread_attr_setschedpolicy(pthread_attr_t *attributes, int policy)", succeed)
	lib.Func("int pthread_attr_setschedparam(pthread_attr_t *attributes, const struct sched_param *parameters)", succeed)
	lib.Func("int pthread_setschedparam(pthread_t thread, int policy, const struct sched_param *parameters)", succeed)
	lib.Func("int pthread_attr_getschedparam(const pthread_attr_t *attributes, struct sched_param *parameters)", func(c *vm.Call) vm.Value {
		const usualPriority = 31
		native.NoteHere(c, "priorities order nothing here, and always read as the default")
		c.SetBytes(c.Arg(1), []byte{usualPriority, 0, 0, 0})
		return vm.Nil
	})
	lib.Func("int pthread_attr_set_qos_class_np(pthread_attr_t *attributes, qos_class_t qos, int relativePriority)", succeed)
}
