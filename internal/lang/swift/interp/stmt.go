package interp

import (
	"fmt"
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/rt"
	"github.com/hotpage-sim/hotpage/internal/source"
)

func (c *compiler) addAll(s *sequence, stmts []ir.Stmt, end source.Pos) {
	for _, one := range stmts {
		if err := attempt(func() { c.add(s, one) }); err != nil {
			s.add(c.fail(one.Where(), err))
			break
		}
	}
	s.end = c.site(end)
	for _, one := range slices.Backward(stmts) {
		if d, ok := one.(*ir.Declare); ok && c.remark != nil && d.Var.Name != "" && attempt(func() { c.holds(&d.Var.Storage) }) == nil && c.holds(&d.Var.Storage) == rt.Objects {
			c.note(end, "release "+d.Var.Name)
		} else if _, ok := one.(*ir.Defer); ok {
			c.note(end, fmt.Sprintf("run the defer of line %d", one.Where().Line))
		}
	}
}

func (c *compiler) fail(pos source.Pos, err error) stmt {
	site, err := c.site(pos), c.placed(err, pos)
	return func(f *rt.Frame) flow {
		setSite(f, site)
		f.Check(err)
		return thrown
	}
}

func (c *compiler) add(s *sequence, one ir.Stmt) {
	c.steps++
	switch one := one.(type) {
	case *ir.Declare:
		c.declare(s, one)
	case *ir.Defer:
		body := c.block(one.Body)
		s.cleanups = append(s.cleanups, cleanup{deferred: body})
	case *ir.Guard:
		c.guard(s, one)
	case *ir.Require:
		if c.bind(s, one) == nil {
			s.addStep(step{kind: requiring, site: c.site(one.Pos), value: c.owned(one.Test)})
		}
	case *ir.Eval:
		if move, ok := one.X.(*ir.Move); !ok || move.Var.Name != "" || c.holds(&move.Var.Storage) >= rt.Buffers && !c.borrowed[move.Var] {
			s.addStep(c.step(one))
		}
	default:
		s.addStep(c.step(one))
	}
}

func (c *compiler) guard(s *sequence, g *ir.Guard) {
	if !slices.ContainsFunc(g.Conds, isRequire) {
		c.addAll(s, g.Conds, source.Pos{})
		return
	}
	if test, ok := g.Conds[0].(*ir.Require); ok && len(g.Conds) == 1 {
		if binds := c.bind(s, test); binds != nil {
			binds.otherwise = c.guardBody(g)
			return
		}
	}
	conds := new(sequence)
	c.addAll(conds, g.Conds, source.Pos{})
	otherwise := c.guardBody(g)
	if branch, ok := conds.branch(nil, otherwise); ok {
		s.addStep(branch)
		return
	}
	s.add(func(f *rt.Frame) flow {
		if how := conds.runSteps(f, false); how != unmet {
			return how
		}
		return otherwise.run(f)
	})
	s.cleanups = append(s.cleanups, conds.cleanups...)
}

func (c *compiler) guardBody(g *ir.Guard) *sequence {
	body, site := c.block(g.Else), c.site(g.Pos)
	body.add(func(f *rt.Frame) flow {
		setSite(f, site)
		f.VM.CannotRun("the body of a guard must not fall through")
		return thrown
	})
	return body
}

// bind makes a test that a temporary is not nil a part of the step that has just declared it. It returns that step, or nil.
func (c *compiler) bind(s *sequence, r *ir.Require) *step {
	c.unwrappable = c.testedTemporary(r.Test)
	if c.unwrappable == nil || len(s.steps) == 0 {
		return nil
	}
	last, at := &s.steps[len(s.steps)-1], c.vars[c.unwrappable]
	if last.kind != keeping || last.into != at || slices.ContainsFunc(s.cleanups[last.live:], func(k cleanup) bool { return k.slot != at || k.deferred != nil }) {
		return nil
	}
	last.kind = binding
	return last
}

