package ir

import "slices"

// A Part is an Expr or a Stmt.
type Part any

// Within yields the expressions and statements that are directly within a part. A closure's body is not.
func Within(part Part, yield func(Part)) {
	exprs := func(all ...Expr) {
		for _, x := range all {
			if x != nil {
				yield(x)
			}
		}
	}
	stmts := func(all []Stmt, blocks ...*Block) {
		for _, s := range all {
			yield(s)
		}
		for _, b := range blocks {
			if b != nil {
				yield(b)
			}
		}
	}
	if x, ok := part.(Expr); ok {
		if do, ok := x.(*Do); ok {
			stmts(do.Stmts)
		}
		exprs(operands(x)...)
		return
	}
	switch s := part.(type) {
	case *Block:
		stmts(s.Stmts)
	case *Declare:
		exprs(s.Value)
	case *Eval:
		exprs(s.X)
	case *If:
		stmts(s.Conds, s.Then, s.Else)
	case *Guard:
		stmts(s.Conds, s.Else)
	case *Require:
		exprs(s.Test)
	case *Loop:
		stmts(nil, s.Body)
	case *Return:
		exprs(s.Value)
	case *Throw:
		exprs(s.Value)
	case *Try:
		stmts(nil, s.Body, s.Catch)
	case *Defer:
		stmts(nil, s.Body)
	}
}

func operands(x Expr) []Expr {
	switch x := x.(type) {
	case *Interpolation:
		return x.Parts
	case *Array:
		return x.Elements
	case *Tuple:
		return x.Elements
	case *Access:
		return x.Args
	case *Call:
		return x.Args
	case *MakeCase:
		return x.Args
	case *Apply:
		return append([]Expr{x.Func}, x.Args...)
	case *Assign:
		return []Expr{x.Place, x.Value}
	case *Hop:
		return []Expr{x.Actor, x.X}
	case *Cond:
		return []Expr{x.Test, x.Then, x.Else}
	case *InOut:
		return []Expr{x.Place}
	case *Alloc:
		return []Expr{x.Class}
	case *Closure:
		return []Expr{x.Actor}
	case *Do:
		return []Expr{x.Result}
	case *IsCase:
		return []Expr{x.X}
	case *Chain:
		return []Expr{x.X}
	case *Erase:
		return []Expr{x.X}
	case *Cast:
		return []Expr{x.X}
	case *TypeOf:
		return []Expr{x.X}
	}
	return []Expr{Whole(x)}
}

// Whole returns the expression that x is a part or a view of, or nil.
func Whole(x Expr) Expr {
	switch x := x.(type) {
	case *FieldOf:
		return x.X
	case *Element:
		return x.X
	case *Payload:
		return x.X
	case *Unwrap:
		return x.X
	case *Bind:
		return x.X
	case *Retype:
		return x.X
	case *Open:
		return x.X
	}
	return nil
}

// ForwardsTo returns what fn calls, if all that it does is to pass its parameters on.
func ForwardsTo(fn *Func, result Expr) (ref Ref, ok bool) {
	var args []Expr
	switch x := result.(type) {
	case *Call:
		ref, args = x.Ref, x.Args
	case *Access:
		ref, args = x.Get, x.Args
	case *Assign:
		if access, ok := x.Place.(*Access); ok {
			ref, args = access.Set, append(slices.Clip(access.Args), x.Value)
		}
	}
	if ref.Func == nil || ref.Dispatch != Static || len(args) != len(fn.Params) || ref.Func.Async != fn.Async {
		return ref, false
	}
	for i, x := range args {
		if passed, ok := x.(*InOut); ok {
			x = passed.Place
		}
		_, isType := x.(*TypeValue)
		if v, ok := x.(*Local); (!ok || v.Var != fn.Params[i]) && (i > 0 || !isType) || ref.Func.Params[i].InOut != fn.Params[i].InOut {
			return ref, false
		}
	}
	return ref, true
}

// MayLeave reports whether the body of a loop, which ends its pass, has a way out other than an error that it passes on.
func MayLeave(pass *Block) bool {
	inner, leaves := map[*Block]bool{pass: true}, false
	var visit func(Part)
	visit = func(part Part) {
		switch part := part.(type) {
		case *Block:
			inner[part] = true
		case *Break:
			leaves = leaves || !inner[part.Block]
		case *Return:
			leaves = true
		case *Throw:
			_, passesOn := part.Value.(*Local)
			leaves = leaves || !passesOn
		}
		Within(part, visit)
	}
	visit(pass.Stmts[len(pass.Stmts)-1])
	return leaves
}
