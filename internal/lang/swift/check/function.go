package check

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/outline"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/symbols"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
	"github.com/hotpage-sim/hotpage/internal/source"
)

// A function is a body that is being checked.
type function struct {
	*ir.Func
	p *Program
	// decl is nil for a closure and for top-level code.
	decl   *symbols.Decl
	parent *function      // the function that it is written in, or nil
	scope  *symbols.Scope // with its parameters
	self   *symbols.Decl
	body   *ir.Body
	block  *ir.Block // where statements go

	isolation symbols.Isolation
	// ownClass holds the class of self if the body names Self, so that a closure need not capture self for it.
	ownClass *symbols.Decl
	// checksIsolation marks a closure that code without Swift 6's checks may call.
	checksIsolation bool
	// awaiting counts the awaits around what is being built.
	awaiting int
	// deferring counts the defers, in which an initialiser does call observers.
	deferring int
	// targets are the statements that break and continue can leave.
	targets []*target
	// thrown are the types of the errors that the code built so far can throw, and throwsOnly that of throws(E).
	thrown     []*types.Type
	throwsOnly *types.Type
	returns    []*ir.Return
	// builder is the result builder that its body is given to, or nil.
	builder *types.Type
	// failure is the first statement that could not be checked.
	failure *source.Error
	// infers is set while a closure's result is taken from its returns.
	infers *inference

	// returnsFrom is the block that a return leaves, if not the whole function.
	returnsFrom *ir.Block
	// finish builds what an initialiser returns, when it succeeds and when it fails.
	finish func(pos source.Pos, failed bool) ir.Expr
	// failed is set at run time when an initialiser that this one calls fails.
	failed       *ir.Var
	checksFailed bool
	// wrapped are the properties whose wrappers an initialiser has made.
	wrapped []*symbols.Decl
	// yield builds what _read or _modify does with the place that it yields.
	yield func(ir.Expr) ir.Stmt

	// The outermost function keeps these for all within it.
	owners map[*ir.Var]*function
	edges  []edge
}

// An edge is a use of a local function, whose captures its user must have at hand.
type edge struct {
	user   *function
	callee *ir.Func
}

func (p *Program) newFunction(fn *ir.Func, sc *symbols.Scope, d *symbols.Decl, parent *function) *function {
	f := &function{Func: fn, p: p, decl: d, parent: parent, scope: sc.Child(), body: &ir.Body{Block: block(fn.Pos)}}
	f.scope.Func, f.block = f, f.body.Block
	for i, v := range fn.Params {
		named := f.name(v.Name, v)
		if v.Name == "self" && i == 0 {
			f.self = named
		}
		if d != nil {
			named.Implicit = slices.ContainsFunc(d.Params, func(param *symbols.Param) bool { return param.Iuo && param.Name == v.Name })
		}
		if v.Name != "" && v.Name != "_" {
			f.scope.Add(named)
		}
	}
	return f
}

// name makes the declaration of one of f's variables.
func (f *function) name(name string, v *ir.Var) *symbols.Decl {
	return &symbols.Decl{Kind: symbols.LocalDecl, Name: name, Pos: v.Pos, Head: symbols.NoHead, Owner: f, Scope: f.scope, Variable: v, Result: v.Type, State: symbols.Finished}
}

func (f *function) emit(stmt ir.Stmt) { f.block.Stmts = append(f.block.Stmts, stmt) }

func (f *function) throws(t *types.Type) { f.thrown = append(f.thrown, t) }

func (f *function) outermost() *function {
	for f.parent != nil {
		f = f.parent
	}
	return f
}

// declaredAround returns the declared function around a scope, looking through closures and local functions.
func declaredAround(sc *symbols.Scope) *function { return functionOf(sc).outermost() }

// functionOf returns the function whose code a scope is, or nil.
func functionOf(sc *symbols.Scope) *function {
	f, _ := sc.Func.(*function)
	return f
}

// ownerOf returns the function that declares d, or nil.
func ownerOf(d *symbols.Decl) *function {
	f, _ := d.Owner.(*function)
	return f
}

// Isolation implements [symbols.Function].
func (f *function) Isolation() symbols.Isolation { return f.isolation }

