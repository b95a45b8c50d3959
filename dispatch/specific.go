package dispatch

import (
	"fmt"
	"slices"

	"github.com/hotpage-sim/hotpage/internal/hold"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/refcount"
	"github.com/hotpage-sim/hotpage/thread"
)

// lifetime is what a queue keeps until its last release. The system's mutex guards it.
type lifetime struct {
	keys      core.Resource
	specifics []specific
	finalizer func(*thread.Thread)
}

type specific interface{ destructor() func(*thread.Thread) }

type specificValue[T any] struct {
	key   *Key[T]
	value T
}

func (v *specificValue[T]) destructor() func(*thread.Thread) {
	if v.key.destroy == nil {
		return nil
	}
	return func(th *thread.Thread) { v.key.destroy(th, v.value) }
}

// A Key names a value that queues can carry, as dispatch_queue_set_specific's does.
type Key[T any] struct {
	destroy func(*thread.Thread, T)
}

// NewKey makes a key. If destructor is not nil, it is submitted to the global
// queue for each value that is replaced or cleared, or whose queue is freed.
func NewKey[T any](destructor func(th *thread.Thread, value T)) *Key[T] { return &Key[T]{destructor} }

// Set gives a queue a value for the key.
func (k *Key[T]) Set(th *thread.Thread, q *Queue, value T) {
	k.replace(th, q, &specificValue[T]{k, value})
}

// Clear removes a queue's value for the key.
func (k *Key[T]) Clear(th *thread.Thread, q *Queue) { k.replace(th, q, nil) }

func (k *Key[T]) replace(th *thread.Thread, q *Queue, value *specificValue[T]) {
	t := (*core.Thread)(th)
	if q.isGlobal() {
		trap(t, "Queue doesn't support dispatch_queue_set_specific", q.String(), "set it on a queue of your own.")
	}
	t.Point(&q.keys, core.Write)
	q.sys.mu.Lock()
	old := k.find(q)
	q.specifics = slices.DeleteFunc(q.specifics, func(s specific) bool { return s == old })
	if value != nil {
		q.specifics = append(q.specifics, value)
	}
	q.sys.mu.Unlock()
	if old != nil {
		destroy(th, old)
	}
}

func destroy(th *thread.Thread, s specific) {
	if destructor := s.destructor(); destructor != nil {
		Global(th).Async(th, destructor)
	}
}

func (k *Key[T]) find(q *Queue) *specificValue[T] {
	for _, s := range q.specifics {
		if v, ok := s.(*specificValue[T]); ok && v.key == k {
			return v
		}
	}
	return nil
}

// Of returns one queue's own value for the key, and whether it has one.
func (k *Key[T]) Of(th *thread.Thread, q *Queue) (value T, ok bool) {
	(*core.Thread)(th).Point(&q.keys, core.Read)
	q.sys.mu.Lock()
	defer q.sys.mu.Unlock()
	if v := k.find(q); v != nil {
		return v.value, true
	}
	return value, false
}

// Get returns the value of the current queue, or else of the nearest of its
// targets that has one. It does not look at a queue that made an enclosing sync.
func (k *Key[T]) Get(th *thread.Thread) (value T, ok bool) {
	for q := Current(th); q != nil && !ok; q = q.parent() {
		value, ok = k.Of(th, q)
	}
	return value, ok
}

// SetFinalizer sets a block that is submitted to the queue's target after its last release and its last item.
func (q *Queue) SetFinalizer(th *thread.Thread, finalizer func(th *thread.Thread)) {
	(*core.Thread)(th).Point(&q.keys, core.Write)
	q.sys.mu.Lock()
	defer q.sys.mu.Unlock()
	q.finalizer = finalizer
}

// Own returns the queue as a counted object, which the caller owns. Items that
// are pending at its last release still run, but it may not be suspended or
// inactive then. The main and global queues are never counted, and give nil.
func (q *Queue) Own(th *thread.Thread) *refcount.Object {
	if q.isFixed() {
		return nil
	}
	class := "OS_dispatch_queue_concurrent"
	if q.serial {
		class = "OS_dispatch_queue_serial"
	}
	return core.New[hold.Owner](q.sys.proc).Own((*core.Thread)(th), class, q, q.dispose)
}

func (q *Queue) dispose(t *core.Thread) {
	t.Touch(&q.state, core.Await)
	q.sys.mu.Lock()
	suspended, inactive, specifics, finalizer := q.suspended > 0, q.inactive, q.specifics, q.finalizer
	q.sys.mu.Unlock()
	trapPausedRelease(t, q, suspended, inactive)
	if finalizer == nil && !slices.ContainsFunc(specifics, func(s specific) bool { return s.destructor() != nil }) {
		return
	}
	q.BarrierAsync((*thread.Thread)(t), func(th *thread.Thread) {
		for _, s := range specifics {
			destroy(th, s)
		}
		if finalizer != nil {
			q.parent().Async(th, finalizer)
		}
	})
}

func trapPausedRelease(t *core.Thread, subject fmt.Stringer, suspended, inactive bool) {
	if inactive {
		trap(t, "Release of an inactive object", subject.String(), "activate or resume it before its last release, even after cancelling it.")
	}
	if suspended {
		trap(t, "Release of a suspended object", subject.String(), "resume it before its last release, even after cancelling it.")
	}
}
