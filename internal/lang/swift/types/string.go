package types

import (
	"cmp"
	"strings"
)

// String spells t as print(T.self) does: "Array<Optional<Int>>".
func (t *Type) String() string { return printer{}.spell(t) }

// Qualified spells t as String(reflecting:) does: "Swift.Array<main.Point>".
func (t *Type) Qualified() string { return printer{qualified: true}.spell(t) }

type printer struct{ qualified bool }

func (p printer) spell(t *Type) string {
	switch t.Kind {
	case Named:
		return p.named(t.Decl, t.Args)
	case Tuple:
		return "(" + p.list(t.Args, t.Labels) + ")"
	case Function:
		text := "(" + p.list(t.Args, nil) + ")"
		if t.Effects&Async != 0 {
			text += " async"
		}
		if t.Effects&Throws != 0 {
			text += " throws"
		}
		return text + " -> " + p.spell(t.Base)
	case Metatype:
		if t.Base.Kind == Function {
			return "(" + p.spell(t.Base) + ").Type"
		}
		return p.spell(t.Base) + "." + cmp.Or(t.Name, "Type")
	case Existential:
		return p.existential(t)
	case InOut:
		return "inout " + p.spell(t.Base)
	case Member:
		return p.spell(t.Base) + "." + t.Name
	case Opaque:
		return t.Base.Name
	case Variable:
		return "_"
	}
	return t.Name
}

func (p printer) named(decl *Nominal, args []*Type) string {
	text := decl.Name
	outer := max(len(args)-decl.Own, 0)
	switch {
	case !p.qualified:
	case decl.Parent != nil:
		text = p.named(decl.Parent, args[:min(outer, len(decl.Parent.Generics))]) + "." + text
	default:
		text = decl.Module + "." + text
	}
	if len(args) > outer {
		text += "<" + p.list(args[outer:], nil) + ">"
	}
	return text
}

func (p printer) existential(t *Type) string {
	var parts []string
	if t.Base != nil {
		parts = append(parts, p.spell(t.Base))
	}
	for _, protocol := range t.Protocols {
		parts = append(parts, p.named(protocol, nil))
	}
	switch {
	case len(parts) == 0:
		return "Any"
	case len(t.Args) > 0:
		return "any " + strings.Join(parts, " & ") + "<" + p.list(t.Args, nil) + ">"
	}
	return strings.Join(parts, " & ")
}

func (p printer) list(elements []*Type, labels []string) string {
	parts := make([]string, len(elements))
	for i, element := range elements {
		parts[i] = p.spell(element)
		if labels != nil && labels[i] != "" {
			parts[i] = labels[i] + ": " + parts[i]
		}
	}
	return strings.Join(parts, ", ")
}
