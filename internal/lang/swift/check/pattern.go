package check

import (
	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/outline"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/symbols"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
	"github.com/hotpage-sim/hotpage/internal/source"
)

// matchOnce builds the tests and bindings of a pattern, for a value that nothing else needs.
// What the pattern does not bind is released as soon as it has matched.
func (p *Program) matchOnce(sc *symbols.Scope, pattern syntax.Pattern, value ir.Expr) {
	if name, ok := pattern.(*syntax.NamePattern); ok {
		p.declareLocal(sc, name, typeOf(value), value)
		return
	}
	subject := p.temporary(value)
	if optional, ok := pattern.(*syntax.OptionalPattern); ok && subject.Type.IsOptional() {
		p.fn.emit(require(p.isSome(subject)))
		p.matchOnce(sc, optional.Pattern, p.unwrapped(move(subject)))
		return
	}
	p.match(sc, pattern, subject)
	p.fn.emit(eval(move(subject)))
}

// match builds the tests and bindings of a pattern. The subject may be evaluated any number of times.
func (p *Program) match(sc *symbols.Scope, pattern syntax.Pattern, subject ir.Expr) {
	if p.matchUnshown(sc, pattern, subject) {
		return
	}
	f, t := p.fn, typeOf(subject)
	switch pattern := pattern.(type) {
	case *syntax.WildcardPattern:
	case *syntax.NamePattern:
		p.declareLocal(sc, pattern, t, subject)
	case *syntax.TuplePattern:
		if t.IsOptional() {
			f.emit(require(p.isSome(subject)))
			p.match(sc, pattern, p.unwrapped(subject))
			return
		}
		if t.Kind != types.Tuple || len(t.Args) != len(pattern.Elems) {
			symbols.Fail(pattern.Pos, "this pattern does not fit the type %s", t)
		}
		for i, j := range t.Shuffle(pattern.Labels()) {
			p.match(sc, pattern.Elems[i].Pattern, element(subject, j))
		}
	case *syntax.OptionalPattern:
		if !t.IsOptional() {
			symbols.Fail(pattern.Pos, "this pattern does not fit the type %s", t)
		}
		f.emit(require(p.isSome(subject)))
		p.match(sc, pattern.Pattern, p.unwrapped(subject))
	case *syntax.CastPattern:
		cast := p.castTo(subject, p.Reduce(sc.Env, p.Resolve(sc, pattern.Type)))
		if pattern.Pattern != nil {
			p.match(sc, pattern.Pattern, cast)
		}
	case *syntax.CasePattern:
		p.matchCase(sc, pattern, subject)
	case *syntax.ExprPattern:
		p.matchExpr(sc, pattern.X, subject)
	}
}

// castTo requires that the subject is of a type, and returns it as that.
func (p *Program) castTo(subject ir.Expr, to *types.Type) ir.Expr {
	cast := p.temporary(&ir.Cast{Node: node(posOf(subject), p.Optional(to)), X: subject, To: to})
	p.fn.emit(require(p.isSome(cast)))
	return p.unwrapped(cast)
}

func (p *Program) matchExpr(sc *symbols.Scope, x syntax.Expr, subject ir.Expr) {
	if _, isNil := x.(*syntax.NilLit); isNil && typeOf(subject).IsOptional() {
		p.fn.emit(require(p.isCase(subject, p.optionalCase(0))))
		return
	}
	test := func(subject ir.Expr) {
		p.fn.emit(require(p.check(sc, &syntax.Binary{Pos: x.Position(), Op: "~=", X: x, Y: give(subject)}, p.Boolean())))
	}
	err := p.Attempt(func() { test(subject) })
	if err != nil && typeOf(subject).IsOptional() {
		p.fn.emit(require(p.isSome(subject)))
		test(p.unwrapped(subject))
	} else if err != nil {
		panic(symbols.Bailout{Err: err})
	}
}

func (p *Program) matchCase(sc *symbols.Scope, pattern *syntax.CasePattern, subject ir.Expr) {
	t := typeOf(subject)
	var named *types.Type
	if pattern.Type != nil {
		_ = p.Attempt(func() { named = p.newSolver(sc, pattern.Pos).readType(sc, pattern.Type) }) // else it is a value's member
	}
	d := p.CaseNamed(t, pattern.Name)
	switch {
	case pattern.Type != nil && (named == nil || p.CaseNamed(named, pattern.Name) == nil):
		d = nil
	case named != nil && named.Decl == t.Decl, named == nil && d != nil:
	case t.IsOptional():
		p.fn.emit(require(p.isSome(subject)))
		p.matchCase(sc, pattern, p.unwrapped(subject))
		return
	case named != nil && !symbols.HasVariables(named):
		p.matchCase(sc, pattern, p.castTo(subject, named))
		return
	}
	if d == nil && pattern.Expr == nil {
		p.NoMember(pattern.Pos, t, pattern.Name)
	} else if d == nil {
		p.matchExpr(sc, pattern.Expr, subject)
		return
	}
	c := p.EnumCase(d)
	p.fn.emit(require(p.isCase(subject, c)))
	parts := &ir.Tuple{}
	var partTypes []*types.Type
	for i, declared := range c.Payload {
		partTypes = append(partTypes, p.Reduce(sc.Env, symbols.Subst(declared, t.Decl.Generics, t.Args)))
		parts.Elements = append(parts.Elements, &ir.Payload{Node: node(pattern.Pos, partTypes[i]), X: subject, Case: c, Index: i})
	}
	switch parts.Node = node(pattern.Pos, types.NewTuple(partTypes, c.Labels)); {
	case !pattern.HasPayload:
	case len(pattern.Payload) == len(partTypes):
		for i, part := range pattern.Payload {
			p.match(sc, part.Pattern, parts.Elements[i])
		}
	case len(pattern.Payload) == 1 && len(partTypes) > 1:
		p.match(sc, pattern.Payload[0].Pattern, parts)
	case len(partTypes) == 1:
		p.match(sc, &syntax.TuplePattern{Pos: pattern.Pos, Elems: pattern.Payload}, parts.Elements[0])
	default:
		symbols.Fail(pattern.Pos, "this pattern does not fit the case %s", d.FullName())
	}
}

