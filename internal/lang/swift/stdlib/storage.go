package stdlib

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/diagnosis"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/rt"
)

func checkIndex(c *rt.Call, i rt.Value, count int, message string) int {
	if i.Uint() >= uint64(count) {
		c.TrapFor(diagnosis.CheckIndex, message)
	}
	return int(i.Int())
}

const outOfRange = "Index out of range"

// items returns the elements of self, for a change.
func items(c *rt.Call) *[]rt.Value { return c.ChangeItems(c.Arg(0).Pointee(), c.Types()[0]) }

func elementPlace(c *rt.Call, array *rt.Value, element *rt.Type, i rt.Value) *rt.Value {
	all := *c.ChangeItems(array, element)
	return &all[checkIndex(c, i, len(all), outOfRange)]
}

func element(c *rt.Call, array, i rt.Value) rt.Value {
	all := array.Items()
	return all[checkIndex(c, i, len(all), outOfRange)]
}

// nextElement advances an IndexingIterator over an Array. The element is borrowed.
func nextElement(_ *rt.Call, iterator, _ rt.Value) rt.Value {
	fields := iterator.Pointee().Fields()
	all, i := fields[0].Items(), fields[1].Uint()
	if i >= uint64(len(all)) {
		return rt.None
	}
	fields[1] = rt.Int(i + 1)
	return rt.Some(all[i])
}

func checkRange(c *rt.Call, count int) (start, end int) {
	if c.Arg(1).Int() < 0 {
		c.TrapFor(diagnosis.CheckIndex, "Negative Array index is out of range")
	}
	end = checkIndex(c, c.Arg(2), count+1, "Array index is out of range")
	return checkIndex(c, c.Arg(1), end+1, "Array index is out of range"), end
}

// itemSize is what an element takes of the host's memory.
const itemSize = 24

func declareArrays(n *rt.Natives) {
	n.Operation("array.count", func(_ *rt.Call, a, _ rt.Value) rt.Value { return rt.Int(len(a.Items())) })
	n.Operation("array.at", func(c *rt.Call, a, i rt.Value) rt.Value { return c.Copy(element(c, a, i)) })
	n.Operation("array.at.lent", element)
	n.Locator("array.at", func(s rt.Signature) rt.Locator {
		return func(c *rt.Call, array *rt.Value, i, _ rt.Value) *rt.Value { return elementPlace(c, array, s.Result, i) }
	})
	n.Void("array.at.set", func(c *rt.Call) {
		v := c.Copy(c.Arg(2))
		c.Assign(elementPlace(c, c.Arg(0).Pointee(), c.Types()[0], c.Arg(1)), v)
	})
	n.Func("array.repeating", func(c *rt.Call) rt.Value {
		if c.Arg(2).Int() < 0 {
			c.Trap("Can't construct Array with count < 0")
		}
		c.VM.Need(itemSize * int(min(c.Arg(2).Int(), 1<<31)))
		all := make([]rt.Value, c.Arg(2).Int())
		for i := range all {
			all[i] = c.Copy(c.Arg(1))
		}
		return c.NewArray(c.Types()[0], all)
	})
	n.Specialized("array.append", func(s rt.Signature) rt.Operation {
		return func(c *rt.Call, array, element rt.Value) rt.Value {
			c.Append(array.Pointee(), s.Params[1], c.Copy(element))
			return rt.Void
		}
	})
	n.Operation("array.next", func(c *rt.Call, iterator, _ rt.Value) rt.Value { return c.Copy(nextElement(c, iterator, rt.Void)) })
	n.Operation("array.next.lent", nextElement)
	n.Void("array.insert", func(c *rt.Call) {
		v := c.Copy(c.Arg(1))
		all := items(c)
		c.VM.Need(len(*all))
		*all = slices.Insert(*all, checkIndex(c, c.Arg(2), len(*all)+1, "Array index is out of range"), v)
	})
	n.Func("array.remove", func(c *rt.Call) rt.Value {
		all := items(c)
		i := checkIndex(c, c.Arg(1), len(*all), outOfRange)
		v := (*all)[i]
		if i == 0 {
			(*all)[0], *all = rt.Void, (*all)[1:]
			return v
		}
		c.VM.Need(len(*all) - i)
		*all = slices.Delete(*all, i, i+1)
		return v
	})
	n.Void("array.removeAll", func(c *rt.Call) {
		if !c.Arg(1).Bool() {
			c.Assign(c.Arg(0).Pointee(), rt.Value{})
			return
		}
		all := items(c)
		old := *all
		*all = old[:0]
		for i, v := range old {
			old[i] = rt.Void
			c.Release(v)
		}
	})
	n.Void("array.swap", func(c *rt.Call) {
		all := *items(c)
		i, j := checkIndex(c, c.Arg(1), len(all), outOfRange), checkIndex(c, c.Arg(2), len(all), outOfRange)
		all[i], all[j] = all[j], all[i]
	})
	n.Void("array.replace", func(c *rt.Call) {
		fresh := c.CopyAll(c.Arg(3).Items())
		all := items(c)
		start, end := checkRange(c, len(*all))
		old := slices.Clone((*all)[start:end])
		c.VM.Need(len(*all) - start)
		*all = slices.Replace(*all, start, end, fresh...)
		for _, v := range old {
			c.Release(v)
		}
	})
	n.Func("array.part", func(c *rt.Call) rt.Value {
		all := c.Arg(0).Items()
		start, end := checkRange(c, len(all))
		return c.NewArray(c.Types()[0], c.CopyAll(all[start:end]))
	})
}

