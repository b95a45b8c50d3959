package stdlib

import "github.com/hotpage-sim/hotpage/internal/lang/swift/rt"

// The conformances that the compiler would write are natives that go through a value's parts.

// parts returns the types of the fields of a struct, or of the payload of an enum's case, and how to reach them.
func parts(c *rt.Call, v rt.Value, protocol string) ([]*rt.Type, func(v rt.Value, i int) rt.Value) {
	t := c.Types()[0]
	if t.Kind != rt.StructKind && t.Kind != rt.EnumKind || t.Kind == rt.StructKind && protocol == "Comparable" {
		c.VM.CannotRun(t.String() + " does not implement " + protocol)
	}
	layout := c.Layout(t)
	if t.Kind == rt.EnumKind {
		return layout.Payloads[v.Case()], func(v rt.Value, i int) rt.Value { return c.Copy(v.Payload()[i]) }
	}
	return layout.FieldTypes, func(v rt.Value, i int) rt.Value { return c.Stored(v.Fields()[i], layout.Fields[i].Ownership) }
}

// firstDifference returns what differ says of the first parts of two values that are not equal, or else same.
func firstDifference(c *rt.Call, protocol string, differ func(t *rt.Type, a, b rt.Value) bool, same bool) rt.Value {
	all, part := parts(c, c.Arg(1), protocol)
	for i, t := range all {
		a, b := part(c.Arg(1), i), part(c.Arg(2), i)
		equal := c.AreEqual(t, a, b)
		result := !equal && differ(t, a, b)
		c.Release(b)
		c.Release(a)
		if !equal {
			return rt.Bool(result)
		}
	}
	return rt.Bool(same)
}

func declareDerived(n *rt.Natives) {
	n.Func("derived.equal", func(c *rt.Call) rt.Value {
		if c.Arg(1).Case() != c.Arg(2).Case() {
			return rt.Bool(false)
		}
		return firstDifference(c, "Equatable", func(*rt.Type, rt.Value, rt.Value) bool { return false }, true)
	})
	n.Func("derived.less", func(c *rt.Call) rt.Value {
		if c.Arg(1).Case() != c.Arg(2).Case() {
			return rt.Bool(c.Arg(1).Case() < c.Arg(2).Case())
		}
		return firstDifference(c, "Comparable", func(t *rt.Type, a, b rt.Value) bool { return c.Call(c.Library("_isLess", t), a, b).Bool() }, false)
	})
	n.Func("derived.hash", func(c *rt.Call) rt.Value {
		all, part := parts(c, c.Arg(0), "Hashable")
		hash := uint64(c.Arg(0).Case())
		for i, t := range all {
			v := part(c.Arg(0), i)
			hash = mix(hash, c.HashKey(t, v))
			c.Release(v)
		}
		return rt.Int(hash)
	})
	n.Specialized("hash.mix", func(s rt.Signature) rt.Operation {
		return func(c *rt.Call, state, v rt.Value) rt.Value { return rt.Int(mix(state.Uint(), c.Hash(v, s.Params[1]))) }
	})
	n.Func("hash.shown", func(c *rt.Call) rt.Value {
		c.Note("hotpage's hash values are the same in every run; on a device they differ from one launch to the next")
		return c.Arg(0)
	})
	n.Operation("enum.index", unary(func(a rt.Value) rt.Value { return rt.Int(a.Case()) }))
	n.Func("enum.name", func(c *rt.Call) rt.Value {
		t := c.Types()[0]
		if t.Kind != rt.EnumKind {
			c.VM.CannotRun(t.String() + " does not implement CodingKey")
		}
		return rt.String(c.Layout(t).Cases[c.Arg(0).Case()].Name)
	})
	n.Func("enum.all", func(c *rt.Call) rt.Value {
		t := c.Types()[0]
		if t.Kind != rt.EnumKind {
			c.VM.CannotRun(t.String() + " does not implement CaseIterable")
		}
		all := make([]rt.Value, len(c.Layout(t).Cases))
		for i := range all {
			all[i] = rt.Int(i)
		}
		return c.NewArray(t, all)
	})
}

func mix(state, hash uint64) uint64 { return (state<<23|state>>41)*0x9E3779B97F4A7C15 ^ hash }
