package rt

import (
	"cmp"
	"maps"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
	"github.com/hotpage-sim/hotpage/internal/source"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// A Program is what all runs of some source share: its types, and its functions as they are compiled.
// What a run does never depends on which of those another run has reached.
type Program struct {
	source ir.Program
	config Config
	image  *vm.Image
	// constants has the index in the image of each of the config's.
	constants map[string]int

	// What runs have looked up in the library: its types by their names, and by those of Objective-C's classes.
	libraryTypes, faces typeCache

	mu        sync.Mutex
	types     map[*types.Type]*Type
	functions map[*ir.Func]*instances
	globals   map[*ir.Global]*Global
	runtime   map[string]*Function
}

// A typeCache keeps types, or nil for none, for all runs. Each new name replaces its map, so that reading takes no lock.
type typeCache struct {
	known atomic.Pointer[map[string]*Type]
}

func (k *typeCache) get(name string, find func() *Type) *Type {
	if known := k.known.Load(); known != nil {
		if t, ok := (*known)[name]; ok {
			return t
		}
	}
	t := find()
	more := map[string]*Type{strings.Clone(name): t}
	if known := k.known.Load(); known != nil {
		maps.Copy(more, *known)
	}
	k.known.Store(&more) // a name that another run has just added may be lost, and is then found again
	return t
}

// A Config is what a program is linked with.
type Config struct {
	Natives *Natives
	// Library has Objective-C's natives.
	Library *vm.Library
	// Constants are the globals of that library which Swift may read.
	Constants []string
	// Expose returns the body of the Objective-C method that calls a method of Swift's.
	Expose func(*Function) vm.Imp
	// Compile compiles a function that has a body.
	Compile func(*Function) (*Code, error)
}

// NewProgram links a checked program.
func NewProgram(source ir.Program, config Config) *Program {
	p := &Program{
		source: source, config: config, image: vm.NewImage(config.Library, noPrelude{}, newFrame),
		types: map[*types.Type]*Type{}, functions: map[*ir.Func]*instances{}, globals: map[*ir.Global]*Global{}, runtime: map[string]*Function{},
		constants: map[string]int{},
	}
	for _, name := range config.Constants {
		if index, ok := p.image.NativeGlobal(name); ok {
			p.constants[name] = index
		}
	}
	return p
}

// noPrelude stands in for Objective-C's declarations, which Swift code does not ask about.
type noPrelude struct{}

func (noPrelude) Encoding(string, string, bool) string { return "" }
func (noPrelude) Adopted(string) []string              { return nil }
func (noPrelude) Inherited(string) ([]string, bool)    { return nil, false }

// Source returns the checked program.
func (p *Program) Source() ir.Program { return p.source }

func (p *Program) intern(ground *types.Type) *Type {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.internLocked(ground)
}

func (p *Program) internLocked(ground *types.Type) *Type {
	if ground.Kind == types.InOut {
		ground = ground.Base
	}
	if t := p.types[ground]; t != nil {
		return t
	}
	r := represent(ground)
	t := &Type{Source: ground, Kind: r.kind, Bits: r.bits, Signed: r.signed, program: p}
	for _, arg := range ground.Args {
		t.Args = append(t.Args, p.internLocked(arg))
	}
	if ground.Base != nil {
		t.Base = p.internLocked(ground.Base)
	}
	if t.Kind == ClassKind {
		t.name = ground.String()
		if name, hidden := strings.CutPrefix(ground.Decl.Name, "_"); hidden && ground.Decl.Module == "Swift" {
			t.name = cmp.Or(helperNames["_"+name], name) // reports call the class behind a Task by that name
		}
	}
	p.types[ground] = t
	return t
}

func sources(all []*Type) []*types.Type {
	sources := make([]*types.Type, len(all))
	for i, t := range all {
		sources[i] = t.Source
	}
	return sources
}

// Ground gives each of params its value in t.
func (p *Program) Ground(t *types.Type, params []*types.Type, values []*Type) (*Type, error) {
	ground, err := p.source.Ground(t, params, sources(values))
	if err != nil {
		return nil, err
	}
	return p.intern(ground), nil
}

// GroundAll is Ground for several types.
func (p *Program) GroundAll(all, params []*types.Type, values []*Type) ([]*Type, error) {
	ground := make([]*Type, len(all))
	for i, t := range all {
		var err error
		ground[i], err = p.Ground(t, params, values)
		if err != nil {
			return nil, err
		}
	}
	return ground, nil
}

// A Function is a declaration with a type for each of its generic parameters. It is compiled when it is first called.
type Function struct {
	Decl  *ir.Func
	Types []*Type

	program *Program
	// consumes has a bit for each parameter that it releases.
	consumes uint64
	code     atomic.Pointer[Code]
}

// instances are the Functions of one declaration, as a tree with a level for each generic parameter.
type instances struct {
	fn   *Function
	next map[*Type]*instances
}

// Function returns the function for those generic arguments.
func (p *Program) Function(decl *ir.Func, args []*Type) *Function {
	p.mu.Lock()
	defer p.mu.Unlock()
	node := child(&p.functions, decl)
	for _, t := range args {
		node = child(&node.next, t)
	}
	if node.fn == nil {
		node.fn = &Function{Decl: decl, Types: args, program: p, consumes: Consumes(decl)}
	}
	return node.fn
}

func child[K comparable](children *map[K]*instances, key K) *instances {
	if *children == nil {
		*children = map[K]*instances{}
	}
	if (*children)[key] == nil {
		(*children)[key] = new(instances)
	}
	return (*children)[key]
}

// Consumes returns a bit for each parameter that a function releases. A native releases none.
func Consumes(decl *ir.Func) (mask uint64) {
	for i, param := range decl.Params {
		if param.Consuming && !param.InOut && decl.Native == "" {
			mask |= 1 << i
		}
	}
	return mask
}

// Resolve finds what a reference calls. Its generic arguments are args, and class is the receiver's if it is virtual.
func (p *Program) Resolve(ref ir.Ref, args []*Type, class *Type) (*Function, error) {
	if ref.Dispatch == ir.Static {
		return p.Function(ref.Func, args), nil
	}
	ref.Args = sources(args)
	var receiver *types.Type
	if class != nil {
		receiver = class.Source
	}
	found, err := p.source.Implementation(ref, receiver)
	if err != nil {
		return nil, err
	}
	args, err = p.GroundAll(found.Args, nil, nil)
	if err != nil {
		return nil, err
	}
	return p.Function(found.Func, args), nil
}

// Runtime returns the native of that name, which the library need not declare. See the package comment for the list.
func (p *Program) Runtime(name string) *Function {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.runtime[name] == nil {
		p.runtime[name] = &Function{Decl: &ir.Func{Name: Hidden + name, Native: name, Library: true, Result: types.Void}, program: p}
	}
	return p.runtime[name]
}

// Program returns the program that fn is part of.
func (fn *Function) Program() *Program { return fn.program }

// A Signature is the ground types of a function. An inout parameter has the type of its place.
type Signature struct {
	Params []*Type
	Result *Type
	// Self is set for an [Operation] that is a static member or an initialiser: it is the type.
	Self *Type
}

// Signature returns the types of fn's parameters, self included, and of its result.
func (fn *Function) Signature() (Signature, error) {
	all := []*types.Type{fn.Decl.Result}
	for _, param := range fn.Decl.Params {
		all = append(all, param.Type)
	}
	ground, err := fn.program.GroundAll(all, fn.Decl.Generics, fn.Types)
	if err != nil {
		return Signature{}, err
	}
	return Signature{Params: ground[1:], Result: ground[0]}, nil
}

// Code is a compiled function.
type Code struct {
	// Slots is the size of its frame: parameters, captures, then locals.
	Slots int
	// Steps is what one call costs, apart from its loops and calls.
	Steps int
	// Site is where it is as it starts, if that is not its heading.
	Site *vm.Site
	// Formula is nil unless it gives the same as Run.
	Formula *Formula
	Run     func(*Frame) Value

	native    Native // in place of Run
	entry     vm.Function
	signature Signature // of a native
}

// callDepth is how much of a thread's stack one call takes, which allows some 130,000.
const callDepth = 8

func (fn *Function) compile() (code *Code, err error) {
	if fn.Decl.Native != "" {
		code, err = fn.program.config.Natives.bind(fn)
	} else {
		code, err = fn.program.config.Compile(fn)
	}
	if err == nil {
		fn.install(code)
	}
	return code, err
}

func (fn *Function) install(code *Code) {
	entry := &code.entry
	entry.Name, entry.Steps, entry.Depth, entry.Synthesized = fn.Decl.Name, code.Steps, callDepth, fn.Decl.Library
	if isPlumbing(fn.Decl) && !strings.HasPrefix(entry.Name, Hidden) {
		entry.Name = Hidden + entry.Name
	}
	if !fn.Decl.Library {
		entry.Entry.Pos = vm.At(fn.Decl.Pos)
	}
	fn.code.Store(code)
}

// Hidden begins the name of a function that the stacks of findings leave out.
const Hidden = "__hotpage_"

// isPlumbing reports whether a function is one that no program names: a closure of the library, or something internal to it.
func isPlumbing(decl *ir.Func) bool {
	name := decl.Name
	return strings.Contains(name, Hidden) || decl.Library && (strings.HasPrefix(name, "_") || strings.Contains(name, "._") || strings.Contains(name, "closure in "))
}

func lacks(what string) error { return &source.Error{Message: "hotpage does not support " + what} }
