package types

import (
	"slices"
	"strconv"
)

// IsRepresentedAs reports whether converting a value from one type to the other changes nothing in it.
func IsRepresentedAs(from, to *Type) bool {
	switch {
	case Identical(from, to):
		return true
	case to.IsUnshown() || from.IsUnshown() && to.IsClass():
		return false
	case to.IsClass():
		return true
	case from.Kind != to.Kind || len(from.Args) != len(to.Args) && to.Kind != Existential:
		return false
	case to.Kind == Function:
		return (from.Effects^to.Effects)&Async == 0 && IsRepresentedAs(from.Base, to.Base) && slices.EqualFunc(to.Args, from.Args, IsRepresentedAs)
	case to.Kind == Tuple && !slices.IsSorted(from.Shuffle(to.Labels)):
		return false
	case to.Kind == Tuple || from.Decl == to.Decl && (to.IsOptional() || to.Is("Array")):
		return slices.EqualFunc(from.Args, to.Args, IsRepresentedAs)
	}
	return to.Kind == Metatype || to.Kind == Existential
}

// OptionalDepth counts the optionals around a type.
func (t *Type) OptionalDepth() (depth int) {
	for ; t.IsOptional(); t = t.Args[0] {
		depth++
	}
	return depth
}

// Shuffle returns, for each element of a tuple with the given labels, the index of the element of t that it is made from.
// A label takes its namesake, and the other elements keep their order.
func (t *Type) Shuffle(labels []string) []int {
	order, spare := make([]int, len(t.Args)), make([]int, 0, len(t.Args))
	for i := range t.Args {
		if label := t.Label(i); label == "" || !slices.Contains(labels, label) {
			spare = append(spare, i)
		}
	}
	for i := range order {
		if labels != nil && labels[i] != "" && slices.Index(labels, labels[i]) == i && slices.Contains(t.Labels, labels[i]) {
			order[i] = slices.Index(t.Labels, labels[i])
		} else {
			order[i], spare = spare[0], spare[1:]
		}
	}
	return order
}

// IsCovariant reports whether t is a collection that converts as its elements do.
func (t *Type) IsCovariant() bool { return t.Is("Array") || t.Is("Dictionary") || t.Is("Set") }

// ElementIndex returns which element of a tuple a label or a number names, or a negative number.
func (t *Type) ElementIndex(name string) int {
	if t.Kind != Tuple {
		return -1
	}
	if i, err := strconv.Atoi(name); err == nil && i < len(t.Args) {
		return i
	}
	return slices.Index(t.Labels, name)
}
