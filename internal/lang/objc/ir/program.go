package ir

import (
	"github.com/hotpage-sim/hotpage/internal/lang/objc/types"
	"github.com/hotpage-sim/hotpage/internal/source"
)

// Pos is a place in the user's source.
type Pos = source.Pos

// Program is the linked whole of a user's files.
type Program struct {
	Globals    []*Var      // globals and static locals, by Index; they start as zero
	Funcs      []*Func     // every function, method and block that has a Body, by Index
	Classes    []*Class    // the implemented classes, superclasses first
	Categories []*Category // in link order: a later method replaces an earlier one
	Protocols  []*Protocol // the user's protocols
	// Startup runs in order before the entry point: the initialisers of the
	// globals, then each +load, then constructor functions. A method among them
	// takes its Class as self.
	Startup []*Func
	AtExit  []*Func // destructor functions, which run last first
	Main    *Func   // nil if there is none
	// PutOff are the errors that stop only a run which reaches them.
	PutOff []*source.Error
}

// Class is a class that the user implements.
type Class struct {
	Pos        Pos
	Name       string
	Super      string   // a user's class or the prelude's; "" for a root class
	Protocols  []string // adopted directly
	Ivars      []*Ivar  // its own, in layout order
	Properties []Property
	Methods    []*Func // instance and class methods, synthesized accessors included
	// Destructor is .cxx_destruct, a method that destroys this class's own ivars.
	// It is nil if none needs that.
	Destructor *Func
}

// Property is a property's name, and its attributes as the runtime spells them.
type Property struct {
	Name, Attributes string
	Class            bool
	// Adopted says that only a protocol declares it, and that it is not synthesized.
	Adopted bool
}

// Category adds methods and protocols to a user's class or one of the prelude.
type Category struct {
	Pos       Pos
	Class     string
	Name      string
	Protocols []string
	Methods   []*Func
	// Properties are those that categories give a class of the prelude. Only its first category lists them.
	Properties []Property
}

// Protocol is a protocol and those that it inherits.
type Protocol struct {
	Name     string
	Inherits []string
	Methods  []ProtocolMethod
}

// ProtocolMethod is a method, or an accessor, that a Protocol declares.
type ProtocolMethod struct {
	Selector        string
	Sig             *types.Signature
	Class, Optional bool
}

// Ivar is an instance variable.
type Ivar struct {
	Pos   Pos
	Name  string
	Type  *types.Type // its Own says whether it holds its object
	Bits  int         // the width of a bit-field, which has a whole value of Type to itself; else 0
	Class string      // the class that declares it
	Index int         // among all the ivars of an instance, inherited ones first
}

// FuncKind says how a Func is called.
type FuncKind uint8

// The kinds of Func.
const (
	Function FuncKind = iota
	InstanceMethod
	ClassMethod
	BlockBody
)

// Func is a function, a method or the body of a block.
type Func struct {
	Pos  Pos
	Kind FuncKind
	// Name is as a backtrace shows it: "main", "-[Photo load]", "__main_block_invoke".
	Name     string
	Class    string // a method's
	Selector string // a method's
	Sig      *types.Signature
	// Native marks a function of the prelude, to be found by Name. It has no Body.
	Native bool
	Index  int // in Program.Funcs
	ARC    bool
	// Synthesized marks code that the user did not write, such as an accessor.
	// Its positions are those of the declaration that it comes from.
	Synthesized bool
	// Awaited marks a block that has run, once, by the time that the call which it is passed to returns. Lowering sets it.
	Awaited bool

	// Params receive the arguments by a plain store. They are the first Locals.
	// A method's begin with self and _cmd.
	Params   []*Var
	Locals   []*Var     // every slot of the frame, by Index. They start as zero
	Captures []*Capture // a block's, by the Index of Inner, in layout order
	// Body returns zero if it runs off its end.
	Body *Scope
}

// Storage says where a variable lives.
type Storage uint8

// The kinds of storage.
const (
	Local    Storage = iota // Index is into Func.Locals
	Captured                // Index is into Func.Captures
	Global                  // Index is into Program.Globals
	Native                  // an extern variable of the prelude, to be found by Name
)

// Var is a variable.
type Var struct {
	Pos     Pos
	Name    string // "" for a temporary
	Type    *types.Type
	Storage Storage
	Index   int
	// Addressed says that AddrOf is applied to the variable or to a part of it.
	Addressed bool
	// Borrowed marks a Strong variable that neither retains nor is cleared: self
	// outside the init family, and the variable of a for-in.
	Borrowed bool
	// Cell marks a __block variable, Local or Captured. Declare makes its cell,
	// and every access goes through the cell's forwarding pointer. When the cell
	// moves to the heap, a Strong value moves with it and a Weak one by
	// moveWeak; the cell's last owner destroys the value as Type.Own says.
	Cell bool
	// Origin is the Local that a Captured variable stands for.
	Origin *Var
	// Shared marks a Local Cell that two tasks may come to use at once. Lowering sets it.
	Shared bool
}

// NewLocal adds a slot to f's frame.
func (f *Func) NewLocal(pos Pos, name string, t *types.Type) *Var {
	v := &Var{Pos: pos, Name: name, Type: t, Index: len(f.Locals)}
	f.Locals = append(f.Locals, v)
	return v
}

// Capture is a variable that a block takes from the function around it.
type Capture struct {
	Outer *Var // Local or Captured in the enclosing Func
	Inner *Var // Captured in the block's Func
	Kind  CaptureKind
}

// CaptureKind says what a block does with a capture. Captures are made in
// layout order and destroyed in reverse.
//
//	kind           BlockLit    DestroyBlock   copy to the heap       heap block dies
//	CapturePlain   copy        -              copy                   -
//	CaptureStrong  retain      release        retain (a block: copy) release
//	CaptureWeak    copyWeak    destroyWeak    copyWeak               destroyWeak
//	CaptureManual  copy        -              retain (a block: copy) release
//	CaptureCell    share cell  -              move or share the cell give up the cell
type CaptureKind uint8

// The kinds of capture.
const (
	CapturePlain CaptureKind = iota
	CaptureStrong
	CaptureWeak
	CaptureManual // an object or block under MRC
	CaptureCell
)
