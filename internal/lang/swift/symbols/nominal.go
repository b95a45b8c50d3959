package symbols

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
)

// A Nominal is a struct, enum, class, actor or protocol, with its extensions.
type Nominal struct {
	*types.Nominal
	Node *syntax.TypeDecl
	Head *syntax.DeclHead
	// Self is the type as its members see it. A protocol's is its Self, and existential is "any" of it.
	Self, Existential *types.Type
	Contexts          []*Context // the declaration first
	Members           map[string][]*Decl
	Stored, Cases     []*Decl
	requirements      []*Decl
	rawValues         *syntax.VarDecl

	inheritance  progress
	super        *types.Type
	Conformances []conformance // inherited protocols too, each before those that it inherits
	// Unknown is the first thing that it inherits from which could not be resolved.
	Unknown    *Bailout
	hasInits   bool
	rules      []Requirement // of a protocol, about Self
	hasRules   bool
	associated map[string]*types.Type
	inferring  []string
}

// A Context is the declaration of a type, or one extension of it.
type Context struct {
	Nominal   *Nominal
	extension *syntax.ExtensionDecl
	parent    *Context // of a nested type
	Outer     *Scope
	scope     *Scope // its env is nil until enter
}

// A conformance says which declaration or extension adopts a protocol, and so under which conditions.
type conformance struct {
	Protocol *Nominal
	ctx      *Context
	stated   bool
}

func (n *Nominal) isPlainEnum() bool {
	return n.Sort == types.Enum && !slices.ContainsFunc(n.Cases, (*Decl).IsCallable)
}

func (ctx *Context) inherits() []syntax.Type {
	if ctx.extension != nil {
		return ctx.extension.Inherits
	}
	return ctx.Nominal.Node.Inherits
}

// Enter returns the scope of a context, with its generic parameters and requirements.
func (p *Program) Enter(ctx *Context) *Scope {
	sc, n := ctx.scope, ctx.Nominal
	if sc.Env != nil {
		return sc
	}
	sc.Env = &Env{Params: n.Generics}
	if ctx.extension != nil {
		main := p.Enter(n.Contexts[0])
		sc.Names, sc.Env.Reqs = main.Names, slices.Clone(main.Env.Reqs)
		if outer := n.Contexts[0].parent; outer != nil {
			sc.Parent = &Scope{Parent: ctx.Outer, File: sc.File, Ctx: outer, Names: p.Enter(outer).Names, Env: sc.Env}
		}
		p.requireArguments(sc, ctx.extension.Type)
		p.requireAll(sc, ctx.extension.Where)
		return sc
	}
	if ctx.parent != nil {
		p.Enter(ctx.parent)
	}
	if n.Sort == types.Protocol {
		sc.AddType("Self", n.Self)
		sc.Env.Reqs = []Requirement{{Left: n.Self, Protocol: n}}
		return sc
	}
	sc.Env.Reqs = slices.Clone(ctx.Outer.Env.Reqs)
	for _, param := range n.Generics {
		sc.AddType(param.Name, param)
	}
	p.requireGenerics(sc, n.Node.Generics, n.Generics[len(n.Generics)-n.Own:])
	return sc
}

// requireArguments reads "extension [Int]" as "extension Array where Element == Int".
func (p *Program) requireArguments(sc *Scope, extended syntax.Type) {
	if named, ok := extended.(*syntax.NamedType); ok && named.Args == nil && (named.Name == sc.Ctx.Nominal.Name || sc.Ctx.Nominal.Own == 0) {
		return
	}
	t := p.Resolve(sc.Ctx.Outer, extended)
	if t.Kind == types.Existential {
		p.require(sc.Env, sc.Ctx.Nominal.Self, t)
		return
	}
	for i, arg := range t.Args {
		p.requireSame(sc.Env, sc.Ctx.Nominal.Generics[i], arg)
	}
}

