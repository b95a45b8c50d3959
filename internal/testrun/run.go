package testrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hotpage-sim/hotpage/internal/lib/xctest"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/project"
	"github.com/hotpage-sim/hotpage/internal/session"
	"github.com/hotpage-sim/hotpage/internal/source"
	"github.com/hotpage-sim/hotpage/stress"
	"github.com/hotpage-sim/hotpage/thread"
	"github.com/hotpage-sim/hotpage/trace"
)

// With no budget given, a test gets DefaultRuns schedules. A long one gets as many as make defaultWork steps, and at least leastRuns.
const (
	DefaultRuns = 1000
	defaultWork = 20_000_000
	leastRuns   = 4
)

// An Outcome is what became of a test.
type Outcome string

// The outcomes.
const (
	Passed      Outcome = "passed"      // no schedule that was tried had a finding
	Failed      Outcome = "failed"      // one had
	Skipped     Outcome = "skipped"     // it asked to be, or a suppressed finding ends it
	Unsupported Outcome = "unsupported" // it reached something that hotpage lacks
	Limit       Outcome = "limit"       // a stated limit stopped it
)

// Outcomes returns every outcome.
func Outcomes() []Outcome { return []Outcome{Passed, Failed, Skipped, Unsupported, Limit} }

// A Result is the result of one test.
type Result struct {
	*Test
	Outcome   Outcome
	Schedules int
	Exhausted bool
	Findings  []trace.Finding
	Notes     []trace.Note
	// Err is what stopped the search: a gap, a limit or a skip. A failed test may have one too.
	Err error
	// Suppressed are the suppressions that hid a finding.
	Suppressed []*project.Suppression
	// Elapsed is real time.
	Elapsed time.Duration
	// Target has the test's source. It is nil for a suite that was refused.
	Target *session.Target

	search *session.Search
}

// Run searches each test, and calls done with each result in the order of the tests. If ctx ends, the report has those that had finished.
func (p *Plan) Run(ctx context.Context, done func(*Result)) *Report {
	results := make([]chan *Result, len(p.Tests))
	for i := range results {
		results[i] = make(chan *Result, 1)
	}
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(cmp.Or(p.Jobs, runtime.GOMAXPROCS(0)), len(p.Tests)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < len(p.Tests); i = int(next.Add(1)) - 1 {
				results[i] <- p.search(ctx, p.Tests[i])
			}
		})
	}
	report := &Report{Plan: p}
	for _, finished := range results {
		r := <-finished
		if errors.Is(r.Err, context.Canceled) && r.Findings == nil {
			continue
		}
		report.Results = append(report.Results, r)
		done(r)
	}
	workers.Wait()
	report.Err = ctx.Err()
	return report
}

// A trial is the runs of one test.
type trial struct {
	*Result
	settings session.Settings
	budget   project.Budget
	// process is that of the latest run.
	process *core.Process
	// gap is set if the usual schedule fails after an answer that may be wrong.
	gap error
}

func (p *Plan) newTrial(test *Test) *trial {
	t := &trial{Result: &Result{Test: test}, settings: p.Settings, budget: p.Budget.Over(p.Config.BudgetOf(test.Name))}
	t.settings.MaxSteps = t.budget.MaxSteps
	t.Target = test.program.At(test.entry.Name, func(th *thread.Thread) {
		t.process = (*core.Thread)(th).Process()
		if len(p.Config.Suppressions) > 0 {
			t.process.Suppress(func(f *trace.Finding) bool { return t.suppress(p.Config.Suppressions, f) })
		}
		test.entry.Main(th)
	})
	return t
}

func (t *trial) suppress(all []project.Suppression, f *trace.Finding) bool {
	for i := range all {
		if s := &all[i]; s.Covers(f) {
			if !slices.Contains(t.Suppressed, s) {
				t.Suppressed = append(t.Suppressed, s)
			}
			return true
		}
	}
	return false
}

func (p *Plan) search(ctx context.Context, test *Test) *Result {
	if test.refused != nil {
		return &Result{Test: test, Outcome: Unsupported, Err: test.refused}
	}
	start, t := time.Now(), p.newTrial(test)
	options := []stress.Option{stress.WithFirst(), stress.WithJobs(1), stress.WithSeed(p.Seed)}
	if p.AnyTiming {
		options = append(options, stress.WithAnyTiming())
	}
	cut := t.plan(ctx)
	if t.budget.Runs > 0 {
		options = append(options, stress.WithRuns(t.budget.Runs))
	}
	if t.budget.Time.Duration > 0 {
		options = append(options, stress.WithTime(t.budget.Time.Duration))
	}
	t.explore(ctx, options)
	if t.Err == nil && len(t.Findings) > 0 && !slices.ContainsFunc(t.Findings, endsRun) {
		t.lookPast(ctx, options)
	}
	if t.gap != nil {
		t.Findings, t.Err = slices.DeleteFunc(t.Findings, followsFromValues), t.gap
	}
	t.judge(cut)
	t.Elapsed = time.Since(start)
	return t.Result
}

func endsRun(f trace.Finding) bool { return f.Kind.EndsRun() }

