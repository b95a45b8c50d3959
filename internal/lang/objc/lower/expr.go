package lower

import (
	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/types"
)

// produce lowers x, and reports whether the result is a reference that its user must release.
func (l *lowerer) produce(x ir.Expr) (lowered ir.Expr, owned bool) {
	switch x := x.(type) {
	case *ir.Load:
		x.Place = l.place(x.Place)
		switch {
		case x.Place.Type().Own != types.Weak:
			return x, false
		case l.ARC:
			return visit(ir.LoadWeakRetained, x.Place, x.T), true
		default:
			return visit(ir.LoadWeak, x.Place, x.T), false
		}
	case *ir.Call:
		markAwaited(x)
		x.Callee = l.borrowed(x.Callee)
		return l.call(x, x.Sig, x.Args)
	case *ir.Send:
		return l.send(x)
	case *ir.Convert:
		return l.convert(x)
	case *ir.Bridge:
		if x.T.IsObject() {
			return &ir.Convert{Node: x.Node, X: l.borrowed(x.X)}, true
		}
		return &ir.Convert{Node: x.Node, X: l.retained(x.X)}, false
	case *ir.Seq:
		last := len(x.List) - 1
		for i, step := range x.List[:last] {
			x.List[i] = l.unretained(step)
		}
		x.List[last], owned = l.produce(x.List[last])
		return x, owned
	case *ir.StmtExpr:
		return l.statementExpr(x)
	case *ir.Assign:
		if x.T.Managed() {
			return l.assignAggregate(x), false
		}
		return l.assign(func() ir.Place { return x.Place }, x.Value), false
	case *ir.Bind:
		return ir.Store(ir.Ref(x.At, x.Var), l.borrowed(x.X)), false
	case *ir.BlockLit:
		return l.blockLiteral(x), false
	default:
		l.operands(x)
		return x, false
	}
}

// operands lowers the parts of an expression that counts nothing itself.
func (l *lowerer) operands(x ir.Expr) {
	values, places := parts(x)
	for _, value := range values {
		*value = l.borrowed(*value)
	}
	for _, place := range places {
		*place = l.place(*place)
	}
}

func (l *lowerer) place(p ir.Place) ir.Place {
	switch p := p.(type) {
	case *ir.IvarRef:
		p.Object = l.borrowed(p.Object)
	case *ir.FieldRef:
		p.Base = l.place(p.Base)
	case *ir.ElemRef:
		p.Base = l.place(p.Base)
		p.Index = l.borrowed(p.Index)
	case *ir.Deref:
		p.Pointer = l.borrowed(p.Pointer)
	case *ir.Spill:
		if p.T.Managed() {
			p.X = l.retained(p.X)
			l.endWithExpression(p.Var, ir.Release)
		} else {
			p.X = l.borrowed(p.X)
		}
	}
	return p
}

func (l *lowerer) convert(x *ir.Convert) (lowered ir.Expr, owned bool) {
	switch from := x.X.Type(); {
	case x.T.Kind == types.Void:
		x.X = l.unretained(x.X)
	case l.ARC && from.Kind == types.Block && x.T.Kind == types.Object:
		// Whoever takes an id will retain it, which would not move a block to the heap.
		x.X, owned = l.retained(x.X), true
	case from.IsObject() && l.counts(x.T):
		x.X, owned = l.produce(x.X)
	case from.IsObject() && x.T.Kind == types.Pointer:
		// A bridged result is not claimed, so it lives on in the pool.
		inner, owned := l.produce(x.X)
		if claim := claimOf(inner); claim != nil && *claim == ir.ClaimRetain {
			*claim = ir.NoClaim
		} else if owned {
			inner = l.hold(inner, ir.Release)
		}
		x.X = inner
	default:
		x.X = l.borrowed(x.X)
	}
	return x, owned
}

func (l *lowerer) send(x *ir.Send) (lowered ir.Expr, owned bool) {
	delegates := l.ARC && l.DelegatesInit(x)
	if x.Sig.Init && !delegates {
		x.Receiver = l.retained(x.Receiver)
	} else {
		x.Receiver = l.borrowed(x.Receiver)
	}
	lowered, owned = l.call(x, x.Sig, x.Args)
	if delegates {
		// The callee takes over self's reference, and self takes over the result's.
		return ir.Store(ir.Ref(x.At, l.Params[0]), lowered), false
	}
	return lowered, owned
}

