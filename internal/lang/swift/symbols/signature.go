package symbols

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/outline"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
	"github.com/hotpage-sim/hotpage/internal/source"
)

// Signature resolves the types of a declaration.
func (p *Program) Signature(d *Decl) {
	switch {
	case d.State == Finished || d.Kind == LocalDecl || d.Kind == NominalDecl || d.Kind == associatedDecl:
		return
	case d.State == Begun:
		Fail(d.Pos, "the type of %s depends on itself", d.Name)
	}
	p.Descend(d.Pos, d.Name)
	d.State = Begun
	defer func() {
		if d.State == Begun {
			d.State = NotBegun
		}
	}()
	if d.Ctx != nil {
		p.Enter(d.Ctx)
	}
	d.Inner = d.Scope
	switch d.Kind {
	case aliasDecl:
		p.genericScope(d, d.alias.Generics)
		d.Result = p.Resolve(d.Inner, d.alias.Type)
	case VarDecl:
		p.inferrer.TypeProperty(d)
	case CaseDecl:
		p.parameters(d)
		d.Result = d.Ctx.Nominal.Self
	case SubscriptDecl:
		p.genericScope(d, d.subscript.Generics)
		p.parameters(d)
		p.ResultType(d, d.subscript.Result)
	default:
		p.genericScope(d, d.Function.Generics)
		p.parameters(d)
		p.functionResult(d)
	}
	if getter := d.Accessor(syntax.Get); getter != nil {
		p.readEffects(d, getter.Effects)
	}
	d.State = Finished
	p.Ascend()
}

func (p *Program) genericScope(d *Decl, generics syntax.Generics) {
	d.Inner = d.Scope.Child()
	if len(generics.Params) == 0 && len(generics.Where) == 0 {
		return
	}
	var own []*types.Type
	for _, param := range generics.Params {
		own = append(own, d.addGeneric(param.Name))
		d.Inner.AddType(param.Name, own[len(own)-1])
	}
	d.ownEnv()
	p.requireGenerics(d.Inner, generics, own)
}

func (d *Decl) ownEnv() *Env {
	if outer := d.Scope.Env; d.Inner.Env == outer {
		d.Inner.Env = &Env{Params: slices.Clip(outer.Params), Reqs: slices.Clip(outer.Reqs)}
	}
	return d.Inner.Env
}

func (d *Decl) addGeneric(name string) *types.Type {
	param := types.NewParam(name)
	d.ownEnv().Params = append(d.ownEnv().Params, param)
	return param
}

func (d *Decl) OwnGenerics() []*types.Type { return d.Inner.Env.Params[len(d.Scope.Env.Params):] }

func (p *Program) parameters(d *Decl) {
	r := TypeReader{P: p, Sc: d.Inner, Some: func(bound *types.Type) *types.Type {
		param := d.addGeneric("some " + bound.String())
		p.require(d.Inner.Env, param, bound)
		return param
	}}
	d.Params = nil
	for _, written := range d.SyntaxParams() {
		t := written.Type
		param := &Param{
			Param: written, Resolved: r.Read(t), Iuo: outline.IsImplicit(t), Autoclosure: outline.HasAttribute(t, "autoclosure"),
			Consuming: outline.HasSpecifier(t, "consuming"), isolated: outline.HasSpecifier(t, "isolated"), Sending: outline.HasSpecifier(t, "sending"),
			InheritsActor: written.Attrs.Find("_inheritActorContext") != nil, ToOldModule: !d.Scope.File.Module.Swift6 && d.Scope.File.Module != p.Swift,
		}
		param.Builder = p.BuilderIn(d.Inner, written.Attrs)
		if thrown := outline.ThrownBy(t); thrown != nil {
			param.Thrown = p.Resolve(d.Inner, thrown)
			if slices.Contains(d.OwnGenerics(), param.Thrown) {
				p.require(d.Inner.Env, param.Thrown, p.AnyError())
			}
		}
		if written.Variadic {
			param.Resolved = p.Named("Array", param.Resolved)
		}
		if param.Autoclosure && param.Resolved.Kind != types.Function {
			Fail(written.Pos, "@autoclosure needs a function type")
		}
		d.Params = append(d.Params, param)
	}
	for _, param := range d.Params {
		p.inferRequirements(d, param.Resolved)
	}
	for _, param := range d.Params {
		param.Resolved = p.Reduce(d.Inner.Env, param.Resolved)
	}
}

