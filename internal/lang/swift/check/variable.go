package check

import (
	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/outline"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/symbols"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
)

// variables builds the declaration of local variables.
func (p *Program) variables(sc *symbols.Scope, node *syntax.VarDecl) {
	if node.Has("async") {
		p.asyncLet(sc, node)
		return
	}
	all := p.Declare(node, sc, nil)
	if len(all) > 0 && (len(all[0].Accessors) > 0 || !all[0].Stored) {
		p.localProperties(sc, all)
		return
	}
	for _, b := range node.Bindings {
		t, value := p.binding(sc, b, symbols.OwnershipOf(node.Modifiers...), node.Let)
		name, plain := b.Pattern.(*syntax.NamePattern)
		switch {
		case plain:
			d := p.declareLocal(sc, name, t, value)
			d.Variable.Ownership, d.Implicit = symbols.OwnershipOf(node.Modifiers...), outline.IsImplicit(b.Type)
		case value != nil:
			p.matchOnce(sc, b.Pattern, value)
		default:
			outline.EachName(b.Pattern, nil, func(name *syntax.NamePattern, path []outline.Step) {
				p.declareLocal(sc, name, symbols.TypeAt(name.Pos, t, path), nil)
			})
		}
	}
}

// binding returns the type of a variable, and its value or nil.
func (p *Program) binding(sc *symbols.Scope, b *syntax.Binding, ownership ir.Ownership, constant bool) (*types.Type, ir.Expr) {
	s := p.newSolver(sc, b.Pos)
	var t *types.Type
	if b.Type != nil {
		t = s.readType(sc, b.Type)
	}
	if b.Init != nil {
		value := s.solveVariable(sc, t, b.Init, ownership == ir.Weak)
		return value.want, p.giveUp(s.emit(value, value.want), true)
	}
	if t == nil {
		symbols.Fail(b.Pos, "this variable needs a type or a value")
	}
	if _, optional := b.Type.(*syntax.OptionalType); optional && !constant {
		return s.final(t), p.none(b.Pos, s.final(t))
	}
	return s.final(t), nil
}

func (p *Program) declareLocal(sc *symbols.Scope, name *syntax.NamePattern, t *types.Type, value ir.Expr) *symbols.Decl {
	v := &ir.Var{Storage: ir.Storage{Name: name.Name, Pos: name.Pos, Type: t, Mutable: name.Var}, Late: value == nil}
	p.fn.emit(&ir.Declare{At: at(name.Pos), Var: v, Value: value})
	d := p.fn.name(name.Name, v)
	sc.Add(d)
	return d
}

// localProperties declares local variables that are computed, observed, lazy or wrapped. Their accessors are local functions.
func (p *Program) localProperties(sc *symbols.Scope, all []*symbols.Decl) {
	for _, d := range all {
		d.Owner = p.fn
	}
	for _, d := range all {
		if d.Stored {
			value := p.initialValue(d)
			d.Variable = &ir.Var{Storage: p.Storage(d), Late: value == nil}
			p.fn.emit(&ir.Declare{At: at(d.Pos), Var: d.Variable, Value: value})
		}
	}
	for _, d := range all {
		if !d.Projects || len(p.Members(sc.Env, d.Wrapper.Result, "projectedValue", nil)) > 0 {
			p.Signature(d)
			sc.Add(d)
		}
	}
	for _, d := range all {
		if d.State == symbols.Finished && (!d.Stored || d.IsObserved()) {
			p.body(p.code(d))
			if set := p.setter(d); set != nil {
				p.body(set)
			}
		}
	}
}

// topLevelVariables gives the variables of top-level code their values.
func (p *Program) topLevelVariables(sc *symbols.Scope, node *syntax.VarDecl) {
	for _, b := range node.Bindings {
		var first *symbols.Decl
		outline.EachName(b.Pattern, nil, func(name *syntax.NamePattern, _ []outline.Step) { first = sc.File.TopLevel[name] })
		if _, ignored := b.Pattern.(*syntax.WildcardPattern); !ignored && (first == nil || !first.Stored) {
			continue
		}
		t, value := p.binding(sc, b, symbols.OwnershipOf(node.Modifiers...), node.Let)
		if _, plain := b.Pattern.(*syntax.NamePattern); value != nil && !plain {
			value = p.temporary(value)
		}
		outline.EachName(b.Pattern, nil, func(name *syntax.NamePattern, path []outline.Step) {
			d, part := sc.File.TopLevel[name], value
			if d.State == symbols.NotBegun {
				d.Inner, d.Result, d.Implicit, d.State = d.Scope, symbols.TypeAt(name.Pos, t, path), outline.IsImplicit(b.Type), symbols.Finished
			}
			if value == nil {
				p.lateGlobals[p.global(d)] = true
				return
			}
			for _, step := range path {
				part = element(part, typeOf(part).Shuffle(step.Labels)[step.Index])
			}
			p.fn.emit(assign(p.direct(d, nil, ir.Node{Pos: name.Pos, Type: d.Result}), p.coerce(sc.Env, part, d.Result)))
			delete(sc.Names, name.Name)
		})
		if held, ok := value.(*ir.Local); ok && held.Var.Name == "" {
			p.fn.emit(eval(move(held)))
		}
	}
}

// asyncLet starts a child task for each binding. Its names stand for awaits of that, and the end of the scope ends it.
func (p *Program) asyncLet(sc *symbols.Scope, node *syntax.VarDecl) {
	for _, b := range node.Bindings {
		pos := b.Pos
		if b.Init == nil {
			symbols.Fail(pos, "async let needs a value")
		}
		work := &syntax.Closure{Pos: pos, Result: b.Type, HasParams: true, Body: symbols.OneExpr(&syntax.Await{Pos: pos, X: b.Init})}
		child := p.temporary(p.check(sc, call(library(pos, "_startAsyncLet"), arg("", work)), nil))
		held := p.fn.name("", child.Var)
		handle := &given{Wildcard: syntax.Wildcard{Pos: pos}, typ: child.Type, build: func() ir.Expr { return p.use(held, pos) }}
		p.fn.emit(&ir.Defer{At: at(pos), Body: block(pos, eval(p.check(sc, call(member(pos, handle, "_end")), nil)))})
		outline.EachName(b.Pattern, nil, func(name *syntax.NamePattern, path []outline.Step) {
			d := p.fn.name(name.Name, child.Var)
			d.Stands = call(member(pos, handle, "_get"))
			for _, step := range path {
				d.Stands = member(pos, d.Stands, step.Member())
			}
			sc.Add(d)
		})
	}
}
