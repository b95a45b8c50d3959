package interp

import (
	"math"
	"strings"

	"github.com/hotpage-sim/hotpage/internal/lang/objc/types"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// sizeOf caps a size well past the memory limit, so that sums of sizes cannot overflow.
func sizeOf(t *types.Type) int { return int(min(uint64(t.Size()), math.MaxInt32)) }

func isAggregate(t *types.Type) bool { return t.Kind == types.Struct || t.Kind == types.Array }

func scalarOf(t *types.Type) vm.Scalar {
	switch {
	case t.Kind == types.Float && t.Bytes == 4:
		return vm.Float32
	case !t.IsInteger() || t.Bytes == 8:
		return vm.Word
	case t.Signed:
		return [...]vm.Scalar{1: vm.Int8, 2: vm.Int16, 4: vm.Int32}[t.Bytes]
	default:
		return [...]vm.Scalar{1: vm.Uint8, 2: vm.Uint16, 4: vm.Uint32}[t.Bytes]
	}
}

func holdOf(t *types.Type) vm.Hold {
	switch {
	case !t.IsRetainable():
		return vm.HoldPlain
	case t.Own == types.Strong:
		return vm.HoldStrong
	case t.Own == types.Weak:
		return vm.HoldWeak
	default:
		return vm.HoldPlain
	}
}

// managedFields appends the strong and weak references inside a variable of type t.
func managedFields(fields []vm.Field, name string, t *types.Type, offset int) []vm.Field {
	switch {
	case !t.Managed() || len(fields) >= maxManagedFields:
	case t.Kind == types.Struct:
		for _, f := range t.Record.Fields {
			fields = managedFields(fields, name+"."+f.Name, f.Type, offset+int(f.Offset))
		}
	case t.Kind == types.Array:
		for i := range int(min(t.Len, maxManagedFields)) {
			fields = managedFields(fields, name+"[]", t.Elem, offset+i*sizeOf(t.Elem))
		}
	default:
		fields = append(fields, vm.Field{Name: name, Offset: offset, Hold: holdOf(t)})
	}
	return fields
}

// maxManagedFields bounds the references in one captured or __block struct.
const maxManagedFields = 4096

// MethodEncoding returns the type encoding of a method, without offsets: "v@:i".
func MethodEncoding(sig *types.Signature) string { return encoding(sig, "@:") }

// encoding encodes a signature, with the encoding of the hidden parameters after its result.
func encoding(sig *types.Signature, hidden string) string {
	var b strings.Builder
	b.WriteString(sig.Result.EncodePassed(sig.Passing) + hidden)
	for _, p := range sig.Params {
		b.WriteString(p.Type.EncodePassed(p.Passing))
	}
	return b.String()
}
