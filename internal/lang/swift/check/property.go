package check

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/outline"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/symbols"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
)

// TypeProperty implements [symbols.Inferrer].
func (p *Program) TypeProperty(d *symbols.Decl) {
	switch {
	case d.Backs != nil && d.Backs.Lazy == d:
		p.Signature(d.Backs)
		d.Result = p.Optional(d.Backs.Result)
	case d.Backs != nil:
		p.typeWrapper(d)
	case d.Wrapper != nil && (d.Projects || d.Written == nil):
		p.Signature(d.Wrapper)
		d.Result = p.inferType(d, nil, member(d.Pos, placeholder(d.Pos, d.Wrapper.Result), d.WrappedName()))
	case d.Initial == nil && d.Written != nil:
		p.ResultType(d, d.Written)
	case d.Initial == nil:
		symbols.Fail(d.Pos, "%s needs a type or a value", d.Name)
	default:
		d.Result, d.Implicit = p.inferType(d, d.Written, d.Initial), outline.IsImplicit(d.Written)
	}
	d.Result = symbols.TypeAt(d.Pos, d.Result, d.Path)
}

// inferType returns the type of a variable that has an initial value.
func (p *Program) inferType(d *symbols.Decl, written syntax.Type, initial syntax.Expr) (t *types.Type) {
	p.aside(d, func(sc *symbols.Scope) {
		s := p.newSolver(sc, d.Pos)
		if written != nil {
			if t = s.readType(sc, written); !symbols.HasVariables(t) {
				return
			}
		}
		t = s.solveVariable(sc, t, initial, d.Ownership() == ir.Weak).want
	})
	return t
}

// aside runs work in a function of no consequence, in which a property's initial value can be looked at.
func (p *Program) aside(d *symbols.Decl, work func(*symbols.Scope)) {
	fn := &ir.Func{Name: d.Title(), Pos: d.Pos, Generics: d.Scope.Env.Params, Result: types.Void}
	if d.Ctx != nil && (d.Lazy != nil || d.Static) {
		fn.Params = []*ir.Var{{Storage: ir.Storage{Name: "self", Type: p.SelfType(d), Mutable: true}}}
	}
	p.build(p.newFunction(fn, d.Scope, d, ownerOf(d)), func(f *function) { work(f.scope) })
}

func (p *Program) typeWrapper(d *symbols.Decl) {
	wrapped := d.Backs
	p.aside(d, func(sc *symbols.Scope) {
		s := p.newSolver(sc, d.Pos)
		t := s.readType(sc, wrapped.WrapperAttribute().Type)
		value := d.Initial
		if wrapped.Initial == nil && value != nil && !p.hasInit(t, wrapped.WrapperLabels()...) { // an initialiser is to give the value
			d.Initial, value = nil, wrapped.Wrap(placeholder(d.Pos, s.readType(sc, wrapped.Written)))
		}
		if value != nil {
			s.convert(s.expr(sc, value), t)
		}
		if wrapped.Written != nil {
			s.equate(s.expr(sc, member(d.Pos, placeholder(d.Pos, t), "wrappedValue")).typ, s.readType(sc, wrapped.Written), d.Pos)
		}
		s.solve()
		d.Result = s.final(t)
	})
	if d.Initial != nil {
		return
	}
	if _, optional := wrapped.Written.(*syntax.OptionalType); optional && p.wrapsValue(wrapped) {
		d.Initial = wrapped.Wrap(&syntax.NilLit{Pos: d.Pos})
	} else if p.hasInit(d.Result, wrapped.WrapperLabels()...) {
		d.Initial = wrapped.Wrap(nil)
	}
}

// wrapsValue reports whether a property's wrapper can be made from a value of the property.
func (p *Program) wrapsValue(d *symbols.Decl) bool {
	return p.hasInit(d.Wrapper.Result, append([]string{"wrappedValue"}, d.WrapperLabels()...)...)
}

// hasInit reports whether a type has an initialiser that can be called with just these labels.
func (p *Program) hasInit(t *types.Type, labels ...string) bool {
	args := make([]argument, len(labels))
	for i, label := range labels {
		args[i].label = label
	}
	return slices.ContainsFunc(p.Members(p.Root, t, "init", nil), func(d *symbols.Decl) bool { return matchArguments(d, args) != nil })
}

func (p *Program) global(d *symbols.Decl) *ir.Global {
	if d.Global != nil {
		return d.Global
	}
	d.Global = &ir.Global{Storage: p.Storage(d), Library: d.IsLibrary()}
	if d.TopLevel && d.Backs == nil && d.Wrapper == nil {
		return d.Global
	}
	init := &ir.Func{Name: d.Title(), Pos: d.Pos, Result: d.Result, Library: d.IsLibrary()}
	d.Global.Init = init
	p.define(d, init, func(f *function) {
		value := p.initialValue(d)
		if value == nil {
			symbols.Fail(d.Pos, "%s needs an initial value", d.Name)
		}
		f.emit(&ir.Return{At: at(d.Pos), Value: value})
	})
	return d.Global
}

// initialValue builds the value that a stored property starts with, or returns nil.
func (p *Program) initialValue(d *symbols.Decl) ir.Expr {
	p.Signature(d)
	if !d.HasInitialValue() {
		return nil
	}
	if d.Initial == nil {
		return p.none(d.Pos, d.Result)
	}
	sc, value := d.Scope.Child(), d.Initial
	sc.Func = p.fn
	for _, step := range d.Path {
		if tuple, ok := value.(*syntax.Tuple); ok && step.Labels[step.Index] == "" {
			value = tuple.Elems[step.Index].Value
		} else {
			value = member(d.Pos, value, step.Member())
		}
	}
	return p.check(sc, value, d.Result)
}

