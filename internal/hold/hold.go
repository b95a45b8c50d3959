// Package hold keeps objects alive for work that has yet to run: what a block
// captured, a scheduled timer, an operation in a queue.
//
// A [Set] retains its objects and tells the leak audit who has them. Most sets
// are roots. Those of an [Owner] that has become a counted object are that
// object's references instead, so a ring through a timer or an operation is found.
package hold

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/model/heap"
	"github.com/hotpage-sim/hotpage/internal/model/list"
	"github.com/hotpage-sim/hotpage/refcount"
)

// A Set is some retained objects. A nil Set holds nothing.
type Set struct {
	name    string
	objects []*refcount.Object
	first   [2]*refcount.Object
	pins    atomic.Int32 // not counting the Take
	owner   *Owner       // nil for a root
	soft    bool

	place list.Node[*Set]
}

// A registry is the sets of a process that have not been dropped, oldest first.
type registry struct {
	mu   sync.Mutex
	sets list.List[*Set]
}

var registrySlot = core.NewProcessSlot(func(p *core.Process) *registry {
	r, addRoots := core.Bound(p, func(r *registry) func(*heap.Roots) { return r.addRoots })
	heap.AddRoots(p, addRoots)
	return r
})

func (r *registry) addRoots(roots *heap.Roots) {
	for s := range r.sets.All() {
		if owner := (*heap.Object)(s.owner.Object()); owner != nil && !owner.Deallocating() {
			continue // they are its references
		}
		for _, o := range s.objects {
			if s.soft {
				roots.AddRepeating((*heap.Object)(o))
			} else {
				roots.Add((*heap.Object)(o))
			}
		}
	}
}

// Take retains objects as roots. It returns nil if there are none.
func Take(t *core.Thread, objects ...*refcount.Object) *Set {
	return take(t, objects, nil, "", false)
}

// TakeSoftly is Take for a repeating timer: a ring that only this set reaches is still a retain cycle.
func TakeSoftly(t *core.Thread, objects ...*refcount.Object) *Set {
	return take(t, objects, nil, "", true)
}

func take(t *core.Thread, objects []*refcount.Object, owner *Owner, name string, soft bool) *Set {
	if !slices.ContainsFunc(objects, func(o *refcount.Object) bool { return o != nil }) {
		return nil
	}
	s := core.New[Set](t.Process())
	s.name, s.owner, s.soft, s.objects = name, owner, soft, s.first[:0]
	for _, o := range objects {
		if o != nil {
			heap.Retain(t, (*heap.Object)(o))
			s.objects = append(s.objects, o)
		}
	}
	s.register(t)
	return s
}

// Adopt is Take for one object, which passes the caller's own reference to the set.
func Adopt(t *core.Thread, o *refcount.Object) *Set {
	s := core.New[Set](t.Process())
	s.first[0], s.objects = o, s.first[:1]
	s.register(t)
	return s
}

func (s *Set) register(t *core.Thread) {
	r := registrySlot.Get(t.Process())
	r.mu.Lock()
	r.sets.Add(&s.place, s)
	if s.owner != nil {
		s.owner.sets = append(s.owner.sets, s)
	}
	r.mu.Unlock()
}

// Objects returns a copy of the list of objects.
func (s *Set) Objects() []*refcount.Object {
	if s == nil {
		return nil
	}
	return slices.Clone(s.objects)
}

// Pin makes the set outlast one more Drop, as a handler must while it runs. It is no scheduling point.
func (s *Set) Pin() {
	if s != nil {
		s.pins.Add(1)
	}
}

// Drop balances the Take or a Pin. The last one releases the objects, last first, as a block does its captures.
func (s *Set) Drop(t *core.Thread) {
	if s != nil && s.pins.Add(-1) == -1 {
		s.release(t)
	}
}

func (s *Set) release(t *core.Thread) {
	for i, o := range slices.Backward(s.objects) {
		heap.Release(t, (*heap.Object)(o))
		s.objects = s.objects[:i]
	}
	r := registrySlot.Get(t.Process())
	r.mu.Lock()
	r.sets.Remove(&s.place)
	if s.owner != nil {
		s.owner.forgetDropped()
	}
	r.mu.Unlock()
}

// DropAll drops each set in turn.
func DropAll(t *core.Thread, sets ...*Set) {
	for _, s := range sets {
		s.Drop(t)
	}
}
