package dispatch

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hotpage-sim/hotpage/internal/diagnosis"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/model/gcd"
	"github.com/hotpage-sim/hotpage/internal/model/heap"
	"github.com/hotpage-sim/hotpage/internal/model/list"
	"github.com/hotpage-sim/hotpage/internal/words"
	"github.com/hotpage-sim/hotpage/trace"
)

// A system is all of one process's dispatch state.
type system struct {
	proc    *core.Process
	port    *gcd.Port
	globals [len(qosNames)]atomic.Pointer[Queue]
	main    Queue
	// unbound says that RunMain has left the main queue to the workers.
	unbound atomic.Bool
	// suspensions counts the queues that are suspended, so that most items need not look.
	suspensions atomic.Int32
	timers      timers

	_ cacheLine
	// mu guards every queue's gate, the sources and the workers.
	mu       sync.Mutex
	mainItem *item    // admitted to the main queue, and not yet taken by the main thread
	backlog  []*Queue // every queue that has items waiting, and some that had
	spare    itemList
	sources  list.List[*Source] // those that are counted objects
	workers
}

var systemSlot core.ProcessSlot[system]

func init() { systemSlot = core.NewProcessSlot(newSystem) }

// hooks are the methods by which other layers call a system.
type hooks struct {
	drainMain      func(*core.Thread)
	submitJob      func(*core.Thread, *core.Task, func(*core.Thread))
	drainJobs      func(*core.Thread) bool
	noteUnfinished func(*trace.Report)
	addSourceRoots func(*heap.Roots)
}

func hooksOf(s *system) hooks {
	return hooks{s.drainMain, s.submitJob, s.drainJobs, s.noteUnfinished, s.addSourceRoots}
}

func newSystem(p *core.Process) *system {
	s, hooks := core.Bound(p, hooksOf)
	s.proc, s.port = p, gcd.PortOf(p)
	s.main.init(s, "com.apple.main-thread", true, s.global(Default))
	s.main.order, s.main.overcommit, s.main.qos = &s.port.Order, true, UserInteractive
	s.main.holder.Store(gated)
	s.port.Drain, s.port.SubmitJob, s.port.DrainJobs = hooks.drainMain, hooks.submitJob, hooks.drainJobs
	p.AtEnd(hooks.noteUnfinished)
	heap.AddRoots(p, hooks.addSourceRoots)
	return s
}

func systemOf(t *core.Thread) *system {
	t.Enter()
	return systemSlot.Get(t.Process())
}

// trap ends the run as libdispatch does when it is misused.
func trap(t *core.Thread, message, subject string, fix diagnosis.Cure) {
	t.Fail(diagnosis.Trap{Kind: trace.APIMisuse, Text: trapPrefix + message, Subject: subject, Cure: fix})
}

const trapPrefix = "BUG IN CLIENT OF LIBDISPATCH: "

// emitCall traces a use of a primitive: a verb, and what it is done to.
func emitCall(t *core.Thread, verb string, on fmt.Stringer) {
	if t.Tracing() {
		t.Emit(trace.Event{Kind: trace.Call, Name: verb + " " + on.String()})
	}
}

func (s *system) addBacklog(q *Queue) {
	if q.inBacklog {
		return
	}
	if len(s.backlog) == cap(s.backlog) {
		s.backlog = slices.DeleteFunc(s.backlog, func(q *Queue) bool {
			q.inBacklog = q.waiting.len+q.held.len > 0
			return !q.inBacklog
		})
		s.backlog = slices.Grow(s.backlog, len(s.backlog))
	}
	q.inBacklog, s.backlog = true, core.Append(s.proc, s.backlog, q)
}

// noteUnfinished says what work never ran, and why.
func (s *system) noteUnfinished(r *trace.Report) {
	s.unclaim()
	starved := s.pending[limited].len + s.pending[overcommitted].len
	if starved > 0 {
		s.proc.Qualify(func(d *diagnosis.Diagnosis) {
			if deadlock, ok := d.Fault.(*diagnosis.Deadlock); ok {
				deadlock.Starved, deadlock.BusyWorkers = starved, s.count-len(s.idle)
			}
		})
	}
	if r.End != trace.Finished && r.End != trace.Exited || s.proc.Brief() {
		return
	}
	if s.mainItem != nil {
		s.noteItems(s.mainItem, 1+s.main.waiting.len, &s.main, "the main thread did not run its run loop, or dispatch_main, after that")
	}
	for _, q := range s.backlog {
		first, why := q.held.first, "the process exited first"
		if first == nil {
			first = q.waiting.first
		}
		if q.paused() {
			why = "the queue was " + q.pause()
		}
		if first != nil && (q != &s.main || s.mainItem == nil) {
			s.noteItems(first, q.waiting.len+q.held.len, q, why)
		}
	}
	if n := starved + s.count - len(s.idle) - s.retired; n > 0 && r.End == trace.Exited {
		s.proc.Note(trace.Note{Message: fmt.Sprintf("the process exited before %s on GCD's workers had finished", words.Count(n, "block"))})
	}
	s.timers.noteUnfired(s.proc)
}

func (s *system) noteItems(first *item, n int, q *Queue, why string) {
	s.proc.Note(trace.Note{Message: fmt.Sprintf("%s on %s never ran: %s", words.Count(n, "block"), q, why), Pos: first.task.Pos()})
}