// Inherit resolves what a type inherits from and conforms to.
func (p *Program) Inherit(n *Nominal) *Nominal {
	if n.inheritance != NotBegun {
		return n
	}
	n.inheritance = Begun
	for _, ctx := range n.Contexts {
		// Its own members are left out, since finding those needs this.
		sc := &Scope{Parent: ctx.Outer, File: ctx.Outer.File, Env: p.Root}
		for _, param := range n.Generics {
			sc.AddType(param.Name, param)
		}
		for name, members := range n.Members {
			if len(ctx.inherits()) > 0 && members[0].Kind == NominalDecl {
				if sc.Names == nil {
					sc.Names = map[string][]*Decl{}
				}
				sc.Names[name] = members
			}
		}
		for _, written := range ctx.inherits() {
			if err := p.Attempt(func() { p.inheritFrom(ctx, p.Resolve(sc, written)) }); err != nil && n.Unknown == nil {
				n.Unknown = &Bailout{Err: err}
			}
		}
	}
	if n.Sort == types.Protocol {
		p.inheritFromWhere(n)
	}
	if n.isPlainEnum() && len(n.Cases) > 0 {
		p.adopt(n.Contexts[0], p.Std("Hashable"), false)
	}
	if n.Sort == types.Actor {
		p.adopt(n.Contexts[0], p.Std("Actor"), false)
	}
	if n.Head.Attrs.Find("globalActor") != nil {
		p.adopt(n.Contexts[0], p.Std("GlobalActor"), false)
	}
	slices.SortStableFunc(n.Conformances, func(a, b conformance) int { return len(b.Protocol.Conformances) - len(a.Protocol.Conformances) })
	n.inheritance = Finished
	return n
}

// inheritFromWhere reads "protocol P where Self: Q" as "protocol P: Q".
func (p *Program) inheritFromWhere(n *Nominal) {
	for _, r := range n.Node.Generics.Where {
		if left, ok := r.Left.(*syntax.NamedType); ok && left.Name == "Self" && left.Base == nil && !r.Same {
			p.inheritFrom(n.Contexts[0], p.Resolve(n.Contexts[0].Outer, r.Right))
		}
	}
}

func (p *Program) inheritFrom(ctx *Context, t *types.Type) {
	n := ctx.Nominal
	switch {
	case t.Kind == types.Existential:
		for _, protocol := range t.Protocols {
			p.adopt(ctx, p.Nominals[protocol], true)
		}
		if t.Base != nil {
			n.super = t.Base
		}
	case p.IsUnshown(t):
	case t.IsClass():
		if p.Inherit(p.Nominals[t.Decl]).inheritance != Finished {
			Fail(n.Node.Pos, "%s inherits from itself", n.Name)
		}
		n.super = t
	case n.rawValues != nil:
		n.associated["RawValue"] = t
		p.addMember(ctx, n.rawValues)
		p.adopt(ctx, p.Std("_RawEnum"), true)
	}
}

func (p *Program) adopt(ctx *Context, protocol *Nominal, stated bool) {
	n := ctx.Nominal
	i := slices.IndexFunc(n.Conformances, func(c conformance) bool { return c.Protocol == protocol })
	switch {
	case protocol == n:
		return
	case i < 0:
		n.Conformances = append(n.Conformances, conformance{protocol, ctx, stated})
	case stated && !n.Conformances[i].stated:
		n.Conformances[i] = conformance{protocol, ctx, stated}
	default:
		return
	}
	for _, inherited := range p.Inherit(protocol).Conformances {
		p.adopt(ctx, inherited.Protocol, false)
	}
	if n.Sort == types.Protocol && n.super == nil {
		n.super = protocol.super
	}
}

// Superclass returns the superclass of a class, or the class that an abstract type is bound by, or nil.
func (p *Program) Superclass(t *types.Type) *types.Type {
	if t.Kind != types.Named {
		return nil
	}
	n := p.Inherit(p.Nominals[t.Decl])
	if n.super == nil {
		return nil
	}
	return Subst(n.super, n.Generics, t.Args)
}

// ClassOf returns t if it is a class, the class that an abstract or existential t is bound by, or nil.
func (p *Program) ClassOf(e *Env, t *types.Type) *types.Type {
	switch {
	case t.IsClass():
		return t
	case t.Kind == types.Existential || IsAbstract(t):
		return p.BoundsOf(e, t).class
	}
	return nil
}

// Upcast returns t as an instance of the type n, which it is or inherits from, or nil.
func (p *Program) Upcast(e *Env, t *types.Type, n *types.Nominal) *types.Type {
	if t.Kind != types.Named {
		t = p.ClassOf(e, t)
	}
	for t != nil && t.Decl != n {
		t = p.Superclass(t)
	}
	return t
}

