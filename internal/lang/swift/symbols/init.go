package symbols

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
)

// AddInits gives a type the initialisers that the compiler supplies: memberwise, default and inherited.
func (p *Program) AddInits(n *Nominal) {
	if n.hasInits || n.Sort == types.Enum || n.Native != "" && !n.IsReference() {
		return
	}
	n.hasInits = true
	main := n.Contexts[0]
	if slices.ContainsFunc(n.Members["init"], func(d *Decl) bool {
		return d.Ctx == main && d.Attr("_derived") == nil && (!n.IsReference() || d.IsDesignated())
	}) {
		return
	}
	add := func(params []*syntax.Param) *Decl {
		d := &Decl{Kind: InitDecl, Name: "init", Pos: n.Node.Pos, Head: NoHead, Ctx: main, Scope: main.scope}
		d.Function = &syntax.FuncDecl{DeclHead: syntax.DeclHead{Pos: d.Pos}, Kind: syntax.Init, Name: "init", Params: params, Body: &syntax.Block{Pos: d.Pos}}
		n.Members["init"] = append(n.Members["init"], d)
		return d
	}
	switch super := p.Superclass(n.Self); {
	case n.Unknown != nil && n.IsReference() && super == nil:
		add(nil)
	case super != nil:
		for _, d := range p.Members(p.Enter(main).Env, super, "init", nil) {
			if d.IsDesignated() {
				p.inheritInit(add(d.Function.Params), d, super)
			}
		}
	case n.IsReference():
		add(nil)
	default:
		params := p.inferrer.MemberwiseParams(n)
		add(params).Memberwise = true
		if len(params) > 0 && !slices.ContainsFunc(params, func(param *syntax.Param) bool { return param.Default == nil }) {
			add(nil)
		}
	}
}

func (p *Program) inheritInit(d, inherited *Decl, super *types.Type) {
	p.Signature(inherited)
	p.Enter(d.Ctx)
	d.Inherits, d.Function.Failable, d.Function.Effects, d.Effects = inherited, inherited.Function.Failable, inherited.Function.Effects, inherited.Effects
	d.Inner = d.Scope.Child()
	generics := slices.Concat(super.Args, inherited.OwnGenerics())
	if own := inherited.OwnGenerics(); len(own) > 0 {
		d.ownEnv().Params = append(d.ownEnv().Params, own...)
		for _, r := range inherited.Inner.Env.Reqs[len(inherited.Scope.Env.Reqs):] {
			d.Inner.Env.Reqs = append(d.Inner.Env.Reqs, r.Subst(inherited.Inner.Env.Params, generics))
		}
	}
	for _, original := range inherited.Params {
		param := *original
		param.Resolved = p.Reduce(d.Inner.Env, Subst(param.Resolved, inherited.Inner.Env.Params, generics))
		d.Params = append(d.Params, &param)
	}
	p.functionResult(d)
	d.State = Finished
}

func (p *Program) HasOverride(n *Nominal) bool {
	for _, members := range n.Members {
		if slices.ContainsFunc(members, func(d *Decl) bool { return d.Has("override") }) {
			return true
		}
	}
	return false
}
