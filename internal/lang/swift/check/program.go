package check

import (
	"fmt"
	"sync"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/symbols"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
	"github.com/hotpage-sim/hotpage/internal/source"
)

// A Program is a main module and what it imports. It implements [ir.Program].
type Program struct {
	*symbols.Program
	mu          sync.Mutex
	localTypes  map[*syntax.TypeDecl]*symbols.Decl
	bodies      map[*ir.Func]*body
	decls       map[*ir.Func]*symbols.Decl
	interned    map[string]*types.Type
	ground      map[*types.Type]int // how many parts each has
	finite      map[*types.Type]bool
	witnesses   map[witnessKey]ir.Ref
	specialized map[rankKey]bool
	entry       *ir.Func
	// inferredBy has the solver whose variables a closure's parameter or capture may have in its type.
	inferredBy map[*symbols.Decl]*solver
	// probes has the parameters whose types are being asked of their closure's body.
	probes map[*symbols.Decl]*probe
	// lateGlobals are the constants of top-level code that are declared with no value.
	lateGlobals map[*ir.Global]bool
	// fn is the function whose tree is being built.
	fn *function
}

// A body is the code of a function: checked already, or to be checked.
type body struct {
	check func() *ir.Body
	done  *ir.Body
	err   error
}

// New loads a program. Its error is a *source.Error.
func New(main *symbols.Module, config symbols.Config) (p *Program, err error) {
	p = &Program{
		localTypes: map[*syntax.TypeDecl]*symbols.Decl{}, bodies: map[*ir.Func]*body{}, decls: map[*ir.Func]*symbols.Decl{},
		interned: map[string]*types.Type{}, ground: map[*types.Type]int{}, finite: map[*types.Type]bool{}, witnesses: map[witnessKey]ir.Ref{},
		specialized: map[rankKey]bool{}, lateGlobals: map[*ir.Global]bool{}, inferredBy: map[*symbols.Decl]*solver{}, probes: map[*symbols.Decl]*probe{},
	}
	p.Program = symbols.New(config, p)
	err = p.locked(func() {
		p.Swift = p.ImportModule("Swift")
		p.MainModule = p.Load(main)
		p.entry = p.findMain()
	})
	return p, err
}

func (p *Program) locked(work func()) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.Attempt(work); err != nil {
		return err
	}
	return nil
}

// Main implements [ir.Program].
func (p *Program) Main() *ir.Func { return p.entry }

// MainFunc returns the main module's top-level function of that name, which it must have.
func (p *Program) MainFunc(name string) (fn *ir.Func, err error) {
	err = p.locked(func() { fn = p.code(p.MainModule.Names[name][0]) })
	return fn, err
}

// Body implements [ir.Program].
func (p *Program) Body(fn *ir.Func) (checked *ir.Body, err error) {
	err = p.locked(func() { checked = p.body(fn) })
	return checked, err
}

func (p *Program) body(fn *ir.Func) *ir.Body {
	b := p.bodies[fn]
	if b == nil {
		symbols.Fail(fn.Pos, "%s has no body", fn.Name)
	}
	if check := b.check; check != nil {
		b.check, b.err = nil, source.Errorf(fn.Pos, "the type of %s depends on itself", fn.Name)
		if err := p.Attempt(func() { b.done, b.err = check(), nil }); err != nil {
			b.err = err
		}
	}
	if err, failed := b.err.(*source.Error); failed { //nolint:errorlint // it is never wrapped
		panic(symbols.Bailout{Err: err})
	}
	return b.done
}

// Ground implements [ir.Program].
func (p *Program) Ground(t *types.Type, params, values []*types.Type) (ground *types.Type, err error) {
	err = p.locked(func() { ground = p.intern(symbols.Subst(t, params, values)) })
	return ground, err
}

// maxTypeParts ends a recursion that makes ever larger types.
const maxTypeParts = 1000

func (p *Program) intern(t *types.Type) *types.Type {
	if p.ground[t] > 0 {
		return t
	}
	p.Descend(source.Pos{}, "a type")
	defer p.Ascend()
	switch t.Kind {
	case types.Member:
		base := p.intern(t.Base)
		return p.intern(p.Project(p.Root, base, t.Name))
	case types.Opaque:
		return p.intern(p.underlying(t))
	case types.Param, types.Variable:
		symbols.Lacks(source.Pos{}, "this use of the type "+t.String()+", which is known only inside an existential")
	default:
	}
	if t = t.Map(p.intern); t.Kind == types.Metatype && t.Name != "" {
		t = types.NewExactMetatype(t.Base)
	}
	key := fmt.Appendf(nil, "%d %d %p %p %q%s", t.Kind, t.Effects&(types.Async|types.Throws), t.Decl, t.Base, t.Labels, t.Name)
	for _, arg := range t.Args {
		key = fmt.Appendf(key, " %p", arg)
	}
	for _, protocol := range t.Protocols {
		key = fmt.Appendf(key, "&%p", protocol)
	}
	if known := p.interned[string(key)]; known != nil {
		return known
	}
	parts := 1 + p.ground[t.Base]
	for _, arg := range t.Args {
		parts += p.ground[arg]
	}
	if parts > maxTypeParts {
		symbols.Lacks(source.Pos{}, fmt.Sprintf("a type that is made of more than %d others", maxTypeParts))
	}
	p.interned[string(key)], p.ground[t] = t, parts
	return t
}

// Layout implements [ir.Program].
func (p *Program) Layout(t *types.Type) (layout *ir.Layout, err error) {
	err = p.locked(func() { layout = p.layout(t) })
	return layout, err
}