// followsFromValues reports whether a wrong answer of hotpage's could lead a correct program to the finding.
func followsFromValues(f trace.Finding) bool {
	return f.Kind == trace.Assertion || f.Kind == trace.APIMisuse || f.Kind == trace.Crash
}

// gapBefore names a gap in place of the failure that came after it.
func gapBefore(f trace.Finding, gap *trace.Note) error {
	return &source.Error{Message: fmt.Sprintf("%s (%s) The failure that followed may be hotpage's own: %s (%s)", gap.Message, gap.Pos, f.Message, f.Pos)}
}

// plan runs the usual schedule, to size the default budget. It reports whether a finding that is hidden cut that run short.
func (t *trial) plan(ctx context.Context) (cut bool) {
	if t.budget.Time.Duration > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, t.budget.Time.Duration)
		defer cancel()
	}
	usual := t.Target.Probe(ctx, t.settings)
	if i := slices.IndexFunc(usual.Findings, followsFromValues); i >= 0 && t.process.Gap() != nil {
		t.gap = gapBefore(usual.Findings[i], t.process.Gap())
	}
	if t.budget.Runs == 0 && t.budget.Time.Duration == 0 {
		t.budget.Runs = leastRuns
		if t.process != nil {
			t.budget.Runs = min(max(defaultWork/(t.process.Sim().Work()+1), leastRuns), DefaultRuns)
		}
	}
	return usual.End == trace.Failed && len(usual.Findings) == 0
}

func (t *trial) explore(ctx context.Context, options []stress.Option) {
	t.search, t.Err = t.Target.Explore(ctx, t.settings, options...)
	if s := t.search; t.Err == nil {
		t.Schedules, t.Exhausted, t.Findings, t.Notes, t.Err = s.Schedules, s.Exhausted, s.Findings, s.Notes, s.Err
	}
}

// lookPast searches again for a finding that ends a run, which says more than the race or the leak that came before it.
func (t *trial) lookPast(ctx context.Context, options []stress.Option) {
	settings := t.settings
	settings.Ignore = slices.Clone(settings.Ignore)
	for _, f := range t.Findings {
		settings.Ignore = append(settings.Ignore, string(f.Kind))
	}
	further, err := t.Target.Explore(ctx, settings, options...)
	if err != nil {
		return
	}
	t.Findings = append(t.Findings, further.Findings...)
	t.Schedules = max(t.Schedules, further.Schedules)
}

var errCutShort = errors.New("a finding that is suppressed or ignored ends the test on the usual schedule")

func (t *trial) judge(cut bool) {
	_, skipped := errors.AsType[*xctest.Skip](t.Err)
	switch {
	case len(t.Findings) > 0:
		t.Outcome = Failed
	case skipped:
		t.Outcome = Skipped
	case t.Err == nil && cut:
		t.Outcome, t.Err = Skipped, errCutShort
	case t.Err == nil:
		t.Outcome = Passed
	case session.Classify(t.Err).Kind == session.Limit:
		t.Outcome = Limit
	default:
		t.Outcome = Unsupported
	}
}

// Reason says why a test was skipped, unsupported or stopped, or is "".
func (r *Result) Reason() string {
	if skip, ok := errors.AsType[*xctest.Skip](r.Err); ok {
		return skip.Reason
	}
	if r.Err == nil {
		return ""
	}
	return session.Classify(r.Err).Message
}

// Again runs the test's failing schedule again for listeners, or the usual one if it has none.
func (r *Result) Again(ctx context.Context, listeners ...func(trace.Event)) *session.Run {
	token := ""
	if len(r.Findings) > 0 {
		token = r.Findings[max(slices.IndexFunc(r.Findings, endsRun), 0)].Schedule
	}
	return r.search.Replay(ctx, token, listeners...)
}

// Replay runs the one schedule of a token, in whichever of the tests it is for. Output may be nil.
func (p *Plan) Replay(ctx context.Context, token string, output io.Writer, listeners ...func(trace.Event)) (*Report, *session.Run, error) {
	var refusal error
	for _, test := range p.Tests {
		if test.refused != nil {
			refusal = cmp.Or(refusal, test.refused)
			continue
		}
		start, t := time.Now(), p.newTrial(test)
		run, err := t.Target.Run(ctx, t.settings, session.RunOptions{Schedule: session.Schedule{Token: token}, Output: output, Listeners: listeners})
		if err != nil && t.process == nil { // the token is not this test's
			refusal = err
			continue
		}
		if err != nil {
			return nil, nil, err
		}
		t.Schedules, t.Findings, t.Notes, t.Err, t.Elapsed = 1, run.Findings, run.Notes, run.Err, time.Since(start)
		t.judge(run.End == trace.Failed)
		return &Report{Plan: p, Results: []*Result{t.Result}, Err: ctx.Err()}, run, nil
	}
	if len(p.Tests) != 1 {
		return nil, nil, fmt.Errorf("the token fits none of the %d tests; it holds for one test, with the same source, flags and profile", len(p.Tests))
	}
	return nil, nil, refusal
}
