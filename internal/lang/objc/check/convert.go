package check

import (
	"strings"

	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/types"
	"github.com/hotpage-sim/hotpage/internal/source"
)

// mayBeBlock reports whether x is a block or an id, perhaps cast to another type.
func mayBeBlock(x ir.Expr) bool {
	for t := x.Type(); t.Kind != types.Block && (t.Kind != types.Object || t.Class != ""); t = x.Type() {
		conversion, ok := x.(*ir.Convert)
		if !ok {
			return false
		}
		x = conversion.X
	}
	return true
}

// reinterpret is retype for a conversion that the program asks for. A block here has
// no header, so a struct that is laid over one is given a copy of what a device would have.
func (c *checker) reinterpret(x ir.Expr, to *types.Type) ir.Expr {
	if to.Kind == types.Pointer && to.Elem.Kind == types.Struct && to.Elem.Record.Defined && mayBeBlock(x) {
		literal := c.expr(&syntax.Ident{Pos: x.Pos(), Name: "__hotpage_block_literal"})
		x = c.call(x.Pos(), literal, []ir.Expr{retype(x, types.VoidPtr)})
	}
	return retype(x, to)
}

// retype converts x with no questions asked.
func retype(x ir.Expr, to *types.Type) ir.Expr {
	if x.Type() == to {
		return x
	}
	if folded := foldConvert(x, to); folded != nil {
		return folded
	}
	return &ir.Convert{Node: node(x.Pos(), to), X: x}
}

func unknownType(pos source.Pos, unknown, t *types.Type) ir.Expr {
	if unknown.Name == vague.Name {
		return unsupported(pos, t, "hotpage does not know the type of this value")
	}
	return unsupported(pos, t, "%s", lacks("the type ", unknown.String()))
}

// truth tests x against zero.
func (c *checker) truth(x ir.Expr) ir.Expr {
	if wide, ok := x.(*ir.Convert); ok && wide.X.Type().Kind == types.Bool && wide.T.IsInteger() {
		return wide.X
	}
	x = listAsPointer(x)
	if !x.Type().IsScalar() {
		mismatch(x.Pos(), "a condition must have a scalar type ('%s' invalid)", x.Type())
	}
	if x.Type().Kind == types.Bool {
		return x
	}
	return retype(x, types.BoolType)
}

// convert converts x as an assignment does.
func (c *checker) convert(x ir.Expr, to *types.Type) ir.Expr {
	to = to.Plain()
	from := x.Type()
	alike := types.Identical(from, to) && (from.Kind != types.Float || from.Basic == to.Basic) // long double has its own encoding
	if alike && from.Vague == to.Vague && from.Meta == to.Meta && from.Kind != types.Void {
		return x
	}
	return c.cast(x.Pos(), x, to)
}

// cast converts x as a cast without a bridge does. That allows no more than an
// assignment, since clang only warns of the difference.
func (c *checker) cast(pos source.Pos, x ir.Expr, to *types.Type) ir.Expr {
	from := x.Type()
	c.expect(x, to)
	if gap, ok := x.(*ir.Unsupported); ok {
		return unsupported(gap.At, to, "%s", gap.Message)
	}
	switch {
	case to.Kind == types.Void:
	case from.Vague && !to.IsObject() && to.Kind != types.Bool:
		// What hotpage cannot type comes from something inert, whose every answer is zero.
		return ir.Sequence(x, zero(pos, to))
	case to.Vague && !from.IsObject() && !isNull(x):
		return unknownType(pos, to, to)
	case to.Kind == types.Bool && from.IsScalar():
		return retype(c.truth(x), to)
	case from.IsArithmetic() && to.IsArithmetic(), from.IsPointer() && to.IsInteger():
	case c.mayBeNoClass(to) && from.Kind == types.Pointer && !isNull(x):
		return unknownType(pos, to, to)
	case c.mayBeNoClass(from) && to.Kind == types.Pointer:
		return unknownType(pos, from, to)
	case to.IsPointer() && (from.IsPointer() || from.IsInteger()):
		c.checkUnbridged(pos, x, to)
	case to.Kind == types.VaList && isNull(x):
	case from.Kind == to.Kind && from.Record == to.Record && from.Kind != types.Array:
		return x
	default:
		mismatch(pos, "cannot convert a value of type '%s' to incompatible type '%s'", from, to)
	}
	return c.reinterpret(x, to)
}