// call lowers the arguments and result of x, a Call or Send.
func (l *lowerer) call(x ir.Expr, sig *types.Signature, args []ir.Expr) (lowered ir.Expr, owned bool) {
	var writebacks []ir.Expr
	for i, arg := range args {
		switch w, writes := arg.(*ir.Writeback); {
		case writes:
			var after ir.Expr
			args[i], after = l.writeback(w)
			writebacks = append(writebacks, after)
		case i < len(sig.Params) && sig.Params[i].Consumed, holdsReferences(arg.Type()):
			args[i] = l.retained(arg)
		default:
			args[i] = l.borrowed(arg)
		}
	}
	owned = l.counts(x.Type())
	if owned && !sig.Retained {
		*claimOf(x) = ir.ClaimRetain
	}
	owned = owned || holdsReferences(x.Type())
	switch {
	case len(writebacks) == 0:
		return x, owned
	case x.Type().Kind == types.Void:
		return ir.Sequence(append(append([]ir.Expr{x}, writebacks...), zero(x.Pos(), types.VoidType))...), false
	}
	result := l.NewTemp(x.Pos(), x.Type())
	steps := append([]ir.Expr{ir.Store(ir.Ref(result.Pos, result), x)}, writebacks...)
	return ir.Sequence(append(steps, ir.Read(ir.Ref(result.Pos, result)))...), owned
}

// writeback returns the address of a temporary to pass, and the store that follows the call.
func (l *lowerer) writeback(w *ir.Writeback) (argument, after ir.Expr) {
	v := w.Place.(*ir.VarRef).Var
	temp := l.NewLocal(w.At, v.Name, v.Type.Owned(types.Autoreleasing))
	temp.Addressed = true
	argument = ir.Sequence(
		ir.Store(ir.Ref(w.At, temp), l.borrowed(ir.Read(w.Place))),
		&ir.AddrOf{Node: w.Node, Place: ir.Ref(w.At, temp)},
	)
	return argument, l.assign(func() ir.Place { return ir.Ref(w.At, v) }, ir.Read(ir.Ref(w.At, temp)))
}

// statementExpr computes the result inside the scope, and retains it past the scope's cleanups.
func (l *lowerer) statementExpr(x *ir.StmtExpr) (lowered ir.Expr, owned bool) {
	source, value := x.Body, x.Result
	x.Body = l.scoped(source, func() {
		l.stmts(source.Body)
		if x.T.Kind == types.Void {
			l.emit(ir.Do(l.whole(value, l.unretained)))
			x.Result = zero(x.At, x.T)
		} else {
			result := l.NewTemp(x.At, x.T)
			l.emit(ir.Do(ir.Store(ir.Ref(x.At, result), l.whole(value, l.retained))))
			x.Result = ir.Read(ir.Ref(x.At, result))
		}
	})
	return x, l.counts(x.T) || holdsReferences(x.T)
}

// blockLiteral arranges for a stack block to end with its scope. The temporary
// is nil whenever the literal has not been evaluated.
func (l *lowerer) blockLiteral(x *ir.BlockLit) ir.Expr {
	if len(x.Func.Captures) == 0 {
		return x
	}
	if l.full.repeats {
		return l.hold(x, ir.DestroyBlock)
	}
	block, end := l.NewTemp(x.At, x.T), l.out.End
	l.cleanup(ir.Sequence(apply(ir.DestroyBlock, ir.Read(ir.Ref(end, block))), ir.Store(ir.Ref(end, block), zero(end, x.T))), ir.Forfeited)
	if !countsCaptures(x.Func) {
		l.pending-- // clang has no cleanup here
	}
	return ir.Store(ir.Ref(x.At, block), x)
}

// countsCaptures reports whether making the block on the stack calls the runtime.
func countsCaptures(block *ir.Func) bool {
	for _, capture := range block.Captures {
		if capture.Kind == ir.CaptureStrong || capture.Kind == ir.CaptureWeak {
			return true
		}
	}
	return false
}

// parts returns the operands of x, in the order of evaluation, for the nodes that only combine them.
func parts(x ir.Expr) (values []*ir.Expr, places []*ir.Place) {
	switch x := x.(type) {
	case *ir.Aggregate:
		for i := range x.Elems {
			values = append(values, &x.Elems[i].Value)
		}
	case *ir.Update:
		return []*ir.Expr{&x.Value}, []*ir.Place{&x.Place}
	case *ir.AddrOf:
		places = append(places, &x.Place)
	case *ir.Unary:
		values = append(values, &x.X)
	case *ir.Binary:
		values = append(values, &x.X, &x.Y)
	case *ir.Compare:
		values = append(values, &x.X, &x.Y)
	case *ir.Logical:
		values = append(values, &x.X, &x.Y)
	case *ir.Distance:
		values = append(values, &x.X, &x.Y)
	case *ir.Offset:
		values = append(values, &x.Pointer, &x.Count)
	case *ir.Cond:
		values = append(values, &x.If, &x.Then, &x.Else)
	case *ir.VaStart:
		places = append(places, &x.List)
	case *ir.VaArg:
		places = append(places, &x.List)
	case *ir.Atomic:
		places = append(places, &x.Place)
		if x.Expected != nil {
			places = append(places, &x.Expected)
		}
		if x.Value != nil {
			values = append(values, &x.Value)
		}
	}
	return values, places
}
