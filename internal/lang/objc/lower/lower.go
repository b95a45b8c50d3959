package lower

import (
	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/types"
)

// Program lowers a checked program in place.
func Program(prog *ir.Program) {
	roots := map[string]bool{}
	for _, class := range prog.Classes {
		roots[class.Name] = class.Super == ""
	}
	members := new(int64)
	for _, f := range prog.Funcs {
		l := &lowerer{Func: f, members: members}
		l.function(roots[f.Class])
	}
	for _, f := range prog.Funcs {
		markShared(f)
	}
	for _, class := range prog.Classes {
		class.Destructor = destructor(class, members)
		if class.Destructor != nil {
			class.Destructor.Index = len(prog.Funcs)
			prog.Funcs = append(prog.Funcs, class.Destructor)
		}
	}
}

// lowerer is the state of one function.
type lowerer struct {
	*ir.Func
	out     *ir.Scope // the scope being filled
	pending int       // cleanups of all the open scopes
	full    *fullExpr
	returns []exit
	members *int64 // of the structs that the whole program has spelled out
}

func (l *lowerer) function(rootClass bool) {
	source := l.Body
	l.Body = l.scoped(source, func() {
		if len(source.Body) == 1 {
			if a, ok := source.Body[0].(*ir.Accessor); ok {
				l.accessor(a)
				return
			}
		}
		l.parameters()
		if l.ARC && l.Kind == ir.InstanceMethod && l.Selector == "dealloc" && !rootClass {
			l.cleanup(&ir.Send{
				Node: node(source.End, types.VoidType), Receiver: ir.Read(ir.Ref(source.End, l.Params[0])),
				Selector: "dealloc", Sig: &types.Signature{Result: types.VoidType}, Super: l.Class,
			}, ir.Skipped)
		}
		l.stmts(source.Body)
	})
	if len(l.returns) == 1 {
		l.returns[0].simplify()
	}
}

// parameters takes ownership of the arguments. A weak parameter gets a second
// slot to receive its argument, since a weak variable is never stored to plainly.
func (l *lowerer) parameters() {
	implicit := len(l.Params) - len(l.Sig.Params)
	for i, p := range l.Params {
		consumed := i == 0 && l.Sig.Init || i >= implicit && l.Sig.Params[i-implicit].Consumed
		switch {
		case p.Borrowed || !p.Type.Managed():
			continue
		case p.Type.Kind == types.Struct: // the caller has made the copy
		case p.Type.Own == types.Weak:
			arrival := &ir.Var{Pos: p.Pos, Type: p.Type.Plain(), Index: p.Index}
			l.Params[i], l.Locals[p.Index], p.Index = arrival, arrival, len(l.Locals)
			l.Locals = append(l.Locals, p)
			l.emit(&ir.Declare{Where: ir.Where{At: p.Pos}, Var: p})
			l.emit(ir.Do(store(ir.InitWeak, ir.Ref(p.Pos, p), ir.Read(ir.Ref(p.Pos, arrival)))))
		case !consumed:
			l.emit(ir.Do(apply(ir.Retain, ir.Read(ir.Ref(p.Pos, p)))))
		}
		l.own(p)
	}
}

// own arranges for v to be destroyed when the current scope ends.
func (l *lowerer) own(v *ir.Var) {
	place := ir.Ref(l.out.End, v)
	switch {
	case v.Cell:
		l.cleanup(visit(ir.DisposeCell, place, types.VoidType), ir.Runs)
	case v.Type.Managed() && !v.Borrowed:
		unwind := ir.Forfeited
		if v.Type.Own == types.Weak {
			unwind = ir.Runs
		}
		l.cleanup(l.destroy(func() ir.Place { return ir.Ref(place.At, v) }), unwind)
	}
}

// destroy releases what a place holds: an array from its last element, and a struct from its first field.
func (l *lowerer) destroy(place func() ir.Place) ir.Expr {
	p := place()
	pos, t := p.Pos(), p.Type()
	switch {
	case t.Kind == types.Array:
		return l.destroyEach(long(pos, t.Len), func(index ir.Expr) ir.Place {
			return &ir.ElemRef{Node: node(pos, t.Elem), Base: place(), Index: index}
		})
	case t.Kind == types.Struct:
		if !l.spellsOut(t) {
			return tooManyMembers(pos)
		}
		var steps []ir.Expr
		for _, f := range t.Record.Fields {
			if f.Type.Managed() {
				steps = append(steps, l.destroy(func() ir.Place { return &ir.FieldRef{Node: node(pos, f.Type), Base: place(), Field: f} }))
			}
		}
		return ir.Sequence(steps...)
	case t.Own == types.Weak:
		return visit(ir.DestroyWeak, p, types.VoidType)
	default:
		return store(ir.StoreStrong, p, zero(pos, t.Plain()))
	}
}

