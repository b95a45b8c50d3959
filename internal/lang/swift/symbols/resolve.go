package symbols

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/outline"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
	"github.com/hotpage-sim/hotpage/internal/source"
	"github.com/hotpage-sim/hotpage/internal/words"
)

// A TypeReader turns written types into types, which are not yet reduced.
type TypeReader struct {
	P  *Program
	Sc *Scope
	// Infer makes a variable for a type that is left out. It is nil where none may be.
	Infer func() *types.Type
	// Some gives the meaning of "some Bound". It is nil where that has none.
	Some func(bound *types.Type) *types.Type
}

func (p *Program) Resolve(sc *Scope, t syntax.Type) *types.Type {
	return TypeReader{P: p, Sc: sc}.Read(t)
}

func (r TypeReader) all(written []syntax.Type) (all []*types.Type) {
	for _, t := range written {
		all = append(all, r.Read(t))
	}
	return all
}

func (r TypeReader) Read(written syntax.Type) *types.Type {
	p := r.P
	switch t := written.(type) {
	case *GivenType:
		return t.Resolved
	case *syntax.NamedType:
		return r.named(t)
	case *syntax.OptionalType:
		return p.Optional(r.Read(t.Elem))
	case *syntax.ArrayType:
		return p.Named("Array", r.Read(t.Elem))
	case *syntax.DictType:
		return p.Named("Dictionary", r.Read(t.Key), r.Read(t.Value))
	case *syntax.TupleType:
		var elements []*types.Type
		var labels []string
		for _, element := range t.Elems {
			elements, labels = append(elements, r.Read(element.Type)), append(labels, element.Label)
		}
		return types.NewTuple(elements, labels)
	case *syntax.FuncType:
		return r.function(t)
	case *syntax.AttributedType:
		return r.attributed(t)
	case *syntax.MetaType:
		if _, boxed := t.Base.(*syntax.AnyType); boxed || t.Protocol {
			return types.NewExactMetatype(r.Read(t.Base))
		}
		return types.NewMetatype(r.Read(t.Base))
	case *syntax.CompositionType:
		return r.composition(t)
	case *syntax.SomeType:
		if r.Some == nil {
			Lacks(t.Pos, "'some' in this position")
		}
		bound := r.Read(t.Constraint)
		if p.IsUnshown(bound) {
			return bound
		}
		return r.Some(bound)
	case *syntax.AnyType:
		return r.Read(t.Constraint)
	}
	return types.Any // ~Copyable asks nothing
}

func (r TypeReader) function(t *syntax.FuncType) *types.Type {
	fn := types.NewFunction(nil, r.Read(t.Result), EffectsOf(t.Effects))
	for i, param := range t.Params {
		typ := r.Read(param.Type)
		if param.Variadic {
			Lacks(param.Pos, "variadic function types")
		}
		if i == 0 && outline.HasSpecifier(param.Type, "isolated") {
			fn.Effects |= types.IsolatedParameter
		}
		fn.Args = append(fn.Args, typ)
	}
	return fn
}

func EffectsOf(written syntax.Effects) (effects types.Effects) {
	if written.Async {
		effects |= types.Async
	}
	if never, ok := written.Thrown.(*syntax.NamedType); (written.Throws || written.Rethrows) && (!ok || never.Name != "Never") {
		effects |= types.Throws
	}
	return effects
}

func (r TypeReader) attributed(written *syntax.AttributedType) *types.Type {
	if outline.HasSpecifier(written, "each") || outline.HasSpecifier(written, "repeat") {
		Lacks(written.Pos, "parameter packs")
	}
	t := r.Read(written.Type)
	if t.Kind == types.Function {
		fn := *t
		if written.Attrs.Find("Sendable") != nil {
			fn.Effects |= types.Sendable
		}
		fn.Actor = cmp.Or(r.P.GlobalActor(r.Sc, written.Attrs), fn.Actor)
		t = &fn
	}
	if outline.HasSpecifier(written, "inout") {
		return types.NewInOut(t)
	}
	return t
}

func (r TypeReader) composition(t *syntax.CompositionType) *types.Type {
	whole := &types.Type{Kind: types.Existential}
	for _, part := range r.all(t.Parts) {
		if part.Kind != types.Existential {
			whole.Base = part
			continue
		}
		whole.Base = cmp.Or(part.Base, whole.Base)
		whole.Protocols = append(whole.Protocols, part.Protocols...)
		whole.Labels, whole.Args = append(whole.Labels, part.Labels...), append(whole.Args, part.Args...)
	}
	return r.P.tidyExistential(whole)
}

