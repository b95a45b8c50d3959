// Package stdlib is Swift's standard library. Most of it is the Swift source in this folder, which
// is checked and compiled as a program reaches it. Go has the numbers, the text and the storage.
//
// The checker and the runtime use some declarations whose names start with an underscore.
// The library may use these attributes besides @_native:
//
//	@_marker              a protocol that every type conforms to
//	@_disfavoredOverload  chosen only if nothing else fits
//	@_inheritActorContext a closure parameter that keeps the isolation around it, though it is @Sendable
//	@_bridged             a class that "as" converts values to and from, through _bridgedCast
//	@_byAddress           a struct that refers to its own memory, so that a parameter of its type takes &x
//	@_orderless           its result does not depend on the order of a Dictionary or a Set
//	@_unsupported         stops the run that uses it, by name
package stdlib

import (
	"embed"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/rt"
)

// Source has the folder of the module Swift.
//
//go:embed */*.swift
var Source embed.FS

// Declare adds its natives.
func Declare(n *rt.Natives) {
	declareComparisons(n)
	declareArithmetic(n)
	declareBits(n)
	declareConversions(n)
	declareFloats(n)
	declareText(n)
	declareViews(n)
	declareScalars(n)
	declareArrays(n)
	declareTables(n)
	declareDerived(n)
	declareMirrors(n)
	declarePrinting(n)
	declareObjects(n)
	n.Total("empty", "bool.not", "array.count", "table.count", "int.or", "int.xor", "int.shiftLeft", "int.shiftRight", "int.wrappingSubtract")
}

// unary makes an operation of a function of one value.
func unary(fn func(a rt.Value) rt.Value) rt.Operation {
	return func(_ *rt.Call, a, _ rt.Value) rt.Value { return fn(a) }
}

func constant(v rt.Value) rt.Operation {
	return func(*rt.Call, rt.Value, rt.Value) rt.Value { return v }
}