// destroyEach destroys count elements, the last first.
func (l *lowerer) destroyEach(count ir.Expr, element func(index ir.Expr) ir.Place) ir.Expr {
	pos := count.Pos()
	index := l.NewTemp(pos, types.Long)
	countDown := &ir.Update{Node: node(pos, types.Long), Place: ir.Ref(pos, index), Op: ir.Sub, Value: long(pos, 1), Calc: types.Long, Post: true}
	each := l.destroy(func() ir.Place { return element(ir.Read(ir.Ref(pos, index))) })
	return &ir.StmtExpr{Node: node(pos, types.VoidType), Result: zero(pos, types.VoidType), Body: scopeOf(pos,
		ir.Do(ir.Store(ir.Ref(pos, index), count)),
		&ir.Loop{Where: ir.Where{At: pos}, Cond: &ir.Convert{Node: node(pos, types.BoolType), X: countDown}, Body: scopeOf(pos, ir.Do(each))},
	)}
}

// ownElements is own for the variable-length array that v points at.
func (l *lowerer) ownElements(v, count *ir.Var) {
	end := l.out.End
	l.cleanup(l.destroyEach(ir.Read(ir.Ref(end, count)), func(index ir.Expr) ir.Place {
		return &ir.Deref{Node: node(end, v.Type.Elem), Pointer: &ir.Offset{Node: node(end, v.Type), Pointer: ir.Read(ir.Ref(end, v)), Count: index}}
	}), ir.Forfeited)
}

func long(pos ir.Pos, n int64) ir.Expr { return &ir.IntConst{Node: node(pos, types.Long), Value: n} }

// spellsOut reports whether there is room to copy or destroy one more t member by member.
func (l *lowerer) spellsOut(t *types.Type) bool {
	const maxMembers = 1 << 18
	*l.members += memberCount(t)
	return *l.members <= maxMembers
}

func tooManyMembers(pos ir.Pos) ir.Expr {
	return &ir.Unsupported{Node: node(pos, types.VoidType), Message: "hotpage does not support so much copying of structs that hold references"}
}

func scopeOf(pos ir.Pos, body ...ir.Stmt) *ir.Scope {
	return &ir.Scope{Where: ir.Where{At: pos}, Body: body, End: pos}
}

func node(pos ir.Pos, t *types.Type) ir.Node { return ir.Node{At: pos, T: t} }

func zero(pos ir.Pos, t *types.Type) ir.Expr { return &ir.Zero{Node: node(pos, t)} }

// apply calls a function of the runtime on a value. Nothing needs doing to nil.
func apply(op ir.Op, x ir.Expr) ir.Expr {
	t := x.Type()
	switch op {
	case ir.Release, ir.DestroyBlock, ir.PoolPop, ir.SyncEnter, ir.SyncExit, ir.EndArray:
		t = types.VoidType
	default:
		if _, isNil := x.(*ir.Zero); isNil {
			return x
		}
	}
	return &ir.Runtime{Node: node(x.Pos(), t), Op: op, Value: x}
}

// store calls a function of the runtime that stores x in p.
func store(op ir.Op, p ir.Place, x ir.Expr) ir.Expr {
	return &ir.Runtime{Node: node(p.Pos(), p.Type().Plain()), Op: op, Place: p, Value: x}
}

// visit calls a function of the runtime that takes only a place.
func visit(op ir.Op, p ir.Place, result *types.Type) *ir.Runtime {
	return &ir.Runtime{Node: node(p.Pos(), result), Op: op, Place: p}
}

func managedCopy(pos ir.Pos, t *types.Type) ir.Expr {
	return &ir.Unsupported{Node: node(pos, t), Message: "hotpage does not support this use of a struct that holds references: as a property, or by value with a weak field"}
}
