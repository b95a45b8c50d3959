package ir

import (
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
	"github.com/hotpage-sim/hotpage/internal/source"
)

// A Program answers the back end's questions, and checks only as much as each one needs.
// Its methods may be called from many goroutines. They share a lock, so answers are worth keeping.
// An error is a *source.Error: the program is wrong, or uses something that hotpage lacks.
type Program interface {
	// Main returns the top-level code, or a function that calls the @main type's main. It is nil if there is neither.
	Main() *Func
	// Body checks the body of a function that is not native.
	Body(fn *Func) (*Body, error)
	// Ground replaces each of params by its value, resolves associated and opaque types, and interns the result.
	Ground(t *types.Type, params, values []*types.Type) (*types.Type, error)
	// Layout describes a ground named type.
	Layout(t *types.Type) (*Layout, error)
	// Implementation finds what a Virtual or Witness reference, with ground arguments, calls. For a
	// Virtual one, class is the dynamic class of the receiver. The result is Static and ground, and
	// takes the same parameters.
	Implementation(ref Ref, class *types.Type) (Ref, error)
	// Exposed returns the members of a class, apart from inherited ones, that Objective-C can call.
	Exposed(class *types.Type) ([]Exposed, error)
	// IsA reports whether the ground type t is target, inherits from it, or fits the existential target.
	IsA(t, target *types.Type) bool
	// LibraryFunc returns the library's top-level function of that base name, or nil.
	LibraryFunc(name string) *Func
	// LibraryType returns the library's top-level type of that name, or nil.
	LibraryType(name string) *types.Nominal
}

// An Exposed is a method or a getter that is marked @objc, or that overrides one of Objective-C's.
type Exposed struct {
	Selector string
	Func     *Func // it takes the class's generic arguments
}

// A Func is a piece of code, or a protocol's requirement.
type Func struct {
	Name     string // as #function gives it, after its type's name: "Cache.load(_:)"
	Pos      source.Pos
	Generics []*types.Type // every generic parameter in scope, outermost first
	Params   []*Var
	Result   *types.Type
	Async    bool
	Throws   bool
	Native   string // the Go code that implements it, or ""
	Library  bool   // it is hotpage's own: a report names the line of the caller
	// Orderless marks a function of the library whose result does not depend on the order of a table that it goes through.
	Orderless bool
	// Captures are the variables of enclosing functions that a closure or local function uses.
	// A constant is captured by value. A mutable, inout or late variable is shared.
	Captures []*Var
}

// A Body is a function's code.
type Body struct {
	Block *Block // every path ends in a Return, a Throw or a call that never returns, unless the result is Void
	// Actor gives the actor that the function is isolated to, or is nil. It may also be an optional
	// actor. An async function hops there on entry, and after each async call; if nil, to the pool.
	Actor Expr
	// Inherits marks an async function that stays on its caller's executor.
	Inherits bool
	// Asserts marks a synchronous function that checks on entry that it runs on Actor.
	// Lenient says that the check is one that only Swift 6 mode makes, so that failing it gives a note.
	Asserts, Lenient bool
	// PlacedBy is the setting that decides where an async function runs, if one does.
	PlacedBy Setting
}

// A Setting is one of the compiler's choices for code that states no isolation.
type Setting uint8

// The settings. ConcurrentByDefault is the absence of NonsendingByDefault.
const (
	MainActorByDefault Setting = iota + 1
	NonsendingByDefault
	ConcurrentByDefault
)

// Ownership is how storage holds a reference. Loading from any storage gives a strong value.
type Ownership uint8

// The kinds of ownership. Weak storage has an optional type; unowned storage may.
const (
	Strong Ownership = iota
	Weak
	Unowned
	UnownedUnsafe
)

// Storage is what variables, fields and globals have in common.
type Storage struct {
	Name      string
	Pos       source.Pos
	Type      *types.Type
	Mutable   bool
	Ownership Ownership
}

// A Var is a parameter or a local variable.
type Var struct {
	Storage
	InOut     bool // a parameter that stands for the caller's place
	Consuming bool // a parameter that the callee releases
	Captured  bool // some function has it among its Captures
	Late      bool // declared without a value, and assigned afterwards
}

// A Global is a global variable or a stored static property.
type Global struct {
	Storage
	// Init gives its value, once, on first use. It is nil for a variable of top-level code, which Main assigns.
	Init    *Func
	Library bool
}

// A Field is a stored property. Its Type is in terms of its owner's generic parameters.
type Field struct {
	Storage
	Owner *types.Nominal
	Index int    // counting the fields of superclasses first
	Label string // what print and Mirror call it
}

// A Case is a case of an enum. Optional's are none, then some.
type Case struct {
	Name    string
	Owner   *types.Nominal
	Index   int
	Payload []*types.Type // in terms of its owner's generic parameters
	Labels  []string      // as long as Payload
}

// A Layout is what the values of a ground named type consist of.
type Layout struct {
	Super      *types.Type   // the superclass, or nil
	Fields     []*Field      // by Index, so inherited ones too
	FieldTypes []*types.Type // ground
	Cases      []*Case
	Deinit     *Func // the type's own, or nil. It takes self, and the type's generic arguments
	// IsolatedDeinit says that Deinit runs on an actor: the global actor DeinitOn or, if that is nil, self.
	IsolatedDeinit bool
	DeinitOn       *types.Type
}

// Dispatch is how a reference finds its code.
type Dispatch uint8

// The kinds of dispatch.
const (
	Static  Dispatch = iota
	Virtual          // by the class of the first argument, which is an object or a metatype
	Witness          // by the conformance of Args[0], which is the protocol's Self
)

// A Ref names a function, with a type for each of its Generics.
type Ref struct {
	Func     *Func
	Args     []*types.Type
	Dispatch Dispatch
}