// tidyExistential sorts the protocols, and drops those that others imply.
func (p *Program) tidyExistential(t *types.Type) *types.Type {
	all := slices.Clone(t.Protocols)
	t.Protocols = slices.DeleteFunc(t.Protocols, func(protocol *types.Nominal) bool {
		return p.Nominals[protocol].IsMarker() || slices.ContainsFunc(all, func(other *types.Nominal) bool { return p.refines(p.Nominals[other], p.Nominals[protocol]) })
	})
	slices.SortFunc(t.Protocols, func(a, b *types.Nominal) int { return strings.Compare(a.Name, b.Name) })
	t.Protocols = slices.Compact(t.Protocols)
	if len(t.Protocols) == 0 {
		return cmp.Or(t.Base, types.Any)
	}
	return t
}

func (p *Program) refines(protocol, inherited *Nominal) bool {
	return slices.ContainsFunc(p.Inherit(protocol).Conformances, func(c conformance) bool { return c.Protocol == inherited })
}

func (r TypeReader) named(t *syntax.NamedType) *types.Type {
	p := r.P
	if t.Base != nil {
		if m := p.ModuleNamed(r.Sc, t.Base); m != nil {
			return r.apply(FirstType(m.Visible(r.Sc.File, t.Name)), nil, t)
		}
		return r.member(r.Read(t.Base), t)
	}
	d, ctx := p.lookupType(r.Sc, t.Name, t.Pos)
	switch {
	case d != nil && ctx != nil && d.Kind == associatedDecl:
		return types.NewMember(ctx.Nominal.Self, t.Name)
	case d != nil && ctx != nil:
		return r.apply(d, ctx.Nominal.Self, t)
	case d != nil:
		return r.apply(d, nil, t)
	case t.Name == "Any":
		return types.Any
	case t.Name == "Self" && r.Sc.Context() != nil:
		return r.Sc.Context().Nominal.Self
	case t.Name == "_" && r.Infer != nil:
		return r.Infer()
	}
	return r.apply(nil, nil, t)
}

func (p *Program) ModuleNamed(sc *Scope, t syntax.Type) *Unit {
	name, ok := t.(*syntax.NamedType)
	if !ok || name.Base != nil || p.Modules[name.Name] == nil && name.Name != "_Concurrency" || sc.Local(name.Name) != nil || len(sc.File.Module.Visible(sc.File, name.Name)) > 0 {
		return nil
	}
	return cmp.Or(p.Modules[name.Name], p.Swift)
}

// ModuleIn returns the module that an expression names, or nil. A member of an enclosing type, such as one called main, hides it.
func (p *Program) ModuleIn(sc *Scope, x syntax.Expr) *Unit {
	written := syntax.AsType(x)
	m := p.ModuleNamed(sc, written)
	for s := sc; m != nil && s != nil; s = s.Parent {
		if s.Ctx != nil && slices.ContainsFunc(p.Members(sc.Env, s.Ctx.Nominal.Self, syntax.NameOf(written), sc.File), func(d *Decl) bool { return d.Kind != FuncDecl }) {
			return nil
		}
	}
	return m
}

func (r TypeReader) member(base *types.Type, t *syntax.NamedType) *types.Type {
	if IsAbstract(base) || base.Kind == types.Variable {
		return types.NewMember(base, t.Name)
	}
	d := r.P.MemberType(r.P.Root, base, t.Name)
	switch {
	case d != nil && d.Kind != associatedDecl:
		return r.apply(d, base, t)
	case base.Kind == types.Named && (d != nil || slices.ContainsFunc(base.Decl.Generics, func(param *types.Type) bool { return param.Name == t.Name })):
		return types.NewMember(base, t.Name)
	case r.P.Unshown != nil && (r.P.IsUnshown(base) || r.P.Config.Resolver.Admits(&Use{Pos: t.Pos, Name: t.Name, Base: base})):
		return r.P.Unshown
	}
	r.P.NoMember(t.Pos, base, t.Name)
	return nil
}

func FirstType(found []*Decl) *Decl {
	if i := slices.IndexFunc(found, (*Decl).IsType); i >= 0 {
		return found[i]
	}
	return nil
}

