package project

import (
	"maps"
	"slices"
	"strings"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/syntax"
	"github.com/hotpage-sim/hotpage/internal/source"
)

// A term is a value in a package's manifest. PackageDescription's types are not modelled: a call
// such as .target(name: "A") is kept as its name and its arguments, which later statements may change.
type term struct {
	pos    source.Pos
	kind   termKind
	text   string // a string's value, or a call's name
	items  []*term
	fields []field
}

type termKind uint8

const (
	unknownTerm termKind = iota // what only running the manifest would tell
	nilTerm
	trueTerm
	falseTerm
	textTerm
	listTerm
	callTerm
)

type field struct {
	label string
	value *term
}

// get returns the argument with a label, or nil. The first without one has the label "".
func (t *term) get(label string) *term {
	if i := slices.IndexFunc(t.fields, func(f field) bool { return f.label == label }); i >= 0 {
		return t.fields[i].value
	}
	return &term{pos: t.pos, kind: nilTerm}
}

// maxManifestWork bounds the expressions that are evaluated, and the items of the lists that they make.
const maxManifestWork = 200_000

// A manifest evaluates a Package.swift, as far as manifests commonly go: constants, lists and their sums,
// helper functions, and loops that adjust the targets. No variable of the environment is set.
type manifest struct {
	operators *syntax.Operators
	values    map[string]*term
	lazy      map[string]syntax.Expr // static properties
	functions map[string]*syntax.FuncDecl
	returned  *term
	work      int
	depth     int
	// skipped are the statements whose effect is not known.
	skipped []source.Pos
}

// evaluateManifest returns the Package that a file describes.
func evaluateManifest(file *source.File) (pkg *term, skipped []source.Pos, err error) {
	if err := file.CheckText(); err != nil {
		return nil, nil, err
	}
	tree, err := syntax.Parse(file, syntax.Config{OS: "macOS", CanImport: func(module string) bool { return module == "Darwin" || module == "Foundation" }})
	if err != nil {
		return nil, nil, err
	}
	m := &manifest{operators: syntax.NewOperators(), values: map[string]*term{}, lazy: map[string]syntax.Expr{}, functions: map[string]*syntax.FuncDecl{}}
	for _, stmt := range tree.Stmts {
		m.declare(stmt, false)
	}
	m.run(tree.Stmts)
	if m.work > maxManifestWork {
		return nil, nil, source.Errorf(file.At(0), "the manifest takes more than %d steps to read, which is hotpage's limit", maxManifestWork)
	}
	for _, name := range slices.Concat([]string{"package"}, slices.Sorted(maps.Keys(m.values))) { // it may have any name
		if pkg := m.values[name]; pkg != nil && pkg.kind == callTerm && pkg.text == "Package" {
			return pkg, m.skipped, nil
		}
	}
	return nil, nil, source.Errorf(atText(file, "Package("), "the manifest has no \"let package = Package(...)\" that hotpage can read")
}

func (m *manifest) declare(stmt syntax.Stmt, member bool) {
	var members []syntax.Decl
	switch d := stmt.(type) {
	case *syntax.FuncDecl:
		m.functions[d.Name] = d
	case *syntax.ExtensionDecl:
		members = d.Members
	case *syntax.TypeDecl:
		members = d.Members
	case *syntax.VarDecl:
		for _, b := range d.Bindings {
			name, ok := b.Pattern.(*syntax.NamePattern)
			switch {
			case ok && len(b.Accessors) == 1 && b.Accessors[0].Body != nil:
				m.lazy[name.Name] = &syntax.Call{Pos: b.Pos, Fn: &syntax.Closure{Pos: b.Pos, Body: b.Accessors[0].Body}}
			case ok && member && b.Init != nil:
				m.lazy[name.Name] = b.Init
			}
		}
	}
	for _, d := range members {
		m.declare(d, true)
	}
}

func (m *manifest) run(stmts []syntax.Stmt) {
	for _, stmt := range stmts {
		if m.returned == nil && !m.execute(stmt) {
			m.skipped = append(m.skipped, stmt.Position())
		}
	}
}

