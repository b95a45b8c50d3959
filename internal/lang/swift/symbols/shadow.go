package symbols

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
)

// Shadows reports whether a hides b, given that they take the same arguments. It does if they give the same
// result, and b is the library's while a is the program's, or b is the standard library's while a is Foundation's.
func Shadows(a, b *Decl) bool {
	switch {
	case !b.IsLibrary(), a.IsLibrary() && (a.Scope.File.Module.Name == "Swift" || b.Scope.File.Module.Name != "Swift"):
		return false
	case len(a.Params) != len(b.Params) || !slices.Equal(a.Labels(), b.Labels()):
		return false
	}
	return isAlike(a.Result, b.Result)
}

// isAlike reports whether two types are the same but for the generic parameters in them.
func isAlike(a, b *types.Type) bool {
	if a == nil || b == nil {
		return a == b
	}
	if IsAbstract(a) || IsAbstract(b) {
		return IsAbstract(a) == IsAbstract(b)
	}
	return a.Kind == b.Kind && a.Decl == b.Decl && isAlike(a.Base, b.Base) && slices.EqualFunc(a.Args, b.Args, isAlike)
}

// IsOfNumbers reports whether d is one of the members that the library declares once for several types of number.
func (p *Program) IsOfNumbers(d *Decl) bool {
	if !d.IsLibrary() || !d.InProtocol() || d.IsRequirement() {
		return false
	}
	number := p.Std("_Number")
	return d.Ctx.Nominal == number || p.refines(d.Ctx.Nominal, number)
}
