// Package types describes Swift's types.
//
// A [Type] is an immutable tree. Sugar is gone: T? is the nominal type Optional<T>, [T] is Array<T>,
// Void is the empty tuple, and an alias is what it names. Any is the existential of no protocols.
//
// The types in a checked body may mention generic parameters. At run time each parameter has a
// value, and substituting those values gives a ground type: one with no Param, Member, Opaque or
// Variable in it. Ground types are interned, so that two are the same type if they are the same
// pointer. Any other pair must be compared with [Identical].
package types

import "slices"

// A Kind says which fields of a Type have a meaning.
type Kind uint8

// The kinds of type.
const (
	Named       Kind = iota // Decl, applied to Args: those of the enclosing types first
	Tuple                   // Args and Labels
	Function                // Args to Base, with Effects
	Metatype                // Base.Type; if Base is an existential, any Base.Type, or with a Name, (any Base).Type
	Existential             // any Protocols, which may require the superclass Base, and fix associated types: Labels to Args
	InOut                   // a function's parameter of type inout Base
	Param                   // a generic parameter, known by its pointer
	Member                  // the associated type Name of Base
	Opaque                  // a result written "some P": Base is its Param, and Args its function's generic arguments
	Variable                // an unknown, during inference only
)

// A Type is a Swift type.
type Type struct {
	Kind      Kind
	Effects   Effects
	ID        int32 // of a Variable
	Decl      *Nominal
	Args      []*Type
	Labels    []string // as long as Args, or nil if there are none
	Base      *Type
	Name      string
	Protocols []*Nominal // sorted by name
	Actor     *Type      // the global actor of a Function, or nil
}

// Effects are what a function type says besides its parameters and result.
type Effects uint8

// The effects.
const (
	Async Effects = 1 << iota
	Throws
	Sendable
	IsolatedParameter // the function runs on the actor that is its first parameter
)

// A Sort tells the declarations of nominal types apart.
type Sort uint8

// The sorts of nominal type.
const (
	Struct Sort = iota
	Enum
	Class
	Actor
	Protocol
)

// A Nominal is the declaration of a struct, enum, class, actor or protocol.
type Nominal struct {
	Sort   Sort
	Name   string
	Module string
	Parent *Nominal // the type that it is nested in, or nil
	Local  bool     // declared in a function, or private, which shows in its qualified name
	// Generics are its parameters, after those of the types and functions around it. A protocol has one: Self.
	Generics []*Type
	Own      int // how many of Generics, at the end, are its own
	// OwnFields marks a type of the library whose hidden fields are hotpage's own. One that says @_fieldsAsInSwift is not such.
	OwnFields bool
	// Native is the name in @_native("name"), on a library type whose values Go represents.
	Native string
}

// IsReference reports whether values of the type are counted references.
func (n *Nominal) IsReference() bool { return n.Sort == Class || n.Sort == Actor }

// Void is the empty tuple, and Any the existential that every value fits.
var (
	Void = &Type{Kind: Tuple}
	Any  = &Type{Kind: Existential}
)

// NewNamed applies decl to its generic arguments.
func NewNamed(decl *Nominal, args ...*Type) *Type { return &Type{Kind: Named, Decl: decl, Args: args} }

// NewTuple makes a tuple. A tuple of one element is that element.
func NewTuple(elements []*Type, labels []string) *Type {
	switch len(elements) {
	case 0:
		return Void
	case 1:
		return elements[0]
	}
	if !slices.ContainsFunc(labels, func(label string) bool { return label != "" }) {
		labels = nil
	}
	return &Type{Kind: Tuple, Args: elements, Labels: labels}
}

// NewFunction makes a function type.
func NewFunction(params []*Type, result *Type, effects Effects) *Type {
	return &Type{Kind: Function, Args: params, Base: result, Effects: effects}
}

// NewMetatype makes instance.Type.
func NewMetatype(instance *Type) *Type { return &Type{Kind: Metatype, Base: instance} }

// NewExactMetatype makes the type of instance.self. For an existential that is P.Protocol, whose only value is P.self.
func NewExactMetatype(instance *Type) *Type {
	t := NewMetatype(instance)
	if instance.IsErased() {
		t.Name = "Protocol"
	}
	return t
}

// IsErased reports whether the values of t have other types at run time: it is any P, or any P.Type.
func (t *Type) IsErased() bool {
	return t.Kind == Existential || t.Kind == Metatype && t.Name == "" && t.Base.IsErased()
}

// NewInOut makes the type of an inout parameter.
func NewInOut(value *Type) *Type { return &Type{Kind: InOut, Base: value} }

// NewParam makes a generic parameter that is unlike any other.
func NewParam(name string) *Type { return &Type{Kind: Param, Name: name} }

// NewMember makes base.name.
func NewMember(base *Type, name string) *Type { return &Type{Kind: Member, Base: base, Name: name} }

// Label returns the label of a tuple's element, or "".
func (t *Type) Label(i int) string {
	if t.Labels == nil {
		return ""
	}
	return t.Labels[i]
}

// Is reports whether t is the standard library's top-level type of that name.
func (t *Type) Is(name string) bool {
	return t.Kind == Named && t.Decl.Name == name && t.Decl.Module == "Swift" && t.Decl.Parent == nil
}

// IsUnshown reports whether t is the class that stands for what a fragment does not show.
func (t *Type) IsUnshown() bool { return t.Kind == Named && t.Decl.Name == "_Unshown" }

// IsOptional reports whether t is Optional<T>.
func (t *Type) IsOptional() bool { return t.Is("Optional") }

// IsVoid reports whether t is the empty tuple.
func (t *Type) IsVoid() bool { return t.Kind == Tuple && len(t.Args) == 0 }

// IsClass reports whether t names a class or an actor.
func (t *Type) IsClass() bool { return t.Kind == Named && t.Decl.IsReference() }

// Contains reports whether t, or any type within it, passes the test.
func (t *Type) Contains(test func(*Type) bool) bool {
	if test(t) || t.Base != nil && t.Kind != Opaque && t.Base.Contains(test) {
		return true
	}
	for _, arg := range t.Args {
		if arg.Contains(test) {
			return true
		}
	}
	return false
}

// IsGeneric reports whether t needs the values of generic parameters to become ground.
func (t *Type) IsGeneric() bool {
	return t.Contains(func(part *Type) bool { return part.Kind == Param })
}

// Map returns t with change applied to each type directly within it. It returns t itself if none changes.
func (t *Type) Map(change func(*Type) *Type) *Type {
	args, base, changed := t.Args, t.Base, false
	for i, arg := range t.Args {
		if mapped := change(arg); mapped != arg {
			if !changed {
				args, changed = slices.Clone(t.Args), true
			}
			args[i] = mapped
		}
	}
	if base != nil && t.Kind != Opaque {
		base = change(base)
	}
	if !changed && base == t.Base {
		return t
	}
	result := *t
	result.Args, result.Base = args, base
	return &result
}

// Identical reports whether a and b are the same type. Sendability and isolation are no part of that.
func Identical(a, b *Type) bool {
	switch {
	case a == b:
		return true
	case a == nil || b == nil || a.Kind != b.Kind || a.Kind == Param || a.Kind == Variable:
		return false
	}
	return a.Decl == b.Decl && a.Name == b.Name && (a.Effects^b.Effects)&(Async|Throws) == 0 &&
		slices.Equal(a.Labels, b.Labels) && slices.Equal(a.Protocols, b.Protocols) &&
		Identical(a.Base, b.Base) && slices.EqualFunc(a.Args, b.Args, Identical)
}
