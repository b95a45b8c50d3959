package syntax

import "github.com/hotpage-sim/hotpage/internal/source"

// A Type is a type as it is written.
type Type interface {
	Node
	typ()
}

// A NamedType is Name<Args> or Base.Name<Args>. Any, Self and the placeholder _ are names too.
type NamedType struct {
	source.Pos
	Base Type // or nil
	Name string
	Args []Type
}

// An OptionalType is T?, or T! if Implicit.
type OptionalType struct {
	source.Pos
	Elem     Type
	Implicit bool
}

// An ArrayType is [Elem].
type ArrayType struct {
	source.Pos
	Elem Type
}

// A DictType is [Key: Value].
type DictType struct {
	source.Pos
	Key, Value Type
}

// A TupleType has no elements, or two or more. Only their Label and Type are set.
type TupleType struct {
	source.Pos
	Elems []*Param
}

// A FuncType is "(Params) effects -> Result". Its attributes are in an AttributedType around it.
type FuncType struct {
	source.Pos
	Params  []*Param
	Effects Effects
	Result  Type
}

// An AttributedType is a type after attributes (@escaping, @MainActor) or specifiers: inout, borrowing,
// consuming, isolated, sending, __owned, __shared, nonisolated(nonsending), each, repeat.
type AttributedType struct {
	source.Pos
	Attrs      Attributes
	Specifiers []string
	Type       Type
}

// A MetaType is T.Type, or T.Protocol if Protocol.
type MetaType struct {
	source.Pos
	Base     Type
	Protocol bool
}

// A CompositionType is A & B.
type CompositionType struct {
	source.Pos
	Parts []Type
}

// A SomeType is "some Constraint".
type SomeType struct {
	source.Pos
	Constraint Type
}

// An AnyType is "any Constraint".
type AnyType struct {
	source.Pos
	Constraint Type
}

// A SuppressedType is ~Copyable or ~Escapable.
type SuppressedType struct {
	source.Pos
	Type Type
}

func (*NamedType) typ()       {}
func (*OptionalType) typ()    {}
func (*ArrayType) typ()       {}
func (*DictType) typ()        {}
func (*TupleType) typ()       {}
func (*FuncType) typ()        {}
func (*AttributedType) typ()  {}
func (*MetaType) typ()        {}
func (*CompositionType) typ() {}
func (*SomeType) typ()        {}
func (*AnyType) typ()         {}
func (*SuppressedType) typ()  {}

// AsType reads an expression as the type that it spells, as in [Int](), [String: Int?].self or
// A.B<C>.name. It returns nil if the expression has not the shape of a type.
func AsType(x Expr) Type {
	switch x := x.(type) {
	case *TypeExpr:
		return x.Type
	case *Ident:
		return &NamedType{Pos: x.Pos, Name: x.Name, Args: x.TypeArgs}
	case *Wildcard:
		return &NamedType{Pos: x.Pos, Name: "_"}
	case *Paren:
		return AsType(x.X)
	case *OptionalChain:
		return AsType(x.X)
	case *Sequence:
		all := &CompositionType{Pos: x.Pos, Parts: []Type{AsType(x.First)}}
		for _, operation := range x.Rest {
			part := AsType(operation.Operand)
			if operation.Op != "&" || part == nil || all.Parts[0] == nil {
				return nil
			}
			all.Parts = append(all.Parts, part)
		}
		return all
	case *BindOptional:
		if elem := AsType(x.X); elem != nil {
			return &OptionalType{Pos: x.Pos, Elem: elem}
		}
	case *Member:
		if base := AsType(x.X); base != nil && x.Name != "self" && x.Name != "init" {
			return memberType(x.Pos, base, x.Name, x.TypeArgs)
		}
	case *ArrayLit:
		if len(x.Elems) == 1 {
			if elem := AsType(x.Elems[0]); elem != nil {
				return &ArrayType{Pos: x.Pos, Elem: elem}
			}
		}
	case *DictLit:
		if len(x.Keys) == 1 {
			if key, value := AsType(x.Keys[0]), AsType(x.Values[0]); key != nil && value != nil {
				return &DictType{Pos: x.Pos, Key: key, Value: value}
			}
		}
	case *Tuple:
		tuple := &TupleType{Pos: x.Pos}
		for _, arg := range x.Elems {
			elem := AsType(arg.Value)
			if elem == nil {
				return nil
			}
			tuple.Elems = append(tuple.Elems, &Param{Pos: arg.Pos, Label: arg.Label, Type: elem})
		}
		return tuple
	}
	return nil
}

func memberType(pos source.Pos, base Type, name string, args []Type) Type {
	if name == "Type" || name == "Protocol" {
		return &MetaType{Pos: pos, Base: base, Protocol: name == "Protocol"}
	}
	return &NamedType{Pos: pos, Base: base, Name: name, Args: args}
}
