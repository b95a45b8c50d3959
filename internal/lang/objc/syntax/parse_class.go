package syntax

import "slices"

func (p *parser) classInterface(attrs Attrs) []Decl {
	name := p.name("a class's name")
	p.declare(name.text, className)
	decl := &InterfaceDecl{Pos: name.pos, Name: name.text, Attrs: attrs}
	if end := p.afterAngles(0); end > 0 && (p.peek(end).kind == colon || p.peek(end).kind == lparen) {
		decl.TypeParams = p.typeParameters()
	}
	decl.Super = p.superclass()
	decl.Category, decl.IsCategory = p.category()
	decl.Protocols = p.protocols()
	if p.is(lbrace) {
		decl.Ivars = p.fields()
	}
	members, after := p.members(false)
	decl.Properties, decl.Methods, decl.Decls = sortMembers(members)
	p.typeParams = nil
	return append([]Decl{decl}, after...)
}

func (p *parser) typeParameters() []string {
	var names []string
	p.typeParams = map[string]Type{}
	p.expect(Lt)
	for more := true; more; more = p.accept(Comma) {
		_ = p.acceptWord("__covariant") || p.acceptWord("__contravariant")
		name := p.name("a type parameter")
		var bound Type = &NamedType{Pos: name.pos, Name: "id"}
		if p.accept(colon) {
			bound = p.typeName()
		}
		p.typeParams[name.text] = bound
		names = append(names, name.text)
	}
	p.expect(Gt)
	return names
}

func (p *parser) superclass() string {
	if !p.accept(colon) {
		return ""
	}
	return p.name("a superclass").text
}

func (p *parser) category() (name string, ok bool) {
	if !p.accept(lparen) {
		return "", false
	}
	if p.is(ident) {
		name = p.next().text
	}
	p.expect(rparen)
	return name, true
}

// protocols reads the protocols that are adopted, and drops a superclass's type arguments.
func (p *parser) protocols() []string {
	var list NamedType
	p.angles(&list)
	return list.Protocols
}

func (p *parser) protocol(pos Pos) []Decl {
	if next := p.peek(1).kind; next == semi || next == Comma {
		decl := &ForwardDecl{Pos: pos, Protocol: true, Names: p.nameList("a protocol's name")}
		p.expect(semi)
		return []Decl{decl}
	}
	name := p.name("a protocol's name")
	decl := &ProtocolDecl{Pos: name.pos, Name: name.text, Protocols: p.protocols()}
	members, after := p.members(false)
	decl.Properties, decl.Methods, decl.Decls = sortMembers(members)
	return append([]Decl{decl}, after...)
}

func (p *parser) implementation() []Decl {
	name := p.name("a class's name")
	p.declare(name.text, className)
	decl := &ImplementationDecl{Pos: name.pos, Name: name.text, Super: p.superclass()}
	decl.Category, _ = p.category()
	if p.is(lbrace) {
		decl.Ivars = p.fields()
	}
	members, after := p.members(true)
	decl.End = p.tokens[p.index-1].pos
	properties, methods, others := sortMembers(members)
	decl.Methods = slices.DeleteFunc(methods, func(m *MethodDecl) bool { return m.Body == nil })
	for _, d := range others {
		if synthesize, ok := d.(*SynthesizeDecl); ok {
			decl.Synthesize = append(decl.Synthesize, synthesize)
		} else {
			decl.Decls = append(decl.Decls, d)
		}
	}
	decls := append([]Decl{decl}, after...)
	if properties != nil { // pasted into the wrong section
		p.unit.Loose = true
		decls = slices.Insert(decls, 0, Decl(&InterfaceDecl{Pos: name.pos, Name: name.text, IsCategory: true, Properties: properties}))
	}
	return decls
}