func (f *function) functionName() string {
	for ; f.decl == nil; f = f.parent {
		if f.parent == nil {
			return f.scope.File.Module.Name
		}
	}
	return f.decl.FullName()
}

// isSelf reports whether a term is the function's own self.
func (f *function) isSelf(base *term) bool {
	return base != nil && base.ref != nil && base.ref.chosen != nil && base.ref.chosen.decl != nil && base.ref.chosen.decl == f.self
}

// initializes reports whether f is an initialiser or a deinit that reaches its own type's property directly.
func (f *function) initializes(d *symbols.Decl, base *term) bool {
	own := f.decl
	return own != nil && own.Ctx != nil && d.Ctx != nil && own.Ctx.Nominal == d.Ctx.Nominal && f.isSelf(base) && (own.Kind == symbols.InitDecl || own.Name == "deinit")
}

// observes reports whether f is one of the property's own observers.
func (f *function) observes(d *symbols.Decl, base *term) bool {
	return f.decl == d && (base == nil || d.Static || f.isSelf(base))
}

// use builds a reference to a local variable, and captures it if it is another function's.
func (p *Program) use(d *symbols.Decl, pos source.Pos) ir.Expr {
	if d.Variable == nil {
		symbols.Fail(pos, "'%s' is used before its declaration", d.Name)
	}
	if p.fn != ownerOf(d) {
		root := p.fn.outermost()
		if root != ownerOf(d).outermost() {
			symbols.Fail(pos, "'%s' belongs to a function that this code is not part of", d.Name)
		}
		if root.owners == nil {
			root.owners = map[*ir.Var]*function{}
		}
		root.owners[d.Variable] = ownerOf(d)
		p.fn.capture(d.Variable, ownerOf(d))
	}
	if s := p.inferredBy[d]; s != nil {
		return &ir.Local{Node: s.node(pos, d.Result), Var: d.Variable}
	}
	return local(pos, d.Variable)
}

func (f *function) capture(v *ir.Var, owner *function) (added bool) {
	for ; f != nil && f != owner; f = f.parent {
		if !slices.Contains(f.Captures, v) {
			f.Captures, v.Captured, added = append(f.Captures, v), true, true
		}
	}
	return added
}

func (f *function) calls(callee *ir.Func) {
	root := f.outermost()
	root.edges = append(root.edges, edge{f, callee})
}

func (f *function) closeOverCalls() {
	for again := true; again; {
		again = false
		for _, e := range f.edges {
			for _, v := range e.callee.Captures {
				again = e.user.capture(v, f.owners[v]) || again
			}
		}
	}
}

// build runs work with f as the function that is being built.
func (p *Program) build(f *function, work func(*function)) *ir.Body {
	outer := p.fn
	defer func() { p.fn = outer }()
	p.fn = f
	work(f)
	if f.parent == nil {
		f.closeOverCalls()
	}
	return f.body
}

// define says how to check a declaration's function when it is first needed.
func (p *Program) define(d *symbols.Decl, fn *ir.Func, work func(*function)) {
	p.bodies[fn] = &body{check: func() *ir.Body {
		f := p.newFunction(fn, d.Inner, d, ownerOf(d))
		f.isolation, f.throwsOnly = p.IsolationOf(d), d.Thrown
		if f.isolation.OnParameter && f.isolation.Parameter < len(fn.Params) {
			f.isolation.Actor = f.name("", fn.Params[f.isolation.Parameter])
		}
		return p.build(f, func(f *function) {
			work(f)
			f.declareOwnClass()
			p.isolateBody(f)
		})
	}}
}

// declareOwnClass gives ownClass its value at the start of the body. A convenience initialiser is passed the class.
func (f *function) declareOwnClass() {
	if f.ownClass == nil {
		return
	}
	v := f.ownClass.Variable
	var class ir.Expr = local(f.Pos, f.Params[0])
	if typeOf(class).Kind != types.Metatype {
		class = &ir.TypeOf{Node: node(f.Pos, v.Type), X: class}
	}
	f.body.Block.Stmts = slices.Insert(f.body.Block.Stmts, 0, ir.Stmt(&ir.Declare{At: at(f.Pos), Var: v, Value: class}))
}

