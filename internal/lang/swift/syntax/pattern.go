package syntax

import "github.com/hotpage-sim/hotpage/internal/source"

// A Pattern is matched against a value. The parser pushes let and var down to the names,
// so "case let .a(x, y)" and "case .a(let x, let y)" give the same tree.
type Pattern interface {
	Node
	pattern()
}

// A WildcardPattern is _.
type WildcardPattern struct{ source.Pos }

// A NamePattern binds a name, as a constant unless Var.
type NamePattern struct {
	source.Pos
	Name string
	Var  bool
}

// A TuplePattern has no elements, or two or more: parentheses around one pattern are dropped.
type TuplePattern struct {
	source.Pos
	Elems []*PatternElem
}

// Labels returns the label of each element, or "".
func (p *TuplePattern) Labels() []string {
	labels := make([]string, len(p.Elems))
	for i, element := range p.Elems {
		labels[i] = element.Label
	}
	return labels
}

// A PatternElem is a pattern with a label, or "".
type PatternElem struct {
	Label   string
	Pattern Pattern
}

// A CasePattern is ".name", ".name(patterns)", "Type.name" or "Type.name(patterns)".
// Only types can tell whether it names an enum's case. If it does not, it means Expr, compared with ~=.
type CasePattern struct {
	source.Pos
	Type       Type // or nil
	Name       string
	HasPayload bool
	Payload    []*PatternElem
	Expr       Expr // nil if the payload binds or ignores anything
}

// An OptionalPattern is "pattern?".
type OptionalPattern struct {
	source.Pos
	Pattern Pattern
}

// A CastPattern is "pattern as Type", or "is Type" with a nil Pattern.
type CastPattern struct {
	source.Pos
	Pattern Pattern
	Type    Type
}

// An ExprPattern is a value that is compared with ~=.
type ExprPattern struct {
	source.Pos
	X Expr
}

func (*WildcardPattern) pattern() {}
func (*NamePattern) pattern()     {}
func (*TuplePattern) pattern()    {}
func (*CasePattern) pattern()     {}
func (*OptionalPattern) pattern() {}
func (*CastPattern) pattern()     {}
func (*ExprPattern) pattern()     {}
