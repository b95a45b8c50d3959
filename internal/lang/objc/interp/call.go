package interp

import (
	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/types"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// A callSite is what calls and messages have in common.
type callSite struct {
	site   *vm.Site
	hidden int
	args   []operand
	claims bool
}

// push opens the callee's frame and evaluates the arguments into it.
func (s *callSite) push(c *frame, first vm.Value) *vm.Frame {
	callee := c.PushAgain(s.hidden + len(s.args))
	if callee == nil {
		callee = c.Push(s.hidden + len(s.args))
	}
	if s.hidden > 0 {
		callee.Slots[0] = first
	}
	for i := range s.args {
		if arg := &s.args[i]; arg.kind == computed {
			callee.Slots[s.hidden+i] = arg.compute(c)
		} else {
			callee.Slots[s.hidden+i] = arg.read(c)
		}
	}
	if s.claims {
		callee.Claim()
	}
	c.Site = s.site
	return callee
}

func (k *compiler) call(x *ir.Call) expr {
	ignored := k.ignored == x
	callee := k.expr(x.Callee)
	s := &callSite{site: &vm.Site{Pos: vm.At(x.Pos()), Name: nameOf(x.Callee), Into: x.Into, Ignored: ignored}, args: k.operands(x.Args), claims: x.Claim != ir.NoClaim}
	run := func(c *frame) vm.Value {
		pointer := callee(c)
		pushed := s.push(c, vm.Nil)
		return pushed.Run(c.FunctionOf(pointer))
	}
	if fn := k.namedFunction(x.Callee); fn != nil {
		run = func(c *frame) vm.Value { return s.push(c, vm.Nil).Run(fn) }
	}
	if x.Callee.Type().IsObject() {
		s.hidden = vm.BlockHidden
		run = func(c *frame) vm.Value { return s.push(c, callee(c)).RunBlock() }
	}
	if around := k.probes.Calls[x.Pos()]; around != nil {
		run = s.probed(around, callee, x.Type(), func(c *frame, pushed *vm.Frame, pointer vm.Value) vm.Value {
			if s.hidden == vm.BlockHidden {
				return pushed.RunBlock()
			}
			return pushed.Run(c.FunctionOf(pointer))
		})
	}
	return finish(run, x.Type(), x.Claim)
}

// namedFunction returns the function that x names, or nil.
func (k *compiler) namedFunction(x ir.Expr) *vm.Function {
	if ref, ok := x.(*ir.FuncRef); ok {
		return k.function(ref.Func)
	}
	return nil
}

func (k *compiler) send(x *ir.Send) expr {
	receiver, sel := k.operand(x.Receiver), k.used(x.Selector)
	s := &callSite{
		site:   &vm.Site{Pos: vm.At(x.Pos()), Name: nameOf(x.Receiver), Into: x.Into, Undeclared: x.Undeclared},
		hidden: vm.MethodHidden, args: k.operands(x.Args), claims: x.Claim != ir.NoClaim,
	}
	run := func(c *frame) vm.Value {
		var callee *vm.Frame
		if receiver.kind == computed {
			callee = s.push(c, receiver.compute(c))
		} else {
			callee = s.push(c, receiver.read(c))
		}
		return callee.Run(callee.LookUp(sel))
	}
	if len(s.args) == 0 && !s.claims {
		run = s.bareSend(receiver, sel)
	}
	around := k.probes.Calls[x.Pos()]
	if x.Claim == ir.ClaimRetain && x.Super == "" && around == nil {
		return func(c *frame) vm.Value { // as most messages that return an object
			callee := s.push(c, receiver.compute(c))
			return c.RetainReturned(c.Deref(callee.Run(callee.LookUp(sel))))
		}
	}
	if x.Super != "" {
		from := k.image.Class(x.Super)
		run = func(c *frame) vm.Value { return s.push(c, receiver.compute(c)).DispatchSuper(from, sel) }
		if around != nil {
			run = s.probed(around, receiver.compute, x.Type(), func(_ *frame, pushed *vm.Frame, _ vm.Value) vm.Value { return pushed.DispatchSuper(from, sel) })
		}
	} else if around != nil {
		run = s.probed(around, receiver.compute, x.Type(), func(_ *frame, pushed *vm.Frame, _ vm.Value) vm.Value { return pushed.Dispatch(sel) })
	}
	return finish(run, x.Type(), x.Claim)
}

// bareSend compiles a message that has no arguments, and whose result is not claimed.
//
//go:noinline
func (s *callSite) bareSend(receiver operand, sel *vm.Selector) expr {
	site := s.site
	return func(c *frame) vm.Value {
		var self vm.Value
		if receiver.kind == computed {
			self = receiver.compute(c)
		} else {
			self = receiver.read(c)
		}
		callee := c.PushAgain(vm.MethodHidden)
		if callee == nil {
			callee = c.Push(vm.MethodHidden)
		}
		callee.Slots[0], c.Site = self, site
		return callee.Run(callee.LookUp(sel))
	}
}

// finish adds what the caller does with a result.
func finish(run expr, result *types.Type, claim ir.Claim) expr {
	switch narrow := narrowing(result); {
	case claim == ir.ClaimRetain:
		return func(c *frame) vm.Value { return c.RetainReturned(c.Deref(run(c))) }
	case claim == ir.ClaimUnsafe:
		return func(c *frame) vm.Value { return c.UnsafeClaim(c.Deref(run(c))) }
	case narrow != nil:
		return func(c *frame) vm.Value { return narrow(c, run(c)) }
	default:
		return run
	}
}

// nameOf returns the variable or property that x reads, or "".
func nameOf(x ir.Expr) string {
	switch x := x.(type) {
	case *ir.Load:
		return ir.NameOf(x.Place)
	case *ir.Convert:
		return nameOf(x.X)
	case *ir.Assign:
		return nameOf(x.Value)
	case *ir.Runtime:
		if x.Value != nil {
			return nameOf(x.Value)
		}
		if x.Place != nil {
			return ir.NameOf(x.Place)
		}
	case *ir.Send:
		if owner := nameOf(x.Receiver); owner != "" && len(x.Args) == 0 && len(owner) < maxName {
			return owner + "." + x.Selector
		}
	}
	return ""
}

const maxName = 80
