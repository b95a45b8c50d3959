package check

import (
	"slices"
	"strings"

	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/types"
	"github.com/hotpage-sim/hotpage/internal/source"
)

func (c *checker) callExpr(e *syntax.CallExpr) ir.Expr {
	if name, ok := e.Func.(*syntax.Ident); ok {
		if x := c.builtin(name.Name, e); x != nil {
			return x
		}
		if !c.isDeclared(name.Name) || c.mayBeOwnName(name.Name) && !takes(c.prelude.Function(name.Name), len(e.Args)) {
			return c.undeclaredCall(name, e.Args)
		}
		c.callee = name
	}
	c.fn.calls++
	callee := c.expr(e.Func)
	if f, ok := callee.(*ir.FuncRef); ok && f.Func.Native && lends(f.Func.Name) {
		return c.call(e.Func.Position(), callee, c.lentExprs(e.Args))
	}
	return c.call(e.Func.Position(), callee, c.exprs(e.Args))
}

// everydayWords are the functions of the C library whose names programs also give to their own variables and functions.
var everydayWords = []string{"open", "close", "read", "write", "stat", "time", "clock", "log", "round", "floor"}

// mayBeOwnName reports whether a name of the C library's may be something else, which a fragment does not show.
// It is, unless it is called as the library's function would be.
func (c *checker) mayBeOwnName(name string) bool {
	if c.unit.Resolver == nil || !slices.Contains(everydayWords, name) {
		return false
	}
	sym := c.scope.lookup(name)
	return sym != nil && sym.fn != nil && sym.fn.Native && c.findIvar(c.fn.root().Class, name) == nil && c.excused(EverydayName)
}

func takes(sig *types.Signature, args int) bool {
	return args == len(sig.Params) || sig.Variadic && args > len(sig.Params)
}

// lends reports whether a native is an audited Core Foundation function, or stands for the message that a system macro sends.
func lends(native string) bool {
	return strings.HasPrefix(native, "CF") && native != "CFRelease" && native != "CFRetain" || strings.HasPrefix(native, "__hotpage_")
}

// undeclaredCall checks a call of a name that nothing declares.
func (c *checker) undeclaredCall(name *syntax.Ident, args []syntax.Expr) ir.Expr {
	if SystemName(name.Name) { // it may be a macro, which can take a label or a type
		c.inMacro++
		defer func() { c.inMacro-- }()
		c.lentExprs(args)
	} else {
		c.exprs(args)
	}
	if c.isGap(name.Name, Function) {
		return unsupported(name.Pos, vague, "the function '%s' is not in these files, and hotpage does not support it", name.Name)
	}
	return c.undeclared(Undeclared{Pos: name.Pos, Name: name.Name, Kind: Function})
}

// lentExprs checks the arguments of a method or of an audited Core Foundation
// function, where clang takes a plain cast from an object to a CF type for a __bridge.
func (c *checker) lentExprs(list []syntax.Expr) []ir.Expr {
	values := make([]ir.Expr, len(list))
	for i, e := range list {
		cast, ok := e.(*syntax.CastExpr)
		if !ok || cast.Bridge != syntax.NoBridge {
			values[i] = c.expr(e)
			continue
		}
		to, x := c.typeOf(cast.Type).Plain(), c.expr(cast.X)
		if from := x.Type(); from.IsObject() && !from.Vague && to.Kind == types.Pointer && (to.Elem.Kind == types.Struct || to.Elem.Kind == types.Void) {
			values[i] = c.bridge(cast.Pos, syntax.PlainBridge, x, to)
		} else {
			values[i] = c.cast(cast.Pos, x, to)
		}
	}
	return values
}

func (c *checker) isDeclared(name string) bool {
	return c.scope.lookup(name) != nil || c.linked[name] != nil || c.findIvar(c.fn.root().Class, name) != nil
}

func (c *checker) call(pos source.Pos, callee ir.Expr, args []ir.Expr) ir.Expr {
	t := callee.Type()
	sig := t.Sig
	switch {
	case t.Vague:
		c.expect(callee, &types.Type{Kind: types.Block, Sig: signatureFor(args, types.VoidType)})
		return unknowable(callee)
	case t.Kind == types.Pointer && t.Elem.Kind == types.Func:
		sig = t.Elem.Sig
	case t.Kind != types.Block:
		mismatch(pos, "called object type '%s' is not a function or function pointer", t)
	}
	return &ir.Call{Node: node(pos, resultOf(pos, sig)), Callee: callee, Args: c.arguments(pos, sig, args), Sig: sig}
}

func resultOf(pos source.Pos, sig *types.Signature) *types.Type {
	if sig.Result.Kind == types.Struct {
		requireComplete(pos, sig.Result, "the result")
	}
	return sig.Result
}

// signatureFor makes up a signature that takes args as they are.
func signatureFor(args []ir.Expr, result *types.Type) *types.Signature {
	sig := &types.Signature{Result: result}
	for _, arg := range args {
		sig.Params = append(sig.Params, types.Param{Type: arg.Type()})
	}
	return sig
}

func (c *checker) arguments(pos source.Pos, sig *types.Signature, args []ir.Expr) []ir.Expr {
	switch want := len(sig.Params); {
	case len(args) < want:
		mismatch(pos, "too few arguments to call, expected %d, have %d", want, len(args))
	case len(args) > want && !sig.Variadic && !sig.Unprototyped:
		mismatch(args[want].Pos(), "too many arguments to call, expected %d, have %d", want, len(args))
	}
	for i, arg := range args {
		if arg.Type().Kind == types.Void {
			mismatch(arg.Pos(), "argument has incomplete type 'void'")
		}
		if i < len(sig.Params) {
			args[i] = c.argument(arg, sig.Params[i].Type)
		} else {
			args[i] = c.variadicArgument(arg)
		}
	}
	return args
}

func (c *checker) variadicArgument(x ir.Expr) ir.Expr {
	switch t := x.Type(); t.Kind {
	case types.Float:
		return c.convert(x, types.Double)
	case types.Block:
		return c.convert(x, types.ID)
	case types.Bool, types.Int:
		return c.convert(x, promoted(t))
	default:
		return x
	}
}

func (c *checker) argument(x ir.Expr, param *types.Type) ir.Expr {
	address, ok := x.(*ir.AddrOf)
	if !ok || !c.unit.ARC || param.Kind != types.Pointer || param.Elem.Own != types.Autoreleasing {
		return c.convert(x, param)
	}
	if own := address.Place.Type().Own; own != types.Strong && own != types.Weak {
		return c.convert(x, param)
	}
	ref, ok := address.Place.(*ir.VarRef)
	if !ok || ref.Var.Storage == ir.Global {
		fail(x.Pos(), "passing address of non-local or non-scalar object to __autoreleasing parameter for write-back")
	}
	return &ir.Writeback{Node: node(x.Pos(), param.Plain()), Place: ref}
}
