package syntax

var specifiers = wordSet("inout borrowing consuming isolated sending __owned __shared _const each repeat")

// typeFollows reports whether the next token could begin a type on the same line.
func (p *parser) typeFollows() bool {
	t := p.peek(1)
	return !t.newline && (t.kind == tokName || t.isWord("inout") || t.is(tokPunct, "@") || t.is(tokOperator, "~") ||
		!t.left && (t.is(tokPunct, "(") || t.is(tokPunct, "[")))
}

func (p *parser) typ() Type {
	defer p.leave(p.enter())
	attributed := AttributedType{Pos: p.pos()}
	for {
		switch {
		case p.at("@"):
			attributed.Attrs = append(attributed.Attrs, p.attribute(true))
		case p.tok.isWord("nonisolated") && p.peek(2).isWord("nonsending"):
			attributed.Specifiers = append(attributed.Specifiers, p.modifier())
		case p.tok.isLabel() && specifiers[p.tok.text] && (p.tok.kind == tokKeyword || p.typeFollows()):
			attributed.Specifiers = append(attributed.Specifiers, p.word("a specifier"))
		case attributed.Attrs == nil && attributed.Specifiers == nil:
			return p.plainType()
		default:
			attributed.Type = p.plainType()
			return new(attributed)
		}
	}
}

// atFuncType reports whether a parenthesis is next, with a function's effects and arrow after it.
func (p *parser) atFuncType() bool {
	return p.at("(") && p.peek(p.pastEffects(p.past(0))).is(tokPunct, "->")
}

func (p *parser) pastEffects(n int) int {
	if p.peek(n).isWord("async") {
		n++
	}
	if p.peek(n).isWord("throws") || p.peek(n).isWord("rethrows") {
		n++
		if t := p.peek(n); t.is(tokPunct, "(") && t.left {
			n = p.past(n)
		}
	}
	return n
}

func (p *parser) plainType() Type {
	at := p.pos()
	switch {
	case p.atFuncType():
		fn := &FuncType{Pos: at, Params: p.typeElems(), Effects: p.effects()}
		for _, param := range fn.Params {
			param.Label = ""
		}
		p.expect("->")
		fn.Result = p.typ()
		return fn
	case p.tok.isWord("some") && p.typeFollows():
		p.next()
		return &SomeType{Pos: at, Constraint: p.composition()}
	case p.tok.isWord("any") && p.typeFollows():
		p.next()
		constraint := p.composition()
		if optional, ok := constraint.(*OptionalType); ok {
			optional.Elem = &AnyType{Pos: at, Constraint: optional.Elem}
			return optional
		}
		return &AnyType{Pos: at, Constraint: constraint}
	}
	return p.composition()
}

func (p *parser) composition() Type {
	first := p.postfixType()
	if !p.tok.is(tokOperator, "&") {
		return first
	}
	all := &CompositionType{Pos: first.Position(), Parts: []Type{first}}
	for p.takeIf(p.tok.is(tokOperator, "&")) {
		all.Parts = append(all.Parts, p.postfixType())
	}
	return all
}

func (p *parser) postfixType() Type {
	defer p.leave(p.depth)
	t := p.primaryType()
	for {
		p.deepen(1)
		at := p.pos()
		switch {
		case p.takeSuffix("?"):
			t = &OptionalType{Pos: at, Elem: t}
		case p.takeSuffix("!"):
			t = &OptionalType{Pos: at, Elem: t, Implicit: true}
		case p.at(".") && p.peek(1).kind == tokName && !p.peek(1).isWord("self") && (p.atOnLine(".") || startsUpper(p.peek(1).text)):
			p.next()
			t = memberType(p.pos(), t, p.name("a type"), p.typeArgs())
		default:
			return t
		}
	}
}

func (p *parser) primaryType() Type {
	at := p.pos()
	switch {
	case p.at("("):
		elems := p.typeElems()
		if len(elems) == 1 {
			return elems[0].Type
		}
		return &TupleType{Pos: at, Elems: elems}
	case p.take("["):
		var t Type
		if elem := p.typ(); p.take(":") {
			t = &DictType{Pos: at, Key: elem, Value: p.typ()}
		} else {
			t = &ArrayType{Pos: at, Elem: elem}
		}
		p.expect("]")
		return t
	case p.takeOperator("~"):
		return &SuppressedType{Pos: at, Type: p.namedType()}
	}
	return p.namedType()
}

