package symbols

import (
	"github.com/hotpage-sim/hotpage/internal/lang/swift/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
	"github.com/hotpage-sim/hotpage/internal/source"
)

// A Module is parsed source that is compiled together.
type Module struct {
	Name  string
	Files []*syntax.File
	// Library marks hotpage's own modules. Whoever imports one also sees what it imports.
	Library bool
	// NoScript says that none of its code is top-level code, as with -parse-as-library.
	NoScript bool
	Settings
}

// Settings are the compiler's switches that change what a module's code does.
type Settings struct {
	// Swift6 puts top-level code on the main actor, and checks isolation at run time.
	Swift6 bool
	// MainActorByDefault is -default-isolation MainActor.
	MainActorByDefault bool
	// NonsendingByDefault keeps a nonisolated async function on its caller's actor.
	NonsendingByDefault bool
}

// A Config is what a program is checked against.
type Config struct {
	// Import returns the module of that name, or nil. Every file imports "Swift".
	Import func(name string) (*Module, error)
	// Resolver is nil for a complete program.
	Resolver Resolver
}

// A Program is the declarations of a main module and of what it imports.
type Program struct {
	// Misspelt lists the names that were not found, but are one slip from a name in scope.
	Misspelt []string

	Config     Config
	inferrer   Inferrer
	MainModule *Unit
	Swift      *Unit
	Modules    map[string]*Unit
	Loaded     []*Unit
	Operators  *syntax.Operators
	// MemberOperators are the operator functions that types declare.
	MemberOperators map[string][]*Decl
	Nominals        map[*types.Nominal]*Nominal
	Hidden          map[*types.Type]*hiddenType
	memberTypes     map[memberKey]*types.Type
	Root            *Env
	// Unshown is the type of what a fragment does not show, or nil.
	Unshown *types.Type
	// depth counts the lazy steps that are in progress, one inside another.
	depth int
}

// An Inferrer supplies the parts of declarations that depend on expressions.
type Inferrer interface {
	// TypeProperty sets the result of a variable or a property.
	TypeProperty(d *Decl)
	// MemberwiseParams returns the parameters of a struct's memberwise initialiser.
	MemberwiseParams(n *Nominal) []*syntax.Param
}

// New returns a program with no modules yet.
func New(config Config, inferrer Inferrer) *Program {
	return &Program{
		Config: config, inferrer: inferrer, Modules: map[string]*Unit{}, Operators: syntax.NewOperators(), MemberOperators: map[string][]*Decl{},
		Nominals: map[*types.Nominal]*Nominal{}, Hidden: map[*types.Type]*hiddenType{}, memberTypes: map[memberKey]*types.Type{}, Root: &Env{},
	}
}

// A Bailout unwinds the checker from an error in the program.
type Bailout struct{ Err *source.Error }

func Fail(pos source.Pos, format string, args ...any) {
	panic(Bailout{Err: source.Errorf(pos, format, args...)})
}

func Lacks(pos source.Pos, what string) { Fail(pos, "hotpage does not support %s", what) }

// Attempt runs work, and returns the error that it fails with.
func (p *Program) Attempt(work func()) (err *source.Error) {
	depth := p.depth
	defer func() {
		if recovered := recover(); recovered != nil {
			b, ok := recovered.(Bailout)
			if !ok {
				panic(recovered)
			}
			p.depth, err = depth, b.Err
		}
	}()
	work()
	return nil
}

const maxDepth = 400

// Descend begins a step that may be circular. The caller undoes it with ascend, unless it fails.
func (p *Program) Descend(pos source.Pos, what string) {
	p.depth++
	if p.depth > maxDepth {
		Fail(pos, "%s depends on itself, or on a chain of more than %d others", what, maxDepth)
	}
}

func (p *Program) Ascend() { p.depth-- }

func (p *Program) LibraryDecl(name string) *Decl {
	for _, m := range p.Loaded {
		if found := m.Names[name]; m.Library && len(found) > 0 {
			return found[0]
		}
	}
	return nil
}

// Std returns a type of the standard library.
func (p *Program) Std(name string) *Nominal { return p.Swift.Names[name][0].Nominal }

func (p *Program) Named(name string, args ...*types.Type) *types.Type {
	n := p.Std(name)
	if len(args) == 0 {
		return n.Self
	}
	return types.NewNamed(n.Nominal, args...)
}

func (p *Program) Optional(t *types.Type) *types.Type { return p.Named("Optional", t) }
func (p *Program) Boolean() *types.Type               { return p.Named("Bool") }
func (p *Program) AnyError() *types.Type              { return p.Std("Error").Existential }