// marker protocols ask nothing of a type at run time.
func (n *Nominal) IsMarker() bool { return n.Head.Attrs.Find("_marker") != nil }

// Conformance reports whether t can conform to a protocol, and what that asks of its generic arguments.
func (p *Program) Conformance(e *Env, t *types.Type, protocol *Nominal) (conditions []Requirement, ok bool) {
	switch {
	case protocol.IsMarker(), p.unshownConforms(t, protocol):
		return nil, true
	case t.Kind == types.Existential:
		selfConforming := protocol == p.Std("Error") || protocol == p.Std("AnyObject")
		return nil, selfConforming && p.IsBoundBy(e, t, protocol)
	case IsAbstract(t):
		if p.IsBoundBy(e, t, protocol) {
			return nil, true
		}
		t = p.BoundsOf(e, t).class
	case t.Kind != types.Named:
		return nil, false
	}
	if t != nil && protocol == p.Std("AnyObject") {
		return nil, t.IsClass()
	}
	t, ctx := p.Adopter(t, protocol)
	if ctx == nil || ctx.extension == nil || len(t.Args) == 0 {
		return nil, ctx != nil
	}
	n := ctx.Nominal
	for _, r := range p.Enter(ctx).Env.Reqs[len(p.Enter(n.Contexts[0]).Env.Reqs):] {
		conditions = append(conditions, r.Subst(n.Generics, t.Args))
	}
	return conditions, true
}

// Adopter returns t, or its highest superclass that adopts a protocol, and where it does so.
func (p *Program) Adopter(t *types.Type, protocol *Nominal) (adopter *types.Type, ctx *Context) {
	for ; t != nil; t = p.Superclass(t) {
		for _, c := range p.Inherit(p.Nominals[t.Decl]).Conformances {
			if c.Protocol == protocol {
				adopter, ctx = t, c.ctx
			}
		}
	}
	return adopter, ctx
}

func (p *Program) IsBoundBy(e *Env, t *types.Type, protocol *Nominal) bool {
	b := p.BoundsOf(e, t)
	return slices.Contains(b.Protocols, protocol) || b.class != nil && protocol == p.Std("AnyObject")
}

func (p *Program) Conforms(e *Env, t *types.Type, protocol *Nominal) bool {
	conditions, ok := p.Conformance(e, t, protocol)
	return ok && p.holdAll(e, conditions)
}

func (p *Program) holdAll(e *Env, reqs []Requirement) bool {
	for _, r := range reqs {
		left := p.Reduce(e, r.Left)
		switch {
		case r.Protocol != nil && !p.Conforms(e, left, r.Protocol),
			r.Class != nil && !p.IsSubtype(e, left, p.Reduce(e, r.Class)),
			r.Same != nil && !types.Identical(left, p.Reduce(e, r.Same)):
			return false
		}
	}
	return true
}

// IsSubtype reports whether t is target, inherits from it, or fits the existential target.
func (p *Program) IsSubtype(e *Env, t, target *types.Type) bool {
	switch {
	case types.Identical(t, target):
		return true
	case target.Kind == types.Metatype:
		return t.Kind == types.Metatype && p.IsSubtype(e, t.Base, target.Base)
	case target.IsClass():
		super := p.Upcast(e, t, target.Decl)
		return super != nil && types.Identical(p.Reduce(e, super), target)
	case target.Kind != types.Existential || target.Base != nil && !p.IsSubtype(e, t, target.Base):
		return false
	}
	for _, protocol := range target.Protocols {
		if n := p.Nominals[protocol]; !p.Conforms(e, t, n) && (t.Kind != types.Existential || !p.IsBoundBy(e, t, n)) {
			return false
		}
	}
	for i, name := range target.Labels {
		if t.Kind == types.Existential || !types.Identical(p.Project(e, t, name), target.Args[i]) {
			return false
		}
	}
	return true
}

// IsReference reports whether every value of t is an object.
func (p *Program) IsReference(e *Env, t *types.Type) bool {
	return p.Conforms(e, t, p.Std("AnyObject"))
}

