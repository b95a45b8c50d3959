// Package concurrency is Swift's library of tasks and actors, with its locks and atomics. The rules are
// internal/tasks'; this package gives them Swift's names, and keeps Swift's values alive while the model holds them.
package concurrency

import (
	"embed"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/rt"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/model/heap"
	"github.com/hotpage-sim/hotpage/internal/model/list"
	"github.com/hotpage-sim/hotpage/internal/tasks"
	"github.com/hotpage-sim/hotpage/thread"
)

// Source is what it adds to the standard library, and the modules Synchronization and os.
//
//go:embed */*.swift
var Source embed.FS

// Declare adds its natives.
func Declare(natives *rt.Natives) {
	declareActors(natives)
	declareSwitches(natives)
	declareTasks(natives)
	declareHandles(natives)
	declareLocals(natives)
	declareGroups(natives)
	declareContinuations(natives)
	declareStreams(natives)
	declareLocks(natives)
	declareAtomics(natives)
}

// A run is what the package keeps for one run of a program.
type run struct {
	// actors gives the object that stands for each executor, and does not own it.
	actors  core.Map[*tasks.Actor, *rt.Object]
	parcels list.List[*parcel]
}

var runSlot = core.NewProcessSlot(func(p *core.Process) *run {
	r, roots := core.Bound(p, func(r *run) func(*heap.Roots) { return r.roots })
	heap.AddRoots(p, roots)
	return r
})

func runOf(c *rt.Call) *run { return runSlot.Get(c.Model().Process()) }

// A parcel owns a value on its way from one task to another. Until it is opened, the value is a root of the audit.
type parcel struct {
	value rt.Value
	place list.Node[*parcel]
}

// pack takes over a value.
func pack(c *rt.Call, v rt.Value) *parcel {
	p := core.New[parcel](c.Model().Process())
	p.value = v
	runOf(c).parcels.Add(&p.place, p)
	return p
}

// open gives the value to the caller.
func (p *parcel) open(c *rt.Call) rt.Value {
	runOf(c).parcels.Remove(&p.place)
	return p.value
}

func (r *run) roots(roots *heap.Roots) {
	for p := range r.parcels.All() {
		rt.References(func(_ string, held *heap.Object) { roots.Add(held) }, "", p.value)
	}
}

// An outcome is a value or an error, in a parcel.
type outcome = tasks.Outcome[*parcel]

// unpack returns an outcome's value, or throws its error.
func unpack(c *rt.Call, o outcome) rt.Value {
	v := o.Value.open(c)
	if o.Failed {
		c.Throw(v)
		return rt.Void
	}
	return v
}

// unpackNext is unpack for the next of a sequence of outcomes, which gives nil at its end.
func unpackNext(c *rt.Call, o outcome, ok bool) rt.Value {
	if !ok {
		return rt.None
	}
	return rt.Some(unpack(c, o))
}

// self returns the Go state of the object that a native is a method of.
func self[T any](c *rt.Call) *T { return rt.State[T](c.Arg(0).Object()) }

// entering returns a callback for the model, which gives fn a Call on the thread that it is called on.
func entering(fn func(c *rt.Call)) func(*core.Thread) {
	return func(t *core.Thread) { rt.Enter((*thread.Thread)(t), fn) }
}
