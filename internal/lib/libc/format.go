package libc

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/hotpage-sim/hotpage/internal/lib/native"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// A formatter expands one format string.
type formatter struct {
	c     *vm.Call
	rest  string // of the format
	args  Arguments
	cocoa bool // %@ is understood
}

// A conversion is one % specification.
type conversion struct {
	flags            string
	width, precision int // precision is negative if it was not given
	length           string
	verb             byte
}

func (v conversion) has(flag byte) bool { return strings.IndexByte(v.flags, flag) >= 0 }

// Format expands a format as NSLog and stringWithFormat: do.
func Format(c *vm.Call, text string, args []vm.Value) string {
	return (&formatter{c: c, rest: text, args: Arguments{Values: args}, cocoa: true}).expand()
}

// formatC expands a format as printf does.
func formatC(c *vm.Call, text string, args []vm.Value) string {
	return (&formatter{c: c, rest: text, args: Arguments{Values: args}}).expand()
}

func (f *formatter) expand() string {
	f.c.Spend(len(f.rest))
	var out strings.Builder
	for {
		plain, rest, found := strings.Cut(f.rest, "%")
		out.WriteString(plain)
		if !found || rest == "" {
			return out.String()
		}
		f.rest = rest
		f.c.Spend(conversionSteps)
		text := f.convert(f.conversion())
		f.c.Need(len(text))
		if out.Len() == 0 && f.rest == "" {
			return text
		}
		out.WriteString(text)
	}
}

func (f *formatter) take(set string) string {
	n := 0
	for n < len(f.rest) && strings.IndexByte(set, f.rest[n]) >= 0 {
		n++
	}
	taken := f.rest[:n]
	f.rest = f.rest[n:]
	return taken
}

func (f *formatter) skip(b byte) bool {
	found := f.rest != "" && f.rest[0] == b
	if found {
		f.rest = f.rest[1:]
	}
	return found
}

// conversionSteps is what one % costs, apart from the length of its text.
const conversionSteps = 32

const Digits = "0123456789"

// number reads a width or a precision.
func (f *formatter) number() int {
	if f.skip('*') {
		return int(int32(f.arg().Int()))
	}
	n := 0
	for _, digit := range []byte(f.take(Digits)) {
		n = min(n*10+int(digit-'0'), math.MaxInt32)
	}
	return n
}

func (f *formatter) conversion() conversion {
	start := f.rest
	if f.skip('@') || f.skip('d') { // the commonest
		return conversion{verb: start[0], precision: -1}
	}
	if position := f.take(Digits); position != "" && f.skip('$') {
		n, _ := strconv.Atoi(position) // out of range, it is the largest int
		f.args.next = max(n-1, 0)
	} else {
		f.rest = start
	}
	v := conversion{flags: f.take("-+ #0'"), precision: -1}
	v.width = f.number()
	if v.width < 0 {
		v.flags, v.width = v.flags+"-", -v.width
	}
	if f.skip('.') {
		v.precision = f.number()
	}
	f.c.Need(v.width + max(v.precision, 0))
	v.length = f.take("hlqLztj")
	if f.rest != "" {
		v.verb, f.rest = f.rest[0], f.rest[1:]
	}
	return v
}

// Arguments are the values that the conversions of a format take in turn.
type Arguments struct {
	Values []vm.Value
	next   int
}

// Take returns the next one. It is a crash if there is none.
func (a *Arguments) Take(c *vm.Call) vm.Value {
	if a.next >= len(a.Values) {
		c.Crash("a format has more %% conversions than there are arguments, so it reads whatever is on the stack")
	}
	a.next++
	return a.Values[a.next-1]
}

func (f *formatter) arg() vm.Value { return f.args.Take(f.c) }

func (f *formatter) convert(v conversion) string {
	switch v.verb {
	case '%':
		return "%"
	case 0:
		return ""
	case 'd', 'i', 'D', 'u', 'U', 'o', 'O', 'x', 'X':
		return v.integer(f.arg().Address())
	case 'f', 'F', 'e', 'E', 'g', 'G', 'a', 'A':
		return v.float(f.arg().Float())
	case 'p':
		return v.padNumber("0x", strconv.FormatUint(f.arg().Address(), 16))
	case 'c':
		if f.cocoa {
			return v.pad(string(rune(byte(f.arg().Uint()))))
		}
		return v.pad(string([]byte{byte(f.arg().Uint())}))
	case 'C':
		return v.pad(native.FromUnits([]uint16{uint16(f.arg().Uint())}))
	case 's':
		return v.pad(f.cString(f.arg(), v.precision))
	case '@':
		if f.cocoa { // Cocoa gives an object no width
			return native.Describe(f.c, f.c.Deref(f.arg()))
		}
	case 'S':
		if f.cocoa {
			return v.pad(f.unitString(f.arg()))
		}
		fallthrough
	case 'n', '{':
		f.c.Lacks(fmt.Sprintf("the %%%c format", v.verb))
	}
	return string([]byte{v.verb})
}

