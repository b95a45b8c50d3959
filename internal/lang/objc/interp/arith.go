package interp

import (
	"math"

	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/types"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// An operation combines two values.
type operation func(c *frame, x, y vm.Value) vm.Value

func (k *compiler) operation(op ir.Operator, t *types.Type, pos ir.Pos) operation {
	switch t.Kind {
	case types.Pointer:
		size := t.Elem.Size()
		if op == ir.Sub {
			size = -size
		}
		return func(_ *frame, x, y vm.Value) vm.Value { return x.Add(y.Int() * size) }
	case types.Float:
		return floatOperation(op, t.Bytes == 4)
	default:
		return integerOperation(op, t, &vm.Site{Pos: vm.At(pos)})
	}
}

//go:noinline
func floatOperation(op ir.Operator, single bool) operation {
	return func(_ *frame, a, b vm.Value) vm.Value {
		x, y := a.Float(), b.Float()
		switch op {
		case ir.Add:
			x += y
		case ir.Sub:
			x -= y
		case ir.Mul:
			x *= y
		default:
			x /= y
		}
		if single {
			x = float64(float32(x))
		}
		return vm.Float(x)
	}
}

// integerOperation wraps on overflow and masks a shift's count, as the hardware does.
func integerOperation(op ir.Operator, t *types.Type, site *vm.Site) operation {
	s, mask := scalarOf(t), uint64(8*t.Size()-1)
	switch op {
	case ir.Add:
		return func(_ *frame, x, y vm.Value) vm.Value { return vm.Int(s.Wrap(x.Uint() + y.Uint())) }
	case ir.Sub:
		return func(_ *frame, x, y vm.Value) vm.Value { return vm.Int(s.Wrap(x.Uint() - y.Uint())) }
	case ir.Mul:
		return func(_ *frame, x, y vm.Value) vm.Value { return vm.Int(s.Wrap(x.Uint() * y.Uint())) }
	case ir.And:
		return func(_ *frame, x, y vm.Value) vm.Value { return vm.Int(x.Uint() & y.Uint()) }
	case ir.Or:
		return func(_ *frame, x, y vm.Value) vm.Value { return vm.Int(x.Uint() | y.Uint()) }
	case ir.Xor:
		return func(_ *frame, x, y vm.Value) vm.Value { return vm.Int(x.Uint() ^ y.Uint()) }
	case ir.Shl:
		return func(_ *frame, x, y vm.Value) vm.Value { return vm.Int(s.Wrap(x.Uint() << (y.Uint() & mask))) }
	case ir.Shr:
		if t.Signed {
			return func(_ *frame, x, y vm.Value) vm.Value { return vm.Int(x.Int() >> (y.Uint() & mask)) }
		}
		return func(_ *frame, x, y vm.Value) vm.Value { return vm.Int(x.Uint() >> (y.Uint() & mask)) }
	default:
		return division(op == ir.Rem, t.Signed, s, site)
	}
}

//go:noinline
func division(remainder, signed bool, s vm.Scalar, site *vm.Site) operation {
	return func(c *frame, x, y vm.Value) vm.Value {
		if y.Uint() == 0 {
			c.Site = site
			c.Crash("EXC_ARITHMETIC: integer division by zero, which traps on Intel and gives a meaningless result on ARM")
		}
		switch {
		case signed && remainder:
			return vm.Int(x.Int() % y.Int())
		case signed:
			return vm.Int(s.Wrap(uint64(x.Int() / y.Int())))
		case remainder:
			return vm.Int(x.Uint() % y.Uint())
		default:
			return vm.Int(x.Uint() / y.Uint())
		}
	}
}

func (k *compiler) binary(x *ir.Binary) expr {
	left, combine := k.expr(x.X), k.operation(x.Op, x.Type(), x.Pos())
	if constant, ok := x.Y.(*ir.IntConst); ok {
		y := vm.Int(constant.Value)
		if slot, ok := k.slotRead(x.X); ok {
			return func(c *frame) vm.Value { return combine(c, c.Slots[slot], y) }
		}
		return func(c *frame) vm.Value { return combine(c, left(c), y) }
	}
	right := k.expr(x.Y)
	return func(c *frame) vm.Value { return combine(c, left(c), right(c)) }
}

func (k *compiler) unary(x *ir.Unary) expr {
	operand, s := k.expr(x.X), scalarOf(x.Type())
	switch {
	case x.Op == ir.Complement:
		return func(c *frame) vm.Value { return vm.Int(s.Wrap(^operand(c).Uint())) }
	case x.Type().Kind == types.Float:
		return func(c *frame) vm.Value { return vm.Float(-operand(c).Float()) }
	default:
		return func(c *frame) vm.Value { return vm.Int(s.Wrap(-operand(c).Uint())) }
	}
}

// test compiles a Bool.
func (k *compiler) test(x ir.Expr) test {
	k.enter()
	defer k.leave()
	switch x := x.(type) {
	case *ir.Compare:
		return k.compare(x)
	case *ir.Logical:
		left, right := k.test(x.X), k.test(x.Y)
		if x.Op == ir.And {
			return func(c *frame) bool { return left(c) && right(c) }
		}
		return func(c *frame) bool { return left(c) || right(c) }
	case *ir.Unary:
		if x.Op == ir.Not {
			operand := k.test(x.X)
			return func(c *frame) bool { return !operand(c) }
		}
	}
	value := k.expr(x)
	return func(c *frame) bool { return value(c).Bool() }
}

func (k *compiler) compare(x *ir.Compare) test {
	a, b, t, op := k.operand(x.X), k.operand(x.Y), x.X.Type(), x.Op
	left, right := a.compute, b.compute
	switch {
	case t.Kind == types.Float:
		return func(c *frame) bool { return holds(op, left(c).Float(), right(c).Float()) }
	case t.IsInteger() && t.Signed && a.kind != computed && b.kind != computed:
		return func(c *frame) bool { return holds(op, a.read(c).Int(), b.read(c).Int()) }
	case t.IsInteger() && t.Signed:
		return func(c *frame) bool { return holds(op, left(c).Int(), right(c).Int()) }
	case t.IsInteger():
		return func(c *frame) bool { return holds(op, left(c).Uint(), right(c).Uint()) }
	case op == ir.Eq || op == ir.Ne:
		return func(c *frame) bool { return vm.Same(left(c), right(c)) == (op == ir.Eq) }
	default:
		return func(c *frame) bool { return holds(op, left(c).Address(), right(c).Address()) }
	}
}

func holds[T int64 | uint64 | float64](op ir.Operator, x, y T) bool {
	switch op {
	case ir.Eq:
		return x == y
	case ir.Ne:
		return x != y
	case ir.Lt:
		return x < y
	case ir.Le:
		return x <= y
	case ir.Gt:
		return x > y
	default:
		return x >= y
	}
}

// A converter changes a value's type. A nil one leaves the value as it is.
type converter func(c *frame, v vm.Value) vm.Value

func (convert converter) apply(c *frame, v vm.Value) vm.Value {
	if convert == nil {
		return v
	}
	return convert(c, v)
}

func conversion(from, to *types.Type) converter {
	s := scalarOf(to)
	switch {
	case to.Kind == types.Bool && from.Kind == types.Float:
		return func(_ *frame, v vm.Value) vm.Value { return vm.Bool(v.Float() != 0) }
	case to.Kind == types.Bool:
		return func(_ *frame, v vm.Value) vm.Value { return vm.Bool(v.Bool()) }
	case to.Kind == types.Float:
		return toFloat(from, to.Bytes == 4)
	case to.IsPointer() && from.IsInteger():
		return (*frame).ToPointer
	case to.Kind != types.Int:
		return nil
	case from.Kind == types.Float:
		signed, bits := to.Signed || to.Bytes < 4, 8*max(to.Bytes, 4)
		return func(_ *frame, v vm.Value) vm.Value { return vm.Int(s.Wrap(truncate(v.Float(), signed, bits))) }
	case from.IsPointer():
		return func(c *frame, v vm.Value) vm.Value { return vm.Int(s.Wrap(c.ToInteger(v).Uint())) }
	case s == vm.Word || s == scalarOf(from):
		return nil
	default:
		return func(_ *frame, v vm.Value) vm.Value { return vm.Int(s.Wrap(v.Uint())) }
	}
}

func toFloat(from *types.Type, single bool) converter {
	switch {
	case from.Kind == types.Float && (!single || from.Bytes == 4):
		return nil
	case from.Kind == types.Float:
		return func(_ *frame, v vm.Value) vm.Value { return vm.Float(float64(float32(v.Float()))) }
	case from.Signed:
		return func(_ *frame, v vm.Value) vm.Value { return rounded(v.Int(), single) }
	default:
		return func(_ *frame, v vm.Value) vm.Value { return rounded(v.Uint(), single) }
	}
}

func rounded[T int64 | uint64](n T, single bool) vm.Value {
	if single {
		return vm.Float(float64(float32(n)))
	}
	return vm.Float(float64(n))
}

// truncate saturates as arm64 does, where Go's own conversion would vary with the host.
func truncate(f float64, signed bool, bits int64) uint64 {
	if !signed {
		switch limit := math.Ldexp(1, int(bits)); {
		case f >= limit:
			return math.MaxUint64
		case f > 0:
			return uint64(f)
		}
		return 0
	}
	switch limit := math.Ldexp(1, int(bits-1)); {
	case math.IsNaN(f):
		return 0
	case f >= limit:
		return 1<<(bits-1) - 1
	case f <= -limit:
		return 1 << (bits - 1)
	}
	return uint64(int64(f))
}
