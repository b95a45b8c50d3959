package derive

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/syntax"
)

// A coding is the text of what a type needs to be coded.
type coding struct{ keys, decode, encode string }

// code adds the members of Decodable and Encodable that a type adopts and lacks. The library codes one that has a raw value.
func (s *shape) code(m *module) error {
	decodes, encodes := m.adoption(s, "Decodable", "init", "from"), m.adoption(s, "Encodable", "encode", "to")
	var text coding
	switch {
	case decodes == nil && encodes == nil, m.hasRawValue(s):
		return nil
	case s.Kind == syntax.Struct || s.Kind == syntax.Class:
		text = s.recordMembers(m)
	case s.Kind == syntax.Enum:
		text = s.enumMembers(m)
	default:
		return nil
	}
	errs := []error{s.write(s.parts[0], text.keys)}
	if decodes != nil {
		errs = append(errs, s.write(*decodes, "@_derived required init(from decoder: any Decoder) throws {\n"+text.decode+"}"))
	}
	if encodes != nil {
		errs = append(errs, s.write(*encodes, "func encode(to encoder: any Encoder) throws {\nvar container = encoder.container(keyedBy: CodingKeys.self)\n"+text.encode+"}"))
	}
	return cmp.Or(errs...)
}

// adoption returns the part of a type that gets a protocol's one function. It is nil if the type does not adopt the protocol,
// or has the function, by itself or from a protocol of the module's.
func (m *module) adoption(s *shape, protocol, name, label string) *part {
	var adopter *part
	supplied := s.has(name, label)
	for i, p := range s.parts {
		names := m.protocols(p.inherits, s.path, nil)
		if adopter == nil && (slices.Contains(names, protocol) || slices.Contains(names, "Codable")) {
			adopter = &s.parts[i]
		}
		supplied = supplied || slices.ContainsFunc(names, func(of string) bool { return m.byPath[of].supplies(name, label) })
	}
	switch {
	case supplied || adopter == nil:
		return nil
	case s.Kind == syntax.Class: // a subclass may override it
		return &s.parts[0]
	}
	return adopter
}

// supplies reports whether s is a protocol that gives every type a function by an extension.
func (s *shape) supplies(name, label string) bool {
	return s != nil && s.Kind == syntax.Protocol && slices.ContainsFunc(s.parts[1:], func(p part) bool { return !p.conditional && hasFunction(*p.members, name, label) })
}

// protocols adds to names those of the written types, and of all that the module's protocols among them refine.
func (m *module) protocols(written []syntax.Type, within string, names []string) []string {
	for _, t := range written {
		if name := syntax.NameOf(t); slices.Contains(names, name) {
			continue
		} else if name != "" {
			names = append(names, name)
		}
		if t = m.expand(t, within); !slices.Contains(names, syntax.NameOf(t)) && syntax.NameOf(t) != "" {
			names = append(names, syntax.NameOf(t))
		}
		if all, ok := t.(*syntax.CompositionType); ok {
			names = m.protocols(all.Parts, within, names)
		} else if other := m.byPath[syntax.NameOf(t)]; other != nil && other.Kind == syntax.Protocol {
			names = m.protocols(other.Inherits, "", names)
		}
	}
	return names
}

// hasRawValue reports whether the library codes a type as its raw value, which it does if that is a number, a Bool or a String.
func (m *module) hasRawValue(s *shape) bool {
	if s.Kind == syntax.Enum && len(s.Inherits) > 0 && isScalar(m.expand(s.Inherits[0], s.path)) {
		return true
	}
	isRaw := slices.ContainsFunc(s.parts, func(p part) bool {
		names := m.protocols(p.inherits, s.path, nil)
		return slices.Contains(names, "RawRepresentable") || slices.Contains(names, "OptionSet")
	})
	return isRaw && (s.Kind == syntax.Enum || slices.ContainsFunc(s.members, func(member syntax.Decl) bool {
		v, ok := member.(*syntax.VarDecl)
		return ok && v.Bindings[0].Name() == "rawValue" && isScalar(m.expand(v.Bindings[0].Type, s.path))
	}))
}

func isScalar(t syntax.Type) bool {
	name := syntax.NameOf(t)
	return slices.Contains([]string{"String", "Bool", "Double", "Float"}, name) || strings.TrimRight(strings.TrimPrefix(name, "U"), "123468") == "Int"
}

// A field is a stored property that is coded.
type field struct {
	// storage is the name, or that of its wrapper, which is coded in its place.
	name, storage string
	// suffix ends the names of the container's methods for it.
	suffix string
	fixed  bool
}

func (s *shape) fields(m *module, keys *shape) (all []field) {
	for _, member := range s.Members {
		v, ok := member.(*syntax.VarDecl)
		if !ok || v.IsStatic() || v.Has("lazy") {
			continue
		}
		for _, b := range v.Bindings {
			if b.IsStored() && b.Name() != "" && (keys == nil || keys.hasCase(b.Name())) {
				f := field{"`" + b.Name() + "`", "`" + b.Name() + "`", m.suffix(b, s.path), v.Let && b.Init != nil}
				if slices.ContainsFunc(v.Attrs, isWrapper) {
					f.storage, f.suffix = "_"+b.Name(), ""
				}
				all = append(all, f)
			}
		}
	}
	return all
}

// suffix chooses the methods for a property. If its type is not written, overloads tell whether it is optional.
func (m *module) suffix(b *syntax.Binding, within string) string {
	switch {
	case b.Type == nil:
		return "_Inferred"
	case m.isOptional(b.Type, within):
		return "IfPresent"
	}
	return ""
}

func isWrapper(a *syntax.Attribute) bool {
	return a.Name[0] >= 'A' && a.Name[0] <= 'Z' && !strings.HasSuffix(a.Name, "Actor") && !slices.Contains([]string{"TrackedProperty", "ObservationIgnored", "NSCopying"}, a.Name)
}

func (s *shape) hasCase(name string) bool {
	return slices.ContainsFunc(s.cases(), func(c *syntax.EnumCase) bool { return c.Name == name })
}

// recordMembers writes the coding of a struct or a class.
func (s *shape) recordMembers(m *module) (text coding) {
	keys := m.byPath[s.path+".CodingKeys"]
	var cases, reads, writes strings.Builder
	for _, f := range s.fields(m, keys) {
		fmt.Fprintf(&cases, "case %s\n", f.name)
		fmt.Fprintf(&writes, "try container.encode%s(self.%s, forKey: .%s)\n", f.suffix, f.storage, f.name)
		if !f.fixed {
			fmt.Fprintf(&reads, "self.%s = try container.decode%s(_wanted(), forKey: .%s)\n", f.storage, f.suffix, f.name)
		}
	}
	if keys == nil {
		text.keys = "enum CodingKeys: CodingKey {\n" + cases.String() + "}\n"
	}
	if cases.Len() > 0 { // a type with no keys decodes from any value, which is how programs skip one
		text.decode = "let container = try decoder.container(keyedBy: CodingKeys.self)\n" + reads.String()
	}
	text.encode = writes.String()
	return text
}
