package interp

import (
	"fmt"
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

func leaving(how flow) stmt { return func(*frame) flow { return how } }

// A step is a compiled statement. Most only evaluate an expression, which saves them a call.
type step struct {
	eval expr // or nil
	run  stmt
}

func (s *step) do(c *frame) flow {
	if s.eval == nil {
		return s.run(c)
	}
	s.eval(c)
	return flowNext
}

func (k *compiler) stmt(s ir.Stmt) step {
	k.enter()
	defer k.leave()
	switch s.(type) {
	case *ir.Goto, *ir.Break, *ir.Return:
		k.jumps++
		k.exits++
	case *ir.Continue:
		k.jumps++
	}
	outer := k.escapes
	k.escapes = false
	var compiled step
	if eval, ok := s.(*ir.Eval); ok {
		compiled.eval = k.effect(eval)
	} else {
		compiled.run = k.control(s)
	}
	escapes := k.escapes
	k.escapes = outer
	if !escapes {
		return compiled
	}
	return step{run: func(c *frame) (how flow) {
		if escaped := c.escapable(func() { how = compiled.do(c) }); escaped != flowNext {
			return escaped
		}
		return how
	}}
}

// effect compiles an expression that is a statement.
func (k *compiler) effect(s *ir.Eval) expr {
	if before := k.probes.Statements[s.Pos()]; before != nil {
		x := k.expr(s.X)
		return func(c *frame) vm.Value {
			before(&c.Call)
			return x(c)
		}
	}
	if a, ok := s.X.(*ir.Assign); ok {
		if _, ok := k.slotOf(a.Place); ok {
			return k.assign(a.Place, k.expr(a.Value))
		}
	}
	k.ignored = s.X
	if full, ok := s.X.(*ir.Full); ok {
		k.ignored = full.X
	}
	return k.expr(s.X)
}

// control compiles any other statement.
func (k *compiler) control(s ir.Stmt) stmt {
	switch s := s.(type) {
	case *ir.Scope:
		return k.scope(s)
	case *ir.Declare:
		return k.declare(s)
	case *ir.If:
		return k.branch(s)
	case *ir.Loop:
		return k.loop(s)
	case *ir.ForIn:
		return k.forIn(s)
	case *ir.Switch:
		return k.choose(s)
	case *ir.Label:
		if s.Entered {
			k.entered = append(k.entered, k.label(s))
		}
		return func(c *frame) flow {
			c.seeking = false
			return flowNext
		}
	case *ir.Goto:
		label, site := k.label(s.Label), &vm.Site{Pos: vm.At(s.Pos())}
		return func(c *frame) flow {
			c.label, c.Site = label, site
			return flowGoto
		}
	case *ir.Break:
		return leaving(flowBreak)
	case *ir.Continue:
		return leaving(flowContinue)
	case *ir.Return:
		return k.result(s)
	case *ir.Try:
		return k.try(s)
	case *ir.Throw:
		value, site := k.expr(s.Value), &vm.Site{Pos: vm.At(s.Pos())}
		return func(c *frame) flow {
			v := value(c)
			c.Site = site
			c.Throw(c.Deref(v))
			return flowNext
		}
	default:
		stop := step{eval: k.lacks(s.Pos(), fmt.Sprintf("a statement of the kind %T", s))}
		return stop.do
	}
}

func (k *compiler) declare(s *ir.Declare) stmt {
	slot, value := k.slot(s.Var), k.optional(s.Init)
	if k.inSlot(s.Var) {
		return func(c *frame) flow {
			c.Slots[slot] = vm.Nil
			c.Slots[slot] = value(c)
			return flowNext
		}
	}
	site := k.varSite(s.Var)
	allocate, store, initialised := k.allocator(s.Var), k.storer(s.Var.Type.Plain(), site), s.Init != nil
	return func(c *frame) flow {
		c.Site = site
		at := allocate(c)
		c.Slots[slot] = at
		if initialised {
			store(c, at, value(c))
		}
		return flowNext
	}
}

func (k *compiler) result(s *ir.Return) stmt {
	value, how, site := k.optional(s.Value), flowReturn, &vm.Site{Pos: vm.At(s.Pos())}
	switch s.Then {
	case ir.AutoreleaseReturn:
		how = flowAutoreleaseReturn
	case ir.RetainAutoreleaseReturn:
		how = flowRetainAutoreleaseReturn
	default:
	}
	return func(c *frame) flow {
		c.Result = value(c)
		c.Site = site
		return how
	}
}

func (k *compiler) branch(s *ir.If) stmt {
	holds, before := k.test(s.Cond), len(k.entered)
	then := k.newScope(s.Then)
	inThen := k.entered[before:]
	var otherwise *scope
	if s.Else != nil {
		otherwise = k.newScope(s.Else)
	}
	if condition := holds; len(k.entered) > before {
		holds = func(c *frame) bool {
			if c.seeking {
				return slices.Contains(inThen, c.label)
			}
			return condition(c)
		}
	}
	return func(c *frame) flow {
		switch {
		case holds(c):
			return then.run(c)
		case otherwise != nil:
			return otherwise.run(c)
		}
		return flowNext
	}
}

// ends says whether a loop ends after its body left in that way, and how the loop itself leaves then.
func ends(how flow) (flow, bool) {
	switch how {
	case flowNext, flowContinue:
		return flowNext, false
	case flowBreak:
		return flowNext, true
	default:
		return how, true
	}
}

func (k *compiler) loop(s *ir.Loop) stmt {
	before, exits := k.nodes, k.exits
	holds := func(*frame) bool { return true }
	if s.Cond != nil {
		holds = k.test(s.Cond)
	}
	body, post, bodyFirst, site := k.newScope(s.Body), k.optional(s.Post), s.BodyFirst, &vm.Site{Pos: vm.At(s.Pos())}
	steps, counts := k.nodes-before+1, s.Post != nil
	always, isConstant := s.Cond.(*ir.IntConst)
	endless := k.exits == exits && (s.Cond == nil || isConstant && always.Value != 0)
	taken := k.probes.Endless[s.Pos()]
	return func(c *frame) flow {
		if endless || taken {
			c.EnterEndless(site)
		}
		if taken {
			defer c.EnterEndless(nil)
		}
		for again := bodyFirst || c.seeking || holds(c); again; again = holds(c) {
			if how, done := ends(body.run(c)); done {
				return how
			}
			c.Site = site
			c.Spend(steps)
			if counts {
				c.Progress()
				post(c)
			}
		}
		return flowNext
	}
}

func (k *compiler) forIn(s *ir.ForIn) stmt {
	collection, set := k.expr(s.Collection), k.setter(refTo(s.Elem))
	body, exhausted := k.newScope(s.Body), k.optional(s.Exhausted)
	site := &vm.Site{Pos: vm.At(s.Pos()), Name: nameOf(s.Collection)}
	return func(c *frame) flow {
		v := collection(c)
		c.Site = site
		for element := range c.Enumerate(c.Deref(v)) {
			set(c, element.Value())
			if how, done := ends(body.run(c)); done {
				return how
			}
			c.Site = site
		}
		exhausted(c)
		return flowNext
	}
}

func (k *compiler) choose(s *ir.Switch) stmt {
	type span struct {
		low, width uint64
		label      int
	}
	tag, body := k.expr(s.Tag), k.newScope(s.Body)
	single, spans, otherwise := make(map[uint64]int, len(s.Cases)), []span(nil), -1
	for _, c := range s.Cases {
		if label := k.label(c.Label); c.Low == c.High {
			single[uint64(c.Low)] = label
		} else {
			spans = append(spans, span{uint64(c.Low), uint64(c.High - c.Low), label})
		}
	}
	if s.Default != nil {
		otherwise = k.label(s.Default)
	}
	body.steps = body.steps/(len(s.Cases)+1) + len(spans) + 1
	find := func(value uint64) int {
		if label, ok := single[value]; ok {
			return label
		}
		for _, s := range spans {
			if value-s.low <= s.width {
				return s.label
			}
		}
		return otherwise
	}
	return func(c *frame) flow {
		if !c.seeking {
			c.label = find(tag(c).Uint())
			c.seeking = c.label >= 0
		}
		if c.seeking {
			if how := body.run(c); how != flowBreak {
				return how
			}
		}
		return flowNext
	}
}