// Lineage returns the types whose members t has: itself, its superclasses, and then its protocols.
func (p *Program) Lineage(e *Env, t *types.Type) (all []*Nominal) {
	var protocols []*Nominal
	if t.Kind == types.Existential || IsAbstract(t) {
		b := p.BoundsOf(e, t)
		protocols, t = slices.Clone(b.Protocols), b.class
	}
	for ; t != nil && t.Kind == types.Named; t = p.Superclass(t) {
		n := p.Inherit(p.Nominals[t.Decl])
		all = append(all, n)
		for _, c := range n.Conformances {
			if len(all) == 1 && t.Decl.Sort != types.Class || !slices.Contains(protocols, c.Protocol) {
				protocols = append(protocols, c.Protocol)
			}
		}
	}
	return append(all, protocols...)
}

// Members returns the declarations of a name in t, but for those that others override.
func (p *Program) Members(e *Env, t *types.Type, name string, from *File) (found []*Decl) {
	for i, n := range p.Lineage(e, t) {
		if name == "init" && n.Sort != types.Protocol {
			p.AddInits(n)
		}
		own := len(found)
		for _, d := range n.Members[name] {
			switch {
			case !d.VisibleFrom(from), i > 0 && d.IsDesignated():
			case n.Sort == types.Class && slices.ContainsFunc(found[:own], func(sub *Decl) bool { return p.Overrides(sub, d) }):
			default:
				found = append(found, d)
			}
		}
	}
	return found
}

// Overrides reports whether sub, a member of a subclass, takes the place of d.
// Its parameters may be wider than d's, unless it has just those of another member of the superclass.
func (p *Program) Overrides(sub, d *Decl) bool {
	if p.overridesWith(sub, d, types.Identical) {
		return true
	}
	var isWider func(wide, narrow *types.Type) bool
	isWider = func(wide, narrow *types.Type) bool {
		return types.Identical(wide, narrow) || p.IsSubtype(sub.Inner.Env, narrow, wide) || wide.IsOptional() && isWider(wide.Args[0], narrow) ||
			wide.IsOptional() && narrow.IsOptional() && isWider(wide.Args[0], narrow.Args[0])
	}
	if d.Kind == InitDecl || !p.overridesWith(sub, d, isWider) {
		return false
	}
	inherited := p.Members(sub.Inner.Env, p.Superclass(sub.Ctx.Nominal.Self), sub.Name, nil)
	return !slices.ContainsFunc(inherited, func(other *Decl) bool { return other.InClass() && p.overridesWith(sub, other, types.Identical) })
}

func (p *Program) overridesWith(sub, d *Decl, fits func(own, inherited *types.Type) bool) bool {
	if sub.Kind != d.Kind || sub.Static != d.Static || sub.IsType() || !slices.Equal(sub.Labels(), d.Labels()) {
		return false
	}
	if d.Kind == VarDecl {
		return sub.Has("override")
	}
	p.Signature(sub)
	p.Signature(d)
	super := p.Upcast(sub.Inner.Env, sub.Ctx.Nominal.Self, d.Ctx.Nominal.Nominal)
	generics := slices.Concat(super.Args, sub.OwnGenerics())
	if len(generics) != len(d.Inner.Env.Params) || d.Kind != InitDecl && (!sub.Has("override") || sub.Effects&types.Async != d.Effects&types.Async) {
		return false
	}
	return slices.EqualFunc(sub.Params, d.Params, func(a, b *Param) bool {
		return fits(a.Resolved, p.Reduce(sub.Inner.Env, Subst(b.Resolved, d.Inner.Env.Params, generics)))
	})
}

// overridden returns the member of a superclass that d overrides, or nil.
func (p *Program) overridden(d *Decl) *Decl {
	if !d.Has("override") || !d.InClass() {
		return nil
	}
	if super := p.Superclass(d.Ctx.Nominal.Self); super != nil {
		for _, other := range p.Members(p.Enter(d.Ctx).Env, super, d.Name, nil) {
			if other.InClass() && p.Overrides(d, other) {
				return other
			}
		}
	}
	return nil
}

// IsExact reports whether only numbers, strings and their like conform to a protocol.
func (p *Program) IsExact(protocol *Nominal) bool {
	for _, name := range []string{"AdditiveArithmetic", "Strideable", "StringProtocol"} {
		if root := p.Std(name); protocol == root || p.refines(protocol, root) {
			return true
		}
	}
	return false
}

func (p *Program) CaseNamed(t *types.Type, name string) *Decl {
	if t.Kind == types.Named {
		for _, d := range p.Nominals[t.Decl].Members[name] {
			if d.Kind == CaseDecl {
				return d
			}
		}
	}
	return nil
}
