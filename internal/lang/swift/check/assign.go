package check

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/symbols"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
)

// target generates what is assigned to. The function that it returns builds the assignment of a value.
// The places are added to all.
func (s *solver) target(sc *symbols.Scope, x syntax.Expr, all *[]*term) (*types.Type, func(value ir.Expr) ir.Expr) {
	p := s.p
	switch x := x.(type) {
	case *syntax.Paren:
		return s.target(sc, x.X, all)
	case *syntax.Wildcard:
		return s.fresh(), func(value ir.Expr) ir.Expr {
			return &ir.Do{Node: node(x.Pos, types.Void), Stmts: []ir.Stmt{eval(value)}, Result: void(x.Pos)}
		}
	case *syntax.Tuple:
		elements, stores := make([]*types.Type, len(x.Elems)), make([]func(ir.Expr) ir.Expr, len(x.Elems))
		labels := make([]string, len(x.Elems))
		for i, element := range x.Elems {
			labels[i] = element.Label
			elements[i], stores[i] = s.target(sc, element.Value, all)
		}
		return types.NewTuple(elements, labels), func(value ir.Expr) ir.Expr {
			return p.scoped(func() ir.Expr {
				tuple := p.temporary(value)
				for i, store := range stores {
					p.fn.emit(eval(store(element(tuple, i))))
				}
				return void(x.Pos)
			})
		}
	}
	place := s.expr(sc, x)
	*all = append(*all, place)
	if place.ref != nil {
		place.ref.assigned = true
	}
	return place.typ, func(value ir.Expr) ir.Expr { return p.assignTo(sc, place, value) }
}

func element(tuple ir.Expr, i int) ir.Expr {
	return &ir.Element{Node: node(posOf(tuple), typeOf(tuple).Args[i]), X: tuple, Index: i}
}

func (s *solver) assignment(sc *symbols.Scope, x *syntax.Assign) *term {
	var places []*term
	t, store := s.target(sc, x.Target, &places)
	value := s.expr(sc, x.Value)
	if _, discards := x.Target.(*syntax.Wildcard); discards {
		t = value.typ
	}
	s.convert(value, t)
	return &term{pos: x.Pos, typ: types.Void, build: func() ir.Expr {
		if len(places) < 2 {
			return store(s.p.giveUp(s.emit(value, t), true))
		}
		return s.p.scoped(func() ir.Expr {
			for _, place := range places {
				pinned := place.build()
				s.p.pin(pinned)
				place.build = func() ir.Expr { return pinned }
			}
			return store(s.emit(value, t))
		})
	}}
}

// pin evaluates the objects and the indices that lead to a place, so that an earlier part of one assignment cannot change them.
func (p *Program) pin(place ir.Expr) {
	hold := func(x *ir.Expr) {
		if v, ok := (*x).(*ir.Local); !ok || v.Var.Mutable && v.Var.Name != "self" {
			*x = p.temporary(*x)
		}
	}
	switch x := place.(type) {
	case *ir.FieldOf:
		if x.Field.Owner.IsReference() {
			hold(&x.X)
		} else {
			p.pin(x.X)
		}
	case *ir.Element:
		p.pin(x.X)
	case *ir.Unwrap:
		p.pin(x.X)
	case *ir.Access:
		for i := range x.Args {
			if i == 0 && x.Set.Func != nil && x.Set.Func.Params[0].InOut {
				p.pin(x.Args[0])
			} else {
				hold(&x.Args[i])
			}
		}
	}
}

func (p *Program) assignTo(sc *symbols.Scope, target *term, value ir.Expr) ir.Expr {
	if ref := target.ref; ref != nil && ref.chosen != nil && ref.chosen.decl != nil {
		// An initialiser's first assignment to a wrapped property makes its wrapper.
		if d := ref.chosen.decl; d.Wrapper != nil && !d.Projects && d.Wrapper.Initial == nil && p.fn.initializes(d, ref.chosen.base) &&
			!slices.Contains(p.fn.wrapped, d) && p.wrapsValue(d) {
			p.fn.wrapped = append(p.fn.wrapped, d)
			return p.check(sc, &syntax.Assign{Pos: target.pos, Target: member(target.pos, ident(target.pos, "self"), d.Wrapper.Name), Value: d.Wrap(give(value))}, nil)
		}
	}
	return &ir.Assign{Node: node(target.pos, types.Void), Place: p.place(target.build()), Value: value}
}

// place returns x, after checking that it can be changed.
func (p *Program) place(x ir.Expr) ir.Expr {
	constant := func(s *ir.Storage) { symbols.Fail(posOf(x), "cannot change '%s', which is a constant", s.Name) }
	switch x := x.(type) {
	case *ir.Local:
		if !x.Var.Mutable && !x.Var.Late {
			constant(&x.Var.Storage)
		}
	case *ir.GlobalVar:
		if !x.Global.Mutable && p.fn.Func != p.entry || !x.Global.Mutable && !p.lateGlobals[x.Global] {
			constant(&x.Global.Storage)
		}
	case *ir.FieldOf:
		if d := p.fn.decl; !x.Field.Mutable && (d == nil || d.Kind != symbols.InitDecl) {
			constant(&x.Field.Storage)
		}
		if !x.Field.Owner.IsReference() {
			p.place(x.X)
		}
	case *ir.Element:
		p.place(x.X)
	case *ir.Unwrap:
		p.place(x.X)
	case *ir.Bind:
		p.place(x.X)
	case *ir.Open:
		p.place(x.X)
	case *ir.Access:
		if x.Set.Func == nil {
			symbols.Fail(x.Pos, "cannot change %s, which has no setter", x.Get.Func.Name)
		}
		if len(x.Args) > 0 && x.Set.Func.Params[0].InOut {
			p.place(x.Args[0])
		}
	default:
		symbols.Fail(posOf(x), "this cannot be changed")
	}
	return x
}
