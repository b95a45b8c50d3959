package heap

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hotpage-sim/hotpage/internal/diagnosis"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/trace"
)

// A heap is the objects of one process.
type heap struct {
	process *core.Process
	stripes atomic.Pointer[[stripeCount]stripe]
	weakIDs atomic.Uint64 // tell weak variables apart in a trace

	alive, peak atomic.Int64
	fateOrder   atomic.Int64

	mu         sync.Mutex
	common     roster           // of a simulated run, or of the live threads that have exited
	rosters    map[*roster]bool // of the other live threads
	tagged     map[trace.Address]*Object
	roots      []func(*Roots)
	seesFrames bool
}

// A Local is a thread's part in the heap.
type Local struct {
	// Cause is who is releasing. A pool sets it while it drains.
	Cause trace.Cause
	// Pools describes the thread's innermost pool. It is nil until the thread uses pools.
	Pools interface{ Holding() diagnosis.Pending }

	heap       *heap
	roster     *roster
	owner      *Object     // whose dealloc is running
	ownerCause trace.Cause // who freed that one
	deallocs   int         // in progress, one inside another

	// The class of the latest object that it freed, and what reports call that.
	lastFreed, lastReported string
}

var (
	heapSlot = core.NewProcessSlot(func(p *core.Process) *heap {
		h, finish := core.Bound(p, func(h *heap) func(*trace.Report) { return h.finish })
		h.process, h.common.objects = p, core.Make[*Object](p, firstObjects)[:0]
		p.AtEnd(finish)
		return h
	})
	localSlot = core.NewDestroyedSlot(core.ExitRoster, func(_ *core.Thread, l *Local) { l.heap.retire(l.roster) })
)

// LocalOf returns the thread's Local.
func LocalOf(t *core.Thread) *Local {
	if l := localSlot.Get(t); l != nil {
		return l
	}
	return newLocal(t)
}

func newLocal(t *core.Thread) *Local {
	h := heapSlot.Get(t.Process())
	l := core.New[Local](t.Process())
	l.Cause, l.heap, l.roster = trace.DirectRelease, h, &h.common
	localSlot.Set(t, l)
	if !t.Simulated() {
		l.roster = h.newRoster()
	}
	return l
}

func (h *heap) newRoster() *roster {
	r := new(roster)
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.rosters == nil {
		h.rosters = map[*roster]bool{}
	}
	h.rosters[r] = true
	return r
}

// retire folds a live thread's roster into the common one.
func (h *heap) retire(r *roster) {
	if r == &h.common {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.rosters, r)
	h.common.absorb(h.process, r)
}

// add lists a new object, and reports whether it is the first over the limit.
func (l *Local) add(o *Object) (tooMany bool) {
	l.roster.list(o)
	l.roster.allocated++
	h := l.heap
	alive := h.alive.Add(1)
	for peak := h.peak.Load(); alive > peak; peak = h.peak.Load() {
		if h.peak.CompareAndSwap(peak, alive) {
			limit := int64(h.process.MaxLive())
			return limit > 0 && peak <= limit && alive > limit
		}
	}
	return false
}

// remove records the fate of an object that is being freed.
func (l *Local) remove(t *core.Thread, o *Object, cause trace.Cause) {
	l.heap.alive.Add(-1)
	if !t.Process().Brief() {
		l.noteFate(t, o, cause)
	}
}

func (l *Local) noteFate(t *core.Thread, o *Object, cause trace.Cause) {
	if class := o.body.ClassName(); class != l.lastFreed {
		l.lastFreed, l.lastReported = class, o.ReportedClass()
	}
	f := l.roster.fate(t.Process(), l.lastReported, cause)
	f.Count++
	if f.Count == 1 {
		f.Thread, f.Queue, f.Pos, f.Time, f.order = t.NameForReport(), t.Queue(), at(o.freedAt), t.Now(), l.heap.fateOrder.Add(1)
	}
}

func at(pos *trace.Pos) trace.Pos {
	if pos == nil {
		return trace.Pos{}
	}
	return *pos
}

// finish completes the report. A run that was cut short has had no chance to free its objects.
func (h *heap) finish(r *trace.Report) {
	for each := range h.rosters {
		h.retire(each)
	}
	all := &h.common
	all.sweep()
	for i, o := range all.objects {
		o.index = int32(i)
	}
	if !h.process.Brief() {
		r.Stats = h.stats()
	}
	if len(all.objects) > 0 && (r.End == trace.Finished || r.End == trace.Exited) {
		h.audit(all.objects)
	}
}

// stats sums up the fates of all objects, once the run has ended.
func (h *heap) stats() trace.Stats {
	all := &h.common
	for _, o := range all.objects {
		f := all.fate(h.process, o.ReportedClass(), trace.Never)
		f.Count++
		if f.Count == 1 {
			f.Pos, f.order = at(o.made), h.fateOrder.Add(1)
		}
	}
	stats := trace.Stats{Allocated: all.allocated, Freed: all.allocated - len(all.objects), PeakLive: int(h.peak.Load())}
	slices.SortFunc(all.fates, func(a, b fate) int { return cmp.Compare(a.order, b.order) })
	for _, f := range all.fates {
		stats.Fates = append(stats.Fates, f.Fate)
	}
	return stats
}

// canonical returns the first header that stood for the same tagged value as o, or else o.
func canonical(t *core.Thread, o *Object) *Object {
	if !o.Tagged() {
		return o
	}
	h := heapSlot.Get(t.Process())
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.tagged == nil {
		h.tagged = map[trace.Address]*Object{}
	}
	if h.tagged[o.address] == nil {
		h.tagged[o.address] = o
	}
	return h.tagged[o.address]
}