func (p *parser) namedType() *NamedType {
	return &NamedType{Pos: p.pos(), Name: p.name("a type"), Args: p.typeArgs()}
}

// typeArgs reads <A, B>, if it is next.
func (p *parser) typeArgs() []Type {
	if !p.tok.left && (p.tok.newline || !p.tok.right) || !p.takeOperator("<") {
		return nil
	}
	var args []Type
	for !p.takeOperator(">") {
		args = append(args, p.typ())
		if !p.take(",") && !p.atOperator(">") {
			p.expected("',' or '>'")
		}
	}
	return args
}

// typeElems reads the elements of a tuple, the parameters of a function type or the payload of a case.
func (p *parser) typeElems() []*Param {
	var elems []*Param
	p.list("(", func() {
		elem := &Param{Pos: p.pos()}
		if p.tok.isLabel() && (p.peek(1).is(tokPunct, ":") || p.peek(1).isLabel() && p.peek(2).is(tokPunct, ":")) {
			p.paramNames(elem, true)
			p.expect(":")
		}
		p.paramType(elem)
		elems = append(elems, elem)
	})
	return elems
}

// paramNames reads "name" or "label name". A lone name is the label too, if labelled.
func (p *parser) paramNames(param *Param, labelled bool) {
	param.Name = p.word("a parameter's name")
	if p.tok.isLabel() {
		param.Label = param.Name
		param.Name = p.word("a parameter's name")
	} else if labelled {
		param.Label = param.Name
	}
	if param.Label == "_" {
		param.Label = ""
	}
}

func (p *parser) paramType(param *Param) {
	param.Type = p.typ()
	param.Variadic = p.takeOperator("...")
	if p.take("=") {
		param.Default = p.expr()
	}
}

func (p *parser) effects() Effects {
	var e Effects
	e.Async = p.takeIf(p.tok.isWord("async") && !p.peek(1).isWord("let") || p.tok.isWord("reasync"))
	e.Rethrows = p.takeWord("rethrows")
	e.Throws = p.takeWord("throws")
	if e.Throws && p.tok.left && p.take("(") {
		e.Thrown = p.typ()
		p.expect(")")
	}
	return e
}

// annotation reads ": Type", if it is next.
func (p *parser) annotation() Type {
	if p.take(":") {
		return p.typ()
	}
	return nil
}

// ownGrammar are the attributes whose arguments are not expressions.
var ownGrammar = wordSet(`available objc convention isolated inline backDeployed attached freestanding derivative differentiable
	exclusivity abi specialize lifetime c section export nonexhaustive`)

// bareAttributes never take arguments, so a parenthesis after one begins a function type.
var bareAttributes = wordSet("escaping autoclosure Sendable MainActor unchecked retroactive preconcurrency concurrent")

func (p *parser) attributes() Attributes {
	var all Attributes
	for p.at("@") {
		all = append(all, p.attribute(false))
	}
	return all
}

func (p *parser) attribute(onType bool) *Attribute {
	defer p.leave(p.enter())
	a := &Attribute{Pos: p.pos()}
	p.expect("@")
	a.Type = &NamedType{Pos: p.pos(), Name: p.word("an attribute's name"), Args: p.typeArgs()}
	for p.tok.left && p.take(".") {
		p.deepen(1)
		inner := p.namedType()
		inner.Base, a.Type = a.Type, inner
	}
	a.Name = a.Type.Name
	raw := ownGrammar[a.Name] || a.Name[0] == '_'
	spaced := !p.tok.left && (onType || !raw)
	if !p.atOnLine("(") || spaced || bareAttributes[a.Name] || onType && p.atFuncType() {
		return a
	}
	a.HasParens, a.Text = true, p.file.Text[p.tok.end:p.peek(p.past(0)-1).offset]
	if raw || onType {
		p.skip(p.past(0))
	} else {
		a.Args = p.args("(")
	}
	return a
}
