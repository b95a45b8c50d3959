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

// MemberwiseParams implements [symbols.Inferrer].
func (p *Program) MemberwiseParams(n *symbols.Nominal) (params []*syntax.Param) {
	for _, d := range n.Stored {
		if d = memberwiseFace(p, d); d == nil {
			continue
		}
		p.Signature(d)
		param := &syntax.Param{Pos: d.Pos, Label: d.Name, Name: d.Name, Type: symbols.WrittenType(d.Pos, d.Result), Default: d.Initial}
		if p.BuilderIn(d.Inner, d.Head.Attrs) != nil {
			if param.Attrs = d.Head.Attrs; d.Result.Kind != types.Function {
				param.Type = symbols.WrittenType(d.Pos, types.NewFunction(nil, d.Result, 0))
			}
		}
		if d.Backs != nil {
			param.Label = d.Backs.Name
		}
		if param.Default == nil && d.HasInitialValue() || d.Path != nil && d.Initial != nil {
			param.Default = &given{Wildcard: syntax.Wildcard{Pos: d.Pos}, typ: d.Result, build: func() ir.Expr { return p.initialValue(d) }}
		}
		if _, optional := d.Written.(*syntax.OptionalType); optional && d.Initial == nil && !d.Constant {
			param.Default = &syntax.NilLit{Pos: d.Pos}
		}
		params = append(params, param)
	}
	return params
}

// memberwiseFace returns the property whose type a memberwise initialiser takes for a stored one, or nil if it takes none.
func memberwiseFace(p *Program, d *symbols.Decl) *symbols.Decl {
	switch p.Signature(d); {
	case d.Constant && d.Initial != nil, d.Backs != nil && d.Backs.Lazy == d:
		return nil
	case d.Backs == nil:
		return d
	case d.Backs.Initial != nil || d.Initial == nil && p.wrapsValue(d.Backs):
		return d.Backs
	}
	return d
}

// filler returns the method that a designated initialiser is. If it can fail, it returns whether it succeeded.
func (p *Program) filler(d *symbols.Decl) *ir.Func {
	if d.Fill != nil {
		return d.Fill
	}
	d.Fill = p.newFunc(d, false)
	d.Fill.Params[0].Type, d.Fill.Result = d.Fill.Params[0].Type.Base, types.Void
	if d.Function.Failable {
		d.Fill.Result = p.Boolean()
	}
	p.define(d, d.Fill, p.fillObject)
	return d.Fill
}

func forward(f *function) (args []ir.Expr) {
	for _, v := range f.Params[1:] {
		var x ir.Expr = local(f.Pos, v)
		if v.InOut {
			x = &ir.InOut{Node: *x.Info(), Place: x}
		}
		args = append(args, x)
	}
	return args
}

// allocate builds the function that makes an object and has it filled in.
func (p *Program) allocate(f *function) {
	d, pos := f.decl, f.Pos
	if f.isolation.OnParameter {
		f.isolation = symbols.Isolation{Inherits: true}
	}
	object := p.temporary(&ir.Alloc{Node: node(pos, f.Params[0].Type.Base), Class: local(pos, f.Params[0])})
	fill := &ir.Call{Node: node(pos, p.filler(d).Result), Ref: ir.Ref{Func: d.Fill, Args: f.Generics}, Args: append([]ir.Expr{object}, forward(f)...)}
	if d.Function.Failable {
		f.emit(&ir.Return{At: at(pos), Value: p.cond(fill, p.some(move(object)), p.none(pos, f.Result))})
		return
	}
	f.emit(eval(fill))
	f.emit(&ir.Return{At: at(pos), Value: move(object)})
}

func (p *Program) initialValues(f *function, self ir.Expr, skip func(*symbols.Decl) bool) {
	for _, d := range f.decl.Ctx.Nominal.Stored {
		if skip != nil && skip(d) {
			continue
		}
		p.statement(d.Pos, func() {
			if value := p.initialValue(d); value != nil {
				f.emit(assign(p.direct(d, self, node(d.Pos, d.Result)), value))
			}
		})
	}
}

