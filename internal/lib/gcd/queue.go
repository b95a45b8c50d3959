package gcd

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hotpage-sim/hotpage/dispatch"
	"github.com/hotpage-sim/hotpage/internal/lib/native"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/model/gcd"
	"github.com/hotpage-sim/hotpage/internal/vm"
	"github.com/hotpage-sim/hotpage/thread"
)

const dispatchHeader = `
typedef OS_dispatch_object *dispatch_object_t;
typedef OS_dispatch_queue *dispatch_queue_t, *dispatch_queue_global_t, *dispatch_queue_main_t, *dispatch_queue_serial_t, *dispatch_queue_concurrent_t;
typedef OS_dispatch_queue_attr *dispatch_queue_attr_t;
typedef OS_dispatch_group *dispatch_group_t;
typedef OS_dispatch_semaphore *dispatch_semaphore_t;
typedef OS_dispatch_source *dispatch_source_t;
typedef void (^dispatch_block_t)(void);
typedef void (*dispatch_function_t)(void *);
typedef uint64_t dispatch_time_t;
typedef long dispatch_once_t, dispatch_queue_priority_t;
typedef enum : unsigned int {
	QOS_CLASS_UNSPECIFIED = 0, QOS_CLASS_BACKGROUND = 0x09, QOS_CLASS_UTILITY = 0x11,
	QOS_CLASS_DEFAULT = 0x15, QOS_CLASS_USER_INITIATED = 0x19, QOS_CLASS_USER_INTERACTIVE = 0x21
} qos_class_t;
typedef qos_class_t dispatch_qos_class_t;
typedef enum : unsigned long {
	DISPATCH_AUTORELEASE_FREQUENCY_INHERIT, DISPATCH_AUTORELEASE_FREQUENCY_WORK_ITEM, DISPATCH_AUTORELEASE_FREQUENCY_NEVER
} dispatch_autorelease_frequency_t;
#define QOS_MIN_RELATIVE_PRIORITY (-15)
#define DISPATCH_QUEUE_PRIORITY_HIGH 2
#define DISPATCH_QUEUE_PRIORITY_DEFAULT 0
#define DISPATCH_QUEUE_PRIORITY_LOW (-2)
#define DISPATCH_QUEUE_PRIORITY_BACKGROUND (-32768)
#define DISPATCH_QUEUE_SERIAL NULL
#define DISPATCH_CURRENT_QUEUE_LABEL NULL
#define DISPATCH_TARGET_QUEUE_DEFAULT NULL
#define DISPATCH_APPLY_AUTO NULL
`

// QosValues are the values of qos_class_t, by [dispatch.QoS].
var QosValues = [...]int64{0, 0x09, 0x11, 0x15, 0x19, 0x21}

func qosOf(value int64) (qos dispatch.QoS, ok bool) {
	i := slices.Index(QosValues[:], value)
	return dispatch.QoS(max(i, 0)), i >= 0
}

// globalQoS also takes the priorities that came before the classes.
func globalQoS(identifier int64) (qos dispatch.QoS, ok bool) {
	switch identifier {
	case 2:
		return dispatch.UserInitiated, true
	case -2:
		return dispatch.Utility, true
	case -32768:
		return dispatch.Background, true
	}
	return qosOf(identifier)
}

type queueAttributes struct {
	concurrent, inactive bool
	frequency            dispatch.Frequency
	qos                  dispatch.QoS
	relativePriority     int64
}

func attributesArg(c *vm.Call, i int) queueAttributes {
	if !c.Bool(i) {
		return queueAttributes{}
	}
	if o := c.Arg(i).Object(); o != nil {
		if a, ok := o.Payload.(queueAttributes); ok {
			return a
		}
	}
	c.Misuse("BUG IN CLIENT OF LIBDISPATCH: Invalid queue attribute")
	return queueAttributes{}
}

func (a queueAttributes) value(c *vm.Call) vm.Value {
	all := &vm.Shared[attributeObjects](c).objects
	if all.Get(a) == nil {
		all.Set(a, c.NewImmortal(c.ClassNamed("OS_dispatch_queue_attr"), vm.Box(c, a)))
	}
	return all.Get(a).Value()
}

// attributeObjects has the one object for each set of attributes.
type attributeObjects struct {
	vm.Unordered
	objects core.Map[queueAttributes, *vm.Object]
}

// A queueState is the state of a dispatch_queue_t.
type queueState struct {
	objectState
	*dispatch.Queue
	made *queueAttributes // nil unless the program created it
}

// queueObjects maps the model's queues to the program's objects.
type queueObjects struct {
	vm.Unordered
	objects core.Map[*dispatch.Queue, *vm.Object]
}

func (all *queueObjects) add(q *dispatch.Queue, o *vm.Object) *vm.Object {
	all.objects.Set(q, o)
	return o
}