// execute reports whether it knew what the statement does.
func (m *manifest) execute(stmt syntax.Stmt) bool {
	switch s := stmt.(type) {
	case *syntax.VarDecl:
		for _, b := range s.Bindings {
			if name, ok := b.Pattern.(*syntax.NamePattern); ok && b.Init != nil {
				m.values[name.Name] = m.eval(b.Init)
			}
		}
	case syntax.Decl:
	case *syntax.ReturnStmt:
		m.returned = m.eval(s.Value)
	case *syntax.Block:
		m.run(s.Stmts)
	case *syntax.ExprStmt:
		return m.effect(m.fold(s.X))
	case *syntax.IfStmt:
		verdict := m.holds(s.Conds)
		if verdict == trueTerm {
			m.run(s.Then.Stmts)
		} else if verdict == falseTerm && s.Else != nil {
			return m.execute(s.Else)
		}
		return verdict != unknownTerm
	case *syntax.ForStmt:
		name, ok := s.Pattern.(*syntax.NamePattern)
		list := m.eval(s.Seq)
		if !ok || list.kind != listTerm {
			return false
		}
		for _, item := range list.items {
			m.values[name.Name] = item
			if s.Where == nil || m.eval(s.Where).kind != falseTerm {
				m.run(s.Body.Stmts)
			}
		}
	default:
		return false
	}
	return true
}

func (m *manifest) holds(conditions []*syntax.Condition) termKind {
	for _, c := range conditions {
		value := m.eval(c.Value)
		name, binds := c.Pattern.(*syntax.NamePattern)
		switch {
		case value.kind == nilTerm || value.kind == falseTerm && c.Pattern == nil:
			return falseTerm
		case binds && value.kind != unknownTerm:
			m.values[name.Name] = value
		case value.kind != trueTerm:
			return unknownTerm
		}
	}
	return trueTerm
}

// effect carries out an assignment, an append or a forEach, and reports whether x is one.
func (m *manifest) effect(x syntax.Expr) bool {
	switch x := x.(type) {
	case *syntax.OptionalChain:
		return m.effect(x.X)
	case *syntax.Assign:
		return m.assign(x.Target, m.eval(x.Value))
	case *syntax.Binary:
		return x.Op == "+=" && m.assign(x.X, m.sum(m.eval(x.X), m.eval(x.Y)))
	case *syntax.Call:
		method, ok := x.Fn.(*syntax.Member)
		if !ok || method.X == nil || len(x.Args) != 1 || method.Name != "append" {
			return m.eval(x).kind == listTerm // as a forEach gives
		}
		added := m.eval(x.Args[0].Value)
		if x.Args[0].Label == "" {
			added = &term{pos: x.Pos, kind: listTerm, items: []*term{added}}
		}
		return m.assign(method.X, m.sum(m.eval(method.X), added))
	}
	return false
}

func (m *manifest) assign(target syntax.Expr, value *term) bool {
	switch x := target.(type) {
	case *syntax.BindOptional:
		return m.eval(x.X).kind == nilTerm || m.assign(x.X, value)
	case *syntax.ForceUnwrap:
		return m.assign(x.X, value)
	case *syntax.Wildcard:
		m.values["_"] = value
		return true
	case *syntax.Ident:
		m.values[x.Name] = value
		return true
	case *syntax.Member:
		owner := m.eval(x.X)
		owner.fields = slices.Insert(owner.fields, 0, field{x.Name, value})
		return owner.kind == callTerm
	}
	return false
}

func (m *manifest) sum(a, b *term) *term {
	m.work += len(a.items) + len(b.items) + len(a.text) + len(b.text)
	switch {
	case m.work > maxManifestWork:
	case a.kind == textTerm && b.kind == textTerm:
		return &term{pos: a.pos, kind: textTerm, text: a.text + b.text}
	case (a.kind == listTerm || a.kind == nilTerm) && b.kind == listTerm:
		return &term{pos: a.pos, kind: listTerm, items: slices.Concat(a.items, b.items)}
	case b.kind == unknownTerm:
		return b
	}
	return &term{pos: a.pos}
}

func (m *manifest) fold(x syntax.Expr) syntax.Expr {
	if sequence, ok := x.(*syntax.Sequence); ok {
		if folded, err := m.operators.Fold(sequence); err == nil {
			return folded
		}
	}
	return x
}

