package sched

// A course sums up the decisions of a run so far.
type course struct {
	decisions int
	digest    uint64
	passed    uint64 // a hash of the landmarks so far, which each decision takes in
}

// add takes in a decision among n options. What was picked is a task's ID, or the option of a [Choice].
func (c *course) add(n int, picked uint64) {
	c.decisions++
	c.digest = mix(c.digest + c.passed + picked + uint64(n)*golden)
}

// A landmark is the sort of thing that a task comes to. With one point more or less, the
// same tasks could be picked at other places, and the landmarks between the decisions show that.
// Stored tokens depend on these values, and on which of them a point has.
type landmark uint64

const (
	changing landmark = 1 + iota
	looking
	counting
	printing
)

var landmarks = func() (of [accesses]landmark) {
	for access := range Access(accesses) {
		switch {
		case access.OnCount():
			of[access] = counting
		case access == Read || access == Try:
			of[access] = looking
		default:
			of[access] = changing
		}
	}
	return of
}()

func (c *course) pass(l landmark) { c.passed = c.passed*golden + uint64(l) }

func (c course) short() uint16 { return uint16(c.digest) }

// An expectation is what a token says of its run's first decisions. The zero expectation says nothing.
type expectation struct {
	decisions int
	digest    uint16
}

// replay follows a token's deviations.
type replay struct {
	rest []Deviation
	// checksTasks says that each deviation has the low byte of its task's ID.
	checksTasks bool
	misfit      bool
}

func (r *replay) decide(index, options, usual int, task func(int) TaskID) int {
	if len(r.rest) == 0 || r.rest[0].Index != index {
		return usual
	}
	d := r.rest[0]
	if d.Option >= options || r.checksTasks && byte(task(d.Option)) != byte(d.Task) {
		r.misfit = true
		return Abandon
	}
	r.rest = r.rest[1:]
	return d.Option
}

func (r *replay) Next(turn *Turn) int {
	return r.decide(turn.Index, turn.Len(), turn.Usual, turn.Task)
}

func (r *replay) Choose(choice Choice) int {
	return r.decide(choice.Index, choice.N, 0, func(int) TaskID { return 0 })
}

// A Fork takes one option at one turn, and the usual schedule from there on.
type Fork struct{ Index, Option int }

// forked is a schedule with a [Fork]. Up to there it follows another, or the usual one if that is nil.
type forked struct {
	Fork
	before Strategy
	taken  bool
}

func (f *forked) Next(turn *Turn) int {
	switch {
	case turn.Index == f.Index && f.Option >= 0 && f.Option < turn.Len():
		f.taken = true
		return f.Option
	case turn.Index < f.Index && f.before != nil:
		return f.before.Next(turn)
	}
	return turn.Usual
}

func (f *forked) Choose(choice Choice) int {
	if choice.Index < f.Index && f.before != nil {
		return f.before.Choose(choice)
	}
	return 0
}

// Diverged reports whether the run did not fit the token that it was replaying, or its [Fork].
func (s *Sim) Diverged() bool {
	misfit, unfinished := s.misfit, s.decisions < s.config.expected.decisions
	switch strategy := s.config.Strategy.(type) {
	case *replay:
		misfit, unfinished = misfit || strategy.misfit, len(strategy.rest) > 0
	case *forked:
		unfinished = !strategy.taken
	}
	return misfit || unfinished && !s.limited
}
