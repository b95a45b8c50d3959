package rt

import (
	"cmp"
	"sync"
	"sync/atomic"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
)

// A Kind says how the values of a type are represented.
type Kind uint8

// The kinds.
const (
	OpaqueKind Kind = iota // a native struct that only its own library knows
	BoolKind
	IntKind
	FloatKind
	TextKind
	ScalarKind // a Unicode scalar
	ArrayKind
	DictionaryKind
	SetKind
	OptionalKind
	StructKind
	TupleKind
	EnumKind
	ClassKind // or an actor
	FunctionKind
	MetatypeKind
	ExistentialKind
)

// A Type is a ground type. Two are the same type if they are the same pointer. All runs of a program share them.
type Type struct {
	Source *types.Type
	Kind   Kind
	// Bits and Signed describe a number.
	Bits   uint8
	Signed bool
	// Args are the generic arguments, a tuple's elements or a function's parameters.
	Args []*Type
	// Base is a function's result, or a metatype's instance type.
	Base *Type

	program *Program
	name    string
	holds   atomic.Int32 // one more than its Holds, once known
	layout  atomic.Pointer[Layout]
	meta    atomic.Pointer[Type]
	printer atomic.Pointer[printer]
	keying  atomic.Pointer[keying]
	isA     sync.Map // *Type to bool
}

type representation struct {
	kind   Kind
	bits   uint8
	signed bool
}

// representations are the names that @_native can give a struct.
var representations = map[string]representation{
	"opaque": {}, "bool": {kind: BoolKind}, "string": {kind: TextKind}, "scalar": {kind: ScalarKind},
	"array": {kind: ArrayKind}, "dictionary": {kind: DictionaryKind}, "set": {kind: SetKind},
	"double": {FloatKind, 64, true}, "float": {FloatKind, 32, true},
	"int64": {IntKind, 64, true}, "int32": {IntKind, 32, true}, "int16": {IntKind, 16, true}, "int8": {IntKind, 8, true},
	"uint64": {IntKind, 64, false}, "uint32": {IntKind, 32, false}, "uint16": {IntKind, 16, false}, "uint8": {IntKind, 8, false},
}

var structuralKinds = map[types.Kind]Kind{types.Tuple: TupleKind, types.Function: FunctionKind, types.Metatype: MetatypeKind, types.Existential: ExistentialKind}

func represent(t *types.Type) representation {
	switch {
	case t.Kind != types.Named:
		return representation{kind: structuralKinds[t.Kind]}
	case t.Decl.IsReference():
		return representation{kind: ClassKind}
	case t.Decl.Native != "":
		return representations[t.Decl.Native]
	case t.IsOptional():
		return representation{kind: OptionalKind}
	case t.Decl.Sort == types.Enum:
		return representation{kind: EnumKind}
	}
	return representation{kind: StructKind}
}

// String spells t as print does.
func (t *Type) String() string { return t.Source.String() }

// Value returns the metatype value T.self.
func (t *Type) Value() Value { return Value{p: t} }

// Type returns the type that a metatype value stands for.
func (v Value) Type() *Type { return v.p.(*Type) }

// ClassOf returns the class of an object, or the type that a metatype value stands for.
func ClassOf(v Value) *Type {
	if o, ok := v.p.(*Object); ok {
		return o.Type
	}
	return v.Type()
}

// MetatypeOf returns the type of T.self.
func (c *Call) MetatypeOf(t *Type) *Type {
	if t.meta.Load() == nil {
		t.meta.Store(c.Ground(types.NewExactMetatype(t.Source)))
	}
	return t.meta.Load()
}

// IsA reports whether t is target, inherits from it, or fits the existential target.
func (t *Type) IsA(target *Type) bool {
	if t == target {
		return true
	}
	known, ok := t.isA.Load(target)
	if !ok {
		known = t.program.source.IsA(t.Source, target.Source)
		t.isA.Store(target, known)
	}
	return known.(bool)
}

// A Layout is what the values of a struct, an enum or a class consist of.
type Layout struct {
	Super      *Type
	Fields     []*ir.Field
	FieldTypes []*Type
	Cases      []*ir.Case
	Payloads   [][]*Type // of each case

	deinit *Function
	// isolated is the layout of the nearest class whose deinit runs on an actor, or nil.
	isolated *ir.Layout
	// hasDeinit and bridged count superclasses too. A bridged class is one that Objective-C's runtime knows.
	hasDeinit, bridged bool
}

