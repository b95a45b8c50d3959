package symbols

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/outline"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
)

// TakesTrailing reports whether the first of the remaining parameters gets the first trailing closure.
// Next is the label of the closure after that, or "".
func TakesTrailing(params []*syntax.Param, next string) bool {
	if params[0].Default == nil && !params[0].Variadic {
		return true
	}
	if !mayBeFunction(params[0].Type) {
		return false
	}
	for _, param := range params[1:] {
		if next != "" && param.Label == next {
			break
		}
		if param.Default == nil && !param.Variadic {
			return false
		}
	}
	_, named := params[0].Type.(*syntax.NamedType)
	return !named && isFunctionSyntax(params[0].Type) || !slices.ContainsFunc(params[1:], func(p *syntax.Param) bool { return isFunctionSyntax(p.Type) })
}

// LastClosure returns the index of the last parameter of d whose type is a function, or an alias of one, or -1.
func (p *Program) LastClosure(d *Decl) int {
	for i, param := range slices.Backward(d.SyntaxParams()) {
		written := param.Type
		if !isFunctionSyntax(written) && mayBeFunction(written) {
			_ = p.Attempt(func() { written = WrittenType(param.Pos, p.Resolve(d.Scope, written)) }) // it may name a generic parameter of d's
		}
		if isFunctionSyntax(written) {
			return i
		}
	}
	return -1
}

func isFunctionSyntax(t syntax.Type) bool {
	switch t := t.(type) {
	case *syntax.OptionalType:
		return isFunctionSyntax(t.Elem)
	case *syntax.AttributedType:
		return !outline.HasAttribute(t, "autoclosure") && isFunctionSyntax(t.Type)
	case *GivenType:
		return t.Resolved.Kind == types.Function || t.Resolved.IsOptional() && t.Resolved.Args[0].Kind == types.Function
	case *syntax.FuncType:
		return true
	}
	return false
}

// mayBeFunction allows for aliases, going by their names, since it is asked before types are resolved.
func mayBeFunction(t syntax.Type) bool {
	switch t := t.(type) {
	case *syntax.OptionalType:
		return mayBeFunction(t.Elem)
	case *syntax.AttributedType:
		return !outline.HasAttribute(t, "autoclosure") && mayBeFunction(t.Type)
	case *syntax.NamedType:
		return !slices.Contains([]string{"Int", "Double", "Bool", "String", "UInt", "StaticString", "TimeInterval"}, t.Name)
	}
	return isFunctionSyntax(t)
}
