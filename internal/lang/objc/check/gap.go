package check

import (
	"fmt"

	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/types"
	"github.com/hotpage-sim/hotpage/internal/lazy"
	"github.com/hotpage-sim/hotpage/internal/source"
)

var systemName = lazy.Regexp(`^(` +
	`k?(NS|UI|CF|CG|CA|CI|CL|CM|CT|CV|AV|MK|WK|SK|PH|UN|SC|OS|MTL|Sec|CC)[A-Z_]|` +
	`_*(dispatch|objc|os|pthread|mach|clock|sem|qos|xpc|vm|task|thread|kern|malloc|memory_order|atomic)_|` +
	`(DISPATCH|OBJC|PTHREAD|QOS|CLOCK|MACH|KERN|TASK|ATOMIC|SIG|SEEK|DBL|FLT|M|O)_|__[A-Za-z]|` +
	`(U?(INT|LONG|LLONG|SHRT|CHAR)[0-9]*|SIZE|PATH)_M(AX|IN)$|[a-z0-9_]+_t$|SIG[A-Z]{3,4}$|` +
	`(errno|_Complex|FILE|Ivar|Method|IMP|Protocol|Dl_info|jmp_buf|[US]Int(8|16|32|64)|Float(32|64)|Byte|Boolean)$)`)

// SystemName reports whether a name is spelled like one of Apple's or the C library's.
func SystemName(name string) bool {
	return name == "NSObject" || systemName().MatchString(name) // most programs ask about no other, and need not compile the pattern
}

var (
	// headerSpelling matches the types and constants of C's headers, and not the usual variable.
	headerSpelling = lazy.Regexp(`^((k|err|no)?[A-Z]|[a-z][a-zA-Z0-9]*_|[a-z]+[0-9]$)`)
	aggregateName  = lazy.Regexp(`(^uuid(_string)?_t|_data_t|_buf|_set|_stream|_CTX|_info)$`)
	// cTypeName matches the types that cannot be classes, but for the objects of osObjectName.
	cTypeName    = lazy.Regexp(`^(_*[a-z]|[A-Z0-9_]+$)`)
	osObjectName = lazy.Regexp(`^(dispatch|os|xpc|nw)_.*_t$`)
	// systemStruct matches the structs that come with Foundation.
	systemStruct = lazy.Regexp(`^(sched_param|sigaction|rusage|rlimit|itimerval|timezone)$`)
)

// isGap reports whether an undeclared name is something that hotpage lacks, and not the program's fault.
func (c *checker) isGap(name string, kind NameKind) bool {
	if r := c.unit.Resolver; r != nil {
		return !r.Claims(Undeclared{Name: name, Kind: kind})
	}
	return kind == Function || kind == TypeName && c.unit.Lenient || SystemName(name) || c.unit.AST.Unmodelled && headerSpelling().MatchString(name)
}

// isAbsentClass reports whether a message's receiver is one of Apple's classes that hotpage lacks.
func (c *checker) isAbsentClass(name string) bool {
	return !c.isDeclared(name) && SystemName(name) && name[0] <= 'Z' && name != "NSApp" && c.isGap(name, Variable)
}

// isUnknownStruct reports whether t is a struct that only a system header would define.
func (c *checker) isUnknownStruct(t *types.Type) bool {
	if c.system || t.Kind != types.Struct || t.Record.Defined || c.structs[t.Record.Tag] {
		return false
	}
	tag := t.Record.Tag
	return c.unit.AST.Unmodelled || c.excused(UndefinedStruct) || systemStruct().MatchString(tag) || c.prelude.file.lookupTag(tag) != nil
}

// gap returns the value of a name that hotpage lacks.
func (c *checker) gap(pos source.Pos, message string) ir.Expr {
	c.fn.gap = unsupported(pos, vague, "%s", message)
	return c.fn.gap
}

// gapOr returns the expression that check makes or, if that names a gap, the gap. It is for
// what is computed before the program runs, which must not stop it.
func (c *checker) gapOr(check func() ir.Expr) ir.Expr {
	before := c.fn.gap
	x := check()
	if c.fn.gap != before {
		return c.fn.gap
	}
	return x
}

// lacks says that hotpage lacks a name, which may be a slip if it is not spelled like the system's.
func lacks(what, name string) string {
	if SystemName(name) {
		return fmt.Sprintf("hotpage does not support %s'%s'", what, name)
	}
	return fmt.Sprintf("%s'%s' is not in these files, and hotpage does not support it", what, name)
}

// vague is the type of a value that hotpage knows nothing about.
var vague = vagueType("id")

func opaqueType(name string) *types.Type {
	t := vagueType(name)
	t.Opaque = true
	return t
}

func vagueType(name string) *types.Type {
	return &types.Type{Kind: types.Object, Name: name, Vague: true}
}

func unsupported(pos source.Pos, t *types.Type, format string, args ...any) *ir.Unsupported {
	return &ir.Unsupported{Node: node(pos, t), Message: fmt.Sprintf(format, args...)}
}
