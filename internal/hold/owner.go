package hold

import (
	"slices"
	"sync/atomic"

	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/model/heap"
	"github.com/hotpage-sim/hotpage/refcount"
	"github.com/hotpage-sim/hotpage/thread"
)

// An Owner is a queue, timer or operation as the holder of sets. Its zero value
// belongs to the process, until [Owner.Own] or [Owner.Adopt] gives it an object.
type Owner struct {
	object  atomic.Pointer[refcount.Object]
	sets    []*Set // under the registry's mutex
	dropped int    // of those
}

// A Part is an [Owner] that a public type embeds without exporting any of it.
type Part struct{ owner Owner }

func (p *Part) part() *Part { return p }

// OwnerOf returns the owner in a value that embeds a [Part].
func OwnerOf(v interface{ part() *Part }) *Owner { return &v.part().owner }

// Object returns the counted object that stands for the owner, or nil.
func (w *Owner) Object() *refcount.Object {
	if w == nil {
		return nil
	}
	return w.object.Load()
}

// Take retains objects as the owner's references, which a ring shows under the name.
func (w *Owner) Take(t *core.Thread, name string, objects ...*refcount.Object) *Set {
	return take(t, objects, w, name, false)
}

// An ownClass is the class of the one object that stands for an owner.
type ownClass struct {
	class refcount.Class
	owner *Owner
}

// Own makes a counted object that carries value and stands for the owner. Its dealloc calls dispose, if that is not nil.
func (w *Owner) Own(t *core.Thread, class string, value any, dispose func(*core.Thread)) *refcount.Object {
	own, references := core.Bound(t.Process(), func(own *ownClass) func(any, func(string, *refcount.Object)) {
		return func(_ any, yield func(string, *refcount.Object)) { own.owner.Held(yield) }
	})
	c := &own.class
	own.owner, c.Name, c.References = w, class, references
	if dispose != nil {
		c.Dealloc = func(th *thread.Thread, _ *refcount.Object) { dispose((*core.Thread)(th)) }
	}
	o := c.New((*thread.Thread)(t), value)
	(*heap.Object)(o).SetBuiltIn(t)
	w.Adopt(o)
	return o
}

// Adopt makes o stand for the owner. Its class must list [Owner.Held] among its references.
func (w *Owner) Adopt(o *refcount.Object) { w.object.Store(o) }

// Held yields the owner's references, for the audit.
func (w *Owner) Held(yield func(name string, held *refcount.Object)) {
	for _, s := range w.sets {
		for _, o := range s.objects {
			if !(*heap.Object)(o).Freed() {
				yield(s.name, o)
			}
		}
	}
}

// DropAll drops each of the owner's sets that is left. Dropping one of them again does nothing.
func (w *Owner) DropAll(t *core.Thread) {
	r := registrySlot.Get(t.Process())
	r.mu.Lock()
	sets := slices.Clone(w.sets)
	r.mu.Unlock()
	DropAll(t, sets...)
}

// forgetDropped counts a dropped set, and sweeps the list once half of it is.
func (w *Owner) forgetDropped() {
	w.dropped++
	if 2*w.dropped >= len(w.sets) {
		w.sets, w.dropped = slices.DeleteFunc(w.sets, func(s *Set) bool { return !s.place.Listed() }), 0
	}
}
