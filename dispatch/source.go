package dispatch

import (
	"sync"
	"time"

	"github.com/hotpage-sim/hotpage/internal/hold"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/model/deadlines"
	"github.com/hotpage-sim/hotpage/internal/model/heap"
	"github.com/hotpage-sim/hotpage/internal/model/list"
	"github.com/hotpage-sim/hotpage/internal/words"
	"github.com/hotpage-sim/hotpage/refcount"
	"github.com/hotpage-sim/hotpage/thread"
	"github.com/hotpage-sim/hotpage/trace"
)

// A SourceKind says what a source's events are.
type SourceKind uint8

// The kinds of source.
const (
	TimerSource       SourceKind = iota // its data is the number of fires
	DataAddSource                       // merged values are summed
	DataOrSource                        // merged values are ORed
	DataReplaceSource                   // the latest merged value is kept
)

// minTimerGap is the least time between two calls of a timer's handler. Fires in between merge.
const minTimerGap = 10 * time.Microsecond

// A Source submits a handler to a queue when events come. Its handler never
// overlaps itself, and events merge while it is busy or suspended. It does
// nothing until it is activated or resumed.
type Source struct {
	name     string
	kind     SourceKind
	resource core.Resource
	clock    core.Clock
	owner    hold.Owner
	alarm    deadlines.Entry[alarm]
	place    list.Node[*Source] // among the system's sources

	mu sync.Mutex
	sourceState
}

type sourceState struct {
	queue                       *Queue
	onEvent, onCancel, onActive handler
	active, cancelled           bool
	finished                    bool // its handlers are gone
	submitted                   bool // an item of it is queued or running
	suspended                   int
	pending, data               uint64
	next, interval, earliest    time.Duration
}

type handler struct {
	fn       func(*thread.Thread)
	captures *hold.Set
	barrier  bool
}

// NewSource makes an inactive source whose handlers run on q, or on a queue of
// their own if q is nil. The name is for reports.
func NewSource(th *thread.Thread, name string, kind SourceKind, q *Queue) *Source {
	(*core.Thread)(th).Enter()
	if q == nil {
		q = NewSerial(th, Global(th).label)
	}
	s := &Source{name: name, kind: kind, sourceState: sourceState{queue: q, next: core.Forever}}
	s.alarm.Value.source = s
	return s
}

// String returns the name by which reports call the source.
func (s *Source) String() string { return words.Label("dispatch source", s.name) }

// update makes a change at a scheduling point, and then does whatever the source's state calls for.
func (s *Source) update(t *core.Thread, change func()) {
	t.Point(&s.resource, core.Write)
	s.mu.Lock()
	change()
	now, deadline := t.Now(), core.Forever
	runnable := s.active && s.suspended == 0 && !s.submitted && !s.finished
	submit := runnable && (s.cancelled || s.onActive.fn != nil || s.pending != 0 || max(s.next, s.earliest) <= now)
	if runnable && !submit {
		deadline = max(s.next, s.earliest)
	}
	s.submitted = s.submitted || submit
	q, barrier := s.queue, s.onEvent.barrier
	if s.kind == TimerSource && t.Observed() && q.sys.timers.due.Next() <= now {
		t.Touch(&q.sys.timers.resource, core.Write) // it may take away an alarm that the manager is about to find due
	}
	spawn := s.kind == TimerSource && q.sys.timers.set(&s.alarm, deadline)
	s.mu.Unlock()
	if spawn {
		q.sys.timers.spawn(t)
	}
	if submit {
		q.async(t, barrier, s.deliver, nil)
	}
}

// change is update for the program's own calls, which precede the handlers that they lead to.
func (s *Source) change(th *thread.Thread, verb string, change func()) {
	t := (*core.Thread)(th)
	s.update(t, func() {
		emitCall(t, verb, s)
		t.Publish(&s.clock)
		change()
	})
}

// deliver is the source's item.
func (s *Source) deliver(th *thread.Thread) {
	t := (*core.Thread)(th)
	var call handler
	var dropBefore, dropAfter []*hold.Set
	s.update(t, func() {
		switch {
		case s.suspended > 0:
		case s.cancelled:
			call, dropBefore, dropAfter = s.onCancel, []*hold.Set{s.onEvent.captures, s.onActive.captures}, []*hold.Set{s.onCancel.captures}
			s.onEvent, s.onCancel, s.onActive, s.finished = handler{}, handler{}, handler{}, true
		case s.onActive.fn != nil:
			call, dropAfter, s.onActive = s.onActive, []*hold.Set{s.onActive.captures}, handler{}
		case s.latch(t.Now()):
			call = s.onEvent
			call.captures.Pin()
			dropAfter = []*hold.Set{call.captures}
		}
	})
	t.Acquire(&s.clock)
	hold.DropAll(t, dropBefore...)
	if call.fn != nil {
		call.fn(th)
	}
	hold.DropAll(t, dropAfter...)
	t.Publish(&s.clock)
	s.update(t, func() { s.submitted = false })
}

// latch takes the pending events as the handler's data, and reports whether there were any.
func (s *Source) latch(now time.Duration) bool {
	if s.kind == TimerSource && s.next <= now {
		fires := 1 + (now-s.next)/s.interval
		s.pending, s.earliest = uint64(fires), now+minTimerGap
		if last := s.next + (fires-1)*s.interval; s.interval >= core.Forever-last {
			s.next = core.Forever
		} else {
			s.next = last + s.interval
		}
	}
	s.data, s.pending = s.pending, 0
	return s.data != 0
}

