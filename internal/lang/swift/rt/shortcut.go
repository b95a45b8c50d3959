package rt

import "math"

// A Shortcut is how the commonest operations on two Ints or two Doubles get their result without calling the [Operation].
// Whatever could trap is left to that.
type Shortcut uint8

const (
	noShortcut Shortcut = iota
	isLess
	isAtMost
	isEqual
	isUnequal
	isAtLeast
	isGreater
	adds
	subtracts
	multiplies
	divides
	takesRemainder
	addsWrapping
	multipliesWrapping
	masks
	addsDoubles
	subtractsDoubles
	multipliesDoubles
	dividesDoubles
)

// shortcuts has that of each operation for Ints, and then that for Doubles.
var shortcuts = map[string][2]Shortcut{
	"less": {isLess}, "atMost": {isAtMost}, "equal": {isEqual}, "unequal": {isUnequal}, "atLeast": {isAtLeast}, "greater": {isGreater},
	"number.add": {adds, addsDoubles}, "number.subtract": {subtracts, subtractsDoubles},
	"number.multiply": {multiplies, multipliesDoubles}, "number.divide": {divides, dividesDoubles},
	"int.remainder": {takesRemainder}, "int.wrappingAdd": {addsWrapping}, "int.wrappingMultiply": {multipliesWrapping}, "int.and": {masks},
}

func shortcutFor(name string, s Signature) Shortcut {
	if len(s.Params) != 2 || s.Params[0] != s.Params[1] || !s.Params[0].Signed || s.Params[0].Bits != 64 {
		return noShortcut
	}
	if s.Params[0].Kind == FloatKind {
		return shortcuts[name][1]
	}
	return shortcuts[name][0]
}

// Apply runs the operation.
func (i *Inline) Apply(c *Call, a, b Value) Value {
	if n, ok := i.Shortcut.Apply(a.Int(), b.Int()); ok {
		return Int(n)
	}
	return i.Op(c, a, b)
}

// Apply returns the bits of the result, unless it takes a call of the operation.
func (s Shortcut) Apply(x, y int64) (int64, bool) {
	switch s {
	case isLess:
		return Bool(x < y).Int(), true
	case isAtMost:
		return Bool(x <= y).Int(), true
	case isEqual:
		return Bool(x == y).Int(), true
	case isUnequal:
		return Bool(x != y).Int(), true
	case isAtLeast:
		return Bool(x >= y).Int(), true
	case isGreater:
		return Bool(x > y).Int(), true
	case adds:
		return x + y, (x+y > x) == (y > 0)
	case subtracts:
		return x - y, (x-y < x) == (y > 0)
	case multiplies:
		return x * y, x == int64(int32(x)) && y == int64(int32(y))
	case divides:
		if y > 0 {
			return x / y, true
		}
	case takesRemainder:
		if y > 0 {
			return x % y, true
		}
	case addsWrapping:
		return x + y, true
	case multipliesWrapping:
		return x * y, true
	case masks:
		return x & y, true
	case addsDoubles:
		return Float(double(x) + double(y)).Int(), true
	case subtractsDoubles:
		return Float(double(x) - double(y)).Int(), true
	case multipliesDoubles:
		return Float(double(x) * double(y)).Int(), true
	case dividesDoubles:
		return Float(double(x) / double(y)).Int(), true
	case noShortcut:
	}
	return 0, false
}

func double(bits int64) float64 { return math.Float64frombits(uint64(bits)) }