func (p *parser) method() *MethodDecl {
	sign := p.next()
	m := &MethodDecl{Pos: sign.pos, Class: sign.kind == Plus}
	m.Result, m.Attrs = p.methodType()
	if p.is(ident) && p.peek(1).kind != colon {
		m.Selector = p.next().text
	} else {
		m.Selector = p.keywordSelector(func() {
			param := &Param{}
			param.Type, param.Attrs = p.methodType()
			name := p.name("a parameter's name")
			param.Pos, param.Name = name.pos, name.text
			m.Params = append(m.Params, param)
		})
	}
	m.Variadic = p.accept(Comma)
	if m.Variadic {
		p.expect(ellipsis)
	}
	m.Attrs = p.trailingAttributes(m.Attrs)
	if p.peek(1).kind == lbrace {
		p.accept(semi)
	}
	if p.is(lbrace) {
		m.Body = p.body(m.Params)
	} else {
		p.expect(semi)
	}
	return m
}

// methodQualifiers are the words that are special only at the start of a method's types.
var methodQualifiers = []string{"nullable", "nonnull", "null_unspecified", "oneway", "in", "out", "inout", "bycopy", "byref"}

// methodType reads a result's or parameter's type, and the attributes in and after it, among which are its qualifiers.
func (p *parser) methodType() (Type, Attrs) {
	if !p.accept(lparen) {
		return &NamedType{Pos: p.tok.pos, Name: "id"}, nil
	}
	var attrs Attrs
	for {
		if keywords[p.tok.text] == attributeKeyword {
			attrs = p.attribute(attrs)
		} else if t := *p.tok; slices.ContainsFunc(methodQualifiers, p.acceptWord) {
			attrs = append(attrs, Attr{Pos: t.pos, Name: t.text})
		} else {
			break
		}
	}
	d := p.declarator(p.specifiers())
	p.expect(rparen)
	for attrs = append(attrs, d.attrs...); keywords[p.tok.text] == attributeKeyword; {
		attrs = p.attribute(attrs)
	}
	return d.typ, attrs
}

func (p *parser) properties() []Decl {
	var shared PropertyDecl
	if p.accept(lparen) {
		p.list(rparen, func() { p.propertyAttribute(&shared) })
	}
	var decls []Decl
	s := p.specifiers()
	for more := true; more; more = p.accept(Comma) {
		d := p.declarator(s)
		if d.name == "" {
			p.unexpected("the property's name")
		}
		property := shared
		property.Pos, property.Name, property.Type, property.Attrs = d.pos, d.name, d.typ, p.trailingAttributes(d.attrs)
		decls = append(decls, &property)
	}
	p.expect(semi)
	return decls
}

var semantics = map[string]Semantics{
	"assign": AssignSemantics, "unsafe_unretained": AssignSemantics, "strong": StrongSemantics, "retain": StrongSemantics,
	"copy": CopySemantics, "weak": WeakSemantics,
}

func (p *parser) propertyAttribute(property *PropertyDecl) {
	switch word := p.name("a property attribute"); word.text {
	case "nonatomic":
		property.Nonatomic = true
	case "readonly":
		property.Readonly = true
	case "class":
		property.Class = true
	case "getter":
		p.expect(Assign)
		property.Getter = p.name("the getter's name").text
	case "setter":
		p.expect(Assign)
		property.Setter = p.name("the setter's name").text + ":"
		p.expect(colon)
	case "atomic", "readwrite", "nullable", "nonnull", "null_resettable", "null_unspecified", "direct":
	default:
		kind, ok := semantics[word.text]
		if !ok {
			fail(word.pos, "%s is not a property attribute", quote(word.text))
		}
		if property.Semantics != DefaultSemantics && property.Semantics != kind {
			fail(word.pos, "a property can be only one of assign, strong, copy and weak")
		}
		property.Semantics = kind
	}
}

func (p *parser) synthesize() []Decl {
	dynamic := p.isAt("dynamic")
	p.skip(2)
	if p.is(lparen) {
		p.parenthesized() // (class)
	}
	var decls []Decl
	for more := true; more; more = p.accept(Comma) {
		name := p.name("a property's name")
		decl := &SynthesizeDecl{Pos: name.pos, Dynamic: dynamic, Property: name.text, Ivar: name.text}
		if p.accept(Assign) {
			decl.Ivar = p.name("an instance variable").text
		}
		decls = append(decls, decl)
	}
	p.expect(semi)
	return decls
}