func truth(pos source.Pos, holds bool) *term {
	if holds {
		return &term{pos: pos, kind: trueTerm}
	}
	return &term{pos: pos, kind: falseTerm}
}

func (m *manifest) eval(x syntax.Expr) *term {
	const maxDepth = 200
	if x == nil {
		return &term{kind: nilTerm}
	}
	m.work++
	m.depth++
	defer func() { m.depth-- }()
	pos := x.Position()
	if m.work > maxManifestWork || m.depth > maxDepth {
		return &term{pos: pos}
	}
	switch x := m.fold(x).(type) {
	case *syntax.NilLit:
		return &term{pos: pos, kind: nilTerm}
	case *syntax.BoolLit:
		return truth(pos, x.Value)
	case *syntax.StringLit:
		return &term{pos: pos, kind: textTerm, text: x.Value}
	case *syntax.IntLit:
		return &term{pos: pos, kind: textTerm, text: x.Text}
	case *syntax.Interpolation:
		text := &term{pos: pos, kind: textTerm, text: x.Texts[0]}
		for i, args := range x.Args {
			for _, arg := range args {
				text = m.sum(text, m.eval(arg.Value))
			}
			text = m.sum(text, &term{kind: textTerm, text: x.Texts[i+1]})
		}
		return text
	case *syntax.ArrayLit:
		list := &term{pos: pos, kind: listTerm}
		for _, element := range x.Elems {
			list.items = append(list.items, m.eval(element))
		}
		return list
	case *syntax.Paren:
		return m.eval(x.X)
	case *syntax.Cast:
		return m.eval(x.X)
	case *syntax.OptionalChain:
		return m.eval(x.X)
	case *syntax.BindOptional:
		return m.eval(x.X)
	case *syntax.ForceUnwrap:
		return m.eval(x.X)
	case *syntax.Ident:
		return m.named(pos, x.Name)
	case *syntax.Member:
		return m.member(x)
	case *syntax.Subscript:
		if owner, ok := x.X.(*syntax.Member); ok && owner.Name == "environment" {
			return &term{pos: pos, kind: nilTerm}
		}
	case *syntax.Call:
		return m.call(x)
	case *syntax.Unary:
		if operand := m.eval(x.X); x.Op == "!" && operand.kind != unknownTerm {
			return truth(pos, operand.kind == falseTerm)
		}
	case *syntax.Ternary:
		if condition := m.eval(x.Cond); condition.kind == trueTerm {
			return m.eval(x.Then)
		} else if condition.kind == falseTerm {
			return m.eval(x.Else)
		}
	case *syntax.Binary:
		return m.binary(x.Op, m.eval(x.X), m.eval(x.Y))
	}
	return &term{pos: pos}
}

func (m *manifest) named(pos source.Pos, name string) *term {
	if value := m.values[name]; value != nil {
		return value
	}
	if x := m.lazy[name]; x != nil {
		return m.eval(x)
	}
	return &term{pos: pos}
}

func (m *manifest) member(x *syntax.Member) *term {
	if name, ok := x.X.(*syntax.Ident); x.X == nil || ok && m.values[name.Name] == nil { // a member of a type
		switch {
		case m.lazy[x.Name] != nil:
			return m.eval(m.lazy[x.Name])
		case x.Name == "self" && ok:
			return &term{pos: x.Pos, kind: callTerm, text: name.Name}
		case x.X == nil:
			return &term{pos: x.Pos, kind: callTerm, text: x.Name}
		}
	}
	switch owner := m.eval(x.X); {
	case owner.kind == nilTerm:
		return owner
	case owner.kind != callTerm:
		return &term{pos: x.Pos}
	case x.Name == "isTest":
		return truth(x.Pos, owner.text == "testTarget")
	case x.Name == "type":
		kind := strings.TrimSuffix(owner.text, "Target")
		return &term{pos: x.Pos, kind: callTerm, text: strings.NewReplacer("target", "regular", "systemLibrary", "system").Replace(kind)}
	default:
		return owner.get(x.Name)
	}
}

