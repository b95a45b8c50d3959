package rt

import (
	"hash/fnv"
	"math/bits"
	"slices"

	"github.com/hotpage-sim/hotpage/internal/model/core"
)

// A table is the buffer of a Dictionary or a Set: entries in the order of their insertion, chained by hash.
type table struct {
	count
	holds   Holds
	entries []entry
	buckets []int32 // one more than the position of the first entry of each chain
	live    int
	first   int // no entry before this one is live
}

type entry struct {
	key, value Value
	hash       uint64
	next       int32 // as in buckets
	live       bool
}

// A keying is how the values of a type are hashed and compared. Its functions are nil if Go can do that.
type keying struct{ hash, equal *Function }

func (c *Call) keying(t *Type) *keying {
	if t.keying.Load() == nil {
		k := new(keying)
		if t.Kind < BoolKind || t.Kind > ScalarKind {
			k.hash, k.equal = c.Library("_hashOf", t), c.Library("_areEqual", t)
		}
		t.keying.Store(k)
	}
	return t.keying.Load()
}

// Hash hashes a number, a text, a metatype or the identity of an object.
func (c *Call) Hash(v Value, t *Type) uint64 {
	n := v.n
	switch p := v.p.(type) {
	case *Object:
		n = uint64(p.Address())
	case *Type:
		n = uint64(c.TypeAddress(p))
	default:
		if t.Kind == TextKind {
			h := fnv.New64a()
			_, _ = h.Write([]byte(c.Canonical(v))) // it cannot fail
			n = h.Sum64()
		} else if t.Kind == FloatKind && v.Float() == 0 {
			n = 0
		}
	}
	return mix(n)
}

func mix(n uint64) uint64 {
	high, low := bits.Mul64(n^0xA0761D6478BD642F, 0x9E3779B97F4A7C15)
	return high ^ low
}

// AreEqual compares two values of a type that is Equatable.
func (c *Call) AreEqual(t *Type, a, b Value) bool { return c.sameKey(c.keying(t), t, a, b) }

// HashKey hashes a value of a type that is Hashable.
func (c *Call) HashKey(t *Type, v Value) uint64 {
	if k := c.keying(t); k.hash != nil {
		return c.Call(k.hash, v).n
	}
	return c.Hash(v, t)
}

func (c *Call) sameKey(k *keying, t *Type, a, b Value) bool {
	switch {
	case k.equal != nil:
		return c.Call(k.equal, a, b).Bool()
	case t.Kind == TextKind:
		return c.SameText(a, b)
	case t.Kind == FloatKind:
		return a.Float() == b.Float()
	}
	return a.n == b.n
}

// A Table is a view of a Dictionary or a Set. A set's values are Void. Entries have positions
// from 0 up to End, with gaps, which stay the same until something is added.
type Table struct{ t *table }

// Table returns a view of a Dictionary or a Set, for reading.
func (v Value) Table() Table {
	t, _ := v.p.(*table)
	return Table{t}
}

// ChangeTable returns a view of the Dictionary or Set in a place, for a change. It copies it first if it is shared.
func (c *Call) ChangeTable(place *Value, collection *Type) Table {
	old := *place
	t, ok := old.p.(*table)
	if ok && c.unique(&t.count) {
		return Table{t}
	}
	fresh := core.New[table](c.run.core)
	for _, arg := range collection.Args {
		fresh.holds = max(fresh.holds, arg.Holds())
	}
	c.startBuffer(&fresh.count, fresh.holds)
	if ok {
		c.spend(3 * len(t.entries))
		fresh.entries, fresh.buckets, fresh.live, fresh.first = cloned(c, t.entries), cloned(c, t.buckets), t.live, t.first
		for i, e := range fresh.entries {
			fresh.entries[i].key, fresh.entries[i].value = c.Copy(e.key), c.Copy(e.value)
		}
	}
	*place = Value{p: fresh}
	c.Release(old)
	return Table{fresh}
}

// Count returns the number of entries.
func (v Table) Count() int {
	if v.t == nil {
		return 0
	}
	return v.t.live
}

// End returns the position after the last.
func (v Table) End() int {
	if v.t == nil {
		return 0
	}
	return len(v.t.entries)
}

// Next returns the first position from this one on that has an entry, or End.
func (v Table) Next(position int) int {
	if v.t == nil {
		return 0
	}
	position = max(position, v.t.first)
	for position < len(v.t.entries) && !v.t.entries[position].live {
		position++
	}
	return min(position, len(v.t.entries))
}