// lookupType finds a type's name. If it is a member, it also returns the context through which it was found.
func (p *Program) lookupType(sc *Scope, name string, at source.Pos) (*Decl, *Context) {
	for s := sc; s != nil; s = s.Parent {
		if s.Ctx != nil {
			p.Enter(s.Ctx)
		}
		if d := FirstType(s.Names[name]); d != nil {
			return d, nil
		}
		if s.Ctx == nil {
			continue
		}
		if name == "Self" {
			return nil, nil
		}
		d := p.MemberType(s.Env, s.Ctx.Nominal.Self, name)
		if d != nil && d.Kind == associatedDecl && s.Ctx.Nominal.Sort != types.Protocol {
			// Its witnesses tell what it is, so in them the name means a type further out: Duration in a clock, or Element in a sequence's iterator.
			if outer, ctx := p.lookupType(cmp.Or(s.Parent, &Scope{File: s.File}), name, source.Pos{}); outer != nil && outer.Kind != associatedDecl {
				return outer, ctx
			}
		}
		if d != nil {
			return d, s.Ctx
		}
	}
	if name == "Any" || name == "Self" || name == "_" {
		return nil, nil
	}
	return FirstType(p.Globals(sc.File, name, at)), nil
}

// apply gives a type's declaration its generic arguments.
func (r TypeReader) apply(d *Decl, base *types.Type, t *syntax.NamedType) *types.Type {
	if d == nil {
		r.P.UnknownName(r.Sc, t.Pos, t.Name)
	}
	if d.Attr("_unsupported") != nil {
		Lacks(t.Pos, d.Name)
	}
	args, own := r.all(t.Args), 0
	if d.Kind == NominalDecl {
		own = d.Nominal.Own
	} else if d.alias != nil {
		own = len(d.alias.Generics.Params)
		if target, ok := d.alias.Type.(*syntax.NamedType); ok && own == 0 && target.Args == nil && d.Ctx == nil {
			if n := r.P.extended(d.Scope, target); n != nil && n.Own > 0 { // an alias of a generic type, without its arguments
				return r.apply(&Decl{Kind: NominalDecl, Head: NoHead, Nominal: n}, nil, t)
			}
		}
	}
	if args == nil && own > 0 {
		for sc := r.Sc; sc != nil; sc = sc.Parent {
			if sc.Ctx != nil && sc.Ctx.Nominal == d.Nominal && base == nil || sc.Ctx != nil && sc.Ctx.Nominal == d.Nominal && t.Base == nil {
				return d.Nominal.Self
			}
		}
		for i := 0; i < own && r.Infer != nil; i++ {
			args = append(args, r.Infer())
		}
	}
	if len(args) != own && (d.Kind != NominalDecl || d.Nominal.Sort != types.Protocol) {
		if r.P.Unshown != nil { // it is unshown, or means another type of that name, which is
			return r.P.Unshown
		}
		Fail(t.Pos, "%s takes %s", t.Name, words.Count(own, "generic argument"))
	}
	return r.P.declaredType(cmp.Or(r.Sc.Env, r.P.Root), d, base, args, t.Pos)
}

// declaredType returns the type that d declares, as a member of base if that is not nil.
func (p *Program) declaredType(e *Env, d *Decl, base *types.Type, args []*types.Type, at source.Pos) *types.Type {
	if d.Kind == NominalDecl && d.Nominal.Sort == types.Protocol {
		return p.protocolType(d.Nominal, args, at)
	}
	var outer []*types.Type
	switch {
	case base != nil && d.InProtocol():
		outer = []*types.Type{base}
	case base != nil && d.Ctx != nil:
		outer = p.Upcast(e, base, d.Ctx.Nominal.Nominal).Args
	case d.Kind == NominalDecl:
		outer = d.Nominal.Generics[:len(d.Nominal.Generics)-d.Nominal.Own]
	case d.alias != nil:
		outer = d.Scope.Env.Params
	}
	if d.Kind == NominalDecl {
		if len(d.Nominal.Generics) == 0 {
			return d.Nominal.Self
		}
		for len(args) < d.Nominal.Own {
			args = append(args, types.Any)
		}
		return types.NewNamed(d.Nominal.Nominal, slices.Concat(outer, args)...)
	}
	if p.Signature(d); d.Inner == nil || len(d.Inner.Env.Params) != len(outer)+len(args) {
		return d.Result
	}
	return Subst(d.Result, d.Inner.Env.Params, slices.Concat(outer, args))
}

