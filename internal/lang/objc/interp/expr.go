package interp

import (
	"fmt"

	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/types"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

func constant(v vm.Value) expr { return func(*frame) vm.Value { return v } }

// lacks compiles something that hotpage cannot run.
func (k *compiler) lacks(pos ir.Pos, what string) expr {
	site := &vm.Site{Pos: vm.At(pos)}
	return func(c *frame) vm.Value {
		c.Site = site
		c.Lacks(what)
		return vm.Nil
	}
}

func (k *compiler) exprs(list []ir.Expr) []expr {
	compiled := make([]expr, len(list))
	for i, x := range list {
		compiled[i] = k.expr(x)
	}
	return compiled
}

// optional compiles an expression that may be absent, and is then zero.
func (k *compiler) optional(x ir.Expr) expr {
	if x == nil {
		return constant(vm.Nil)
	}
	return k.expr(x)
}

func (k *compiler) expr(x ir.Expr) expr {
	k.enter()
	defer k.leave()
	switch x := x.(type) {
	case *ir.Load:
		return k.load(x.Place)
	case *ir.Assign:
		return k.assign(x.Place, k.expr(x.Value))
	case *ir.Update:
		return k.update(x)
	case *ir.Atomic:
		return k.atomic(x)
	case *ir.AddrOf:
		return k.locate(x.Place, false)
	case *ir.Alloca:
		return k.alloca(x)
	case *ir.Aggregate:
		return k.aggregate(x)
	case *ir.Unary:
		if x.Op == ir.Not {
			return k.truth(x)
		}
		return k.unary(x)
	case *ir.Binary:
		return k.binary(x)
	case *ir.Compare, *ir.Logical:
		return k.truth(x)
	case *ir.Offset:
		pointer, count, size := k.expr(x.Pointer), k.expr(x.Count), x.Pointer.Type().Elem.Size()
		return func(c *frame) vm.Value { return pointer(c).Add(count(c).Int() * size) }
	case *ir.Distance:
		left, right, size := k.expr(x.X), k.expr(x.Y), max(x.X.Type().Elem.Size(), 1)
		return func(c *frame) vm.Value { return vm.Int(int64(left(c).Address()-right(c).Address()) / size) }
	case *ir.Convert:
		return k.convert(x)
	case *ir.Cond:
		return k.conditional(x)
	case *ir.Seq:
		return k.sequence(x)
	case *ir.StmtExpr:
		jumps := k.jumps
		body, result := k.scope(x.Body), k.optional(x.Result)
		k.escapes = k.escapes || k.jumps > jumps
		return func(c *frame) vm.Value {
			if how := body(c); how != flowNext {
				c.escape(how)
			}
			return result(c)
		}
	case *ir.Call:
		return k.call(x)
	case *ir.Send:
		return k.send(x)
	case *ir.BlockLit:
		return k.blockLiteral(x)
	case *ir.VaStart:
		set := k.setter(x.List)
		return func(c *frame) vm.Value {
			set(c, vm.Handle(&vm.VaList{Args: c.extra}))
			return vm.Nil
		}
	case *ir.VaArg:
		return k.vaArg(x)
	case *ir.Runtime:
		return k.runtime(x)
	case *ir.Full:
		return k.full(x)
	case *ir.Unsupported:
		site := &vm.Site{Pos: vm.At(x.Pos())}
		return func(c *frame) vm.Value {
			c.Site = site
			c.CannotRun(x.Message)
			return vm.Nil
		}
	default:
		return k.literal(x)
	}
}

func (k *compiler) literal(x ir.Expr) expr {
	switch x := x.(type) {
	case *ir.Zero:
		if size := sizeOf(x.Type()); isAggregate(x.Type()) {
			return func(c *frame) vm.Value { return c.NewValue(size) }
		}
		return constant(vm.Nil)
	case *ir.IntConst:
		return constant(vm.Int(x.Value))
	case *ir.FloatConst:
		return constant(vm.Float(x.Value))
	case *ir.CString:
		index := k.image.NewCString(x.Value)
		return func(c *frame) vm.Value { return c.Global(index) }
	case *ir.StringObject:
		index := k.image.NewLiteral(x.Value)
		return func(c *frame) vm.Value { return c.LiteralAt(index).Value() }
	case *ir.SelectorRef:
		sel := k.image.Selector(x.Name)
		k.mentions.named = append(k.mentions.named, sel)
		return constant(sel.Value())
	case *ir.ClassRef:
		def := k.image.FindClass(x.Name)
		if def == nil {
			return k.lacks(x.Pos(), "the class "+x.Name)
		}
		return func(c *frame) vm.Value { return c.Realize(def).Value() }
	case *ir.ProtocolRef:
		return func(c *frame) vm.Value { return c.Protocol(x.Name).Value() }
	case *ir.FuncRef:
		fn := k.function(x.Func)
		if fn == nil {
			return k.lacks(x.Pos(), "the function "+x.Func.Name)
		}
		return constant(fn.Value())
	default:
		return k.lacks(x.Pos(), fmt.Sprintf("an expression of the kind %T", x))
	}
}

func (k *compiler) truth(x ir.Expr) expr {
	holds := k.test(x)
	return func(c *frame) vm.Value { return vm.Bool(holds(c)) }
}

func (k *compiler) convert(x *ir.Convert) expr {
	operand, convert := k.expr(x.X), conversion(x.X.Type(), x.Type())
	if convert == nil {
		return operand
	}
	return func(c *frame) vm.Value { return convert(c, operand(c)) }
}

func (k *compiler) conditional(x *ir.Cond) expr {
	holds, then, otherwise := k.test(x.If), k.expr(x.Then), k.expr(x.Else)
	return func(c *frame) vm.Value {
		if holds(c) {
			return then(c)
		}
		return otherwise(c)
	}
}

func (k *compiler) sequence(x *ir.Seq) expr {
	list := k.exprs(x.List)
	return func(c *frame) (last vm.Value) {
		for _, next := range list {
			last = next(c)
		}
		return last
	}
}

func (k *compiler) alloca(x *ir.Alloca) expr {
	count, size, site := k.load(refTo(x.Count)), int64(sizeOf(x.Type().Elem)), &vm.Site{Pos: vm.At(x.Pos())}
	return func(c *frame) vm.Value {
		n := count(c).Int()
		c.Site = site
		if n < 0 || n > maxStackArray/max(size, 1) {
			c.Crash("stack overflow: a variable-length array of %d elements does not fit on the stack", n)
		}
		return c.NewLocal(int(n * size))
	}
}

// maxStackArray is the size of a main thread's stack on macOS.
const maxStackArray = 8 << 20

func (k *compiler) aggregate(x *ir.Aggregate) expr {
	type part struct {
		offset int64
		value  expr
		store  func(c *frame, at, v vm.Value)
	}
	t, site := x.Type(), &vm.Site{Pos: vm.At(x.Pos())}
	parts, size := make([]part, len(x.Elems)), sizeOf(t)
	for i, elem := range x.Elems {
		if t.Kind == types.Array {
			parts[i] = part{elem.Index * t.Elem.Size(), k.expr(elem.Value), k.storer(t.Elem.Plain(), site)}
		} else {
			field := t.Record.Fields[elem.Index]
			parts[i] = part{field.Offset, k.expr(elem.Value), k.storer(field.Type.Plain(), site)}
			if field.Bits > 0 {
				parts[i].store = bitField{field, site}.store
			}
		}
	}
	return func(c *frame) vm.Value {
		c.Site = site
		whole := c.NewValue(size)
		for _, p := range parts {
			p.store(c, whole.Add(p.offset), p.value(c))
		}
		return whole
	}
}

func (k *compiler) vaArg(x *ir.VaArg) expr {
	list, advance, site, narrow := k.load(x.List), k.setter(x.List), &vm.Site{Pos: vm.At(x.Pos())}, narrowing(x.Type())
	return func(c *frame) vm.Value {
		handle := list(c)
		c.Site = site
		args := c.VaListOf(handle).Args
		if len(args) == 0 {
			c.Crash("va_arg read past the last argument; a list that ends in nil may lack it")
		}
		advance(c, vm.Handle(&vm.VaList{Args: args[1:]}))
		return narrow.apply(c, args[0])
	}
}

// narrowing cuts a value of unknown origin down to an integer type that is narrower than a register.
func narrowing(t *types.Type) converter {
	if s := scalarOf(t); t.IsInteger() && s != vm.Word {
		return func(_ *frame, v vm.Value) vm.Value { return vm.Int(s.Wrap(v.Address())) }
	}
	return nil
}
