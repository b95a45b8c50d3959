package stress

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/hotpage-sim/hotpage/internal/heapfloor"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/model/sched"
	"github.com/hotpage-sim/hotpage/internal/model/watchdog"
	"github.com/hotpage-sim/hotpage/internal/words"
	"github.com/hotpage-sim/hotpage/thread"
	"github.com/hotpage-sim/hotpage/trace"
)

const (
	defaultTime = 10 * time.Second
	// A run is cut off once it is this much longer than the usual one.
	runawayFactor = 100
	runawayFloor  = 2_000_000
	// If the usual run is too long to end, the others are cut off after this many steps.
	openingSteps = 1 << 16
	// fewLines and fewBytes are how much of such a run's output a note quotes.
	fewLines = 10
	fewBytes = 2000
	// leastTime is what the usual run gets, and each replay of a finding, however short the search's time.
	leastTime = 2 * time.Second
)

// Explore searches the schedules of a program. With no budget given, it takes at most ten seconds.
func Explore(program func(th *thread.Thread), options ...Option) *Result {
	settings := newSettings(options)
	if settings.time == 0 && settings.runs == 0 {
		settings.time = defaultTime
	}
	var dog watchdog.Watchdog
	s := newSearch(func(th *thread.Thread) {
		dog.Beat()
		program(th)
	}, settings)
	defer heapfloor.Hold()()
	err := dog.Run(func() {
		defer s.close()
		s.explore()
		s.finishFindings()
	})
	if err != nil {
		return &Result{Reason: Failed, Err: err}
	}
	return s.result
}

// A search is one call of Explore.
type search struct {
	settings
	program func(*thread.Thread)
	main    func(*core.Thread) // the same, as the model takes it
	// budget ends with the search's time. The caller's own context is config.Context.
	budget   context.Context
	cancel   context.CancelFunc
	pools    []sched.Pool   // one for each job
	memory   []*core.Memory // likewise, while no run has it
	samplers []sampler      // likewise
	samples  []sample       // of the latest batch
	targets  *targets

	result *Result
	tally  *tally
	// wanted, if not nil, ends the search once these findings have all been seen.
	wanted []trace.Finding

	inquiries []*inquiry // one for each question

	usualWork int
	runaway   int // the steps after which a run is cut off, once that is known
	usualSize sched.RunSize
	// tooLong is set if the usual run did not end, so that only the openings of schedules are run.
	tooLong   *trace.LimitError
	drawn     int // random schedules so far
	runaways  int
	metTimers bool
}

func newSearch(program func(*thread.Thread), settings settings) *search {
	s := &search{settings: settings, program: program, tally: newTally(), pools: make([]sched.Pool, settings.jobs)}
	s.main = func(t *core.Thread) { program((*thread.Thread)(t)) }
	s.memory = make([]*core.Memory, settings.jobs)
	s.samplers, s.targets = make([]sampler, settings.jobs), newTargets()
	s.result = &Result{Profile: s.config.Profile, ByStrategy: map[Strategy]int{}}
	for _, lines := range s.questions {
		s.result.CanPrint = append(s.result.CanPrint, Question{Lines: lines, Answer: Unknown})
	}
	for i := range s.result.CanPrint {
		s.inquiries = append(s.inquiries, newInquiry(&s.result.CanPrint[i]))
	}
	if s.time > 0 {
		s.budget, s.cancel = context.WithTimeout(s.config.Context, s.time)
	} else {
		s.budget, s.cancel = context.WithCancel(s.config.Context)
	}
	return s
}

// share returns a context that ends after a part of the search's time, if that is limited.
func (s settings) share(part time.Duration) (context.Context, context.CancelFunc) {
	if s.time == 0 {
		return context.WithCancel(s.config.Context)
	}
	return context.WithTimeout(s.config.Context, max(s.time/part, leastTime))
}

func (s *search) close() {
	s.cancel()
	for i := range s.pools {
		s.pools[i].Close()
	}
}