// Has reports whether there is an entry at a position.
func (v Table) Has(position int) bool {
	return position >= 0 && position < v.End() && v.t.entries[position].live
}

// At returns the places of an entry's key and value.
func (v Table) At(position int) (key, value *Value) {
	e := &v.t.entries[position]
	return &e.key, &e.value
}

// All yields each key and value. They are borrowed.
func (v Table) All(yield func(key, value Value) bool) {
	for i := v.Next(0); i < v.End(); i = v.Next(i + 1) {
		if e := &v.t.entries[i]; !yield(e.key, e.value) {
			return
		}
	}
}

// Find returns the position of a key of type t, or -1, and its hash.
func (v Table) Find(c *Call, key Value, t *Type) (position int, hash uint64) {
	if t.Kind == IntKind {
		return v.findInt(c, key.n)
	}
	k, hash := c.keying(t), c.HashKey(t, key)
	if v.Count() == 0 {
		return -1, hash
	}
	// A racing thread may change the table while the keys are compared.
	for at := int(v.t.buckets[hash&uint64(len(v.t.buckets)-1)]) - 1; v.Has(at); {
		e := v.t.entries[at]
		if e.hash == hash && c.sameKey(k, t, e.key, key) && v.Has(at) {
			return at, hash
		}
		at = int(e.next) - 1
		c.spend(1)
	}
	return -1, hash
}

// findInt is Find for keys whose comparison runs no code.
func (v Table) findInt(c *Call, n uint64) (position int, hash uint64) {
	hash = mix(n)
	if v.Count() == 0 {
		return -1, hash
	}
	at := int(v.t.buckets[hash&uint64(len(v.t.buckets)-1)]) - 1
	for at >= 0 && v.t.entries[at].key.n != n {
		at = int(v.t.entries[at].next) - 1
		c.spend(1)
	}
	return at, hash
}

// Add adds an entry for a key that Find did not find. The caller gives up both values.
func (v Table) Add(c *Call, key, value Value, hash uint64) {
	t := v.t
	if len(t.entries) >= len(t.buckets) {
		c.spend(6 * t.live)
		t.entries = slices.DeleteFunc(t.entries, func(e entry) bool { return !e.live })
		t.buckets, t.first = core.Make[int32](c.run.core, max(8, 2<<bits.Len(uint(t.live)))), 0
		for i := range t.entries {
			t.link(i)
		}
	}
	t.entries = core.Append(c.run.core, t.entries, entry{key: key, value: value, hash: hash, live: true})
	t.link(len(t.entries) - 1)
	t.live++
}

func (t *table) bucket(position int) *int32 {
	return &t.buckets[t.entries[position].hash&uint64(len(t.buckets)-1)]
}

func (t *table) link(position int) {
	head := t.bucket(position)
	t.entries[position].next, *head = *head, int32(position+1)
}

// Remove takes an entry out, and gives the caller its key and value.
func (v Table) Remove(position int) (key, value Value) {
	t := v.t
	link := t.bucket(position)
	for int(*link) != position+1 {
		link = &t.entries[*link-1].next
	}
	e := t.entries[position]
	*link, t.entries[position] = e.next, entry{}
	t.live--
	if position == t.first {
		t.first = v.Next(position)
	}
	return e.key, e.value
}

func (c *Call) releaseEntries(entries []entry) {
	for _, e := range entries {
		c.Release(e.key)
	}
	for _, e := range entries {
		c.Release(e.value)
	}
}

// Put gives a key, which is borrowed, a value that the caller gives up, in the Dictionary or Set in a place.
func (c *Call) Put(place *Value, collection *Type, key, value Value) {
	t := c.ChangeTable(place, collection)
	position, hash := t.Find(c, key, collection.Args[0])
	if position < 0 {
		t.Add(c, c.Copy(key), value, hash)
		return
	}
	_, old := t.At(position)
	c.Assign(old, value)
}

// NoteOrder remarks that the program depends on the order of a table, unless the library function that it called does not.
func (c *Call) NoteOrder(t Table) {
	const remark = "a Dictionary or a Set is gone through in the order of insertion; on a device its order changes from run to run, and a search does not vary it"
	if t.Count() < 2 || c.run.noted.Get(remark) {
		return
	}
	for k := &c.base; k != nil; k = k.Caller() {
		f, ok := k.Own.(*Frame)
		if !ok || f.fn != nil && !f.fn.Decl.Library {
			break
		}
		if f.fn != nil && f.fn.Decl.Orderless {
			return
		}
	}
	c.Note(remark)
}