// Layout describes t, which is a named type.
func (c *Call) Layout(t *Type) *Layout {
	if layout := t.layout.Load(); layout != nil {
		return layout
	}
	layout, err := t.Layout()
	c.Check(err)
	return layout
}

// Layout describes t, which is a named type.
func (t *Type) Layout() (*Layout, error) {
	if layout := t.layout.Load(); layout != nil {
		return layout, nil
	}
	p := t.program
	source, err := p.source.Layout(t.Source)
	if err != nil {
		return nil, err
	}
	layout := &Layout{Fields: source.Fields, Cases: source.Cases, hasDeinit: source.Deinit != nil, bridged: t.ObjCName() != ""}
	for _, field := range source.FieldTypes {
		layout.FieldTypes = append(layout.FieldTypes, p.intern(field))
	}
	for _, c := range source.Cases {
		payload, err := p.GroundAll(c.Payload, t.Source.Decl.Generics, t.Args)
		if err != nil {
			return nil, err
		}
		layout.Payloads = append(layout.Payloads, payload)
	}
	if source.Deinit != nil {
		layout.deinit = p.Function(source.Deinit, t.Args)
	}
	if source.IsolatedDeinit {
		layout.isolated = source
	}
	if source.Super != nil {
		layout.Super = p.intern(source.Super)
		super, err := layout.Super.Layout()
		if err != nil {
			return nil, err
		}
		layout.hasDeinit, layout.bridged = layout.hasDeinit || super.hasDeinit, layout.bridged || super.bridged
		layout.isolated = cmp.Or(layout.isolated, super.isolated)
	}
	t.layout.Store(layout)
	return layout, nil
}

// Holds says what it takes to copy and release a value of type t.
func (t *Type) Holds() Holds {
	if known := t.holds.Load(); known != 0 {
		return Holds(known - 1)
	}
	holds := t.findHolds()
	t.holds.Store(int32(holds) + 1)
	return holds
}

// Stored is Holds for storage of type t.
func (t *Type) Stored(ownership ir.Ownership) Holds {
	switch ownership {
	case ir.Strong:
		return t.Holds()
	case ir.Weak:
		return Buffers
	default:
		return Nothing
	}
}

func (t *Type) findHolds() Holds {
	if t.reachesObjects(map[*Type]bool{}) {
		return Objects
	}
	switch t.Kind {
	case ArrayKind, DictionaryKind, SetKind:
		return Buffers
	case OptionalKind:
		return t.Args[0].Holds()
	case TupleKind:
		holds := min(Holds(len(t.Args)), Records)
		for _, element := range t.Args {
			holds = max(holds, element.Holds())
		}
		return holds
	case StructKind:
		holds, layout := Records, t.layout.Load()
		for i, field := range layout.FieldTypes {
			holds = max(holds, field.Stored(layout.Fields[i].Ownership))
		}
		return holds
	default:
		return Nothing
	}
}

// maxReached ends the search through a type that mentions ever larger ones.
const maxReached = 500

// reachesObjects reports whether a value of type t can own an object. If in doubt, it can.
func (t *Type) reachesObjects(seen map[*Type]bool) bool {
	if known := t.holds.Load(); known != 0 || seen[t] {
		return Holds(known) == Objects+1
	}
	seen[t] = true
	var parts []*Type
	switch t.Kind {
	case ClassKind, FunctionKind, ExistentialKind:
		return true
	case ArrayKind, DictionaryKind, SetKind, OptionalKind, TupleKind:
		parts = t.Args
	case StructKind, EnumKind:
		layout, err := t.Layout()
		if err != nil || layout.hasDeinit || len(seen) > maxReached {
			return true
		}
		for i, field := range layout.Fields {
			if field.Ownership == ir.Strong {
				parts = append(parts, layout.FieldTypes[i])
			}
		}
		for _, payload := range layout.Payloads {
			parts = append(parts, payload...)
		}
	default:
	}
	for _, part := range parts {
		if part.reachesObjects(seen) {
			return true
		}
	}
	return false
}