// QueueObject returns a queue as an object. One that the program does not own is not counted.
func QueueObject(c *vm.Call, q *dispatch.Queue, class string) vm.Value {
	all := vm.Shared[queueObjects](c)
	o := all.objects.Get(q)
	if o == nil || o.IsDeallocating() {
		o = all.add(q, c.NewImmortal(c.ClassNamed(class), vm.Place(c, queueState{Queue: q})))
	}
	return o.Value()
}

func queueArg(c *vm.Call, i int) *dispatch.Queue { return stateArg[queueState](c, i, "queue").Queue }

// OptionalQueueArg is queueArg where NULL stands for a default.
func OptionalQueueArg(c *vm.Call, i int) *dispatch.Queue {
	if !c.Bool(i) {
		return nil
	}
	return queueArg(c, i)
}

func isMainQueue(o *vm.Object) bool { return o != nil && o.Class().Name() == "OS_dispatch_queue_main" }

// A queueSettings has the options that only C can give a queue.
type queueSettings = gcd.QueueSettings[dispatch.Queue]

// overcommitQueues holds the global queue of each class whose items do not wait for one of the 64 workers.
type overcommitQueues struct {
	vm.Unordered
	byQoS [len(QosValues)]*dispatch.Queue
}

func globalQueue(c *vm.Call) vm.Value {
	const overcommit = 2
	qos, ok := globalQoS(c.Int(0))
	if !ok || c.Uint(1)&^overcommit != 0 {
		return vm.Nil
	}
	q := dispatch.GlobalAt(c.Th, qos)
	if c.Uint(1) == overcommit && native.Model(c).Has(core.Edition2) {
		twin := &vm.Shared[overcommitQueues](c).byQoS[q.QoS()]
		if *twin == nil {
			*twin = dispatch.NewConcurrent(c.Th, q.Label()+".overcommit", dispatch.WithQoS(q.QoS()), func(s *queueSettings) { s.Overcommitting = true })
		}
		q = *twin
	}
	return QueueObject(c, q, "OS_dispatch_queue_global")
}

// queueQoS returns the class that a queue was made with, whatever its target's is.
func queueQoS(c *vm.Call) vm.Value {
	q := stateArg[queueState](c, 0, "queue")
	a := cmp.Or(q.made, &queueAttributes{qos: q.QoS()})
	if c.Bool(1) {
		c.Store(c.Arg(1), vm.Int32, vm.Int(a.relativePriority))
	}
	return vm.Int(QosValues[a.qos])
}

func createQueue(c *vm.Call, fixedTarget bool) vm.Value {
	label, a := "", attributesArg(c, 1)
	if c.Bool(0) {
		label = c.Str(0)
	}
	settings := queueSettings{Target: OptionalQueueArg(c, 2), Frequency: uint8(a.frequency), QoS: uint8(a.qos), Inactive: a.inactive, Fixed: fixedTarget}
	all := func(s *queueSettings) { *s = settings }
	var q *dispatch.Queue
	class := "OS_dispatch_queue_serial"
	if a.concurrent {
		q, class = dispatch.NewConcurrent(c.Th, label, all), "OS_dispatch_queue_concurrent"
	} else {
		q = dispatch.NewSerial(c.Th, label, all)
	}
	return vm.Shared[queueObjects](c).add(q, c.Wrap(q.Own(c.Th), class, vm.Place(c, queueState{Queue: q, made: vm.Place(c, a)}))).Value()
}

// currentQueue is the default global queue on a thread that is running no block.
func currentQueue(th *thread.Thread) *dispatch.Queue {
	if q := dispatch.Current(th); q != nil {
		return q
	}
	return dispatch.Global(th)
}