func (s *Source) setHandler(th *thread.Thread, which *handler, name string, h handler, captures []*refcount.Object) {
	t := (*core.Thread)(th)
	h.captures = s.owner.Take(t, name, captures...)
	s.change(th, "sets the "+name+" of", func() {
		if !s.finished {
			h, *which = *which, h
		}
	})
	h.captures.Drop(t)
}

// SetHandler sets the event handler. Its captures are held until it is replaced or the source is cancelled.
func (s *Source) SetHandler(th *thread.Thread, block func(th *thread.Thread), captures ...*refcount.Object) {
	s.setHandler(th, &s.onEvent, "event handler", handler{fn: block}, captures)
}

// SetBarrierHandler is [Source.SetHandler] for a block that runs alone on the source's queue.
func (s *Source) SetBarrierHandler(th *thread.Thread, block func(th *thread.Thread), captures ...*refcount.Object) {
	s.setHandler(th, &s.onEvent, "event handler", handler{fn: block, barrier: true}, captures)
}

// SetCancelHandler sets the block that runs once after Cancel, when the event handler is gone.
func (s *Source) SetCancelHandler(th *thread.Thread, block func(th *thread.Thread), captures ...*refcount.Object) {
	s.setHandler(th, &s.onCancel, "cancel handler", handler{fn: block}, captures)
}

// SetRegistrationHandler sets the block that runs once when the source is activated, unless it is cancelled by then.
func (s *Source) SetRegistrationHandler(th *thread.Thread, block func(th *thread.Thread), captures ...*refcount.Object) {
	s.setHandler(th, &s.onActive, "registration handler", handler{fn: block}, captures)
}

// SetQueue changes the queue on which the handlers run.
func (s *Source) SetQueue(th *thread.Thread, q *Queue) {
	s.change(th, "retargets", func() { s.queue = q })
}

// SetTimer makes a timer source fire after delay, and then every interval with
// no drift. An interval of [thread.Forever] makes it fire once.
func (s *Source) SetTimer(th *thread.Thread, delay, interval time.Duration) {
	t := (*core.Thread)(th)
	if s.kind != TimerSource {
		trap(t, "Attempt to set timer on a non-timer source", s.String(), "make the source a timer.")
	}
	s.change(th, "sets the time of", func() { s.next, s.interval, s.pending = t.After(delay), max(interval, 1), 0 })
}

// Merge adds an event to a data source.
func (s *Source) Merge(th *thread.Thread, value uint64) {
	if s.kind == TimerSource {
		trap((*core.Thread)(th), "Invalid source type", s.String(), "merge data only into a data source.")
	}
	s.change(th, "merges data into", func() {
		switch s.kind {
		case DataAddSource:
			s.pending += value
		case DataOrSource:
			s.pending |= value
		default:
			s.pending = value
		}
	})
}

// Data returns, in the event handler, what the events since its last call amount to.
func (s *Source) Data(th *thread.Thread) uint64 { return s.read(th).data }

// Cancelled reports whether Cancel has been called.
func (s *Source) Cancelled(th *thread.Thread) bool { return s.read(th).cancelled }

func (s *Source) read(th *thread.Thread) sourceState {
	(*core.Thread)(th).Point(&s.resource, core.Read)
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sourceState
}

// Activate starts an inactive source. On any other it does nothing.
func (s *Source) Activate(th *thread.Thread) { s.change(th, "activates", func() { s.active = true }) }

// Suspend holds the handlers back until the source is resumed as often.
func (s *Source) Suspend(th *thread.Thread) { s.change(th, "suspends", func() { s.suspended++ }) }

// Resume undoes one Suspend, or activates a source that is inactive and not suspended.
func (s *Source) Resume(th *thread.Thread) {
	over := false
	s.change(th, "resumes", func() {
		if s.suspended > 0 {
			s.suspended--
		} else {
			over, s.active = s.active, true
		}
	})
	if over {
		trap((*core.Thread)(th), "Over-resume of an object", s.String(), resumeFix)
	}
}

// Cancel lets a running handler finish and no other start. The cancel handler follows.
func (s *Source) Cancel(th *thread.Thread) { s.change(th, "cancels", func() { s.cancelled = true }) }

// Own returns the source as a counted object, which the caller owns and which
// holds the handlers' captures. Its last release stops the source, without the
// cancel handler unless it was cancelled. It may not be suspended or inactive then.
func (s *Source) Own(th *thread.Thread) *refcount.Object {
	sys := systemOf((*core.Thread)(th))
	sys.mu.Lock()
	sys.sources.Add(&s.place, s)
	sys.mu.Unlock()
	return s.owner.Own((*core.Thread)(th), "OS_dispatch_source", s, func(t *core.Thread) {
		sys.mu.Lock()
		sys.sources.Remove(&s.place)
		sys.mu.Unlock()
		var before sourceState
		s.change((*thread.Thread)(t), "frees", func() {
			before = s.sourceState
			if !s.cancelled {
				s.cancelled, s.onCancel.fn = true, nil
			}
		})
		trapPausedRelease(t, s, before.suspended > 0, !before.active)
		if !before.cancelled && before.next != core.Forever && before.data == 0 {
			t.Process().Note(trace.Note{Message: s.String() + " never fired: it was freed first. Keep a strong reference to a timer source, in a property or an ivar.", Pos: t.Pos()})
		}
	})
}

// addSourceRoots tells the audit of each source that the exit caught with one call of a handler still
// to come. That call may cancel it, and a cancelled source gives up its handlers, which breaks any ring.
func (s *system) addSourceRoots(r *heap.Roots) {
	for source := range s.sources.All() {
		firesOnce := source.active && source.next != core.Forever && source.interval == core.Forever
		if source.submitted || firesOnce {
			r.Add((*heap.Object)(source.owner.Object()))
		}
	}
}
