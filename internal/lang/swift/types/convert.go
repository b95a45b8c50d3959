package types

import "slices"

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