// locate finds the key that is the argument at an index, in self, which is about to be changed.
func locate(c *rt.Call, key int) (t rt.Table, position int, hash uint64) {
	t = c.ChangeTable(c.Arg(0).Pointee(), c.Signature().Params[0])
	position, hash = t.Find(c, c.Arg(key), c.Types()[0])
	return t, position, hash
}

// find finds the key that is the first argument.
func find(c *rt.Call) int {
	position, _ := c.Arg(0).Table().Find(c, c.Arg(1), c.Types()[0])
	return position
}

func entry(c *rt.Call, table rt.Value, position int) (key, value rt.Value) {
	if !table.Table().Has(position) {
		c.Trap("Attempting to access elements using an invalid index")
	}
	k, v := table.Table().At(position)
	return *k, *v
}

func removeValue(c *rt.Call) rt.Value {
	t, position, _ := locate(c, 1)
	if position < 0 {
		return rt.None
	}
	key, value := t.Remove(position)
	c.Release(key)
	return rt.Some(value)
}

func declareTables(n *rt.Natives) {
	n.Operation("table.count", unary(func(a rt.Value) rt.Value { return rt.Int(a.Table().Count()) }))
	n.Operation("table.end", unary(func(a rt.Value) rt.Value { return rt.Int(a.Table().End()) }))
	n.Operation("table.next", func(c *rt.Call, a, i rt.Value) rt.Value {
		if i.Int() == 0 {
			c.NoteOrder(a.Table())
		}
		return rt.Int(a.Table().Next(int(i.Int())))
	})
	n.Operation("table.key", func(c *rt.Call, a, i rt.Value) rt.Value {
		key, _ := entry(c, a, int(i.Int()))
		return c.Copy(key)
	})
	n.Operation("table.value", func(c *rt.Call, a, i rt.Value) rt.Value {
		_, value := entry(c, a, int(i.Int()))
		return c.Copy(value)
	})
	n.Func("table.find", func(c *rt.Call) rt.Value { return rt.Int(find(c)) })
	n.Specialized("table.contains", func(s rt.Signature) rt.Operation {
		return func(c *rt.Call, table, key rt.Value) rt.Value {
			position, _ := table.Table().Find(c, key, s.Params[1])
			return rt.Bool(position >= 0)
		}
	})
	n.Void("table.removeAll", func(c *rt.Call) { c.Assign(c.Arg(0).Pointee(), rt.Value{}) })
	declareDictionaries(n)
	declareSets(n)
}

func declareDictionaries(n *rt.Natives) {
	put := func(c *rt.Call, value rt.Value) {
		c.Put(c.Arg(0).Pointee(), c.Signature().Params[0], c.Arg(1), c.Copy(value))
	}
	n.Specialized("dictionary.at", func(s rt.Signature) rt.Operation {
		return func(c *rt.Call, table, key rt.Value) rt.Value {
			position, _ := table.Table().Find(c, key, s.Params[1])
			if position < 0 {
				return rt.None
			}
			_, value := entry(c, table, position)
			return rt.Some(c.Copy(value))
		}
	})
	n.Func("dictionary.at.take", func(c *rt.Call) rt.Value {
		t, position, _ := locate(c, 1)
		if position < 0 {
			return rt.None
		}
		_, place := t.At(position)
		value := *place
		*place = rt.Void
		return rt.Some(value)
	})
	n.Void("dictionary.at.set", func(c *rt.Call) {
		if c.Arg(2).IsNone() {
			c.Release(removeValue(c))
		} else {
			put(c, c.Arg(2).Unwrapped())
		}
	})
	n.Func("dictionary.default", func(c *rt.Call) rt.Value {
		position := find(c)
		if position < 0 {
			return c.Apply(c.Arg(2))
		}
		_, value := entry(c, c.Arg(0), position)
		return c.Copy(value)
	})
	n.Locator("dictionary.default", func(s rt.Signature) rt.Locator {
		return func(c *rt.Call, table *rt.Value, key, otherwise rt.Value) *rt.Value {
			t := c.ChangeTable(table, s.Params[0])
			position, hash := t.Find(c, key, s.Params[1])
			if position < 0 {
				t.Add(c, c.Copy(key), c.Apply(otherwise), hash)
				position = t.End() - 1
			}
			_, place := t.At(position)
			return place
		}
	})
	n.Void("dictionary.default.set", func(c *rt.Call) { put(c, c.Arg(3)) })
	n.Func("dictionary.remove", removeValue)
	n.Func("dictionary.update", func(c *rt.Call) rt.Value {
		value := c.Copy(c.Arg(1))
		t, position, hash := locate(c, 2)
		if position < 0 {
			t.Add(c, c.Copy(c.Arg(2)), value, hash)
			return rt.None
		}
		_, place := t.At(position)
		*place, value = value, *place
		return rt.Some(value)
	})
}

func declareSets(n *rt.Natives) {
	n.Func("set.insert", func(c *rt.Call) rt.Value {
		t, position, hash := locate(c, 1)
		if position < 0 {
			t.Add(c, c.Copy(c.Arg(1)), rt.Void, hash)
			return c.Record(rt.Bool(true), c.Copy(c.Arg(1)))
		}
		member, _ := t.At(position)
		return c.Record(rt.Bool(false), c.Copy(*member))
	})
	n.Func("set.update", func(c *rt.Call) rt.Value {
		member := c.Copy(c.Arg(1))
		t, position, hash := locate(c, 1)
		if position < 0 {
			t.Add(c, member, rt.Void, hash)
			return rt.None
		}
		place, _ := t.At(position)
		*place, member = member, *place
		return rt.Some(member)
	})
	n.Func("set.remove", func(c *rt.Call) rt.Value {
		t, position, _ := locate(c, 1)
		if position < 0 {
			return rt.None
		}
		member, _ := t.Remove(position)
		return rt.Some(member)
	})
}