// run runs the program once on one job's coroutines.
func (s *search) run(ctx context.Context, job int, strategy sched.Strategy) *core.Process {
	config := s.config
	config.Context, config.Sim.Strategy, config.Sim.Pool = ctx, strategy, &s.pools[job]
	config.Memory, s.memory[job] = s.memory[job], nil
	config.Brief = strategy != nil // notes are taken from the usual schedule
	config.Sim.Sites = needsSites(strategy)
	if s.runaway > 0 {
		config.MaxSteps = min(config.MaxSteps, s.runaway)
	}
	return core.Run(config, s.main)
}

// recycle leaves the memory of a run, at which the search will not look again, to the job's next.
func (s *search) recycle(job int, p *core.Process) { s.memory[job] = p.Recycle() }

func needsSites(strategy sched.Strategy) bool {
	s, ok := strategy.(interface{ needsSites() bool })
	return ok && s.needsSites()
}

func work(p *core.Process) int {
	const bytesPerStep = 16
	return p.Sim().Steps() + len(p.Output())/bytesPerStep + runCost
}

func (s *search) explore() {
	r := s.result
	r.Err = s.validate()
	if r.Err == nil {
		r.Err = s.runUsual()
	}
	if r.Err == nil && s.inquiries != nil && s.tooLong == nil {
		s.ask()
	}
	if r.Err == nil {
		s.takeTurns()
	}
	s.conclude()
	s.answerFromOutputs()
}

func (s *search) validate() error {
	if !slices.Contains(Strategies(), s.strategy) {
		return fmt.Errorf("unknown strategy %q", s.strategy)
	}
	if s.shard < 1 || s.shard > s.shards {
		return fmt.Errorf("there is no shard %d of %d: count from 1", s.shard, s.shards)
	}
	return nil
}

// runUsual runs the usual schedule, and then again to see that it repeats.
func (s *search) runUsual() error {
	ctx, cancel := s.share(2)
	defer cancel()
	first := s.run(ctx, 0, nil)
	if first.Sim() == nil {
		return first.Err()
	}
	s.result.Schedules, s.result.Notes = 1, first.Result().Notes
	if errors.Is(first.Err(), context.DeadlineExceeded) && s.config.Context.Err() == nil {
		return s.turnToOpenings(first, &trace.LimitError{Limit: "half the search's time for one schedule", Flag: "--time"})
	}
	if limit, ok := errors.AsType[*trace.LimitError](first.Err()); ok && first.Sim().Work() > openingSteps {
		return s.turnToOpenings(first, limit)
	}
	s.tally.add(0, first)
	s.notice(first)
	if first.Err() != nil {
		return first.Err()
	}
	s.usualWork, s.metTimers = work(first), first.Sim().MetTimers()
	s.runaway = max(runawayFloor, runawayFactor*first.Sim().Work())
	second := s.run(s.budget, 0, &s.usualSize)
	if second.Err() == nil && (second.Sim().Digest() != first.Sim().Digest() || second.Output() != first.Output()) {
		return ErrNotRepeatable
	}
	return nil
}

// turnToOpenings prepares to search the start of a program that is too long to run many times.
func (s *search) turnToOpenings(usual *core.Process, limit *trace.LimitError) error {
	s.tally.take(0, s.tally.sight(usual, false))
	s.tooLong = limit
	if lines := words.Lines(usual.Output()); len(lines) > 0 && len(lines) <= fewLines && len(usual.Output()) <= fewBytes {
		s.result.Notes = append(s.result.Notes, trace.Note{Message: fmt.Sprintf("until it was stopped, the usual schedule printed %q", lines)})
	}
	s.config.MaxSteps = min(s.config.MaxSteps, openingSteps)
	opening := s.run(s.budget, 0, &s.usualSize)
	if opening.Sim() == nil { // the time was spent before it began
		return s.tooLong
	}
	s.usualWork = work(opening)
	if s.usualSize.Decisions() == 0 {
		return s.tooLong
	}
	return nil
}

// An ending is what one run means to the search.
type ending uint8