// functionBody builds the statements of a function, an accessor or a closure.
func (p *Program) functionBody(f *function, b *syntax.Block) {
	if b == nil {
		symbols.Fail(f.Pos, "%s has no body", f.Name)
	}
	b, err := b.Read()
	if err != nil {
		panic(symbols.Bailout{Err: err})
	}
	f.body.Block.End = b.End
	stmts := b.Stmts
	if builder := p.resultBuilder(f); builder != nil && !outline.Of(b).Returns {
		p.buildResult(f, builder, b)
		return
	}
	if !f.Result.IsVoid() && f.finish == nil && f.yield == nil {
		stmts = implicitReturns(stmts)
	}
	p.statements(f.scope.Child(), stmts)
}

// An implicitReturn may have a value that never comes.
type implicitReturn struct{ syntax.ReturnStmt }

// lambda builds a closure that the program did not write. It is isolated as the code around it is, unless its type says otherwise.
func (p *Program) lambda(pos source.Pos, t *types.Type, work func(args []ir.Expr) ir.Expr) ir.Expr {
	outer := p.fn
	fn := &ir.Func{
		Name: "implicit closure in " + outer.Name, Pos: pos, Generics: outer.Generics, Result: t.Base,
		Async: t.Effects&types.Async != 0, Throws: t.Effects&types.Throws != 0, Library: outer.Library,
	}
	var args []ir.Expr
	for _, param := range t.Args {
		v := newParameter("", param)
		fn.Params, args = append(fn.Params, v), append(args, local(pos, v))
		if v.InOut {
			args[len(args)-1] = &ir.InOut{Node: node(pos, v.Type), Place: args[len(args)-1]}
		}
	}
	f := p.newFunction(fn, outer.scope, nil, outer)
	f.isolation, f.awaiting = symbols.Isolation{Inherits: true}, 1
	if t.Actor != nil {
		f.isolation = symbols.Isolation{Global: t.Actor}
	}
	p.bodies[fn] = &body{done: p.build(f, func(f *function) {
		f.emit(&ir.Return{At: at(pos), Value: work(args)})
		p.isolateBody(f)
	})}
	return p.closureValue(f, t, t.Actor != nil)
}

func (p *Program) closureValue(f *function, t *types.Type, explicit bool) ir.Expr {
	closure := &ir.Closure{Node: node(f.Pos, t), Ref: ir.Ref{Func: f.Func, Args: f.Generics}, Explicit: explicit}
	if f.Async && (f.isolation.Actor == nil || f.isolation.Actor.Owner != f) {
		closure.Actor = p.actorOf(f.isolation, f.Pos)
	}
	return closure
}

// findMain makes the function that the program starts with, or returns nil.
func (p *Program) findMain() *ir.Func {
	fn := &ir.Func{Name: "main", Result: types.Void, Throws: true}
	var work func(*function)
	var sc *symbols.Scope
	for _, d := range p.MainModule.All {
		if d.Kind != symbols.NominalDecl || d.Attr("main") == nil {
			continue
		}
		fn.Pos, sc = d.Pos, d.Scope
		fn.Async = slices.ContainsFunc(p.Members(p.Root, d.Nominal.Self, "main", nil), func(main *symbols.Decl) bool { return main.Function != nil && main.Function.Effects.Async })
		work = func(f *function) {
			f.emit(eval(p.check(f.scope, call(member(d.Pos, typeExpr(d.Pos, d.Nominal.Self), "main")), nil)))
		}
	}
	if script := p.MainModule.Script; script != nil && work == nil {
		fn.Pos, fn.Async, sc = script.Source.At(0), script.Awaits, script.Scope
		work = func(f *function) { p.topLevelCode(f, script) }
	}
	if work == nil {
		return nil
	}
	p.bodies[fn] = &body{check: func() *ir.Body {
		f := p.newFunction(fn, sc, nil, nil)
		if fn.Async || p.MainModule.Swift6 || p.MainModule.MainActorByDefault {
			f.isolation = p.OnMainActor()
		}
		return p.build(f, func(f *function) {
			work(f)
			p.isolateBody(f)
		})
	}}
	return fn
}