func (f *formatter) cString(pointer vm.Value, precision int) string {
	switch {
	case !pointer.Bool():
		return "(null)"
	case precision >= 0:
		return boundedString(f.c, pointer, uint64(precision))
	default:
		return f.c.CString(pointer)
	}
}

// unitString reads unichars up to a zero.
func (f *formatter) unitString(pointer vm.Value) string {
	var units []uint16
	for ; f.c.Load(pointer, vm.Uint16).Bool(); pointer = pointer.Add(2) {
		f.c.Spend(1)
		units = append(units, uint16(f.c.Load(pointer, vm.Uint16).Uint()))
	}
	return native.FromUnits(units)
}

// boundedString reads a C string of at most limit bytes, which then needs no NUL.
func boundedString(c *vm.Call, pointer vm.Value, limit uint64) string {
	if uint64(vm.Extent(pointer)) < limit {
		return c.CString(pointer)
	}
	text, _, _ := strings.Cut(string(c.Bytes(pointer, limit)), "\x00")
	return text
}

func (v conversion) pad(text string) string {
	fill := " "
	if v.has('0') && !v.has('-') {
		fill = "0"
	}
	padding := strings.Repeat(fill, max(v.width-len(text), 0))
	if v.has('-') {
		return text + padding
	}
	return padding + text
}

// padNumber puts any zeros between the sign and the digits.
func (v conversion) padNumber(prefix, digits string) string {
	if v.has('0') && !v.has('-') {
		v.width -= len(prefix)
		return prefix + v.pad(digits)
	}
	return v.pad(prefix + digits)
}

func (v conversion) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case v.has('+'):
		return "+"
	case v.has(' '):
		return " "
	}
	return ""
}

func (v conversion) withoutZeros() conversion {
	v.flags = strings.ReplaceAll(v.flags, "0", "")
	return v
}

func (v conversion) integer(n uint64) string {
	unused := 0 // high bits
	switch v.length {
	case "":
		unused = 32
	case "h":
		unused = 48
	case "hh":
		unused = 56
	}
	prefix, base := "", 10
	switch v.verb | 0x20 {
	case 'd', 'i':
		signed := int64(n<<unused) >> unused
		prefix, n, unused = v.sign(signed < 0), uint64(signed), 0
		if signed < 0 {
			n = -n
		}
	case 'o':
		base = 8
	case 'x':
		base = 16
	}
	n = n << unused >> unused
	text := strconv.FormatUint(n, base)
	if v.precision >= 0 {
		text, v = strings.TrimLeft(text, "0"), v.withoutZeros()
		text = strings.Repeat("0", max(v.precision-len(text), 0)) + text
	}
	if v.has('#') && base == 16 && n != 0 {
		prefix = "0x"
	} else if v.has('#') && base == 8 && !strings.HasPrefix(text, "0") {
		prefix = "0"
	}
	return v.inCase(v.padNumber(prefix, text))
}

func (v conversion) inCase(text string) string {
	if v.verb < 'a' {
		return strings.ToUpper(text)
	}
	return text
}

func (v conversion) float(x float64) string {
	sign, precision := v.sign(math.Signbit(x)), v.precision
	x = math.Abs(x)
	if precision < 0 {
		precision = 6
	}
	var text string
	switch verb := v.verb | 0x20; {
	case math.IsNaN(x):
		sign, text, v = "", "nan", v.withoutZeros()
	case math.IsInf(x, 0):
		text, v = "inf", v.withoutZeros()
	case verb == 'g':
		text = general(x, max(precision, 1), v.has('#'))
	case verb == 'a':
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'x', v.precision, 64), "p")
		power, _ := strconv.Atoi(exponent)
		text = fmt.Sprintf("%sp%+d", mantissa, power)
	default:
		text = strconv.FormatFloat(x, verb, precision, 64)
		if precision == 0 && verb == 'f' && v.has('#') {
			text += "."
		}
	}
	return v.inCase(v.padNumber(sign, text))
}

// FormatGeneral returns x as %.*g prints it.
func FormatGeneral(x float64, precision int) string {
	return conversion{verb: 'g', precision: precision}.float(x)
}

// general is %g.
func general(x float64, precision int, keepZeros bool) string {
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'e', precision-1, 64), "e")
	if power, _ := strconv.Atoi(exponent); -4 <= power && power < precision {
		mantissa, exponent = strconv.FormatFloat(x, 'f', precision-1-power, 64), ""
	} else {
		exponent = "e" + exponent
	}
	if !keepZeros && strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	return mantissa + exponent
}