// clauses is what the cases of a switch, or the catches of a do, share.
type clauses struct {
	whole  *ir.Block
	target *target
	// subject is what a switch looks at, and nil for catches.
	subject *ir.Local
	// falling is set at run time by a fallthrough. It is nil unless the clause before has one.
	falling *ir.Local
	// bound has the variables of the present clause, and carried those that the clause before hands on as it falls.
	bound   *symbols.Scope
	carried map[string]*ir.Local
}

func (p *Program) switchStatement(sc *symbols.Scope, s *syntax.SwitchStmt, t *target) {
	all := &clauses{whole: t.whole, target: t, subject: p.temporary(p.check(sc, s.Subject, nil))}
	for _, c := range s.Cases {
		var falling *ir.Local
		if outline.Of(c.Body).FallsThrough {
			falling = p.temporary(p.truth(c.Pos, false))
			falling.Var.Mutable = true
		}
		this := block(c.Pos)
		carried := map[string]*ir.Local{}
		t.fall = func(pos source.Pos) {
			for _, d := range all.bound.InOrder() {
				if carried[d.Name] == nil {
					p.fill(t.whole, func() { carried[d.Name] = p.unassigned(pos, d.Result) })
				}
				p.fn.emit(assign(carried[d.Name], p.use(d, pos)))
			}
			p.fn.emit(assign(falling, p.truth(pos, true)))
			p.fn.emit(&ir.Break{At: at(pos), Block: this})
		}
		p.fill(this, func() { p.statement(c.Pos, func() { p.clause(sc, c, all.subject, all) }) })
		p.fn.emit(this)
		all.falling, all.carried = falling, carried
	}
	p.fn.emit(&ir.Fail{At: at(s.Pos), Err: source.Errorf(s.Pos, "this switch has no case for its value")})
}

// takesSubject reports whether the subject is released before a case's body, and not after the switch.
// It is if there are several ways into the body, or if a cast has used it up.
func (all *clauses) takesSubject(c *syntax.Clause) bool {
	if len(c.Items) != 1 || all.falling != nil {
		return len(c.Items) > 1 || all.falling != nil
	}
	_, casts := c.Items[0].Pattern.(*syntax.CastPattern)
	return casts
}

// clause builds one case or catch. If it matches, its body runs and the whole statement is left.
func (p *Program) clause(outer *symbols.Scope, c *syntax.Clause, subject *ir.Local, all *clauses) {
	f, sc := p.fn, outer.Child()
	all.bound = sc
	tests := func(sc *symbols.Scope, item *syntax.ClauseItem) []ir.Stmt {
		return p.fill(new(ir.Block), func() {
			p.match(sc, item.Pattern, subject)
			if item.Where != nil {
				f.emit(require(p.check(sc, item.Where, p.Boolean())))
			}
		}).Stmts
	}
	body := func() *ir.Block {
		return p.fill(block(c.Pos), func() {
			if all.subject != nil && all.takesSubject(c) {
				f.emit(eval(move(all.subject)))
			}
			f.emit(p.block(sc, c.Body))
			f.emit(&ir.Break{At: at(c.Pos), Block: all.whole})
		})
	}
	if len(c.Items) == 0 {
		f.emit(body())
		return
	}
	if len(c.Items) == 1 && all.falling == nil {
		conds := tests(sc, c.Items[0])
		f.emit(&ir.If{At: at(c.Pos), Conds: conds, Then: body()})
		return
	}
	// Each pattern binds variables of its own, and hands them to those that the body sees.
	this, matched := block(c.Pos), block(c.Pos)
	fallen := block(c.Pos)
	if all.falling != nil {
		matched.Stmts = append(matched.Stmts, &ir.If{At: at(c.Pos), Conds: []ir.Stmt{require(all.falling)}, Then: fallen})
	}
	p.fill(this, func() {
		for _, item := range c.Items {
			own := outer.Child()
			option := &ir.If{At: at(c.Pos), Conds: tests(own, item), Then: block(c.Pos)}
			for _, d := range own.InOrder() {
				if sc.Names[d.Name] == nil {
					p.declareLocal(sc, &syntax.NamePattern{Pos: d.Pos, Name: d.Name, Var: d.Variable.Mutable}, d.Result, nil)
				}
				option.Then.Stmts = append(option.Then.Stmts, assign(local(d.Pos, sc.Names[d.Name][0].Variable), local(d.Pos, d.Variable)))
			}
			option.Then.Stmts = append(option.Then.Stmts, &ir.Break{At: at(c.Pos), Block: matched})
			matched.Stmts = append(matched.Stmts, option)
		}
		for _, d := range sc.InOrder() {
			if value := all.carried[d.Name]; value != nil {
				fallen.Stmts = append(fallen.Stmts, assign(local(d.Pos, d.Variable), move(value)))
			}
		}
		fallen.Stmts = append(fallen.Stmts, &ir.Break{At: at(c.Pos), Block: matched})
		matched.Stmts = append(matched.Stmts, &ir.Break{At: at(c.Pos), Block: this})
		f.emit(matched)
		f.emit(body())
	})
	f.emit(this)
}
