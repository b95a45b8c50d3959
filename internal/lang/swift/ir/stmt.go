package ir

import "github.com/hotpage-sim/hotpage/internal/source"

// A Stmt is a statement.
type Stmt interface{ Where() source.Pos }

// At is the part that all statements have.
type At struct{ Pos source.Pos }

// Where returns the statement's place in the source.
func (a At) Where() source.Pos { return a.Pos }

// A Count takes a loop through the Ints from the value of one constant up to that of another.
type Count struct {
	From, To *Var
	Closed   bool // To is included
	// Index is a new constant in each pass.
	Index *Var
}

type (
	// Block is a scope. However it is left, its variables die and its defers run, in reverse order.
	Block struct {
		At
		Stmts []Stmt
		End   source.Pos // the closing brace, if it has one
	}
	// Declare starts a variable's life. Each time it runs, it makes a new variable.
	Declare struct {
		At
		Var   *Var
		Value Expr // nil leaves it unset
	}
	// Eval evaluates X and drops the value.
	Eval struct {
		At
		X Expr
	}
	// If runs Conds in a scope that Then shares. If a Require fails, it leaves that scope and runs Else, if any.
	If struct {
		At
		Conds      []Stmt // Declare, Eval and Require
		Then, Else *Block
	}
	// Guard runs Conds in the enclosing scope. If a Require fails, their variables die and Else runs, which never falls through.
	Guard struct {
		At
		Conds []Stmt
		Else  *Block
	}
	// Require is a test among the Conds of an If or a Guard.
	Require struct {
		At
		Test Expr
	}
	// Loop runs Body for ever, or until its Count runs out. A Break out of a block around it ends it; one out of Body continues it.
	Loop struct {
		At
		Body  *Block
		Count *Count // or nil
		// Counted marks a for-in loop, whose reads are no polling.
		Counted bool
		// Endless marks a loop of an async function that only the cancellation of its task ends.
		Endless bool
	}
	// Break leaves an enclosing block.
	Break struct {
		At
		Block *Block
	}
	// Return leaves the function. Value is nil if the result is Void.
	Return struct {
		At
		Value Expr
	}
	// Throw throws a value of type any Error.
	Throw struct {
		At
		Value Expr
	}
	// Try runs Body. If that throws, it runs Catch with the error in Error.
	Try struct {
		At
		Body  *Block
		Error *Var
		Catch *Block
	}
	// Fail stands for code that could not be checked. It stops the run that reaches it.
	Fail struct {
		At
		Err *source.Error
	}
	// Defer runs Body when the enclosing scope is left. That of an async let may suspend.
	Defer struct {
		At
		Body *Block
	}
)