func declareDispatchQueues(lib *vm.Library) {
	lib.Header(dispatchHeader)
	lib.Class("OS_dispatch_object : NSObject")
	lib.Class("OS_dispatch_queue : OS_dispatch_object").Is(vm.Modelled).Method("- (NSString *)description", func(c *vm.Call) vm.Value {
		return native.StringValue(c, fmt.Sprintf("<%s: %s>", c.SelfClass().Name(), vm.Self[queueState](c).Label()))
	})
	for _, kind := range []string{"serial", "concurrent", "main", "global"} {
		lib.Class("OS_dispatch_queue_" + kind + " : OS_dispatch_queue")
	}
	lib.Func("NS_RETURNS_RETAINED dispatch_queue_t dispatch_queue_create(const char *label, dispatch_queue_attr_t attributes)", func(c *vm.Call) vm.Value {
		return createQueue(c, false)
	})
	lib.Func("NS_RETURNS_RETAINED dispatch_queue_t dispatch_queue_create_with_target(const char *label, dispatch_queue_attr_t attributes, dispatch_queue_t target)", func(c *vm.Call) vm.Value {
		return createQueue(c, true)
	})
	lib.Func("dispatch_queue_t dispatch_get_main_queue(void)", func(c *vm.Call) vm.Value {
		return QueueObject(c, dispatch.Main(c.Th), "OS_dispatch_queue_main")
	})
	lib.Func("dispatch_queue_t dispatch_get_global_queue(long identifier, unsigned long flags)", globalQueue)
	lib.Func("dispatch_queue_t dispatch_get_current_queue(void)", func(c *vm.Call) vm.Value {
		switch q := currentQueue(c.Th); q {
		case dispatch.Main(c.Th):
			return QueueObject(c, q, "OS_dispatch_queue_main")
		case dispatch.GlobalAt(c.Th, q.QoS()):
			return QueueObject(c, q, "OS_dispatch_queue_global")
		default:
			return QueueObject(c, q, "OS_dispatch_queue")
		}
	})
	lib.Func("const char *dispatch_queue_get_label(dispatch_queue_t queue)", queueLabel)
	lib.Func("qos_class_t dispatch_queue_get_qos_class(dispatch_queue_t queue, int *relativePriority)", queueQoS)
	lib.Func("qos_class_t qos_class_self(void)", func(c *vm.Call) vm.Value { return vm.Int(QosValues[currentQueue(c.Th).QoS()]) })
	lib.Void("void dispatch_main(void)", func(c *vm.Call) {
		c.KeepLocals()
		dispatch.RunMain(c.Th)
	})
	lib.Void("void dispatch_assert_queue(dispatch_queue_t queue)", func(c *vm.Call) { queueArg(c, 0).AssertCurrent(c.Th) })
	lib.Void("void dispatch_assert_queue_not(dispatch_queue_t queue)", func(c *vm.Call) { queueArg(c, 0).AssertNotCurrent(c.Th) })
	lib.Void("void dispatch_assert_queue_barrier(dispatch_queue_t queue)", func(c *vm.Call) { queueArg(c, 0).AssertBarrier(c.Th) })
	declareQueueAttributes(lib)
}

// queueLabels gives each label one address, since programs compare those.
type queueLabels struct {
	vm.Unordered
	strings map[*dispatch.Queue]vm.Value
}

func queueLabel(c *vm.Call) vm.Value {
	q := OptionalQueueArg(c, 0)
	if q == nil {
		q = currentQueue(c.Th)
	}
	labels := vm.Shared[queueLabels](c)
	if labels.strings == nil {
		labels.strings = map[*dispatch.Queue]vm.Value{}
	}
	if !labels.strings[q].Bool() {
		labels.strings[q] = c.NewCString(q.Label())
	}
	return labels.strings[q]
}

func declareQueueAttributes(lib *vm.Library) {
	lib.Class("OS_dispatch_queue_attr : NSObject")
	constant := func(name string, a queueAttributes) {
		lib.Global("const dispatch_queue_attr_t DISPATCH_QUEUE_"+name, a.value)
	}
	constant("CONCURRENT", queueAttributes{concurrent: true})
	constant("SERIAL_INACTIVE", queueAttributes{inactive: true})
	constant("CONCURRENT_INACTIVE", queueAttributes{concurrent: true, inactive: true})
	constant("SERIAL_WITH_AUTORELEASE_POOL", queueAttributes{frequency: dispatch.WorkItem})
	constant("CONCURRENT_WITH_AUTORELEASE_POOL", queueAttributes{concurrent: true, frequency: dispatch.WorkItem})

	derive := func(rest string, change func(c *vm.Call, a *queueAttributes) (valid bool)) {
		lib.Func("dispatch_queue_attr_t dispatch_queue_attr_make_"+rest, func(c *vm.Call) vm.Value {
			if a := attributesArg(c, 0); change(c, &a) {
				return a.value(c)
			}
			return vm.Nil
		})
	}
	derive("initially_inactive(dispatch_queue_attr_t attributes)", func(_ *vm.Call, a *queueAttributes) bool {
		a.inactive = true
		return true
	})
	derive("with_autorelease_frequency(dispatch_queue_attr_t attributes, dispatch_autorelease_frequency_t frequency)", func(c *vm.Call, a *queueAttributes) bool {
		a.frequency = dispatch.Frequency(c.Uint(1))
		return c.Uint(1) <= uint64(dispatch.Never)
	})
	derive("with_qos_class(dispatch_queue_attr_t attributes, qos_class_t qos, int relativePriority)", func(c *vm.Call, a *queueAttributes) (valid bool) {
		a.qos, valid = qosOf(c.Int(1))
		if a.qos != dispatch.Unspecified {
			a.relativePriority = c.Int(2)
		}
		return valid && c.Int(2) <= 0 && c.Int(2) >= -15
	})
}
