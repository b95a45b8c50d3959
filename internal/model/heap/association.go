package heap

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hotpage-sim/hotpage/internal/diagnosis"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/trace"
)

// An Association is a value attached to an object.
type Association struct {
	Value *Object
	// Owned says that the association owns a reference. One that does not is never zeroed.
	Owned bool
	// Atomic says that the getter retains the value before anyone can replace it.
	Atomic bool
	// System says that it is released last, and that [RemoveAssociations] leaves it.
	System bool

	order int
}

type associations struct {
	byKey    map[any]Association
	added    int
	resource core.Resource
	clock    core.Clock
}

const associationName = "an associated object"

// Associate sets the association for a comparable key, or removes it if the
// value is nil. If it is Owned, the caller's reference passes to it.
func Associate(t *core.Thread, owner *Object, key any, a Association) {
	if owner == nil {
		if a.Value != nil {
			t.Fail(diagnosis.Trap{Kind: trace.Crash, Text: "EXC_BAD_ACCESS (address=0x0): an object was associated with nil"})
		}
		return
	}
	x := lockAssociations(t, owner, core.Write)
	all := &x.associations
	old, first := all.byKey[key], all.byKey == nil
	if first {
		all.byKey = map[any]Association{}
	}
	all.added++
	a.order = all.added
	if a.Value == nil {
		delete(all.byKey, key)
	} else {
		all.byKey[key] = a
	}
	t.Publish(&all.clock)
	x.mu.Unlock()
	if first && !owner.Counted() {
		AddRoots(t.Process(), func(r *Roots) { r.Add(canonicalAtEnd(t.Process(), owner)) })
	}
	if t.Tracing() && a.Owned && a.Value.Counted() {
		t.Emit(trace.Event{Kind: trace.Hold, Owner: owner.ID(), Object: a.Value.ID(), Name: associationName})
	}
	if old.Owned {
		Release(t, old.Value)
	}
}

func canonicalAtEnd(p *core.Process, o *Object) *Object {
	if o.Tagged() {
		return heapSlot.Get(p).tagged[o.address]
	}
	return o
}

func lockAssociations(t *core.Thread, owner *Object, access core.Access) *extra {
	holder := canonical(t, owner)
	x := holder.more(t)
	holder.bits.Or(associated)
	t.Point(&x.associations.resource, access)
	if owner.Counted() {
		t.TouchCount(owner.address, core.Use)
	}
	if owner.Freed() {
		FailAccess(t, owner, "the associated objects of "+owner.ID().String()+" were used after it was freed")
	}
	x.mu.Lock()
	t.Acquire(&x.associations.clock)
	return x
}

// Associated returns the value for a key, and whether the caller now owns a
// reference to it, which is so for an atomic association.
func Associated(t *core.Thread, owner *Object, key any) (value *Object, retained bool) {
	if owner == nil {
		return nil, false
	}
	x := lockAssociations(t, owner, core.Read)
	a := x.associations.byKey[key]
	counted := a.Atomic && retainLocked(t, a.Value)
	x.mu.Unlock()
	if !a.Atomic {
		return a.Value, false
	}
	return finishRetain(t, a.Value, counted), true
}

// RemoveAssociations is objc_removeAssociatedObjects.
func RemoveAssociations(t *core.Thread, owner *Object) {
	if owner != nil {
		x := lockAssociations(t, owner, core.Write)
		x.mu.Unlock()
		x.releaseAssociations(t, false)
	}
}

// releaseAssociations releases in the order of setting, the system's last if at all. Apple's order is a hash table's.
func (x *extra) releaseAssociations(t *core.Thread, system bool) {
	x.mu.Lock()
	owned := x.ownedAssociations()
	maps.DeleteFunc(x.associations.byKey, func(_ any, a Association) bool { return system || !a.System })
	x.mu.Unlock()
	for _, a := range owned {
		if !a.System {
			Release(t, a.Value)
		}
	}
	for _, a := range owned {
		if a.System && system {
			Release(t, a.Value)
		}
	}
}

func (x *extra) ownedAssociations() []Association {
	if len(x.associations.byKey) == 0 {
		return nil
	}
	all := slices.SortedFunc(maps.Values(x.associations.byKey), func(a, b Association) int { return cmp.Compare(a.order, b.order) })
	return slices.DeleteFunc(all, func(a Association) bool { return !a.Owned })
}
