// Package derive adds to a module's syntax what the compiler and its macros would write: the members of Codable, a hash from a hashValue, and the tracking of @Observable.
package derive

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/syntax"
	"github.com/hotpage-sim/hotpage/internal/source"
)

// A shape is a type with its extensions.
type shape struct {
	*syntax.TypeDecl
	// path is its qualified name.
	path  string
	parts []part
	// members are those of all parts, as the program wrote them.
	members []syntax.Decl
}

// A part is a type's declaration or one of its extensions.
type part struct {
	inherits    []syntax.Type
	members     *[]syntax.Decl
	conditional bool
}

// A module is what derivation knows of the types that one module names.
type module struct {
	all     []*shape
	byPath  map[string]*shape
	aliases map[string]syntax.Type
}

// All changes the files of one module.
func All(files []*syntax.File) error {
	mentions := func(word string) bool {
		return slices.ContainsFunc(files, func(f *syntax.File) bool { return strings.Contains(f.Source.Text, word) })
	}
	tracks := mentions("withObservationTracking")
	if !tracks && !mentions("odable") && !mentions("var hashValue") {
		return nil
	}
	m := read(files)
	for _, s := range m.all {
		if tracks && s.Attrs.Find("Observable") != nil {
			s.observe()
		}
		if err := cmp.Or(s.hash(), s.code(m)); err != nil {
			return err
		}
	}
	return nil
}

func read(files []*syntax.File) *module {
	m := &module{byPath: map[string]*shape{}, aliases: map[string]syntax.Type{}}
	for _, file := range files {
		for _, stmt := range file.Stmts {
			m.add("", stmt)
		}
	}
	for _, file := range files {
		for _, stmt := range file.Stmts {
			if e, ok := stmt.(*syntax.ExtensionDecl); ok && m.byPath[pathOf(e.Type)] != nil {
				m.byPath[pathOf(e.Type)].extend(part{e.Inherits, &e.Members, len(e.Where) > 0})
			}
		}
	}
	return m
}

// add records the types within a node. Those in a block of code get a path that nothing else can name.
func (m *module) add(prefix string, root syntax.Node) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch d := node.(type) {
		case *syntax.TypeAliasDecl:
			m.aliases[prefix+d.Name] = d.Type
		case *syntax.TypeDecl:
			s := &shape{TypeDecl: d, path: prefix + d.Name}
			m.all, m.byPath[s.path] = append(m.all, s), s
			s.extend(part{d.Inherits, &d.Members, false})
			addAll(m, s.path+".", d.Members)
		case *syntax.ExtensionDecl:
			addAll(m, pathOf(d.Type)+".", d.Members)
		case *syntax.Block:
			addAll(m, fmt.Sprintf("%s%p.", prefix, d), d.Stmts)
		default:
			return true
		}
		return false
	})
}

func addAll[T syntax.Node](m *module, prefix string, nodes []T) {
	for _, node := range nodes {
		m.add(prefix, node)
	}
}

// expand returns what a written type stands for within a type, looking through the module's aliases.
func (m *module) expand(t syntax.Type, within string) syntax.Type {
	for range len(m.aliases) { // no longer chain is without a cycle
		scope := within + "."
		for scope != "" && m.aliases[scope+pathOf(t)] == nil {
			scope = scope[:strings.LastIndex(scope[:len(scope)-1], ".")+1]
		}
		if m.aliases[scope+pathOf(t)] == nil {
			break
		}
		t = m.aliases[scope+pathOf(t)]
	}
	return t
}

func (m *module) isOptional(t syntax.Type, within string) bool {
	t = m.expand(t, within)
	_, sugared := t.(*syntax.OptionalType)
	return sugared || syntax.NameOf(t) == "Optional"
}

func (s *shape) extend(p part) {
	s.parts, s.members = append(s.parts, p), append(s.members, *p.members...)
}

func pathOf(t syntax.Type) string {
	if named, ok := t.(*syntax.NamedType); ok && named.Base != nil {
		return pathOf(named.Base) + "." + named.Name
	}
	return syntax.NameOf(t)
}

// observe wraps each stored variable, so that its reads and writes are tracked.
func (s *shape) observe() {
	for _, member := range s.Members {
		if v, ok := member.(*syntax.VarDecl); ok && !v.Let && !v.IsStatic() && len(v.Attrs) == 0 && !v.Has("weak") && !v.Has("lazy") && v.Bindings[0].IsStored() {
			v.Attrs = syntax.Attributes{{Pos: v.Pos, Name: "TrackedProperty", Type: &syntax.NamedType{Pos: v.Pos, Name: "TrackedProperty"}}}
		}
	}
}

// hash makes a hashValue of the type's own decide its hash, as it does if there is no hash(into:).
func (s *shape) hash() error {
	i := slices.IndexFunc(s.parts, func(p part) bool {
		return slices.ContainsFunc(*p.members, func(member syntax.Decl) bool {
			v, ok := member.(*syntax.VarDecl)
			return ok && v.Bindings[0].Name() == "hashValue" && !v.Has("override") && !v.IsStatic()
		})
	})
	if i < 0 || s.Kind == syntax.Protocol || s.has("hash", "into") {
		return nil
	}
	return s.write(s.parts[i], "func hash(into hasher: inout Hasher) { hasher.combine(hashValue) }")
}

// write adds members to a part of the type.
func (s *shape) write(to part, members string) error {
	stmts, err := syntax.Generate("extension Derived {\n"+members+"\n}", func(int) source.Pos { return s.Pos })
	if err == nil {
		*to.members = append(*to.members, stmts[0].(*syntax.ExtensionDecl).Members...)
	}
	return err
}

// has reports whether the type has a function whose one parameter has that label.
func (s *shape) has(name, label string) bool { return hasFunction(s.members, name, label) }

func hasFunction(members []syntax.Decl, name, label string) bool {
	return slices.ContainsFunc(members, func(member syntax.Decl) bool {
		fn, ok := member.(*syntax.FuncDecl)
		return ok && fn.Name == name && len(fn.Params) == 1 && fn.Params[0].Label == label
	})
}