const (
	complete    ending = iota
	runaway            // a limit stopped it, so its output is not one that the program has
	interrupted        // the budget ended, so it does not count
	unsupported        // the search cannot go on
)

// An outcome is all that a search keeps of a run.
type outcome struct {
	sighting
	ending    ending
	err       error // of an unsupported run
	metTimers bool
}

// judge looks at a run that has ended. It changes nothing, so many jobs may call it at once.
func (s *search) judge(p *core.Process) outcome {
	o := outcome{ending: s.endingOf(p)}
	switch o.ending {
	case interrupted:
		return o
	case unsupported:
		o.err = p.Err()
	default:
		o.sighting = s.tally.sight(p, o.ending == complete && !p.Sim().Abandoned())
	}
	o.metTimers = p.Sim().MetTimers()
	return o
}

func (s *search) endingOf(p *core.Process) ending {
	err := p.Err()
	if err == nil {
		return complete
	}
	if _, limited := errors.AsType[*trace.LimitError](err); limited {
		return runaway
	}
	if s.budget.Err() != nil {
		return interrupted
	}
	return unsupported
}

// take counts a run that was not interrupted.
func (s *search) take(strategy Strategy, o *outcome) {
	r := s.result
	s.tally.take(r.Schedules, o.sighting)
	r.Schedules++
	r.ByStrategy[strategy]++
	r.Err = cmp.Or(r.Err, o.err)
	s.metTimers = s.metTimers || o.metTimers
	if o.ending == runaway {
		s.runaways++
	}
}

// advance moves an exhaustive search on from its run. It returns false if the run did not repeat its path.
func (s *search) advance(e *exhaustive, p *core.Process) bool {
	if p.Sim().Unexplored() {
		e.incomplete = FullPool
	}
	return e.end(p.Sim().ForcedClock(), s.config.Sim.AnyTiming && p.Sim().MetTimers())
}

// over reports whether the search must stop.
func (s *search) over() bool { return s.stopReason() != 0 }

func (s *search) stopReason() Reason {
	switch {
	case s.config.Context.Err() != nil:
		return Interrupted
	case s.result.Err != nil:
		return Failed
	case s.first && len(s.tally.findings) > 0:
		return FirstFinding
	case s.wanted != nil && !slices.ContainsFunc(s.wanted, s.missing):
		return Answered
	case s.onlyAnswers:
		return Answered
	case s.runs > 0 && s.result.Schedules >= s.runs:
		return RunsSpent
	case s.budget.Err() != nil:
		return TimeSpent
	}
	return 0
}

func (s *search) conclude() {
	r := s.result
	if !r.Exhausted {
		r.Reason = cmp.Or(r.Reason, s.stopReason(), Runaways)
		if r.Err == nil {
			r.Err = s.config.Context.Err()
		}
	}
	r.Outputs, r.Unlisted = s.tally.sortedOutputs(), s.tally.unlisted
	note := func(format string, args ...any) {
		r.Notes = append(r.Notes, trace.Note{Message: fmt.Sprintf(format, args...)})
	}
	if s.tooLong != nil {
		note("the program is too long to search, so each schedule was run for at most %d steps, and no output is listed", s.config.MaxSteps)
		r.Outputs, r.Unlisted, r.Exhausted, r.Reason, r.CoveredPreemptions = nil, 0, false, OpeningsOnly, nil
		r.Err = cmp.Or(r.Err, error(s.tooLong))
	} else if s.runaways > 0 {
		note("%d of the schedules reached a limit that the usual one does not, and may never end; their output is not listed", s.runaways)
	}
	r.Incomplete = r.Reason.String()
	if s.metTimers && !s.config.Sim.AnyTiming {
		note("the program has timers or sleeps, and computation took no time; --timing any also lets a deadline overtake work")
	}
	if s.tally.showedNumber {
		note("the program shows a thread's number, and the search does not try every way to number the workers; output with such a number can have more variants than are listed")
	}
	if len(s.tally.findings) == maxFindings {
		note("only the first %d distinct findings are listed", maxFindings)
	}
}
