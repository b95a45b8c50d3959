package check

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/outline"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/symbols"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
	"github.com/hotpage-sim/hotpage/internal/source"
)

// isolation infers where a closure runs.
func (c *closure) isolation(f *function) symbols.Isolation {
	p, t := c.s.p, c.function()
	switch actor := p.GlobalActor(c.scope, c.x.Attrs); {
	case actor != nil:
		return symbols.Isolation{Global: actor}
	case t.Actor != nil:
		return symbols.Isolation{Global: t.Actor}
	case t.Effects&types.IsolatedParameter != 0 && len(f.Params) > 0:
		return symbols.Isolation{Actor: f.name("", f.Params[0])}
	case c.onMainQueue:
		return p.OnMainActor()
	case c.x.Attrs.Find("concurrent") != nil:
		return symbols.Isolation{}
	case c.param != nil && c.param.InheritsActor:
	case t.Effects&types.Sendable != 0 || c.x.Attrs.Find("Sendable") != nil || c.param != nil && c.param.Sending:
		return symbols.Isolation{}
	}
	outer := f.parent
	for outer.isolation.Inherits && outer.parent != nil && outer.decl == nil {
		outer = outer.parent
	}
	i := outer.isolation
	if i.Inherits && c.param != nil && c.param.InheritsActor {
		return symbols.Isolation{}
	}
	return symbols.Isolation{Global: i.Global, Actor: i.Actor, Inherits: i.Inherits}
}

// isolate ends a closure's body. It is on an actor of the code around it only if it holds that actor.
func (c *closure) isolate(f *function) {
	if actor := f.isolation.Actor; actor != nil && actor.Owner != f && !slices.Contains(f.Captures, actor.Variable) {
		f.isolation.Actor = nil
		for i, d := range c.captures {
			if r := c.values[i].ref; d.Variable.Ownership != ir.Weak && r != nil && r.chosen.decl != nil && r.chosen.decl.Variable == actor.Variable {
				f.isolation.Actor = d
			}
		}
		if c.param == nil || !c.param.InheritsActor {
			f.isolation.Inherits = f.isolation.Actor == nil
		}
	}
	f.checksIsolation = c.param != nil && c.param.ToOldModule && !c.onMainQueue
	c.s.p.isolateBody(f)
}

// actorOf builds the actor of an isolation, or returns nil if it has none.
func (p *Program) actorOf(i symbols.Isolation, pos source.Pos) ir.Expr {
	switch {
	case i.Global != nil:
		sc := p.fn.scope.Child()
		return p.check(sc, member(pos, typeExpr(pos, i.Global), "shared"), nil)
	case i.Actor != nil:
		return p.use(i.Actor, pos)
	}
	return nil
}

// isolateBody says in f's body where it runs.
func (p *Program) isolateBody(f *function) {
	asserts := !f.Async && !f.Library && (f.checksIsolation || f.decl != nil && (f.decl.Attr("objc") != nil || p.IsUncheckedWitness(f.decl)))
	if f.Async || asserts {
		f.body.Actor = p.actorOf(f.isolation, f.Pos)
		f.body.Inherits, f.body.Asserts = f.isolation.Inherits, asserts && f.body.Actor != nil
		f.body.Lenient = !f.scope.File.Module.Swift6
	}
	if f.Async && !f.Library {
		f.body.PlacedBy = p.placedBy(f)
	}
}

// placedBy returns the setting that decides where an async function runs, or 0.
func (p *Program) placedBy(f *function) ir.Setting {
	settings, d := f.scope.File.Module.Settings, f.outermost().decl
	switch i := f.isolation; {
	case d == nil || i.OnParameter || i.Actor != nil:
		return 0
	case i.Global != nil:
		stated := p.GlobalActor(d.Scope, d.Head.Attrs) != nil || d.Ctx != nil && p.GlobalActor(d.Ctx.Outer, d.Ctx.Nominal.Head.Attrs) != nil
		if settings.MainActorByDefault && !stated && types.Identical(i.Global, p.IsolationOf(d).Global) && i.Global.Is("MainActor") {
			return ir.MainActorByDefault
		}
		return 0
	case f.decl == nil || f.decl.Has("nonisolated(nonsending)") || f.decl.Attr("concurrent") != nil:
		return 0
	case settings.NonsendingByDefault:
		return ir.NonsendingByDefault
	}
	return ir.ConcurrentByDefault
}

// endsOnlyByCancelling reports whether a loop is `while true` or `while !Task.isCancelled`, with no way out of its body.
func endsOnlyByCancelling(loop syntax.Stmt, pass *ir.Block) bool {
	s, ok := loop.(*syntax.WhileStmt)
	if !ok || len(s.Conds) != 1 || s.Conds[0].Pattern != nil || !outline.HoldsUntilCancelled(s.Conds[0].Value) {
		return false
	}
	return !ir.MayLeave(pass)
}

// currentActor builds #isolation.
func (p *Program) currentActor(sc *symbols.Scope, pos source.Pos, t *types.Type) ir.Expr {
	f := p.fn
	if f.isolation.Inherits && f.Async {
		return p.check(sc, call(library(pos, "_currentActor")), t)
	}
	if actor := p.actorOf(f.isolation, pos); actor != nil {
		return p.coerce(sc.Env, actor, t)
	}
	return p.none(pos, t)
}

// hop makes an awaited synchronous use run on its actor. Actor points at that, unless it is global.
// The operands, of which it is one, are evaluated before the hop.
func (p *Program) hop(to symbols.Isolation, actor *ir.Expr, x ir.Expr, operands []*ir.Expr) ir.Expr {
	f := p.fn
	if !f.Async || f.awaiting == 0 || to.Global == nil && (!to.OnParameter || actor == nil) {
		return x
	}
	if to.Global != nil && types.Identical(to.Global, f.isolation.Global) {
		return x
	}
	if to.Global == nil && f.isolation.Actor != nil {
		if v, ok := (*actor).(*ir.Local); ok && v.Var == f.isolation.Actor.Variable {
			return x
		}
	}
	return p.scoped(func() ir.Expr {
		for _, operand := range operands {
			switch value := (*operand).(type) {
			case *ir.InOut, *ir.TypeValue:
			case *ir.Local:
				if value.Var.Mutable || value.Var.Ownership != ir.Strong {
					*operand = p.temporary(value)
				}
			case *ir.Open:
				value.X = p.temporary(value.X)
			default:
				*operand = p.temporary(value)
			}
		}
		hop := &ir.Hop{Node: *x.Info(), X: x}
		if to.Global != nil {
			hop.Actor = p.actorOf(to, posOf(x))
		} else if open, ok := (*actor).(*ir.Open); ok {
			hop.Actor = open.X
		} else {
			hop.Actor = *actor
		}
		return hop
	})
}
