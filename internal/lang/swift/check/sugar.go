package check

import (
	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/symbols"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
	"github.com/hotpage-sim/hotpage/internal/source"
)

// Syntax that only the checker makes. Each embeds a node of the parser's, to be one.
type (
	// A given is an expression that is checked already.
	given struct {
		syntax.Wildcard
		typ   *types.Type
		build func() ir.Expr
	}
	// A libraryName is a name of the standard library, whatever the program declares.
	libraryName struct{ syntax.Ident }
)

func give(x ir.Expr) syntax.Expr {
	return &given{Wildcard: syntax.Wildcard{Pos: x.Info().Pos}, typ: x.Info().Type, build: func() ir.Expr { return x }}
}

// placeholder is an expression of a type, for finding other types. It is never run.
func placeholder(pos source.Pos, t *types.Type) syntax.Expr {
	return give(&ir.Blank{Node: node(pos, t)})
}

func typeExpr(pos source.Pos, t *types.Type) syntax.Expr {
	return &syntax.TypeExpr{Pos: pos, Type: symbols.WrittenType(pos, t)}
}

func ident(pos source.Pos, name string) *syntax.Ident { return &syntax.Ident{Pos: pos, Name: name} }

func library(pos source.Pos, name string) syntax.Expr {
	return &libraryName{syntax.Ident{Pos: pos, Name: name}}
}

func member(pos source.Pos, x syntax.Expr, name string) syntax.Expr {
	return &syntax.Member{Pos: pos, X: x, Name: name}
}

func call(fn syntax.Expr, args ...*syntax.Arg) syntax.Expr {
	return &syntax.Call{Pos: fn.Position(), Fn: fn, Args: args}
}

func arg(label string, value syntax.Expr) *syntax.Arg {
	return &syntax.Arg{Pos: value.Position(), Label: label, Value: value}
}

// Short ways to make the tree.

func at(pos source.Pos) ir.At                    { return ir.At{Pos: pos} }
func node(pos source.Pos, t *types.Type) ir.Node { return ir.Node{Pos: pos, Type: t} }
func typeOf(x ir.Expr) *types.Type               { return x.Info().Type }
func posOf(x ir.Expr) source.Pos                 { return x.Info().Pos }
func void(pos source.Pos) ir.Expr                { return &ir.Tuple{Node: node(pos, types.Void)} }
func eval(x ir.Expr) ir.Stmt                     { return &ir.Eval{At: at(posOf(x)), X: x} }
func require(test ir.Expr) ir.Stmt               { return &ir.Require{At: at(posOf(test)), Test: test} }
func move(x *ir.Local) ir.Expr                   { return &ir.Move{Node: x.Node, Var: x.Var} }

func local(pos source.Pos, v *ir.Var) *ir.Local { return &ir.Local{Node: node(pos, v.Type), Var: v} }

func block(pos source.Pos, stmts ...ir.Stmt) *ir.Block { return &ir.Block{At: at(pos), Stmts: stmts} }

func assign(place, value ir.Expr) ir.Stmt {
	return eval(&ir.Assign{Node: node(posOf(place), types.Void), Place: place, Value: value})
}

func typeValue(pos source.Pos, t *types.Type) ir.Expr {
	return &ir.TypeValue{Node: node(pos, types.NewMetatype(t)), Of: t}
}

func (p *Program) truth(pos source.Pos, value bool) ir.Expr {
	return &ir.Bool{Node: node(pos, p.Boolean()), Value: value}
}

func (p *Program) text(pos source.Pos, value string) ir.Expr {
	return &ir.String{Node: node(pos, p.Named("String")), Value: value}
}

func (p *Program) optionalCase(index int) *ir.Case { return p.EnumCase(p.Std("Optional").Cases[index]) }

func (p *Program) none(pos source.Pos, t *types.Type) ir.Expr {
	return &ir.MakeCase{Node: node(pos, t), Case: p.optionalCase(0)}
}

func (p *Program) some(x ir.Expr) ir.Expr {
	return &ir.MakeCase{Node: node(posOf(x), p.Optional(typeOf(x))), Case: p.optionalCase(1), Args: []ir.Expr{x}}
}

func (p *Program) isCase(x ir.Expr, c *ir.Case) ir.Expr {
	return &ir.IsCase{Node: node(posOf(x), p.Boolean()), X: x, Case: c}
}

func (p *Program) isSome(x ir.Expr) ir.Expr { return p.isCase(x, p.optionalCase(1)) }

// unwrapped returns the value of an optional that is known not to be nil.
func (p *Program) unwrapped(x ir.Expr) ir.Expr {
	if !typeOf(x).IsOptional() {
		symbols.Fail(posOf(x), "this needs an optional, and is given a value of type '%s'", typeOf(x))
	}
	return &ir.Unwrap{Node: node(posOf(x), typeOf(x).Args[0]), X: x}
}

func (p *Program) cond(test, then, otherwise ir.Expr) ir.Expr {
	return &ir.Cond{Node: node(posOf(test), typeOf(then)), Test: test, Then: then, Else: otherwise}
}

// temporary declares a constant in the block that is being built.
func (p *Program) temporary(value ir.Expr) *ir.Local {
	v := &ir.Var{Storage: ir.Storage{Pos: posOf(value), Type: typeOf(value)}}
	p.fn.emit(&ir.Declare{At: at(v.Pos), Var: v, Value: value})
	return local(v.Pos, v)
}

// unassigned declares a variable with no value in the block that is being built.
func (p *Program) unassigned(pos source.Pos, t *types.Type) *ir.Local {
	v := &ir.Var{Storage: ir.Storage{Pos: pos, Type: t, Mutable: true}, Late: true}
	p.fn.emit(&ir.Declare{At: at(pos), Var: v})
	return local(pos, v)
}

// fill makes b the block that work's statements go to.
func (p *Program) fill(b *ir.Block, work func()) *ir.Block {
	f := p.fn
	outer := f.block
	defer func() { f.block = outer }()
	f.block = b
	work()
	return b
}

// scoped returns an expression that may declare temporaries and run statements before it gives its value.
func (p *Program) scoped(work func() ir.Expr) ir.Expr {
	var result ir.Expr
	b := p.fill(new(ir.Block), func() { result = work() })
	if len(b.Stmts) == 0 {
		return result
	}
	return &ir.Do{Node: *result.Info(), Stmts: b.Stmts, Result: result}
}