func (p *Program) protocolType(n *Nominal, args []*types.Type, at source.Pos) *types.Type {
	if n.IsMarker() {
		return types.Any
	}
	if len(args) == 0 {
		return n.Existential
	}
	if len(args) != len(n.Node.Generics.Params) {
		Fail(at, "%s has %s", n.Name, words.Count(len(n.Node.Generics.Params), "primary associated type"))
	}
	t := &types.Type{Kind: types.Existential, Protocols: n.Existential.Protocols, Args: args}
	for _, primary := range n.Node.Generics.Params {
		t.Labels = append(t.Labels, primary.Name)
	}
	return t
}

func (p *Program) UnknownName(sc *Scope, at source.Pos, name string) {
	meant := sc.meant(name)
	for ; sc.Parent != nil; sc = sc.Parent {
		if sc.Ctx != nil && sc.Ctx.Nominal.Unknown != nil {
			panic(*sc.Ctx.Nominal.Unknown)
		}
	}
	if meant != "" {
		p.Misspelt = append(p.Misspelt, name)
		Fail(at, "cannot find '%s'; did you mean '%s'?", name, meant)
	}
	if missing := sc.File.Module.missing; len(missing) > 0 {
		Fail(at, "cannot find '%s'; hotpage does not have %s", name, words.List(missing, "or"))
	}
	Fail(at, "cannot find '%s': it is not declared, or hotpage does not have it", name)
}

// meant returns the name in scope, of the program's own or print, that typed is a misspelling of, or "".
func (sc *Scope) meant(typed string) string {
	names := slices.AppendSeq([]string{"print"}, maps.Keys(sc.File.Module.Names))
	for ; sc != nil; sc = sc.Parent {
		names = slices.AppendSeq(names, maps.Keys(sc.Names))
		if sc.Ctx != nil {
			names = slices.AppendSeq(names, maps.Keys(sc.Ctx.Nominal.Members))
		}
	}
	if names = slices.DeleteFunc(names, func(name string) bool { return !words.IsSlip(typed, name) }); len(names) == 0 {
		return ""
	}
	return slices.Min(names)
}

func (p *Program) NoMember(at source.Pos, t *types.Type, name string) {
	panic(Bailout{Err: p.MemberError(at, t, name)})
}

func (p *Program) MemberError(at source.Pos, t *types.Type, name string) *source.Error {
	if t.Kind == types.Metatype {
		t = t.Base
	}
	if t.IsOptional() {
		return source.Errorf(at, "%s has no member '%s'; unwrap it first", t, name)
	}
	for class := t; class != nil && class.Kind == types.Named; class = p.Superclass(class) {
		n := p.Nominals[class.Decl]
		if n.Unknown != nil {
			return n.Unknown.Err
		}
		if n.Contexts[0].Outer.File.Module.Library {
			return source.Errorf(at, "%s has no member '%s', or hotpage does not have it", t, name)
		}
	}
	return source.Errorf(at, "%s has no member '%s'", t, name)
}

func (p *Program) IsTypeName(sc *Scope, name string, at source.Pos) bool {
	if name == "Self" || name == "Any" {
		return true
	}
	for s := sc; s != nil; s = s.Parent {
		if found := s.Names[name]; len(found) > 0 {
			return found[0].IsType()
		}
		if s.Ctx != nil {
			if found := p.Members(sc.Env, s.Ctx.Nominal.Self, name, sc.File); len(found) > 0 {
				return FirstType(found) != nil
			}
		}
	}
	if name == "self" || name == "super" || name[0] == '$' || p.Modules[name] != nil {
		at = source.Pos{}
	}
	found := p.Globals(sc.File, name, at)
	return len(found) > 0 && found[0].IsType()
}

// TypeAt returns the type of the part of a tuple that a pattern's name takes.
func TypeAt(pos source.Pos, t *types.Type, path []outline.Step) *types.Type {
	for _, step := range path {
		if t.Kind != types.Tuple || len(t.Args) != len(step.Labels) {
			Fail(pos, "this pattern does not fit the type %s", t)
		}
		t = t.Args[t.Shuffle(step.Labels)[step.Index]]
	}
	return t
}