// branch returns the step that chooses by these conditions, if they are a single test.
func (s *sequence) branch(then, otherwise *sequence) (step, bool) {
	if len(s.steps) != 1 || s.steps[0].kind != requiring {
		return step{}, false
	}
	return step{kind: branching, site: s.steps[0].site, value: s.steps[0].value, then: then, otherwise: otherwise}, true
}

func isRequire(s ir.Stmt) bool {
	_, is := s.(*ir.Require)
	return is
}

func (c *compiler) declare(s *sequence, d *ir.Declare) {
	if c.keepInFrame(s, d) || c.takeOver(s, d) || c.lend(s, d) {
		return
	}
	at, holds, shared := c.newSlot(), c.holds(&d.Var.Storage), isShared(d.Var)
	value, site := constant(rt.Unset), c.site(d.Pos)
	if d.Value != nil {
		value = c.stored(d.Value, &d.Var.Storage)
	}
	c.vars[d.Var] = at
	if shared {
		plain := value
		value = func(f *rt.Frame) rt.Value {
			v := plain(f)
			if f.Throwing() {
				return v
			}
			return f.NewShared(v, holds)
		}
	}
	s.addStep(step{kind: keeping, site: site, value: value, into: at})
	if holds >= rt.Buffers {
		s.cleanups = append(s.cleanups, cleanup{slot: at})
	}
}

// takeOver gives the variable of an if let or a for-in the slot of the temporary that has its value, and reports whether it could.
func (c *compiler) takeOver(s *sequence, d *ir.Declare) bool {
	if move, ok := d.Value.(*ir.Move); ok && move.Var == c.index && !isShared(d.Var) {
		c.vars[d.Var] = c.vars[c.index]
		return true
	}
	x, ok := d.Value.(*ir.Unwrap)
	if !ok || isShared(d.Var) || d.Var.Ownership != ir.Strong || c.typeOf(x).Kind == rt.OptionalKind {
		return false
	}
	move, ok := x.X.(*ir.Move)
	if !ok || move.Var != c.unwrappable {
		return false
	}
	at := c.vars[move.Var]
	if c.borrowed[move.Var] {
		if d.Var.Mutable {
			return false
		}
		c.markBorrowed(d.Var)
	} else if n := len(s.cleanups); c.holds(&move.Var.Storage) >= rt.Buffers && (n == 0 || s.cleanups[n-1] != cleanup{slot: at}) {
		return false // it would not die in its turn
	}
	c.vars[d.Var] = at
	return true
}

// testedTemporary returns the unnamed optional that a test requires not to be nil, or nil.
func (c *compiler) testedTemporary(test ir.Expr) *ir.Var {
	if is, ok := test.(*ir.IsCase); ok && is.Case.Index == 1 && c.typeOf(is.X).Kind == rt.OptionalKind {
		if v, ok := is.X.(*ir.Local); ok && v.Var.Name == "" && (c.owns(v.Var) || c.borrowed[v.Var]) {
			return v.Var
		}
	}
	return nil
}

func (c *compiler) block(b *ir.Block) *sequence {
	s := new(sequence)
	if b != nil {
		c.blocks[b] = proceed
		c.addAll(s, b.Stmts, b.End)
		s.leaves = c.blocks[b]
	}
	return s.flattened()
}

func (c *compiler) step(s ir.Stmt) step {
	switch s := s.(type) {
	case *ir.Block:
		return step{kind: entering, then: c.block(s)}
	case *ir.Eval:
		if _, moves := s.X.(*ir.Move); c.remark != nil && !moves && c.typeOf(s.X).Holds() == rt.Objects {
			c.note(s.Pos, "release "+nameOf(s.X))
		}
		return step{kind: discarding, site: c.site(s.Pos), value: c.owned(s.X)}
	case *ir.Break:
		if c.blocks[s.Block] == proceed {
			c.blocks[s.Block], c.breaks = firstBlock+c.breaks, c.breaks+1
		}
		return step{kind: leaving, how: c.blocks[s.Block]}
	case *ir.Return:
		if s.Value != nil {
			return step{kind: returning, site: c.site(s.Pos), value: c.owned(s.Value), into: c.result}
		}
		return step{kind: leaving, how: returned}
	case *ir.If:
		return c.ifStep(s)
	}
	return step{run: c.stmt(s)}
}

