package check

import (
	"fmt"
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/types"
	"github.com/hotpage-sim/hotpage/internal/source"
)

// function is the state of the function, method or block being checked.
type function struct {
	*ir.Func
	gap      *ir.Unsupported // the latest name in it that hotpage lacks
	outer    *function       // around a block
	friend   string          // the class whose @implementation it stands in
	captured map[*ir.Var]*ir.Var
	blocks   int // block literals so far, to name them
	calls    int // calls and messages so far

	flow
	labels map[string]*label
	gotos  []*jump
	clock  int // orders labels, jumps and guards
}

// root returns the function or method that f is, or is a block of.
func (f *function) root() *function {
	for f.outer != nil {
		f = f.outer
	}
	return f
}

// body checks the parameters and statements of f.
func (c *checker) body(f *function, params []*syntax.Param, body *syntax.BlockStmt) {
	outer := c.fn
	c.fn = f
	c.pushScope()
	for _, implicit := range f.Params {
		c.scope.define(implicit.Name, &symbol{variable: implicit, owner: f})
	}
	c.pushScope()
	for i, p := range params {
		v := f.NewLocal(p.Pos, p.Name, stored(f.Sig.Params[i].Type, f.ARC))
		requireComplete(p.Pos, v.Type, "parameter")
		f.Params = append(f.Params, v)
		c.defineNew(p.Pos, p.Name, &symbol{variable: v, owner: f})
	}
	failure := c.attempt(func() {
		f.Body = c.scoped(body.Pos, body.End, func() {
			c.measureParameters(params)
			c.stmts(body.Stmts)
		})
		c.resolveGotos()
	})
	if failure != nil {
		f.Body = c.scoped(body.Pos, body.End, func() { c.emit(ir.Do(c.putOff(failure))) })
	}
	c.popScope()
	c.popScope()
	c.fn = outer
}

func (c *checker) blockLiteral(e *syntax.BlockExpr) ir.Expr {
	sig := c.newSignature(e.Result, e.Params)
	sig.Variadic = e.Variadic
	literal := &ir.BlockLit{Node: node(e.Pos, &types.Type{Kind: types.Block, Sig: sig})}
	if c.unevaluated > 0 && sig.Result != nil {
		return literal
	}
	root := c.fn.root()
	name := "__" + root.Name + "_block_invoke"
	root.blocks++
	if root.blocks > 1 {
		name += fmt.Sprint("_", root.blocks)
	}
	literal.Func = &ir.Func{Pos: e.Pos, Kind: ir.BlockBody, Name: name, Sig: sig, ARC: c.unit.ARC}
	c.body(&function{Func: literal.Func, outer: c.fn, friend: c.fn.friend}, e.Params, e.Body)
	if sig.Result == nil {
		sig.Result = types.VoidType
	}
	if c.unevaluated > 0 {
		root.blocks--
		return literal
	}
	layOutCaptures(literal.Func.Captures)
	c.addFunc(literal.Func)
	return literal
}

// layOutCaptures puts captures in clang's order: objects, blocks, __block variables, weak ones, the rest.
func layOutCaptures(captures []*ir.Capture) {
	rank := func(capture *ir.Capture) int {
		if t := capture.Inner.Type; t.Kind == types.Block && (capture.Kind == ir.CaptureStrong || capture.Kind == ir.CaptureManual) {
			return 1
		}
		return [...]int{ir.CaptureCell: 2, ir.CaptureWeak: 3, ir.CapturePlain: 4}[capture.Kind]
	}
	slices.SortStableFunc(captures, func(a, b *ir.Capture) int { return rank(a) - rank(b) })
	for i, capture := range captures {
		capture.Inner.Index = i
	}
}

// reach returns the variable through which f sees a local of owner, capturing it if need be.
func (f *function) reach(pos source.Pos, v *ir.Var, owner *function) *ir.Var {
	if f == owner {
		return v
	}
	if inner := f.captured[v]; inner != nil {
		return inner
	}
	switch {
	case f.outer == nil:
		fail(pos, "initializer element is not a compile-time constant")
	case v.Type.Own == types.Autoreleasing:
		fail(pos, "cannot capture __autoreleasing variable in a block")
	case v.Type.Kind == types.Array:
		fail(pos, "cannot refer to declaration with an array type inside block")
	}
	inner := &ir.Var{Pos: v.Pos, Name: v.Name, Type: v.Type, Storage: ir.Captured, Cell: v.Cell, Origin: v}
	f.Captures = append(f.Captures, &ir.Capture{Outer: f.outer.reach(pos, v, owner), Inner: inner, Kind: captureKind(v, f.ARC)})
	if f.captured == nil {
		f.captured = map[*ir.Var]*ir.Var{}
	}
	f.captured[v] = inner
	return inner
}

func captureKind(v *ir.Var, arc bool) ir.CaptureKind {
	switch {
	case v.Cell:
		return ir.CaptureCell
	case v.Type.Own == types.Weak:
		return ir.CaptureWeak
	case v.Type.Own == types.Strong:
		return ir.CaptureStrong
	case !arc && v.Type.IsRetainable() && !v.Type.Unretained:
		return ir.CaptureManual
	default:
		return ir.CapturePlain
	}
}