func (p *Program) fillObject(f *function) {
	d, pos := f.decl, f.Pos
	self, super := local(pos, f.Params[0]), p.Superclass(d.Ctx.Nominal.Self)
	if unknown := d.Ctx.Nominal.Unknown; unknown != nil && super == nil && len(d.Ctx.Nominal.Conformances) == 0 && p.HasOverride(d.Ctx.Nominal) {
		panic(*unknown)
	}
	p.initialValues(f, self, nil)
	if d.Inherits != nil {
		fill := p.filler(d.Inherits)
		ref := ir.Ref{Func: fill, Args: slices.Concat(p.Upcast(f.scope.Env, super, d.Inherits.Ctx.Nominal.Nominal).Args, d.OwnGenerics())}
		f.Library = true
		f.emit(&ir.Return{At: at(pos), Value: &ir.Call{Node: node(pos, fill.Result), Ref: ref, Args: append([]ir.Expr{self}, forward(f)...)}})
		return
	}
	callsSuper := super != nil && d.Function.Body != nil && !outline.Of(d.Function.Body).CallsSuper
	f.finish = func(pos source.Pos, failed bool) ir.Expr {
		if callsSuper && !failed {
			f.emit(eval(p.check(f.scope, call(member(pos, ident(pos, "super"), "init")), nil)))
		}
		if d.Function.Failable {
			return p.truth(pos, !failed)
		}
		return nil
	}
	p.initBody(f)
}

func (p *Program) initBody(f *function) {
	body := f.decl.Function.Body
	if body == nil {
		symbols.Fail(f.Pos, "%s has no body", f.Name)
	}
	if f.decl.Function.Failable {
		f.failed = p.temporary(p.truth(f.Pos, false)).Var
		f.failed.Mutable = true
	}
	if f.Func == f.decl.Fill {
		p.functionBody(f, body)
	} else { // its defers may still change self, so they run before that is handed over
		f.returnsFrom = block(body.Pos)
		f.returnsFrom.End = body.End
		f.emit(p.fill(f.returnsFrom, func() { p.functionBody(f, body) }))
	}
	p.statement(body.End, func() { f.emit(&ir.Return{At: at(body.End), Value: f.finish(f.Pos, false)}) })
}

// failUnless makes a failable initialiser fail at the end of the present statement, unless ok is true.
func (f *function) failUnless(ok ir.Expr) {
	if pos := posOf(ok); f.failed != nil {
		f.checksFailed = true
		f.emit(assign(local(pos, f.failed), f.p.cond(ok, f.p.truth(pos, false), f.p.truth(pos, true))))
	}
}

// initializeValue builds the initialiser of a struct or an enum, or a convenience initialiser.
func (p *Program) initializeValue(f *function) {
	d, pos, n := f.decl, f.Pos, f.decl.Ctx.Nominal
	self := p.unassigned(pos, f.Params[0].Type.Base)
	self.Var.Name = "self"
	f.self = f.name("self", self.Var)
	f.scope.Add(f.self)
	var scanned outline.Body
	if d.Function.Body != nil {
		scanned = outline.Of(d.Function.Body)
	}
	fills := scanned.FillsSelf || slices.ContainsFunc(n.Stored, func(stored *symbols.Decl) bool { return slices.Contains(scanned.Assigns, stored.Name) })
	if n.Sort == types.Struct && n.Native == "" && (!scanned.Delegates || fills && !scanned.CallsInit) {
		f.emit(assign(self, &ir.Blank{Node: self.Node}))
		p.initialValues(f, self, func(stored *symbols.Decl) bool { return d.Memberwise && memberwiseFace(p, stored) != nil })
	}
	if d.Memberwise {
		f.Library = true
		args := forward(f)
		for _, stored := range n.Stored {
			face := memberwiseFace(p, stored)
			if face == nil {
				continue
			}
			value := args[0]
			if args = args[1:]; face != stored {
				value = p.check(f.scope, face.Wrap(give(value)), stored.Result)
			} else if p.BuilderIn(face.Inner, face.Head.Attrs) != nil && face.Result.Kind != types.Function {
				value = p.check(f.scope, call(give(value)), stored.Result)
			}
			f.emit(assign(p.direct(stored, self, node(pos, stored.Result)), value))
		}
	}
	f.finish = func(pos source.Pos, failed bool) ir.Expr {
		switch {
		case failed:
			return p.none(pos, f.Result)
		case d.Function.Failable:
			return p.some(move(self))
		}
		return move(self)
	}
	p.initBody(f)
}