func (c *compiler) stmt(s ir.Stmt) stmt {
	switch s := s.(type) {
	case *ir.Loop:
		if s.Count != nil {
			return c.count(s)
		}
		if s.Endless {
			return c.endless(c.loop(s))
		}
		return c.loop(s)
	case *ir.Try:
		return c.try(s)
	case *ir.Fail:
		return c.fail(s.Pos, s.Err)
	}
	throw := s.(*ir.Throw)
	value, site := c.owned(throw.Value), c.site(throw.Pos)
	return func(f *rt.Frame) flow {
		setSite(f, site)
		if err := value(f); !f.Throwing() {
			f.Throw(err)
		}
		return thrown
	}
}

func (c *compiler) ifStep(s *ir.If) step {
	scope := new(sequence)
	c.addAll(scope, s.Conds, s.Then.End)
	then := c.block(s.Then)
	var otherwise *sequence
	if s.Else != nil {
		otherwise = c.block(s.Else)
	}
	if branch, ok := scope.branch(then, otherwise); ok {
		return branch
	}
	scope.addStep(step{kind: entering, then: then})
	return step{run: func(f *rt.Frame) flow {
		switch how := scope.run(f); {
		case how != unmet:
			return how
		case otherwise == nil:
			return proceed
		}
		return otherwise.run(f)
	}}
}

func (c *compiler) loop(s *ir.Loop) stmt {
	before := c.steps
	body := c.block(s.Body)
	steps, site := c.steps-before+1, c.site(s.Pos)
	counted := s.Counted || c.fn.Decl.Library || c.traitsOf(s.Body)&counts != 0
	return func(f *rt.Frame) flow {
		for {
			if how := body.run(f); how != proceed {
				return how
			}
			setSite(f, site)
			if counted {
				f.Base().Progress()
			}
			f.VM.Spend(steps)
		}
	}
}

// count compiles a loop that has a Count.
func (c *compiler) count(s *ir.Loop) stmt {
	from, to, index, closed := c.vars[s.Count.From], c.vars[s.Count.To], c.newSlot(), s.Count.Closed
	c.vars[s.Count.Index], c.index = index, s.Count.Index
	before := c.steps
	body := c.block(s.Body)
	steps, site := c.steps-before+countSteps, c.site(s.Pos)
	return func(f *rt.Frame) flow {
		for i, end := f.Slots[from].Int(), f.Slots[to].Int(); i < end || closed && i == end; i++ {
			f.Slots[index] = rt.Int(i)
			if how := body.run(f); how != proceed {
				return how
			}
			setSite(f, site)
			f.Base().Progress()
			f.VM.Spend(steps)
			if i == end { // which may be the largest Int
				break
			}
		}
		return proceed
	}
}

// countSteps is what it costs to test and advance a count.
const countSteps = 8

// endless tells the audit that the task is in a loop that only its cancellation ends.
func (c *compiler) endless(loop stmt) stmt {
	set := c.program.Runtime("task.endless")
	return func(f *rt.Frame) flow {
		before := f.Call.Call(set, rt.Bool(true))
		how := loop(f)
		f.Call.Call(set, before)
		return how
	}
}

func (c *compiler) try(s *ir.Try) stmt {
	body, at := c.block(s.Body), c.newSlot()
	c.vars[s.Error] = at
	catch := c.block(s.Catch)
	return func(f *rt.Frame) flow {
		if how := body.run(f); how != thrown || f.MetNil() {
			return how
		}
		f.Slots[at], _ = f.Catch()
		how := catch.run(f)
		drop(f, at)
		return how
	}
}