// mayBeNoClass reports whether t points to an unknown type, such as Bytef, that was only taken for a class.
func (c *checker) mayBeNoClass(t *types.Type) bool {
	return t.Kind == types.Object && t.Class != "" && !c.isClass(t.Class)
}

// checkUnbridged rejects a conversion into or out of ARC's care. Like clang, it
// lets constants and the results of Core Foundation's getters through.
func (c *checker) checkUnbridged(pos source.Pos, x ir.Expr, to *types.Type) {
	from := x.Type()
	if choice, ok := x.(*ir.Cond); ok {
		for _, arm := range [...]ir.Expr{choice.Then, choice.Else} {
			if same, ok := arm.(*ir.Convert); ok && types.Identical(same.X.Type(), from) {
				arm = same.X
			}
			c.checkUnbridged(pos, arm, to)
		}
		return
	}
	if !c.unit.ARC || from.IsObject() == to.IsObject() || from.Meta || to.Meta || isNull(x) {
		return
	}
	other := from
	if from.IsObject() {
		other = to
	}
	if other.Kind != types.Pointer || other.Elem.Kind != types.Void && other.Elem.Kind != types.Struct {
		mismatch(pos, "conversion of '%s' to '%s' is disallowed with ARC", from, to)
	}
	switch x := x.(type) {
	case *ir.StringObject:
		return
	case *ir.Call, *ir.Send:
		if to.IsObject() && (other.Elem.Kind == types.Struct || isCFGetter(x)) {
			return
		}
	case *ir.Load:
		if v := variableOf(x.Place); v != nil && v.Storage == ir.Native {
			return
		}
	}
	if !c.excused(UnbridgedCast) {
		mismatch(pos, "conversion of '%s' to '%s' requires a bridged cast", from, to)
	}
}

func isCFGetter(x ir.Expr) bool {
	call, ok := x.(*ir.Call)
	if !ok {
		return false
	}
	f, ok := call.Callee.(*ir.FuncRef)
	return ok && f.Func.Native && strings.HasPrefix(f.Func.Name, "CF") && !strings.Contains(f.Func.Name, "Create") && !strings.Contains(f.Func.Name, "Copy")
}

func (c *checker) castExpr(e *syntax.CastExpr) ir.Expr {
	to, x := c.typeOf(e.Type).Plain(), c.expr(e.X)
	if e.Bridge == syntax.NoBridge {
		return c.cast(e.Pos, x, to)
	}
	return c.bridge(e.Pos, e.Bridge, x, to)
}

func (c *checker) bridge(pos source.Pos, kind syntax.Bridge, x ir.Expr, to *types.Type) ir.Expr {
	from := x.Type()
	if !c.unit.ARC || from.Vague && to.IsObject() || to.Vague || isNull(x) {
		return c.cast(pos, x, to)
	}
	switch {
	case !from.IsPointer() || !to.IsPointer():
		mismatch(pos, "incompatible types casting '%s' to '%s' with a bridged cast", from, to)
	case kind == syntax.PlainBridge:
		c.expect(x, types.ID)
		return c.reinterpret(x, to)
	case from.IsObject() == to.IsObject() || to.IsObject() != (kind == syntax.BridgeTransfer):
		mismatch(pos, "cast of '%s' to '%s' cannot use this bridge: __bridge_retained leads out of ARC, and __bridge_transfer into it", from, to)
	}
	return &ir.Bridge{Node: node(pos, to), X: x}
}