func (p *Program) topLevelCode(f *function, script *symbols.File) {
	var stmts []syntax.Stmt
	for _, stmt := range script.Stmts {
		d, isVar := stmt.(*syntax.VarDecl)
		_, isDecl := stmt.(syntax.Decl)
		switch {
		case isVar && d.Has("async"), !isDecl:
			stmts = append(stmts, stmt)
		case isVar:
			stmts = append(stmts, &topLevelVar{d})
		}
	}
	p.statements(f.scope, stmts)
}

// A topLevelVar is declared already, as a global. Top-level code only gives it its value.
type topLevelVar struct{ *syntax.VarDecl }

// Position implements [syntax.Node].
func (v *topLevelVar) Position() source.Pos { return v.Pos }

// thrownThrough returns the type of what a call of a function value throws. Only a parameter can state one.
func (p *Program) thrownThrough(fn ir.Expr) *types.Type {
	v, isLocal := fn.(*ir.Local)
	if f := p.fn.outermost(); isLocal && f.decl != nil && slices.Contains(f.Params, v.Var) {
		for _, param := range f.decl.Params {
			if param.Name == v.Var.Name && param.Thrown != nil {
				return p.Reduce(f.scope.Env, param.Thrown)
			}
		}
	}
	return p.AnyError()
}

// newFunc makes the function of a declaration, with self and its parameters.
func (p *Program) newFunc(d *symbols.Decl, mutating bool) *ir.Func {
	p.Signature(d)
	fn := &ir.Func{
		Name: d.Title(), Pos: d.Pos, Generics: d.Inner.Env.Params, Result: d.Result, Native: outline.NativeName(d.Head.Attrs),
		Async: d.Effects&types.Async != 0, Throws: d.Effects&types.Throws != 0, Library: d.IsLibrary(), Orderless: d.Attr("_orderless") != nil,
	}
	if d.Ctx != nil {
		self := &ir.Var{Storage: ir.Storage{Name: "self", Pos: d.Pos, Type: p.SelfType(d)}, InOut: mutating, Consuming: d.Has("consuming")}
		self.Mutable = mutating || self.Consuming
		fn.Params = append(fn.Params, self)
	}
	for _, param := range d.Params {
		v := newParameter(param.Name, param.Resolved)
		v.Pos, v.Consuming, v.Mutable = param.Pos, param.Consuming, v.Mutable || param.Consuming
		fn.Params = append(fn.Params, v)
	}
	p.decls[fn] = d
	return fn
}

func newParameter(name string, t *types.Type) *ir.Var {
	if t.Kind == types.InOut {
		return &ir.Var{Storage: ir.Storage{Name: name, Type: t.Base, Mutable: true}, InOut: true}
	}
	return &ir.Var{Storage: ir.Storage{Name: name, Type: t}}
}

// code returns a function, an initialiser that makes its value, or the getter of a property or subscript.
func (p *Program) code(d *symbols.Decl) *ir.Func {
	if d.Func != nil {
		return d.Func
	}
	p.Signature(d)
	d.Func = p.newFunc(d, p.Mutates(d, false))
	switch {
	case d.IsDesignated():
		d.Func.Native, d.Func.Library = "", true
		p.define(d, d.Func, p.allocate)
	case d.Kind == symbols.InitDecl:
		p.define(d, d.Func, p.initializeValue)
	case d.Kind == symbols.FuncDecl:
		p.define(d, d.Func, func(f *function) { p.functionBody(f, d.Function.Body) })
	default:
		p.define(d, d.Func, p.getterBody)
	}
	return d.Func
}

// implicitReturns makes a return of a body's one expression, or of each branch of its one if or switch.
func implicitReturns(stmts []syntax.Stmt) []syntax.Stmt {
	if len(stmts) != 1 {
		return stmts
	}
	rewritten, ok := outline.EachBranch(stmts[0], func(x syntax.Expr) syntax.Stmt {
		return &implicitReturn{syntax.ReturnStmt{Pos: x.Position(), Value: x}}
	})
	if !ok {
		return stmts
	}
	return []syntax.Stmt{rewritten}
}
