package interp

import (
	"github.com/hotpage-sim/hotpage/internal/lang/swift/rt"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// A flow says how a statement ended. Those from firstBlock up each leave one block.
type flow int32

const (
	proceed flow = iota
	thrown
	returned
	unmet // a Require failed
	firstBlock
)

type stmt func(f *rt.Frame) flow

// A sequence is statements in one scope, with what must be done on leaving it.
type sequence struct {
	steps    []step
	cleanups []cleanup
	end      *vm.Site
	// leaves is the flow of a Break out of it, or proceed if it has none.
	leaves flow
}

// A step is a statement. The commonest are data, since a call of a closure costs more than they do.
type step struct {
	kind stepKind
	how  flow
	site *vm.Site
	// Value is evaluated first, for all kinds from keeping on.
	value           code
	into            slot
	then, otherwise *sequence // nil does nothing
	run             stmt
	// live is how many cleanups are due if it leaves.
	live int
}

type stepKind uint8

const (
	running    stepKind = iota // calls run
	entering                   // runs then
	leaving                    // ends as how says
	keeping                    // puts the value in a slot
	discarding                 // releases the value
	binding                    // keeps a value that is not nil; else it runs otherwise, or is unmet if there is none
	branching                  // runs then or otherwise
	requiring                  // is unmet if the value is false
	returning                  // puts the value in a slot, and returns
)

// A cleanup releases a slot, or runs a defer.
type cleanup struct {
	slot     slot
	deferred *sequence
	// borrowed says that the slot is only emptied, so that the audit does not find the value there.
	borrowed bool
}

func (s *sequence) add(run stmt) { s.addStep(step{run: run}) }

// addStep adds a step. A block with nothing to do at its end gives its own steps instead.
func (s *sequence) addStep(one step) {
	if one.kind == entering && len(one.then.cleanups) == 0 && one.then.leaves == proceed {
		for _, inner := range one.then.steps {
			s.addStep(inner)
		}
		return
	}
	one.live = len(s.cleanups)
	s.steps = append(s.steps, one)
}

// flattened returns the block within s, if s is only that, and else s.
func (s *sequence) flattened() *sequence {
	if len(s.steps) == 1 && s.steps[0].kind == entering && len(s.cleanups) == 0 && s.steps[0].then.leaves == proceed {
		s.steps[0].then.leaves = s.leaves
		return s.steps[0].then
	}
	return s
}

// run runs the statements, and ends their scope.
func (s *sequence) run(f *rt.Frame) flow { return s.runSteps(f, true) }

// runSteps runs the statements. Unless one leaves early or ends is true, their variables stay alive.
func (s *sequence) runSteps(f *rt.Frame, ends bool) flow {
	for i := range s.steps {
		one, how := &s.steps[i], proceed
		if one.kind < keeping {
			switch one.kind {
			case running:
				how = one.run(f)
			case entering:
				how = one.then.run(f)
			default:
				how = one.how
			}
		} else {
			setSite(f, one.site)
			switch v := one.value(f); {
			case f.Throwing():
				how = thrown
			case one.kind == discarding:
				f.Release(v)
				continue
			case one.kind == keeping:
				f.Slots[one.into] = v
				continue
			case one.kind == returning:
				f.Slots[one.into], how = v, returned
			case one.kind == binding && !v.IsNone():
				f.Slots[one.into] = v
				continue
			case v.Bool(): // which nil is not
				if one.then != nil {
					how = one.then.run(f)
				}
			case one.otherwise != nil:
				how = one.otherwise.run(f)
			case one.kind != branching:
				how = unmet
			}
		}
		if how != proceed {
			if one.live > 0 {
				s.unwind(f, one.live)
			}
			if how == s.leaves {
				return proceed
			}
			return how
		}
	}
	if len(s.cleanups) > 0 && ends {
		setSite(f, s.end)
		s.unwind(f, len(s.cleanups))
	}
	return proceed
}

func (s *sequence) unwind(f *rt.Frame, live int) {
	for i := live - 1; i >= 0; i-- {
		switch c := &s.cleanups[i]; {
		case c.borrowed:
			f.Slots[c.slot] = rt.Value{}
		case c.deferred == nil:
			drop(f, c.slot)
		default:
			c.deferred.runDeferred(f)
		}
	}
}

func (s *sequence) runDeferred(f *rt.Frame) {
	err, throwing := f.Catch()
	s.run(f)
	if throwing {
		f.Throw(err)
	}
}

func drop(f *rt.Frame, at slot) { f.Drop(&f.Slots[at]) }
