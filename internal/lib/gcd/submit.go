package gcd

import (
	"math"
	"time"

	"github.com/hotpage-sim/hotpage/dispatch"
	"github.com/hotpage-sim/hotpage/internal/lib/libc"
	"github.com/hotpage-sim/hotpage/internal/lib/native"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/vm"
	"github.com/hotpage-sim/hotpage/thread"
)

const dispatchWorkHeader = `
#define DISPATCH_TIME_NOW (0ull)
#define DISPATCH_TIME_FOREVER (~0ull)
#define DISPATCH_WALLTIME_NOW (~1ull)
typedef enum : unsigned long {
	DISPATCH_BLOCK_BARRIER = 1, DISPATCH_BLOCK_DETACHED = 2, DISPATCH_BLOCK_ASSIGN_CURRENT = 4,
	DISPATCH_BLOCK_NO_QOS_CLASS = 8, DISPATCH_BLOCK_INHERIT_QOS_CLASS = 0x10, DISPATCH_BLOCK_ENFORCE_QOS_CLASS = 0x20
} dispatch_block_flags_t;
`

// untilDispatchTime returns how long it is until a dispatch_time_t, which counts nanoseconds of uptime.
func untilDispatchTime(c *vm.Call, when uint64) time.Duration {
	const wallNow = math.MaxUint64 - 1
	switch {
	case when == 0 || when == wallNow:
		return 0
	case when > math.MaxInt64:
		return thread.Forever
	}
	return time.Duration(when) - native.UptimeAtLaunch - native.Model(c).Now()
}

// dispatchTime returns the dispatch_time_t that lies two durations from now.
func dispatchTime(c *vm.Call, base, delta time.Duration) vm.Value {
	const far = thread.Forever / 4
	if base > far || delta > far {
		return vm.Int(-1)
	}
	return vm.Int(max(1, native.UptimeAtLaunch+native.Model(c).Now()+base+max(delta, -far)))
}

// A work is what the program gave a dispatch function to run.
type work struct {
	run     native.Callback
	barrier bool
}

// either picks the plain form of a function of the model, or its barrier form.
func either[F any](isBarrier bool, plain, barrier F) F {
	if isBarrier {
		return barrier
	}
	return plain
}

// A handling is what a dispatch function does with its work.
type handling uint8

const (
	waits  handling = iota // it returns when the work has run
	keeps                  // it puts the work on the queue that is its last parameter
	delays                 // it does so later
)

// declareSubmission declares a function that takes a block after its first n parameters, and its _f form.
func declareSubmission(lib *vm.Library, name, parameters string, n int, how handling, submit func(c *vm.Call, w work)) {
	lib.Void("void "+name+"("+parameters+", dispatch_block_t block)", func(c *vm.Call) {
		block, wrap := c.Obj(n), native.HandOver
		switch {
		case how == waits:
			wrap = native.CallingBlock
		case how == keeps && !isMainQueue(c.Obj(n-1)):
			wrap = native.HandToWorker
		}
		submit(c, work{wrap(c, block), isBarrierBlock(block)})
	})
	lib.Void("void "+name+"_f("+parameters+", void *context, dispatch_function_t work)", func(c *vm.Call) {
		if how == waits {
			submit(c, work{run: native.CallingFunction(c.Arg(n+1), c.Arg(n))})
		} else {
			submit(c, work{run: native.HandOverFunction(c, c.Arg(n+1), c.Arg(n))})
		}
	})
}

func declareDispatchWork(lib *vm.Library) {
	const queue = "dispatch_queue_t queue"
	lib.Header(dispatchWorkHeader)
	both := func(name string, how handling, plain, barrier func(*dispatch.Queue, *thread.Thread, native.Callback)) {
		declareSubmission(lib, "dispatch_"+name, queue, 1, how, func(c *vm.Call, w work) { either(w.barrier, plain, barrier)(queueArg(c, 0), c.Th, w.run) })
		declareSubmission(lib, "dispatch_barrier_"+name, queue, 1, how, func(c *vm.Call, w work) { barrier(queueArg(c, 0), c.Th, w.run) })
	}
	both("async", keeps,
		func(q *dispatch.Queue, th *thread.Thread, run native.Callback) { q.Async(th, run) },
		func(q *dispatch.Queue, th *thread.Thread, run native.Callback) { q.BarrierAsync(th, run) })
	both("sync", waits, (*dispatch.Queue).Sync, (*dispatch.Queue).BarrierSync)
	both("async_and_wait", waits, (*dispatch.Queue).AsyncAndWait, (*dispatch.Queue).BarrierAsyncAndWait)
	declareSubmission(lib, "dispatch_after", "dispatch_time_t when, "+queue, 2, delays, func(c *vm.Call, w work) {
		q := queueArg(c, 1)
		either(w.barrier, q.After, q.BarrierAfter)(c.Th, untilDispatchTime(c, c.Uint(0)), w.run)
	})
	declareSubmission(lib, "dispatch_group_async", "dispatch_group_t group, "+queue, 2, keeps, func(c *vm.Call, w work) {
		g := groupArg(c)
		either(w.barrier, g.Async, g.BarrierAsync)(c.Th, queueArg(c, 1), w.run)
	})
	declareSubmission(lib, "dispatch_group_notify", "dispatch_group_t group, "+queue, 2, delays, func(c *vm.Call, w work) {
		g := groupArg(c)
		either(w.barrier, g.Notify, g.BarrierNotify)(c.Th, queueArg(c, 1), w.run)
	})
	declareSubmission(lib, "dispatch_once", "dispatch_once_t *token", 1, waits, func(c *vm.Call, w work) {
		token := c.Arg(0)
		vm.Kept[dispatch.Once](c, token).Do(c.Th, func(th *thread.Thread) {
			if w.run == nil {
				c.CallBlock(nil)
			}
			w.run(th)
			c.StoreAtomic(token, vm.Word, vm.Int(-1), core.Releasing)
		})
	})

	lib.Void("void dispatch_apply(size_t iterations, dispatch_queue_t queue, void (^block)(size_t))", func(c *vm.Call) {
		block := c.Obj(2)
		applyEach(c, func(c *vm.Call, i vm.Value) { c.CallBlock(block, i) })
	})
	lib.Void("void dispatch_apply_f(size_t iterations, dispatch_queue_t queue, void *context, void (*work)(void *, size_t))", func(c *vm.Call) {
		context, function := c.Arg(2), c.Arg(3)
		applyEach(c, func(c *vm.Call, i vm.Value) { c.CallFunction(function, context, i) })
	})
	lib.Func("dispatch_time_t dispatch_time(dispatch_time_t when, int64_t delta)", func(c *vm.Call) vm.Value {
		return dispatchTime(c, untilDispatchTime(c, c.Uint(0)), time.Duration(c.Int(1)))
	})
	lib.Func("dispatch_time_t dispatch_walltime(const struct timespec *when, int64_t delta)", func(c *vm.Call) vm.Value {
		var base time.Duration
		if c.Bool(0) {
			base = libc.UntilTimespec(c, c.Arg(0))
		}
		return dispatchTime(c, base, time.Duration(c.Int(1)))
	})
	declareBlockObjects(lib)
}

func applyEach(c *vm.Call, iteration func(c *vm.Call, i vm.Value)) {
	queueOrGlobalArg(c, 1).Apply(c.Th, int(min(c.Uint(0), math.MaxInt32)), func(th *thread.Thread, i int) {
		vm.Enter(th, func(c *vm.Call) { iteration(c, vm.Int(i)) })
	})
}