// inferRequirements adds what a type in a signature asks of the generic parameters that it is given, as Set<T> does of T.
func (p *Program) inferRequirements(d *Decl, t *types.Type) {
	own := d.OwnGenerics()
	if len(own) == 0 {
		return
	}
	t.Contains(func(part *types.Type) bool {
		if part.Kind != types.Named || len(part.Args) == 0 {
			return false
		}
		for _, r := range p.Enter(p.Nominals[part.Decl].Contexts[0]).Env.Reqs {
			r = r.Subst(part.Decl.Generics, part.Args)
			isOwn := func(t *types.Type) bool { return slices.Contains(own, t) }
			if r.Same == nil && isOwn(r.Left) && (r.Protocol == nil || !p.Conforms(d.Inner.Env, r.Left, r.Protocol)) ||
				r.Same != nil && (r.Left.Contains(isOwn) || r.Same.Contains(isOwn)) && !types.Identical(p.Reduce(d.Inner.Env, r.Left), p.Reduce(d.Inner.Env, r.Same)) {
				d.Inner.Env.Reqs, d.Inner.Env.bounds = append(d.Inner.Env.Reqs, r), nil
			}
		}
		return false
	})
}

func (p *Program) readEffects(d *Decl, effects syntax.Effects) {
	d.Effects = EffectsOf(effects)
	if effects.Thrown != nil {
		d.Thrown = p.Resolve(d.Inner, effects.Thrown)
	}
}

func (p *Program) functionResult(d *Decl) {
	p.readEffects(d, d.Function.Effects)
	switch {
	case d.Kind == InitDecl && d.Function.Failable:
		d.Result, d.DynamicSelf = p.Reduce(d.Inner.Env, p.Optional(d.Ctx.Nominal.Self)), d.InClass()
	case d.Kind == InitDecl:
		d.Result, d.DynamicSelf = p.Reduce(d.Inner.Env, d.Ctx.Nominal.Self), d.InClass()
	case d.Function.Result == nil:
		d.Result = types.Void
	default:
		p.ResultType(d, d.Function.Result)
	}
}

func (p *Program) ResultType(d *Decl, written syntax.Type) {
	r := TypeReader{P: p, Sc: d.Inner, Some: func(bound *types.Type) *types.Type {
		param := types.NewParam("some " + bound.String())
		p.Hidden[param] = &hiddenType{reqs: p.Expand(param, bound), Bound: bound, Of: d}
		return &types.Type{Kind: types.Opaque, Base: param, Args: d.Inner.Env.Params}
	}}
	result := r.Read(written)
	p.inferRequirements(d, result)
	d.Result, d.Implicit = p.Reduce(d.Inner.Env, result), outline.IsImplicit(written)
	if optional, ok := written.(*syntax.OptionalType); ok {
		written = optional.Elem
	}
	if named, ok := written.(*syntax.NamedType); ok && named.Name == "Self" {
		d.DynamicSelf = d.InClass()
	}
}

func (d *Decl) ParamTypes() []*types.Type {
	all := make([]*types.Type, len(d.Params))
	for i, param := range d.Params {
		all[i] = param.Resolved
	}
	return all
}

func (p *Program) EnumCase(d *Decl) *ir.Case {
	if d.enumCase == nil {
		p.Signature(d)
		n := d.Ctx.Nominal
		d.enumCase = &ir.Case{Name: d.Name, Owner: n.Nominal, Index: slices.Index(n.Cases, d), Payload: d.ParamTypes(), Labels: d.Labels()}
	}
	return d.enumCase
}

// SelfType returns the type of self in a member.
func (p *Program) SelfType(d *Decl) *types.Type {
	t := p.Reduce(d.Inner.Env, d.Ctx.Nominal.Self)
	if d.OnType() {
		return types.NewMetatype(t)
	}
	return t
}

// Mutates reports whether a method, a getter or a setter takes self inout.
func (p *Program) Mutates(d *Decl, setter bool) bool {
	if d.Ctx == nil || d.OnType() || d.InClass() || d.InProtocol() && (p.refines(d.Ctx.Nominal, p.Std("AnyObject")) || d.Ctx.Nominal.super != nil) {
		return false
	}
	switch {
	case d.Kind == FuncDecl:
		return d.Has("mutating")
	case d.Lazy != nil:
		return true
	case d.Wrapper != nil:
		return p.Mutates(p.wrapped(d), setter)
	case setter:
		a := d.Accessor(syntax.Set)
		return (a == nil || !a.Has("nonmutating")) && (!d.InProtocol() || d.IsRequirement() || !p.IsReference(d.Inner.Env, d.Ctx.Nominal.Self))
	}
	a := d.Accessor(syntax.Get)
	return a != nil && a.Has("mutating")
}

// BuilderIn returns the result builder that one of the attributes names, or nil.
func (p *Program) BuilderIn(sc *Scope, attrs syntax.Attributes) *types.Type {
	for _, a := range attrs {
		if d, _ := p.lookupType(sc, a.Name, source.Pos{}); d != nil && d.Kind == NominalDecl && d.Attr("resultBuilder") != nil {
			return p.Resolve(sc, a.Type)
		}
	}
	return nil
}

// MayBeOverridden reports whether a class of the program overrides a stored property of that name.
func (p *Program) MayBeOverridden(d *Decl) bool {
	if !d.IsVirtual() {
		return false
	}
	for _, m := range p.Loaded {
		if m.Overriding[d.Name] {
			return true
		}
	}
	return false
}
