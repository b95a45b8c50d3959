package rt

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/model/core"
)

// An array is the buffer of an Array.
type array struct {
	count
	holds Holds // of its elements
	items []Value
}

func (c *Call) startBuffer(k *count, holds Holds) {
	k.n = 1
	if holds == Objects {
		c.watch(k)
	}
}

// NewArray returns an Array of items, which are of that type. It keeps the slice.
func (c *Call) NewArray(element *Type, items []Value) Value {
	if len(items) == 0 {
		return Value{}
	}
	c.spend(len(items))
	return Value{p: c.newArray(element.Holds(), items)}
}

func (c *Call) newArray(holds Holds, items []Value) *array {
	a := core.New[array](c.run.core)
	a.holds, a.items = holds, items
	c.startBuffer(&a.count, holds)
	return a
}

// Items returns the elements of an Array. They are borrowed, and must not be changed.
func (v Value) Items() []Value {
	if a, ok := v.p.(*array); ok {
		return a.items
	}
	return nil
}

// CopyAll returns a copy of each value.
func (c *Call) CopyAll(values []Value) []Value {
	c.spend(len(values))
	copies := cloned(c, values)
	for i, v := range copies {
		copies[i] = c.Copy(v)
	}
	return copies
}

// cloned is [slices.Clone] for a slice that ends with the run.
func cloned[T any](c *Call, all []T) []T {
	return append(core.Make[T](c.run.core, len(all))[:0], all...)
}

// ChangeItems returns the elements of the Array in a place, for a change. It copies them first if they are shared.
func (c *Call) ChangeItems(place *Value, element *Type) *[]Value {
	if a, ok := place.p.(*array); ok && a.n == 1 && !c.watches(&a.count) {
		return &a.items
	}
	return &c.changeArray(place, element).items
}

func (c *Call) changeArray(place *Value, element *Type) *array {
	old := *place
	a, ok := old.p.(*array)
	if !ok || !c.unique(&a.count) {
		a = c.newArray(element.Holds(), c.CopyAll(old.Items()))
		*place = Value{p: a}
		c.Release(old)
	}
	return a
}

// Append adds a value, which the caller gives up, to the Array in a place.
func (c *Call) Append(place *Value, element *Type, v Value) {
	a, ok := place.p.(*array)
	if !ok || a.n != 1 || c.watches(&a.count) || len(a.items) == cap(a.items) {
		a = c.makeRoom(place, element)
	}
	n := len(a.items)
	a.items = a.items[:n+1]
	a.items[n] = v
}

// makeRoom returns the buffer of the Array in a place, unshared and with room for another element.
func (c *Call) makeRoom(place *Value, element *Type) *array {
	const small = 64 // up to which it grows faster
	a := c.changeArray(place, element)
	switch n := len(a.items); {
	case n < cap(a.items):
	case n < small:
		c.spend(n)
		a.items = append(core.Make[Value](c.run.core, max(4*n, 4))[:0], a.items...)
	default:
		c.spend(n)
		a.items = slices.Grow(a.items, n)
	}
	return a
}