func (m *manifest) binary(op string, a, b *term) *term {
	switch {
	case op == "+":
		return m.sum(a, b)
	case op == "??" && a.kind == nilTerm, op == "&&" && a.kind == trueTerm, op == "||" && a.kind == falseTerm:
		return b
	case op == "??", op == "&&", op == "||":
		return a
	case (op == "==" || op == "!=") && a.kind != unknownTerm && b.kind != unknownTerm:
		return truth(a.pos, (a.kind == b.kind && a.text == b.text) == (op == "=="))
	}
	return &term{pos: a.pos}
}

func (m *manifest) call(x *syntax.Call) *term {
	result := &term{pos: x.Pos, kind: callTerm}
	switch fn := x.Fn.(type) {
	case *syntax.Closure:
		return m.body(fn.Pos, fn.Body)
	case *syntax.Ident:
		result.text = fn.Name
	case *syntax.Member:
		result.text = fn.Name
		if name, ok := fn.X.(*syntax.Ident); fn.X != nil && (!ok || m.values[name.Name] != nil) {
			if receiver := m.eval(fn.X); receiver.kind == listTerm || receiver.kind == textTerm {
				return m.method(x, receiver, fn.Name)
			}
		}
	default:
		return &term{pos: x.Pos}
	}
	for _, arg := range x.Args {
		result.fields = append(result.fields, field{arg.Label, m.eval(arg.Value)})
	}
	if result.text == "getenv" {
		return &term{pos: x.Pos, kind: nilTerm}
	}
	if fn := m.functions[result.text]; fn != nil && fn.Body != nil {
		delete(m.functions, fn.Name) // so that a helper named like PackageDescription's function calls that
		defer func() { m.functions[fn.Name] = fn }()
		return m.apply(fn, result)
	}
	return result
}

func (m *manifest) apply(fn *syntax.FuncDecl, call *term) *term {
	given := call.fields
	for _, param := range fn.Params {
		outer := m.values[param.Name]
		defer func() { m.values[param.Name] = outer }()
		if len(given) > 0 && given[0].label == param.Label {
			m.values[param.Name], given = given[0].value, given[1:]
		} else {
			m.values[param.Name] = m.eval(param.Default)
		}
	}
	return m.body(call.pos, fn.Body)
}

// body runs a function's statements, and returns its result.
func (m *manifest) body(pos source.Pos, block *syntax.Block) *term {
	if len(block.Stmts) == 1 {
		if only, ok := block.Stmts[0].(*syntax.ExprStmt); ok {
			if value := m.eval(only.X); value.kind != unknownTerm {
				return value
			}
		}
	}
	m.run(block.Stmts)
	result := m.returned
	m.returned = nil
	if result == nil {
		return &term{pos: pos}
	}
	return result
}

// method evaluates the few methods of lists and strings that manifests use.
func (m *manifest) method(x *syntax.Call, receiver *term, name string) *term {
	unknown := &term{pos: x.Pos}
	if len(x.Args) != 1 {
		return unknown
	}
	closure, ok := x.Args[0].Value.(*syntax.Closure)
	if !ok {
		switch arg := m.eval(x.Args[0].Value); {
		case arg.kind == unknownTerm:
		case name == "contains" && receiver.kind == listTerm:
			return truth(x.Pos, slices.ContainsFunc(receiver.items, func(item *term) bool { return item.text == arg.text }))
		case name == "hasSuffix":
			return truth(x.Pos, strings.HasSuffix(receiver.text, arg.text))
		case name == "hasPrefix":
			return truth(x.Pos, strings.HasPrefix(receiver.text, arg.text))
		}
		return unknown
	}
	param, list := "$0", &term{pos: x.Pos, kind: listTerm}
	if len(closure.Params) > 0 {
		param = closure.Params[0].Name
	}
	for _, item := range receiver.items {
		m.values[param] = item
		switch name {
		case "forEach":
			m.run(closure.Body.Stmts)
			m.returned = nil
		case "map":
			list.items = append(list.items, m.body(x.Pos, closure.Body))
		case "filter":
			if m.body(x.Pos, closure.Body).kind != falseTerm {
				list.items = append(list.items, item)
			}
		default:
			return unknown
		}
	}
	return list
}