func (p *Program) layout(t *types.Type) *ir.Layout {
	n, layout := p.Nominals[t.Decl], new(ir.Layout)
	if super := p.Superclass(t); super != nil {
		layout.Super = p.intern(super)
		inherited := p.layout(layout.Super)
		layout.Fields, layout.FieldTypes = inherited.Fields, inherited.FieldTypes
	}
	for _, d := range n.Stored {
		field := p.Field(d)
		layout.Fields = append(layout.Fields, field)
		layout.FieldTypes = append(layout.FieldTypes, p.intern(symbols.Subst(field.Type, n.Generics, t.Args)))
	}
	if n.Sort == types.Struct {
		p.checkFinite(t, n)
	}
	for _, d := range n.Cases {
		layout.Cases = append(layout.Cases, p.EnumCase(d))
	}
	for _, d := range n.Members["deinit"] {
		layout.Deinit = p.code(d)
		if i := p.IsolationOf(d); i.Global != nil {
			layout.IsolatedDeinit, layout.DeinitOn = true, p.intern(i.Global)
		} else {
			layout.IsolatedDeinit = i.OnParameter
		}
	}
	if custom := n.Members["unownedExecutor"]; n.Sort == types.Actor && len(custom) > 0 {
		symbols.Lacks(custom[0].Pos, "custom executors")
	}
	return layout
}

// checkFinite refuses a struct that contains itself. T is the struct, or a part of it.
func (p *Program) checkFinite(t *types.Type, whole *symbols.Nominal) {
	n := p.Nominals[t.Decl]
	if p.finite[t] {
		return
	}
	p.Descend(whole.Node.Pos, "the size of "+whole.Name)
	switch {
	case t.Kind == types.Tuple || t.IsOptional():
		for _, part := range t.Args {
			p.checkFinite(part, whole)
		}
	case n != nil && n.Sort == types.Struct:
		for _, d := range n.Stored {
			p.checkFinite(p.intern(symbols.Subst(p.Field(d).Type, n.Generics, t.Args)), whole)
		}
	}
	p.finite[t] = true
	p.Ascend()
}

// IsA implements [ir.Program].
func (p *Program) IsA(t, target *types.Type) (is bool) {
	_ = p.locked(func() { is = p.IsSubtype(p.Root, t, target) }) // a type whose declaration is wrong is nothing else
	return is
}

// LibraryFunc implements [ir.Program].
func (p *Program) LibraryFunc(name string) (fn *ir.Func) {
	_ = p.locked(func() { // the library's signatures are tested
		if d := p.LibraryDecl(name); d != nil && d.Kind == symbols.FuncDecl {
			fn = p.code(d)
		}
	})
	return fn
}

// LibraryType implements [ir.Program].
func (p *Program) LibraryType(name string) *types.Nominal {
	p.mu.Lock()
	defer p.mu.Unlock()
	if d := p.LibraryDecl(name); d != nil && d.Kind == symbols.NominalDecl {
		return d.Nominal.Nominal
	}
	return nil
}

// Funcs checks every function of a module that has a body, for listings and for tests of the library.
// It yields each with its body or its error.
func (p *Program) Funcs(module string, yield func(*ir.Func, *ir.Body, error)) {
	m := p.Modules[module]
	if m == p.MainModule && p.entry != nil {
		checked, err := p.Body(p.entry)
		yield(p.entry, checked, err)
	}
	for i := 0; i < len(m.All); i++ { //nolint:intrange // checking a body may declare more
		d := m.All[i]
		var fns []*ir.Func
		if err := p.locked(func() { fns = p.funcsOf(d) }); err != nil {
			yield(&ir.Func{Name: d.Name, Pos: d.Pos}, nil, err)
		}
		for _, fn := range fns {
			if fn != nil && fn.Native == "" {
				checked, err := p.Body(fn)
				yield(fn, checked, err)
			}
		}
	}
}

func (p *Program) funcsOf(d *symbols.Decl) []*ir.Func {
	p.Signature(d)
	switch {
	case d.IsRequirement() || d.Attr("_unsupported") != nil:
		return nil
	case d.Kind == symbols.InitDecl && d.IsDesignated():
		return []*ir.Func{p.filler(d)}
	case d.Kind == symbols.FuncDecl || d.Kind == symbols.InitDecl:
		return []*ir.Func{p.code(d)}
	case d.Stored && d.IsGlobal():
		return []*ir.Func{p.global(d).Init, p.observedSetter(d)}
	case d.Stored:
		return []*ir.Func{p.observedSetter(d)}
	case d.Kind == symbols.VarDecl || d.Kind == symbols.SubscriptDecl:
		return []*ir.Func{p.code(d), p.setter(d)}
	}
	return nil
}

// underlying returns the type that an opaque one stands for.
func (p *Program) underlying(t *types.Type) *types.Type {
	h := p.Hidden[t.Base]
	if h.Underlying == nil {
		for _, stmt := range p.body(p.code(h.Of)).Block.Stmts {
			if failed, ok := stmt.(*ir.Fail); ok && h.Underlying == nil {
				panic(symbols.Bailout{Err: failed.Err})
			}
		}
	}
	if h.Underlying == nil {
		symbols.Fail(h.Of.Pos, "hotpage cannot tell which type %s returns", h.Of.Name)
	}
	return symbols.Subst(h.Underlying, h.Of.Inner.Env.Params, t.Args)
}
