package symbols

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
)

// DynamicLookups reports which subscripts of t can stand for a member that it has not: one that takes a key path,
// or one that takes the name. If it has both, the key path serves only where its root has the member, or is still unknown.
func (p *Program) DynamicLookups(e *Env, t *types.Type, name string, from *File) (byPath, byName bool) {
	rooted := false
	for _, d := range p.Members(e, t, "subscript", from) {
		if !slices.Equal(d.Labels(), []string{"dynamicMember"}) {
			continue
		}
		p.Signature(d)
		key := d.Params[0].Resolved
		if !key.IsClass() || len(key.Args) == 0 {
			byName = true
			continue
		}
		root := key.Args[0]
		if t.Decl == d.Ctx.Nominal.Nominal {
			root = Subst(root, t.Decl.Generics, t.Args)
		}
		byPath, rooted = true, rooted || IsVariable(root) || len(p.Members(e, root, name, from)) > 0
	}
	return byPath && (rooted || !byName), byName
}
