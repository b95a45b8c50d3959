package stdlib

import (
	"strconv"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/rt"
)

// styles are the kinds of value, in the order of Mirror.DisplayStyle's cases.
var styles = map[rt.Kind]int{rt.StructKind: 0, rt.ClassKind: 1, rt.EnumKind: 2, rt.TupleKind: 3, rt.OptionalKind: 4, rt.ArrayKind: 5, rt.DictionaryKind: 6, rt.SetKind: 7}

func declareMirrors(n *rt.Natives) {
	n.Func("mirror.style", func(c *rt.Call) rt.Value {
		if style, ok := styles[c.Arg(0).Type().Kind]; ok {
			return rt.Int(style)
		}
		return rt.None
	})
	n.Func("mirror.superclass", func(c *rt.Call) rt.Value {
		if t := c.Arg(0).Type(); t.Kind == rt.ClassKind && c.Layout(t).Super != nil {
			return c.Layout(t).Super.Value()
		}
		return rt.None
	})
	n.Func("mirror.children", func(c *rt.Call) rt.Value {
		var all []rt.Value
		v, _ := c.Arg(0).Open()
		children(c, v, c.Arg(1).Type(), func(label rt.Value, child rt.Value, t *rt.Type) {
			all = append(all, c.Record(label, c.Erase(child, t)))
		})
		return c.NewArray(c.Signature().Result.Args[0], all)
	})
	n.Func("layout.size", func(c *rt.Call) rt.Value {
		switch t := c.Types()[0]; t.Kind {
		case rt.IntKind, rt.FloatKind:
			return rt.Int(t.Bits / 8)
		case rt.BoolKind:
			return rt.Int(1)
		case rt.ClassKind, rt.ArrayKind, rt.DictionaryKind, rt.SetKind:
			return rt.Int(8)
		default:
			c.VM.Lacks("the MemoryLayout of " + t.String())
			return rt.Void
		}
	})
}

// children yields a copy of each part of a value, with its label or nil.
func children(c *rt.Call, v rt.Value, t *rt.Type, yield func(label, child rt.Value, t *rt.Type)) {
	switch t.Kind {
	case rt.StructKind, rt.ClassKind:
		layout := c.ShownLayout(t)
		for i, field := range layout.Fields {
			if field.Owner != t.Source.Decl {
				continue
			}
			var held rt.Value
			if t.Kind == rt.ClassKind {
				held = v.Object().Fields[i].Value
			} else {
				held = v.Fields()[i]
			}
			if held.IsUnset() {
				c.VM.CannotRun("'" + field.Name + "' of " + t.String() + " is used before it is initialised")
			}
			yield(rt.String(field.Label), c.Stored(held, field.Ownership), layout.FieldTypes[i])
		}
	case rt.EnumKind:
		which, payload := c.Layout(t).Cases[v.Case()], c.Layout(t).Payloads[v.Case()]
		if len(payload) == 1 && which.Labels[0] == "" {
			yield(rt.String(which.Name), c.Copy(v.Payload()[0]), payload[0])
		} else if len(payload) > 0 {
			yield(rt.String(which.Name), c.Record(c.CopyAll(v.Payload())...), c.TupleOf(payload, which.Labels))
		}
	case rt.TupleKind:
		for i, element := range v.Fields() {
			label := t.Source.Label(i)
			if label == "" {
				label = "." + strconv.Itoa(i)
			}
			yield(rt.String(label), c.Copy(element), t.Args[i])
		}
	case rt.OptionalKind:
		if !v.IsNone() {
			yield(rt.String("some"), c.Copy(v.Unwrapped()), t.Args[0])
		}
	case rt.ArrayKind:
		for _, item := range v.Items() {
			yield(rt.None, c.Copy(item), t.Args[0])
		}
	case rt.DictionaryKind, rt.SetKind:
		c.NoteOrder(v.Table())
		for key, value := range v.Table().All {
			if t.Kind == rt.SetKind {
				yield(rt.None, c.Copy(key), t.Args[0])
			} else {
				yield(rt.None, c.Record(c.Copy(key), c.Copy(value)), c.TupleOf(t.Args, []string{"key", "value"}))
			}
		}
	default:
	}
}
