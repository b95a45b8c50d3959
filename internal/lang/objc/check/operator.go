package check

import (
	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/types"
	"github.com/hotpage-sim/hotpage/internal/source"
)

var operators = map[syntax.Token]ir.Operator{
	syntax.Plus: ir.Add, syntax.Minus: ir.Sub, syntax.Star: ir.Mul, syntax.Slash: ir.Div, syntax.Percent: ir.Rem,
	syntax.Amp: ir.And, syntax.Pipe: ir.Or, syntax.Caret: ir.Xor, syntax.Shl: ir.Shl, syntax.Shr: ir.Shr,
	syntax.Eq: ir.Eq, syntax.Ne: ir.Ne, syntax.Lt: ir.Lt, syntax.Le: ir.Le, syntax.Gt: ir.Gt, syntax.Ge: ir.Ge,
	syntax.AndAnd: ir.And, syntax.OrOr: ir.Or, syntax.Inc: ir.Add, syntax.Dec: ir.Sub,
}

// promoted applies the integer promotions.
func promoted(t *types.Type) *types.Type {
	if t.IsInteger() && t.Bytes < 4 {
		return types.IntType
	}
	return t
}

// usual returns the type that the usual arithmetic conversions give.
func usual(a, b *types.Type) *types.Type {
	a, b = promoted(a), promoted(b)
	switch {
	case a.Kind == types.Float && b.Kind != types.Float:
		return a
	case b.Kind == types.Float && a.Kind != types.Float:
		return b
	case a.Kind == types.Float && b.Basic == types.LongDouble.Basic:
		return b
	case a.Bytes > b.Bytes || a.Bytes == b.Bytes && !a.Signed:
		return a
	default:
		return b
	}
}

// number makes a vague x a number like other, or else a long. A narrow bit-field becomes an int.
func (c *checker) number(x ir.Expr, other *types.Type) ir.Expr {
	if load, ok := x.(*ir.Load); ok && x.Type().Kind == types.Int {
		if bits := bitsOf(load.Place); bits > 0 && bits < 32 {
			return c.convert(x, types.IntType)
		}
	}
	if !x.Type().Vague {
		return x
	}
	if other.Kind != types.Float {
		other = types.Long
	}
	return c.convert(x, other)
}

func (c *checker) unary(e *syntax.UnaryExpr) ir.Expr {
	switch e.Op {
	case syntax.Amp:
		return c.addressExpr(e)
	case syntax.Inc, syntax.Dec:
		return c.update(e.Pos, c.operand(e.X), operators[e.Op], integer(e.Pos, types.IntType, 1), e.Postfix)
	case syntax.Not:
		return c.convert(foldUnary(e.Pos, ir.Not, c.condition(e.X)), types.IntType)
	}
	x := c.number(c.expr(e.X), types.Long)
	if t := x.Type(); !t.IsArithmetic() || e.Op == syntax.Tilde && !t.IsInteger() {
		mismatch(e.Pos, "invalid argument type '%s' to unary expression", t)
	}
	x = c.convert(x, promoted(x.Type()))
	switch e.Op {
	case syntax.Minus:
		return foldUnary(e.Pos, ir.Neg, x)
	case syntax.Tilde:
		return foldUnary(e.Pos, ir.Complement, x)
	default:
		return x
	}
}

func (c *checker) binaryExpr(e *syntax.BinaryExpr) ir.Expr {
	switch e.Op {
	case syntax.Comma:
		return ir.Sequence(c.effect(e.X), c.expr(e.Y))
	case syntax.AndAnd, syntax.OrOr:
		return c.convert(foldLogical(e.Pos, operators[e.Op], c.condition(e.X), c.condition(e.Y)), types.IntType)
	case syntax.Eq, syntax.Ne, syntax.Lt, syntax.Le, syntax.Gt, syntax.Ge:
		return c.convert(c.compare(e.Pos, operators[e.Op], c.expr(e.X), c.expr(e.Y)), types.IntType)
	default:
		return c.binary(e.Pos, operators[e.Op], c.expr(e.X), c.expr(e.Y))
	}
}

func invalidOperands(pos source.Pos, x, y ir.Expr) {
	mismatch(pos, "invalid operands to binary expression ('%s' and '%s')", x.Type(), y.Type())
}

func (c *checker) binary(pos source.Pos, op ir.Operator, x, y ir.Expr) ir.Expr {
	x = c.number(x, y.Type())
	y = c.number(y, x.Type())
	a, b := x.Type(), y.Type()
	if a.Kind == types.Pointer || b.Kind == types.Pointer {
		return c.pointerArithmetic(pos, op, x, y)
	}
	if !a.IsArithmetic() || !b.IsArithmetic() || op >= ir.Rem && (!a.IsInteger() || !b.IsInteger()) {
		invalidOperands(pos, x, y)
	}
	if op == ir.Shl || op == ir.Shr {
		return foldBinary(pos, op, c.convert(x, promoted(a)), c.convert(y, types.Long))
	}
	t := usual(a, b)
	return foldBinary(pos, op, c.convert(x, t), c.convert(y, t))
}

