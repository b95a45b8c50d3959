package symbols

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/outline"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
)

// MayWitness reports whether d can meet a requirement of a protocol that is adopted in a context. A witness is
// chosen once for all of a type's generic arguments, so an extension that asks more of them takes no part.
func (p *Program) MayWitness(d *Decl, adoption *Context) bool {
	switch {
	case d.IsLibrary():
		return true
	case adoption.Outer.File.Module.Library: // it was compiled without d
		return false
	case d.Ctx == nil || d.Ctx.extension == nil || !d.InProtocol() && d.Ctx.Nominal != adoption.Nominal:
		return true
	}
	var asked []Requirement
	for _, r := range p.Enter(d.Ctx).Env.Reqs {
		if d.InProtocol() {
			r = r.Subst(d.Ctx.Nominal.Generics, []*types.Type{adoption.Nominal.Self})
		}
		asked = append(asked, r)
	}
	return p.holdAll(p.Enter(adoption).Env, asked)
}

// HasShapeOf reports whether d could meet a requirement, if their types are the same. If not, the protocol's default is the witness.
func (p *Program) HasShapeOf(d, required *Decl) bool {
	if d.Kind != required.Kind || d.State == Begun { // an enum's case may meet a static requirement
		return true
	}
	p.Signature(d)
	switch {
	case d.Effects&^required.Effects&types.Throws != 0 && (d.Function == nil || d.Function.Effects.Thrown == nil):
		return false
	case len(required.OwnGenerics()) > 0 && len(d.OwnGenerics()) == 0:
		return false
	case d.Kind == FuncDecl && p.Mutates(d, false) && !required.Has("mutating"):
		return false
	case !d.IsCallable() && p.IsSettable(required) && !p.IsSettable(d):
		return false
	}
	return slices.EqualFunc(d.Params, required.Params, func(own, asked *Param) bool {
		a, b := own.Resolved, asked.Resolved
		switch {
		case own.Variadic != asked.Variadic, own.Iuo != asked.Iuo:
			return false
		case b.Kind == types.Function:
			return !outline.HasAttribute(own.Type, "escaping") || outline.HasAttribute(asked.Type, "escaping")
		case a.Kind == types.Tuple && b.Kind == types.Tuple:
			return slices.Equal(a.Labels, b.Labels)
		case slices.Contains(d.OwnGenerics(), a) && slices.Contains(required.OwnGenerics(), b):
			return !slices.ContainsFunc(p.BoundsOf(d.Inner.Env, a).Protocols, func(n *Nominal) bool { return !p.Conforms(required.Inner.Env, b, n) })
		}
		return true
	})
}
