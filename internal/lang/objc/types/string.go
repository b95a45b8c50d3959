package types

import (
	"fmt"
	"strings"
)

// String spells t for a message.
func (t *Type) String() string {
	if t.Name != "" {
		return t.Name
	}
	switch t.Kind {
	case Pointer:
		elem := t.Elem.String()
		if strings.HasSuffix(elem, "*") {
			return elem + "*"
		}
		return elem + " *"
	case Array:
		if t.Len < 0 {
			return t.Elem.String() + "[]"
		}
		return fmt.Sprintf("%s[%d]", t.Elem, t.Len)
	case Struct:
		if t.Record.Union {
			return strings.TrimSpace("union " + t.Record.Tag)
		}
		return strings.TrimSpace("struct " + t.Record.Tag)
	case Func:
		return t.Sig.spell(" ")
	case Block:
		return t.Sig.spell(" (^)")
	default:
		return t.spellObject()
	}
}

func (t *Type) spellObject() string {
	switch {
	case t.Meta:
		return "Class"
	case t.Class != "":
		return t.Class + " *"
	case len(t.Protocols) > 0:
		return "id<" + strings.Join(t.Protocols, ", ") + ">"
	default:
		return "id"
	}
}

// Prototype spells the declaration of a function with this signature.
func (s *Signature) Prototype(name string) string {
	return strings.Replace(s.spell(" "+name), "* "+name, "*"+name, 1)
}

func (s *Signature) spell(middle string) string {
	params := make([]string, len(s.Params))
	for i, p := range s.Params {
		params[i] = p.Type.String()
	}
	if s.Variadic {
		params = append(params, "...")
	}
	if len(params) == 0 {
		params = []string{"void"}
	}
	return s.Result.String() + middle + "(" + strings.Join(params, ", ") + ")"
}

// Encode returns @encode(t).
func (t *Type) Encode() string { return t.encoding(false) }

// EncodePassed returns the encoding of a method's parameter or result, after the codes of its qualifiers.
func (t *Type) EncodePassed(passing string) string {
	encoding := t.Encode()
	if before, in := strings.CutSuffix(passing, "n"); in && encoding[0] == 'r' { // clang writes "in const" the other way round
		return before + "rn" + encoding[1:]
	}
	return passing + encoding
}

// EncodeIvar returns the encoding of an ivar, which names classes and the fields of structs.
func (t *Type) EncodeIvar() string { return t.encoding(true) }

// EncodeProperty returns the encoding of a property, which names an object's class.
func (t *Type) EncodeProperty() string { return t.encoding(t.Kind == Object) }

func (t *Type) encoding(names bool) string {
	var b strings.Builder
	target := t
	for target.Kind == Pointer {
		target = target.Elem
	}
	if target != t && target.Const {
		b.WriteByte('r')
	}
	t.encode(&b, 0, names)
	return b.String()
}

// maxEncoding cuts short the encoding of structs nested so as to double in size at each level.
const maxEncoding = 1 << 12

// encode spells out a struct's fields only behind fewer than two pointers.
func (t *Type) encode(b *strings.Builder, pointers int, names bool) {
	if b.Len() > maxEncoding {
		return
	}
	switch t.Kind {
	case Int:
		codes := " CS I   Q"
		if t.Signed {
			codes = " cs i   q"
		}
		b.WriteByte(codes[t.Bytes])
	case Float:
		if t.Basic == LongDouble.Basic {
			b.WriteByte('D')
			return
		}
		b.WriteByte("fd"[t.Bytes/8])
	case Pointer:
		if t.Elem.Kind == Int && t.Elem.Bytes == 1 {
			b.WriteByte('*')
			return
		}
		b.WriteByte('^')
		t.Elem.encode(b, pointers+1, false)
	case Array:
		fmt.Fprintf(b, "[%d", max(t.Len, 0))
		t.Elem.encode(b, pointers, names)
		b.WriteByte(']')
	case Struct:
		t.Record.encode(b, pointers, names)
	case Object:
		if t.Meta {
			b.WriteByte('#')
			return
		}
		b.WriteByte('@')
		if names && (t.Class != "" || t.Protocols != nil) {
			b.WriteString(`"` + t.Class)
			for _, protocol := range t.Protocols {
				b.WriteString("<" + protocol + ">")
			}
			b.WriteByte('"')
		}
	default:
		b.WriteString([...]string{Void: "v", Bool: "B", Func: "?", Block: "@?", Selector: ":", VaList: "*"}[t.Kind])
	}
}

func (r *Record) encode(b *strings.Builder, pointers int, names bool) {
	brackets := "{}"
	if r.Union {
		brackets = "()"
	}
	b.WriteByte(brackets[0])
	b.WriteString(r.Tag)
	if r.Tag == "" {
		b.WriteByte('?')
	}
	if pointers < 2 {
		b.WriteByte('=')
		for _, f := range r.Fields {
			if names {
				b.WriteString(`"` + f.Name + `"`)
			}
			if f.Bits > 0 {
				fmt.Fprintf(b, "b%d", f.Bits)
			} else {
				f.Type.encode(b, 1, names)
			}
		}
	}
	b.WriteByte(brackets[1])
}