func (c *checker) pointerArithmetic(pos source.Pos, op ir.Operator, x, y ir.Expr) ir.Expr {
	if op == ir.Add && x.Type().IsInteger() {
		x, y = y, x
	}
	a, b := x.Type(), y.Type()
	if a.Kind != types.Pointer || op > ir.Sub {
		invalidOperands(pos, x, y)
	}
	if a.Elem.Extent != 0 && b.IsInteger() {
		bytes := c.binary(pos, ir.Mul, c.convert(y, types.Long), c.sizeOf(pos, a.Elem))
		return retype(c.pointerArithmetic(pos, op, retype(x, types.CString), bytes), a)
	}
	if a.Elem.Size() == 0 {
		fail(pos, "arithmetic on a pointer to an incomplete or empty type '%s'", a.Elem)
	}
	if op == ir.Sub && b.Kind == types.Pointer {
		return &ir.Distance{Node: node(pos, types.Long), X: x, Y: y}
	}
	if !b.IsInteger() {
		invalidOperands(pos, x, y)
	}
	count := c.convert(y, types.Long)
	if op == ir.Sub {
		count = foldUnary(pos, ir.Neg, count)
	}
	return &ir.Offset{Node: node(pos, a), Pointer: x, Count: count}
}

func (c *checker) compare(pos source.Pos, op ir.Operator, x, y ir.Expr) ir.Expr {
	if x.Type().IsArithmetic() || y.Type().IsArithmetic() || op > ir.Ne {
		x = c.number(x, y.Type())
		y = c.number(y, x.Type())
	}
	x, y = listAsPointer(x), listAsPointer(y)
	switch a, b := x.Type(), y.Type(); {
	case a.IsArithmetic() && b.IsArithmetic():
		t := usual(a, b)
		return foldCompare(pos, op, c.convert(x, t), c.convert(y, t))
	case a.IsPointer() && b.IsInteger():
		y = retype(y, types.VoidPtr)
	case a.IsInteger() && b.IsPointer():
		x = retype(x, types.VoidPtr)
	case !a.IsPointer() || !b.IsPointer():
		invalidOperands(pos, x, y)
	}
	for _, pair := range [...][2]ir.Expr{{x, y}, {y, x}} {
		if t := pair[1].Type(); t.IsObject() {
			c.expect(pair[0], t)
		}
	}
	return &ir.Compare{Node: node(pos, types.BoolType), Op: op, X: x, Y: y}
}

// listAsPointer lets a va_list be tested, as it can be where it is a pointer.
func listAsPointer(x ir.Expr) ir.Expr {
	if x.Type().Kind == types.VaList {
		return retype(x, types.VoidPtr)
	}
	return x
}

func (c *checker) conditional(e *syntax.CondExpr) ir.Expr {
	test := c.expr(e.Cond)
	var then ir.Expr
	switch {
	case e.Then != nil:
		then = c.expr(e.Then)
	case isConstant(test) || isNull(test):
		then = test
	default:
		test, then = c.twice(test)
	}
	test = c.truth(test)
	otherwise := c.expr(e.Else)
	t := commonType(e.Pos, then, otherwise)
	then, otherwise = c.cast(e.Pos, then, t), c.cast(e.Pos, otherwise, t)
	if known, ok := test.(*ir.IntConst); ok {
		if known.Value != 0 {
			return then
		}
		return otherwise
	}
	return &ir.Cond{Node: node(e.Pos, t), If: test, Then: then, Else: otherwise}
}

// commonType returns the type of a conditional with arms x and y.
func commonType(pos source.Pos, x, y ir.Expr) *types.Type {
	switch a, b := x.Type(), y.Type(); {
	case a.IsArithmetic() && b.IsArithmetic():
		return usual(a, b)
	case a.Kind == types.Void || b.Kind == types.Void:
		return types.VoidType
	case a.Vague && !isNull(y), isNull(x) && b.IsPointer():
		return b
	case a.Vague, b.Vague, isNull(y) && a.IsPointer():
		return a
	case a.IsObject() && b.IsObject() && (a.Kind != b.Kind || a.Class != b.Class || a.Meta != b.Meta):
		return types.ID
	case a.Kind == b.Kind && a.Record == b.Record, a.IsPointer() && (b.IsPointer() || b.IsInteger()):
		return a
	case a.IsInteger() && b.IsPointer():
		return b
	default:
		mismatch(pos, "incompatible operand types ('%s' and '%s')", a, b)
		return nil
	}
}
