package check

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
)

// newFunction makes the closure's function. Its types may still have variables.
func (c *closure) newFunction(params []*types.Type, result *types.Type) *function {
	s, t, outer := c.s, c.function(), cmp.Or(functionOf(c.scope), c.s.p.fn)
	fn := &ir.Func{
		Name: "closure in " + outer.outermost().Name, Pos: c.x.Pos, Generics: outer.Generics, Result: result,
		Async: t.Effects&types.Async != 0, Throws: t.Effects&types.Throws != 0, Library: outer.Library,
	}
	for i, param := range params {
		v := newParameter("$"+strconv.Itoa(i), s.head(param))
		if v.Pos = c.x.Pos; i < len(c.x.Params) {
			v.Name, v.Pos = c.x.Params[i].Name, c.x.Params[i].Pos
		}
		fn.Params = append(fn.Params, v)
	}
	f := s.p.newFunction(fn, c.scope, nil, outer)
	f.self, f.builder = nil, c.builder()
	for _, found := range f.scope.Names {
		s.p.inferredBy[found[0]] = s
	}
	if c.x.Effects.Thrown != nil {
		f.throwsOnly = s.p.Resolve(c.scope, c.x.Effects.Thrown)
	}
	return f
}

func (c *closure) checkBody(f *function) {
	f.isolation = c.isolation(f)
	c.s.p.build(f, func(f *function) { c.s.p.functionBody(f, c.x.Body) })
}

func (c *closure) build() ir.Expr {
	s, p := c.s, c.s.p
	t := s.final(c.function())
	return p.coerce(s.env, p.scoped(func() ir.Expr {
		for i, d := range c.captures {
			d.Variable.Type, d.Owner = s.final(d.Result), p.fn
			p.fn.emit(&ir.Declare{At: at(d.Pos), Var: d.Variable, Value: s.emit(c.values[i], d.Result)})
		}
		f := c.finishedFunction()
		p.bodies[f.Func] = &body{done: p.build(f, func(f *function) {
			c.adapt(f, t)
			c.isolate(f)
		})}
		return p.closureValue(f, t, p.GlobalActor(c.scope, c.x.Attrs) != nil || t.Actor != nil)
	}), s.final(c.typ))
}

// finishedFunction returns the closure's function with its body built.
func (c *closure) finishedFunction() *function {
	s, p := c.s, c.s.p
	params, result := make([]*types.Type, len(c.params)), s.final(c.result)
	for i, t := range c.params {
		params[i] = s.final(t)
	}
	if c.value != nil {
		f := c.fn
		f.Result, f.parent = result, p.fn
		for _, v := range f.Params {
			v.Type = s.final(v.Type)
		}
		f.isolation = c.isolation(f)
		p.build(f, func(f *function) { p.returnValue(s, c.value, result) })
		return f
	}
	if f := c.checked; f != nil && f.parent == p.fn && len(c.captures) == 0 && types.Identical(f.Result, result) && slices.EqualFunc(params, c.checkedParams, types.Identical) {
		return f
	}
	f := c.newFunction(params, result)
	f.parent = p.fn
	c.checkBody(f)
	return f
}

// adapt makes f, which has the closure's own parameters and result, a function of the type that is asked of it.
func (c *closure) adapt(f *function, t *types.Type) {
	p, pos := c.s.p, c.x.Pos
	own := f.Params
	if slices.EqualFunc(own, t.Args, func(v *ir.Var, given *types.Type) bool { return v.InOut || types.IsRepresentedAs(given, v.Type) }) && types.IsRepresentedAs(f.Result, t.Base) {
		return
	}
	inner := f.body.Block
	f.Params, f.body.Block = nil, block(pos)
	p.fill(f.body.Block, func() {
		for i, given := range t.Args {
			v := newParameter("", given)
			if given.Kind == types.InOut {
				v = own[i]
			}
			f.Params = append(f.Params, v)
		}
		for i, v := range own {
			switch {
			case c.spreads(t):
				f.emit(&ir.Declare{At: at(pos), Var: v, Value: p.coerce(c.s.env, element(local(pos, f.Params[0]), i), v.Type)})
			case !v.InOut:
				f.emit(&ir.Declare{At: at(pos), Var: v, Value: p.coerce(c.s.env, local(pos, f.Params[i]), v.Type)})
			}
		}
		f.emit(inner)
		for _, r := range f.returns {
			if r.Value == nil {
				r.Value = void(pos)
			}
			r.Value = p.coerce(c.s.env, r.Value, t.Base)
		}
		if f.Result.IsVoid() {
			f.emit(&ir.Return{At: at(pos), Value: p.coerce(c.s.env, void(pos), t.Base)})
		}
	})
	f.Result = t.Base
}
