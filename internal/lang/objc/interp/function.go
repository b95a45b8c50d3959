package interp

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

type (
	// An expr yields a value, or the address of a place.
	expr = func(c *frame) vm.Value
	// A test yields a condition.
	test = func(c *frame) bool
	// A stmt runs, and says how control left it.
	stmt = func(c *frame) flow
)

// A compiler compiles one function.
type compiler struct {
	*linker
	source   *ir.Func
	hidden   int   // slots before the first local
	captures []int // offsets in the block
	labels   map[*ir.Label]int
	entered  []int   // the labels compiled so far that are entered from outside their scopes
	jumps    int     // compiled so far
	exits    int     // those of them that are no continue
	ignored  ir.Expr // the expression that is the current statement
	escapes  bool    // a jump can leave an expression of the current statement

	nodes           int // compiled so far in the current scope: what running it costs
	depth, maxDepth int // of the tree: what running it takes of Go's stack
}

// enter counts a node, whose children are compiled until leave.
func (k *compiler) enter() {
	k.nodes++
	k.depth++
	k.maxDepth = max(k.maxDepth, k.depth)
}

func (k *compiler) leave() { k.depth-- }

func (l *linker) compileFunction(f *ir.Func) {
	fn := l.function(f)
	k := &compiler{linker: l, source: f, labels: map[*ir.Label]int{}}
	switch f.Kind {
	case ir.BlockBody:
		k.hidden, fn.Hidden = vm.BlockHidden, vm.BlockHidden
		k.captures, _ = captureOffsets(f)
	case ir.InstanceMethod, ir.ClassMethod:
		fn.Hidden = vm.MethodHidden
	default:
	}
	body, prologue, epilogue := k.newScope(f.Body), k.prologue(), k.epilogue()
	params, slots, variadic := k.hidden+len(f.Params), k.hidden+len(f.Locals), f.Sig.Variadic
	fn.Entry, fn.Synthesized = vm.Site{Pos: vm.At(f.Pos)}, f.Synthesized
	fn.Steps, fn.Depth = callSteps+slots/4, callDepth+k.maxDepth+slots/8
	if body.plain() {
		fn.Steps += body.steps
	}
	if body.plain() && !variadic && prologue == nil && epilogue == nil {
		fn.Body = plainBody(body.body, params, slots)
		return
	}
	fn.Body = func(call *vm.Call) vm.Value {
		c := frameOf(call)
		if variadic {
			c.extra = slices.Clone(c.Slots[min(params, len(c.Slots)):])
		}
		c.Reserve(params, slots)
		for _, prepare := range prologue {
			prepare(c)
		}
		how := flowNext
		if body.plain() {
			for i := 0; how == flowNext && i < len(body.body); i++ {
				how = body.body[i].do(c)
			}
		} else {
			how = body.run(c)
		}
		for _, slot := range epilogue {
			c.EndLocal(c.Slots[slot])
		}
		return c.result(how)
	}
}

// plainBody is the body of a function that only runs its statements in turn.
//
//go:noinline
func plainBody(body []step, params, slots int) vm.Imp {
	return func(call *vm.Call) vm.Value {
		c := frameOf(call)
		c.Reserve(params, slots)
		for i := range body {
			if next := &body[i]; next.eval != nil {
				next.eval(c)
			} else if how := next.run(c); how == flowReturn {
				return c.Result
			} else if how != flowNext {
				return c.result(how)
			}
		}
		return vm.Nil
	}
}

// result returns what a function does whose body was left in that way.
func (c *frame) result(how flow) vm.Value {
	switch how {
	case flowReturn:
		return c.Result
	case flowAutoreleaseReturn:
		return c.AutoreleaseReturn(c.Deref(c.Result))
	case flowRetainAutoreleaseReturn:
		return c.AutoreleaseReturn(c.Retain(c.Deref(c.Result)))
	default:
		return vm.Nil
	}
}

// What a call costs before its body does anything.
const (
	callSteps = 4
	callDepth = 4
)

// prologue moves the parameters that cannot stay in their slots to memory.
func (k *compiler) prologue() (steps []func(c *frame)) {
	for _, v := range k.source.Params {
		if k.inSlot(v) {
			continue
		}
		slot, allocate, store := k.slot(v), k.allocator(v), k.storer(v.Type, k.varSite(v))
		steps = append(steps, func(c *frame) {
			argument := c.Slots[slot]
			c.Slots[slot] = allocate(c)
			store(c, c.Slots[slot], argument)
		})
	}
	return steps
}

// epilogue returns the slots of the locals that a pointer could outlive.
func (k *compiler) epilogue() (slots []int) {
	for _, v := range k.source.Locals {
		if v.Addressed && !v.Cell {
			slots = append(slots, k.slot(v))
		}
	}
	return slots
}
