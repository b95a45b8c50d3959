package types

// Kind is the family of a type.
type Kind uint8

// The kinds of type. Enums and the char types are Int.
const (
	Void     Kind = iota
	Bool          // _Bool: 0 or 1
	Int           // of Bytes 1, 2, 4 or 8, Signed or not
	Float         // of Bytes 4 or 8; long double is as wide as double, as on arm64
	Pointer       // to Elem. CF references and void * are pointers, and may hold an object
	Array         // of Len Elem
	Struct        // a struct or union, described by Record
	Func          // of signature Sig
	Object        // id, Class or a pointer to an instance of Class
	Block         // a block pointer, of signature Sig
	Selector      // SEL
	VaList        // va_list
)

// Ownership is an ARC qualifier.
type Ownership uint8

// The ownership qualifiers. The checker infers one for every variable, ivar
// and field of retainable type; under MRC it is Unsafe unless written __weak.
const (
	Unqualified Ownership = iota
	Strong
	Weak
	Autoreleasing
	Unsafe
)

// Type is a C or Objective-C type.
type Type struct {
	Kind   Kind
	Name   string // the typedef or built-in name that it was written with, if any
	Bytes  int64  // Int and Float
	Signed bool   // Int
	Basic  string // Int, and long double: its built-in name, which a typedef keeps

	Elem   *Type      // Pointer and Array
	Len    int64      // Array; negative if not given, or if it varies
	Extent int        // Array: other than 0 if its length varies; the checker finds its size by this
	Record *Record    // Struct
	Sig    *Signature // Func and Block

	Class     string   // Object: the static class, or "" for id and Class
	Protocols []string // Object
	Meta      bool     // Object: a class object
	Instance  bool     // Object: instancetype
	// Vague marks an id that stands for a type which hotpage does not know,
	// such as the result of an undeclared method.
	Vague bool
	// Opaque marks a vague type that is a struct or an array, for whose value not even zero can stand.
	Opaque bool
	Args   []*Type // Object: its generic arguments

	Own Ownership
	// Unretained says that __unsafe_unretained was written, which under MRC keeps a block from retaining.
	Unretained bool
	Const      bool
	Atomic     bool // _Atomic: each load, store and update is one atomic operation
}

// Signature is the type of a function, block or method. A method's leaves out
// self and _cmd.
type Signature struct {
	Result   *Type
	Params   []Param
	Variadic bool
	// Unprototyped marks a declaration with empty parentheses, which takes any arguments.
	Unprototyped bool
	// Retained says that the caller owns the result, by the method's family or by attribute.
	Retained bool
	// Passing has the codes of the result's qualifiers, as that of a [Param] has.
	Passing string
	// Init marks a method of the init family, which consumes its receiver.
	Init bool
}

// Param is one parameter of a Signature.
type Param struct {
	Name     string
	Type     *Type
	Consumed bool   // ns_consumed
	Passing  string // the codes that a method's type encoding has for in, out, oneway and their kin
}

// The built-in types.
var (
	VoidType   = &Type{Kind: Void, Name: "void"}
	BoolType   = &Type{Kind: Bool, Name: "bool", Bytes: 1}
	Char       = integer("char", 1, true)
	UChar      = integer("unsigned char", 1, false)
	Short      = integer("short", 2, true)
	UShort     = integer("unsigned short", 2, false)
	IntType    = integer("int", 4, true)
	UInt       = integer("unsigned int", 4, false)
	Long       = integer("long", 8, true)
	ULong      = integer("unsigned long", 8, false)
	LongLong   = integer("long long", 8, true)
	ULongLong  = integer("unsigned long long", 8, false)
	FloatType  = &Type{Kind: Float, Name: "float", Bytes: 4}
	Double     = &Type{Kind: Float, Name: "double", Bytes: 8}
	LongDouble = &Type{Kind: Float, Name: "long double", Basic: "long double", Bytes: 8}
	ID         = &Type{Kind: Object, Name: "id"}
	ClassType  = &Type{Kind: Object, Name: "Class", Meta: true}
	SEL        = &Type{Kind: Selector, Name: "SEL"}
	VaListType = &Type{Kind: VaList, Name: "va_list"}
	VoidPtr    = PointerTo(VoidType)
	CString    = PointerTo(Char)
)

func integer(name string, bytes int64, signed bool) *Type {
	return &Type{Kind: Int, Name: name, Basic: name, Bytes: bytes, Signed: signed}
}

// PointerTo returns the type of a pointer to elem.
func PointerTo(elem *Type) *Type { return &Type{Kind: Pointer, Elem: elem} }

// ArrayOf returns the type of an array of n elements.
func ArrayOf(elem *Type, n int64) *Type { return &Type{Kind: Array, Elem: elem, Len: n} }

// InstanceOf returns the type of a pointer to an instance of the class.
func InstanceOf(class string) *Type { return &Type{Kind: Object, Class: class} }

// IsInteger reports whether t is Bool or Int.
func (t *Type) IsInteger() bool { return t.Kind == Bool || t.Kind == Int }

// IsArithmetic reports whether t is an integer or floating type.
func (t *Type) IsArithmetic() bool { return t.IsInteger() || t.Kind == Float }

// IsObject reports whether t is an object or block pointer.
func (t *Type) IsObject() bool { return t.Kind == Object || t.Kind == Block }

// IsRetainable reports whether ARC counts references of type t: class objects are exempt.
func (t *Type) IsRetainable() bool { return t.IsObject() && !t.Meta }

// IsPointer reports whether t is a pointer of any kind, objects and selectors included.
func (t *Type) IsPointer() bool { return t.Kind == Pointer || t.Kind == Selector || t.IsObject() }

// IsScalar reports whether a value of type t can be tested for truth.
func (t *Type) IsScalar() bool { return t.IsArithmetic() || t.IsPointer() }

// Owned returns t with the given ownership.
func (t *Type) Owned(own Ownership) *Type {
	if t.Own == own {
		return t
	}
	owned := *t
	owned.Own = own
	return &owned
}

// Plain returns t without its qualifiers: the type of a value loaded from a t.
func (t *Type) Plain() *Type {
	if t.Own == Unqualified && !t.Const && !t.Atomic {
		return t
	}
	plain := *t
	plain.Own, plain.Unretained, plain.Const, plain.Atomic = Unqualified, false, false, false
	return &plain
}

// Wrap reduces bits to the range of the integer type t, and extends it again
// to 64 bits by t's sign.
func (t *Type) Wrap(bits int64) int64 {
	shift := 64 - 8*t.Size()
	if t.Signed {
		return bits << shift >> shift
	}
	return int64(uint64(bits) << shift >> shift)
}

// Identical reports whether values of a and b are represented alike. It
// ignores names, qualifiers and the classes of objects.
func Identical(a, b *Type) bool {
	for a.Kind == b.Kind && (a.Kind == Pointer || a.Kind == Array) {
		if a.Len != b.Len {
			return false
		}
		a, b = a.Elem, b.Elem
	}
	return a.Kind == b.Kind && a.Bytes == b.Bytes && a.Signed == b.Signed && a.Record == b.Record
}