// setter returns the setter of a variable or a subscript, or nil. It takes the new value last.
func (p *Program) setter(d *symbols.Decl) *ir.Func {
	if d.Set != nil || !p.IsSettable(d) {
		return d.Set
	}
	p.Signature(d)
	fn := p.newFunc(d, p.Mutates(d, true))
	fn.Params, fn.Result = append(fn.Params, newParameter("newValue", d.Result)), types.Void
	if a := d.Accessor(syntax.Set); a != nil && a.Param != "" {
		fn.Params[len(fn.Params)-1].Name = a.Param
	}
	if fn.Native != "" {
		fn.Native += ".set"
	}
	d.Set = fn
	p.define(d, fn, p.setterBody)
	return fn
}

func (p *Program) observedSetter(d *symbols.Decl) *ir.Func {
	if !d.IsObserved() {
		return nil
	}
	return p.setter(d)
}

// direct returns the storage of a stored variable. Self is ignored unless that is a property of an instance.
func (p *Program) direct(d *symbols.Decl, self ir.Expr, n ir.Node) ir.Expr {
	switch {
	case d.Owner != nil:
		return p.use(d, n.Pos)
	case d.IsGlobal():
		return &ir.GlobalVar{Node: n, Global: p.global(d)}
	}
	return &ir.FieldOf{Node: n, X: self, Field: p.Field(d)}
}

// behind returns, within an accessor of d, what d stands for: its storage, its wrapper's value or the property that it overrides.
func (p *Program) behind(f *function, d *symbols.Decl) ir.Expr {
	p.Signature(d)
	switch {
	case d.Wrapper != nil:
		return p.check(f.scope, member(d.Pos, give(p.behind(f, d.Wrapper)), d.WrappedName()), nil)
	case !d.Stored:
		return p.check(f.scope, member(d.Pos, ident(d.Pos, "super"), d.Name), nil)
	case d.Ctx == nil:
		return p.direct(d, nil, node(d.Pos, d.Result))
	}
	return p.direct(d, local(d.Pos, f.Params[0]), node(d.Pos, d.Result))
}

func (p *Program) getterBody(f *function) {
	d := f.decl
	if a := d.Accessor(syntax.Get); a != nil {
		p.functionBody(f, a.Body)
		return
	}
	if a := d.Accessor(syntax.Read); a != nil {
		f.yield = func(value ir.Expr) ir.Stmt { return &ir.Return{At: at(a.Pos), Value: value} }
		p.functionBody(f, a.Body)
		return
	}
	if d.Lazy == nil {
		f.Library = true
		f.emit(&ir.Return{At: at(d.Pos), Value: p.behind(f, d)})
		return
	}
	held := p.temporary(p.behind(f, d.Lazy))
	f.emit(&ir.If{At: at(d.Pos), Conds: []ir.Stmt{require(p.isSome(held))}, Then: block(d.Pos, &ir.Return{At: at(d.Pos), Value: p.unwrapped(held)})})
	value := p.temporary(p.check(f.scope, d.Initial, d.Result))
	f.emit(assign(p.behind(f, d.Lazy), p.some(value)))
	f.emit(&ir.Return{At: at(d.Pos), Value: value})
}

func (p *Program) setterBody(f *function) {
	d := f.decl
	value := local(d.Pos, f.Params[len(f.Params)-1])
	if a := d.Accessor(syntax.Set); a != nil {
		p.functionBody(f, a.Body)
		return
	}
	if a := d.Accessor(syntax.Modify); a != nil {
		f.yield = func(place ir.Expr) ir.Stmt { return assign(place, value) }
		p.functionBody(f, a.Body)
		return
	}
	f.Library = f.Library || !d.IsObserved()
	didSet := d.Accessor(syntax.DidSet)
	var old *ir.Local
	if didSet != nil && (didSet.Param != "" || outline.Of(didSet.Body).UsesOldValue) {
		old = p.temporary(p.current(f, d))
	}
	p.observer(f, d.Accessor(syntax.WillSet), "newValue", value)
	if d.Lazy != nil {
		f.emit(assign(p.behind(f, d.Lazy), p.some(value)))
	} else {
		f.emit(assign(p.behind(f, d), value))
	}
	p.observer(f, didSet, "oldValue", old)
}

// current returns a property's value, within its setter.
func (p *Program) current(f *function, d *symbols.Decl) ir.Expr {
	if d.Lazy != nil {
		return p.check(f.scope, ident(d.Pos, d.Name), nil)
	}
	return p.behind(f, d)
}

// observer builds willSet or didSet in line. A return leaves only that.
func (p *Program) observer(f *function, a *syntax.Accessor, name string, value *ir.Local) {
	if a == nil || a.Body == nil {
		return
	}
	sc := f.scope.Child()
	if a.Param != "" {
		name = a.Param
	}
	if value != nil {
		named := f.name(name, value.Var)
		named.Implicit = f.decl.Implicit
		sc.Add(named)
	}
	f.returnsFrom = block(a.Pos)
	p.fill(f.returnsFrom, func() { p.statements(sc, a.Body.Stmts) })
	f.emit(f.returnsFrom)
}
