package outline

import (
	"github.com/hotpage-sim/hotpage/internal/lang/swift/syntax"
)

// A Body is what can be told of a body from its syntax alone. Closures and functions within it do not count.
type Body struct {
	Async, Throws bool
	// Delegates says that it calls self.init or assigns to self, and callsSuper that it calls super.init.
	Delegates, CallsSuper bool
	// CallsInit is the first of those alone, and fillsSelf says that it assigns to a member of self.
	CallsInit, FillsSelf bool
	// Assigns has the bare names that it assigns to.
	Assigns []string
	// UsesOldValue counts closures too.
	UsesOldValue bool
	FallsThrough bool
	Returns      bool
}

// Of reads a body.
func Of(b *syntax.Block) (e Body) {
	e.block(b)
	return e
}

func (e *Body) block(b *syntax.Block) {
	if b == nil {
		return
	}
	for _, stmt := range b.Stmts {
		e.stmt(stmt)
	}
}

func (e *Body) conditions(conds []*syntax.Condition) {
	for _, c := range conds {
		e.expr(c.Value)
	}
}

func (e *Body) clauses(clauses []*syntax.Clause) {
	for _, c := range clauses {
		for _, item := range c.Items {
			e.expr(item.Where)
		}
		e.block(c.Body)
	}
}

func (e *Body) stmt(stmt syntax.Stmt) {
	switch s := stmt.(type) {
	case *syntax.Block:
		e.block(s)
	case *syntax.ExprStmt:
		e.expr(s.X)
	case *syntax.VarDecl:
		throws := e.Throws
		for _, b := range s.Bindings {
			e.expr(b.Init)
		}
		if s.Has("async") {
			e.Async, e.Throws = true, throws
		}
	case *syntax.IfStmt:
		e.conditions(s.Conds)
		e.block(s.Then)
		e.stmt(s.Else)
	case *syntax.GuardStmt:
		e.conditions(s.Conds)
		e.block(s.Else)
	case *syntax.WhileStmt:
		e.conditions(s.Conds)
		e.block(s.Body)
	case *syntax.RepeatStmt:
		e.expr(s.Cond)
		e.block(s.Body)
	case *syntax.ForStmt:
		e.Async, e.Throws = e.Async || s.Await, e.Throws || s.Try
		e.expr(s.Seq, s.Where)
		e.block(s.Body)
	case *syntax.SwitchStmt:
		e.expr(s.Subject)
		fallsThrough := e.FallsThrough
		e.clauses(s.Cases)
		e.FallsThrough = fallsThrough
	case *syntax.DoStmt:
		throws := e.Throws
		e.block(s.Body)
		if n := len(s.Catches); n > 0 && CatchesAll(s.Catches[n-1]) {
			e.Throws = throws
		}
		e.clauses(s.Catches)
	case *syntax.LabeledStmt:
		e.stmt(s.Stmt)
	case *syntax.DeferStmt:
		e.block(s.Body)
	case *syntax.ReturnStmt:
		e.Returns = true
		e.expr(s.Value)
	case *syntax.ThrowStmt:
		e.Throws = true
		e.expr(s.Value)
	case *syntax.FallthroughStmt:
		e.FallsThrough = true
	}
}

func (e *Body) args(args []*syntax.Arg) {
	for _, a := range args {
		e.expr(a.Value)
	}
}

func (e *Body) expr(all ...syntax.Expr) {
	for _, x := range all {
		e.one(x)
	}
}

func (e *Body) one(x syntax.Expr) {
	switch x := x.(type) {
	case *syntax.Ident:
		e.UsesOldValue = e.UsesOldValue || x.Name == "oldValue"
	case *syntax.Closure:
		e.UsesOldValue = e.UsesOldValue || Of(x.Body).UsesOldValue
	case *syntax.Try:
		throws := e.Throws
		e.expr(x.X)
		e.Throws = throws || x.Op == "try"
	case *syntax.Await:
		e.Async = true
		e.expr(x.X)
	case *syntax.Sequence:
		e.Delegates = e.Delegates || IsName(x.First, "self") && x.Rest[0].Op == "="
		if target, ok := x.First.(*syntax.Member); ok && IsName(target.X, "self") && x.Rest[0].Op == "=" {
			e.FillsSelf = true
		}
		if target, ok := x.First.(*syntax.Ident); ok && x.Rest[0].Op == "=" {
			e.Assigns = append(e.Assigns, target.Name)
		}
		e.expr(x.First)
		for _, op := range x.Rest {
			e.expr(op.Then, op.Operand)
		}
	case *syntax.Member:
		e.CallsInit = e.CallsInit || x.Name == "init" && IsName(x.X, "self")
		e.Delegates = e.Delegates || e.CallsInit
		e.CallsSuper = e.CallsSuper || x.Name == "init" && IsName(x.X, "super")
		e.expr(x.X)
	case *syntax.Call:
		e.expr(x.Fn)
		e.args(x.Args)
	case *syntax.Subscript:
		e.expr(x.X)
		e.args(x.Args)
	case *syntax.Macro:
		e.args(x.Args)
	case *syntax.Tuple:
		e.args(x.Elems)
	case *syntax.Interpolation:
		for _, args := range x.Args {
			e.args(args)
		}
	case *syntax.ArrayLit:
		e.expr(x.Elems...)
	case *syntax.DictLit:
		e.expr(x.Keys...)
		e.expr(x.Values...)
	case *syntax.StmtExpr:
		e.stmt(x.Stmt)
	case *syntax.Paren:
		e.expr(x.X)
	case *syntax.ForceUnwrap:
		e.expr(x.X)
	case *syntax.BindOptional:
		e.expr(x.X)
	case *syntax.OptionalChain:
		e.expr(x.X)
	case *syntax.Unary:
		e.expr(x.X)
	case *syntax.InOut:
		e.expr(x.X)
	case *syntax.Ownership:
		e.expr(x.X)
	}
}
