package heap

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hotpage-sim/hotpage/internal/diagnosis"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/trace"
)

// Roots collects, after a run, the objects that the layers still hold.
type Roots struct {
	live     []*Object
	owners   map[*Object]uint32 // how many references live objects have to each, once that is needed
	reached  []bool             // by index in the list of live objects
	missing  int                // how many of those have not been reached
	immortal map[*Object]bool
	pending  []*Object
	soft     []softRoot
	tasks    map[*Object]*core.Thread // see AddEndless
	cutOff   *core.Thread
}

// AddRoots registers a function that the audit calls after the run, when no thread runs.
func AddRoots(p *core.Process, add func(*Roots)) {
	h := heapSlot.Get(p)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.roots = core.Append(p, h.roots, add)
}

// SeesFrames says that the roots include the threads' own variables. Otherwise
// a thread that is still running is taken to hold every object that it made.
func SeesFrames(p *core.Process) { heapSlot.Get(p).seesFrames = true }

// Add says that o, and all that it holds, is in use.
func (r *Roots) Add(o *Object) {
	switch {
	case o == nil || o.Freed():
		return
	case o.Counted():
		if r.reached[o.index] {
			return
		}
		r.reached[o.index] = true
		r.missing--
	case r.immortal[o]:
		return
	default:
		if r.immortal == nil {
			r.immortal = map[*Object]bool{}
		}
		r.immortal[o] = true
	}
	r.pending = append(r.pending, o)
}

// AddRepeating is Add for a repeating timer that a run loop holds. If nothing
// else reaches it, a ring that goes through it is still a retain cycle.
func (r *Roots) AddRepeating(timer *Object) {
	r.soft = append(r.soft, softRoot{timer, diagnosis.RepeatingTimer})
}

// AddEndless is AddRepeating for the object of a task that never ends. The variables of t count as its references.
func (r *Roots) AddEndless(task *Object, t *core.Thread) {
	r.soft = append(r.soft, softRoot{task, diagnosis.EndlessTask})
	if r.tasks == nil {
		r.tasks = map[*Object]*core.Thread{}
	}
	r.tasks[task] = t
}

// Variables yields, after a run, what the calls of a thread hold. It knows that only of interpreted code.
func Variables(t *core.Thread, yield func(name string, held *Object)) {
	if frames, ok := t.Frames().(interface{ References(func(string, *Object)) }); ok {
		frames.References(yield)
	}
}

type softRoot struct {
	object *Object
	keeper diagnosis.Keeper
}

// CutOff says that the exit stopped t between two of its steps. It may have had
// a reference in hand, such as one that it was about to release, which looks like a leak.
func (r *Roots) CutOff(t *core.Thread) { r.cutOff = t }

func (r *Roots) mark() {
	add, addPointed := func(_ string, o *Object) { r.Add(o) }, r.addPointed
	for len(r.pending) > 0 && r.missing > 0 {
		o := r.pending[len(r.pending)-1]
		r.pending = r.pending[:len(r.pending)-1]
		r.references(o, add)
		o.pointers(addPointed)
	}
}

func (r *Roots) references(o *Object, yield func(name string, held *Object)) {
	o.Holdings(yield)
	if t := r.tasks[o]; t != nil {
		Variables(t, yield)
	}
}

// Pointing is a [Body], or a peer, that may hold objects in ways that do not say whether it owns them, such as a void *.
// What it points at is in use while it is, but such a pointer closes no ring.
type Pointing interface {
	// Pointers yields each such object. One that is merely stored is in use only if its count shows an owner that is not known.
	Pointers(yield func(o *Object, merelyStored bool))
}

func (o *Object) pointers(yield func(o *Object, merelyStored bool)) {
	if body, ok := o.body.(Pointing); ok {
		body.Pointers(yield)
	} else if peer, ok := o.Peer().(Pointing); ok {
		peer.Pointers(yield)
	}
}

func (r *Roots) addPointed(o *Object, merelyStored bool) {
	if !merelyStored || !o.Counted() || !o.Freed() && !r.reached[o.index] && r.hasUnknownOwner(o) {
		r.Add(o)
	}
}

// hasUnknownOwner reports whether the count of o is more than the live objects' references to it.
func (r *Roots) hasUnknownOwner(o *Object) bool {
	if r.owners == nil {
		r.owners = map[*Object]uint32{}
		for _, owner := range r.live {
			r.references(owner, func(_ string, held *Object) { r.owners[held]++ })
		}
	}
	bits := o.bits.Load()
	return bits&hasSideCount != 0 || bits&inlineMax > r.owners[o]
}

