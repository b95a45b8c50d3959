package objcrt

import (
	"strconv"
	"strings"

	"github.com/hotpage-sim/hotpage/internal/lib/libc"
	"github.com/hotpage-sim/hotpage/internal/lib/native"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// A Type is one type of a type encoding, such as "i" or "{CGPoint=dd}".
type Type struct {
	Encoding    string
	Size, align int
}

// qualifiers are the codes that can stand before a type: const, in, inout, out, bycopy, byref, oneway and _Atomic.
const qualifiers = "rnNoORVA"

// Code returns the first letter of the type itself. That of long double is double's, which it is like.
func (t Type) Code() byte {
	if code := strings.TrimLeft(t.Encoding, qualifiers)[0]; code != 'D' {
		return code
	}
	return 'd'
}

func (t Type) IsOneway() bool {
	return strings.Contains(strings.TrimSuffix(t.Encoding, strings.TrimLeft(t.Encoding, qualifiers)), "V")
}

func (t Type) IsObject() bool { return t.Code() == '@' || t.Code() == '#' }

func (t Type) IsAggregate() bool { return strings.IndexByte("{([", t.Code()) >= 0 }

func (t Type) IsNumber() bool { return strings.IndexByte("BcCsSiIqQfd", t.Code()) >= 0 }

// Load reads a value of the type through a pointer.
func (t Type) Load(c *vm.Call, pointer vm.Value) vm.Value {
	if t.IsAggregate() {
		return c.LoadStruct(pointer, t.Size, false)
	}
	return c.Load(pointer, ScalarFor(t.Code()))
}

func (t Type) Store(c *vm.Call, pointer, v vm.Value) {
	switch {
	case t.IsAggregate():
		c.StoreStruct(pointer, t.Size, v, false)
	case t.Size > 0:
		c.Store(pointer, ScalarFor(t.Code()), v)
	}
}

// ScalarFor returns how the type with that code lies in memory.
func ScalarFor(code byte) vm.Scalar {
	switch code {
	case 'c':
		return vm.Int8
	case 'C', 'B':
		return vm.Uint8
	case 's':
		return vm.Int16
	case 'S':
		return vm.Uint16
	case 'i', 'l':
		return vm.Int32
	case 'I', 'L':
		return vm.Uint32
	case 'f':
		return vm.Float32
	}
	return vm.Word
}

// The limits on an encoding that a program makes up.
const (
	maxEncodingLength = 1 << 13
	maxEncodedSize    = 1 << 30
)

// ParseTypes splits the encoding of a method or a value. Offsets are dropped.
func ParseTypes(c *vm.Call, encoding string) (types []Type) {
	c.Spend(32 * len(encoding))
	for p := (&typeParser{rest: encoding}); p.rest != "" || types == nil; p.rest = strings.TrimLeft(p.rest, libc.Digits) {
		if len(encoding) <= maxEncodingLength {
			types = append(types, p.next())
		}
		if p.failed || types == nil {
			raiseBadEncoding(c, encoding)
		}
	}
	return types
}

// ParseType returns the first type of an encoding, whatever follows it.
func ParseType(c *vm.Call, encoding string) Type {
	c.Spend(32 * len(encoding))
	p := &typeParser{rest: encoding, failed: len(encoding) > maxEncodingLength}
	t := p.next()
	if p.failed {
		raiseBadEncoding(c, encoding)
	}
	return t
}

func raiseBadEncoding(c *vm.Call, encoding string) {
	c.Raise(native.InvalidArgument, "NSGetSizeAndAlignment(): unsupported type encoding spec in '%.100s'", encoding)
}

type typeParser struct {
	rest   string
	failed bool
}

func (p *typeParser) skip(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *typeParser) next() Type {
	whole, start := p.rest, strings.TrimLeft(p.rest, qualifiers)
	if start == "" || p.failed {
		p.rest, p.failed = "", true
		return Type{"?", 0, 1}
	}
	p.rest = start[1:]
	size, align := native.WordSize, native.WordSize
	switch code := start[0]; code {
	case 'v', '?':
		size, align = 0, 1
	case '^':
		p.next()
	case '@':
		if !p.skip("?") && p.skip(`"`) {
			_, p.rest, _ = strings.Cut(p.rest, `"`)
		}
	case '[':
		count := libc.ScanInteger(p.rest, 10)
		p.rest = p.rest[count.Length:]
		element := p.next()
		size, align = int(min(count.Magnitude, maxEncodedSize))*element.Size, element.align
		p.failed = !p.skip("]") || p.failed
	case '{':
		size, align = p.fields("}", false)
	case '(':
		size, align = p.fields(")", true)
	default:
		size, align = ScalarFor(code).Size(), ScalarFor(code).Size()
		p.failed = strings.IndexByte("BcCsSiIlLqQfdD*#:", code) < 0
	}
	return Type{whole[:len(whole)-len(p.rest)], min(size, maxEncodedSize), align}
}

func (p *typeParser) fields(closing string, union bool) (size, align int) {
	roundUp := func(n, unit int) int { return (n + unit - 1) / unit * unit }
	p.rest = p.rest[max(strings.IndexAny(p.rest, "="+closing), 0):]
	p.skip("=")
	for align = 1; !p.failed && !p.skip(closing); {
		field := p.next()
		align = max(align, field.align)
		if union {
			size = max(size, field.Size)
		} else {
			size = roundUp(size, field.align) + field.Size
		}
	}
	return roundUp(size, align), align
}

// withOffsets returns a method's encoding as the runtime keeps it: "v20@0:8i16".
func withOffsets(types []Type) string {
	var args strings.Builder
	offset := 0
	for _, t := range types[1:] {
		args.WriteString(t.Encoding + strconv.Itoa(offset))
		offset += max(t.Size, 4)
	}
	return types[0].Encoding + strconv.Itoa(offset) + args.String()
}
