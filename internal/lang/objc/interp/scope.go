package interp

import (
	"math"

	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
)

// A scope is a compiled list of statements with the cleanups that leaving it runs.
type scope struct {
	body     []step
	cleanups []cleanup
	labels   map[int]int // from a label to the index in body of the statement that is or holds it
	steps    int
	unwinds  bool // some cleanup runs when an exception passes
}

type cleanup struct {
	from   int
	do     expr
	unwind ir.Unwinding
}

func (k *compiler) label(l *ir.Label) int {
	id, ok := k.labels[l]
	if !ok {
		id = len(k.labels)
		k.labels[l] = id
	}
	return id
}

func (k *compiler) newScope(source *ir.Scope) *scope {
	k.enter()
	defer k.leave()
	outer := k.nodes
	k.nodes = 1
	s := &scope{body: make([]step, len(source.Body))}
	for i, statement := range source.Body {
		entered := len(k.entered)
		s.body[i] = k.stmt(statement)
		if l, ok := statement.(*ir.Label); ok {
			s.mark(k.label(l), i)
		}
		for _, label := range k.entered[entered:] {
			s.mark(label, i)
		}
	}
	for _, c := range source.Cleanups {
		s.cleanups = append(s.cleanups, cleanup{c.From, k.expr(c.Do), c.Unwind})
		s.unwinds = s.unwinds || c.Unwind != ir.Skipped
	}
	s.steps, k.nodes = k.nodes, outer
	return s
}

// plain reports whether running s is no more than running its statements in turn.
func (s *scope) plain() bool { return s.cleanups == nil && s.labels == nil }

func (s *scope) mark(label, index int) {
	if s.labels == nil {
		s.labels = map[int]int{}
	}
	s.labels[label] = index
}

func (k *compiler) scope(source *ir.Scope) stmt {
	if source == nil {
		return func(*frame) flow { return flowNext }
	}
	s := k.newScope(source)
	return func(c *frame) flow { return s.run(c) }
}

// run runs the statements and then the cleanups.
func (s *scope) run(c *frame) flow {
	if s.labels != nil || s.unwinds && c.Catching() {
		return s.runGuarded(c)
	}
	c.Spend(s.steps)
	how, last := flowNext, math.MaxInt
	for i := range s.body {
		if next := &s.body[i]; next.eval != nil {
			next.eval(c)
		} else if how = next.run(c); how != flowNext {
			last = i
			break
		}
	}
	if s.cleanups != nil {
		s.leave(c, -1, last)
	}
	return how
}

// runGuarded is run for a scope that has labels, or that an exception may pass. It starts at the label that the frame is seeking.
func (s *scope) runGuarded(c *frame) flow {
	start := 0
	if c.seeking {
		start = s.labels[c.label]
	}
	c.Spend(s.steps)
	guarded := s.unwinds && c.Catching()
	for i := start; i < len(s.body); i++ {
		var how flow
		if guarded {
			how = s.guard(c, i)
		} else {
			how = s.body[i].do(c)
		}
		if how == flowNext {
			continue
		}
		if target, here := s.labels[c.label]; how == flowGoto && here {
			s.leave(c, target, i)
			c.Spend(s.steps)
			i, c.seeking = target-1, true
			continue
		}
		s.leave(c, -1, i)
		return how
	}
	s.leave(c, -1, math.MaxInt)
	return flowNext
}

// leave runs the cleanups that came into force after statement low, up to statement high.
func (s *scope) leave(c *frame, low, high int) {
	for i := len(s.cleanups) - 1; i >= 0; i-- {
		if u := &s.cleanups[i]; low < u.from && u.from <= high {
			u.do(c)
		}
	}
}

// guard runs one statement, ready to clean up after an exception.
func (s *scope) guard(c *frame, at int) (how flow) {
	thrown := c.Try(func() { how = s.body[at].do(c) })
	if thrown == nil {
		return how
	}
	for i := len(s.cleanups) - 1; i >= 0; i-- {
		switch u := &s.cleanups[i]; {
		case u.from > at:
		case u.unwind == ir.Runs:
			u.do(c)
		case u.unwind == ir.Forfeited:
			c.Forfeit(func() { u.do(c) })
		}
	}
	c.Rethrow(thrown)
	return flowNext
}