func (h *heap) audit(live []*Object) {
	r := core.New[Roots](h.process)
	r.live, r.reached, r.pending = live, core.Make[bool](h.process, len(live)), core.Make[*Object](h.process, len(live))[:0]
	r.missing = len(live)
	for _, o := range live {
		if o.bits.Load()&excused != 0 || !h.seesFrames && !o.maker.Ended() {
			r.Add(o)
		}
	}
	for _, add := range h.roots {
		add(r)
		if r.missing == 0 { // as when globals hold all that is left
			return
		}
	}
	r.mark()
	var lost []*Object
	for i, o := range live {
		if !r.reached[i] {
			lost = append(lost, o)
		}
	}
	if len(lost) == 0 {
		return
	}
	keepers := map[*Object]diagnosis.Keeper{}
	for _, soft := range r.soft {
		keepers[soft.object] = soft.keeper
		r.Add(soft.object)
	}
	r.mark()
	slices.SortFunc(lost, byPrecedence)
	h.reportLost(newGraph(lost, r), r, keepers)
}

// byPrecedence puts first the object that a report should lead with, whatever
// the schedule: one of the user's classes before one of a library's.
func byPrecedence(a, b *Object) int {
	rank := func(class string) int {
		return slices.IndexFunc([]string{"NS", "OS_", "__"}, func(prefix string) bool { return strings.HasPrefix(class, prefix) })
	}
	x, y := a.body.ClassName(), b.body.ClassName()
	if x == y {
		return cmp.Compare(a.address, b.address)
	}
	return cmp.Or(cmp.Compare(rank(x), rank(y)), cmp.Compare(x, y))
}

// reportLost reports each ring, and each other object that no lost object holds.
func (h *heap) reportLost(g *graph, r *Roots, keepers map[*Object]diagnosis.Keeper) {
	scheduled := r.reached
	component, count := g.components()
	ringed, kept, explained := make([]bool, count), make([]diagnosis.Keeper, count), make([]bool, len(g.nodes))
	for from, edges := range g.edges {
		kept[component[from]] = cmp.Or(kept[component[from]], keepers[g.nodes[from]])
		for _, e := range edges {
			ringed[component[from]] = ringed[component[from]] || component[from] == component[e.to]
		}
	}
	var leaks, cycles []*Object
	for i, o := range g.nodes {
		c := component[i]
		explained[i] = ringed[c] || scheduled[o.index]
	}
	for i, o := range g.nodes {
		if c := component[i]; ringed[c] && (!scheduled[o.index] || kept[c] != diagnosis.NoKeeper) {
			cycles, ringed[c] = append(cycles, o), false
		}
	}
	for _, i := range g.unheld(explained) {
		leaks = append(leaks, g.nodes[i])
	}
	if leaks != nil && r.cutOff != nil {
		h.process.Note(trace.Note{Message: fmt.Sprintf("the process exited while thread %q was in the middle of its work, so leaks were not judged", r.cutOff.Name())})
		leaks = nil
	}
	for _, group := range groupByOrigin(cycles) {
		start := g.node(group.first)
		for i := 0; !group.pos.Known() && i < len(g.nodes); i++ { // the system made it, so point at another of the ring
			if component[i] == component[start] {
				group.pos = at(g.nodes[i].made)
			}
		}
		cycle := diagnosis.Cycle{First: group.first.ID(), Ring: g.ring(start, component), Keeper: kept[component[start]]}
		h.report(group, cycle)
	}
	for _, group := range groupByOrigin(leaks) {
		h.report(group, leakOf(group.first))
	}
}

func (h *heap) report(g group, fault diagnosis.Fault) {
	h.process.Report(diagnosis.Diagnosis{
		Fault: fault, Count: g.count, Time: h.process.Main().Now(),
		Place: diagnosis.Place{Thread: g.first.maker.Name(), Pos: g.pos},
	})
}

func leakOf(o *Object) diagnosis.Leak {
	leak := diagnosis.Leak{First: o.ID()}
	switch bits := o.bits.Load(); {
	case deallocating(bits):
		leak.Unfinished, leak.DeallocAt = true, at(o.freedAt)
	case bits&hasSideCount == 0:
		leak.Retains = int(bits & inlineMax)
	}
	return leak
}
