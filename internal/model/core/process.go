package core

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/hotpage-sim/hotpage/internal/diagnosis"
	"github.com/hotpage-sim/hotpage/internal/model/host"
	"github.com/hotpage-sim/hotpage/internal/model/sched"
	"github.com/hotpage-sim/hotpage/internal/words"
	"github.com/hotpage-sim/hotpage/profile"
	"github.com/hotpage-sim/hotpage/trace"
)

// A Process is one run of a program.
type Process struct {
	alone     bool
	config    Config
	scheduler sched.Scheduler
	sim       *sched.Sim // nil in a live run
	simState  sched.Sim
	main      *Thread

	slots     [maxSlots]unsafe.Pointer
	slotMu    [maxSlots]sync.Mutex
	resources uint64
	clock     Resource
	clocks    clockSlots
	// unwindByPanic says that no user's Go frames are on the threads' stacks.
	unwindByPanic bool
	// wantsStacks asks the threads that are still blocked for their stacks as they unwind.
	wantsStacks bool
	// over says that Run has returned.
	over atomic.Bool

	mu        sync.Mutex
	threads   []*Thread // in the order of their start; ended ones are dropped now and then
	started   int
	running   int
	atEnd     []func(*trace.Report)
	report    trace.Report
	terms     diagnosis.Terms
	diagnoses []*diagnosis.Diagnosis
	repeats   map[trace.Key]*diagnosis.Diagnosis
	doubts    doubts

	suppressions []func(*trace.Finding) bool
	qualifiers   []func(*diagnosis.Diagnosis)
	throw        Thrower
	intercept    func(*Thread, diagnosis.Fault)

	// guests are kept as threads are, and exiter is whoever ended the process.
	guests     []*Thread
	guestsMade uint64
	exiter     *Thread

	// So that most runs allocate neither list.
	firstThreads [8]*Thread
	firstAtEnd   [4]func(*trace.Report)

	output  output
	traceMu sync.Mutex
}

// Run runs main on the main thread of a new process. When it returns, the
// process has ended and none of its goroutines is left.
func Run(config Config, main func(*Thread)) *Process {
	p := newProcess(&config)
	p.threads, p.atEnd = p.firstThreads[:0], p.firstAtEnd[:0]
	p.report.Profile = config.Profile
	if err := p.chooseScheduler(); err != nil {
		p.report.End, p.report.Err = trace.Stopped, err
		return p
	}
	task := New[Task](p)
	task.id = 1
	p.main = p.newThread("main", task, main)
	if config.Live {
		p.runLive()
	} else {
		p.scheduler.Run(&p.main.sched)
	}
	p.finish()
	p.over.Store(true)
	return p
}

func (p *Process) runLive() {
	interrupted := make(chan struct{})
	stop := context.AfterFunc(p.config.Context, func() {
		defer close(interrupted)
		p.end(trace.Stopped, p.config.Context.Err())
		p.scheduler.Stop()
	})
	p.scheduler.Run(&p.main.sched)
	if !stop() {
		<-interrupted
	}
}

func (p *Process) chooseScheduler() error {
	if err := p.interruption(); err != nil {
		return err
	}
	if p.config.Live {
		if p.config.Schedule != "" || p.config.Sim.Strategy != nil {
			return &trace.ScheduleError{Reason: "a live run follows no seed or token"}
		}
		p.scheduler = sched.NewLive()
		return nil
	}
	if p.config.Schedule != "" {
		if err := p.config.Sim.UseToken(p.config.Schedule, p.identity()); err != nil {
			return &trace.ScheduleError{Reason: err.Error()}
		}
	}
	p.sim = &p.simState
	p.sim.Init(p.config.Sim)
	p.scheduler = p.sim
	return nil
}

// interruption returns why the run's context has ended, or nil.
func (p *Process) interruption() error {
	if host.Browser {
		host.Attend()
	}
	return p.config.Context.Err()
}

func (p *Process) withinLimits(steps int) bool {
	err := p.interruption()
	if err == nil && steps > p.config.MaxSteps {
		limit := fmt.Sprintf("%d steps", p.config.MaxSteps)
		err = &trace.LimitError{Limit: limit, Flag: "--max-steps", Pos: p.current().Pos()}
	}
	if err != nil {
		p.end(trace.Stopped, err)
	}
	return err == nil
}

// current returns the running thread of a simulated run.
func (p *Process) current() *Thread {
	all := slices.Concat(p.threads, p.guests)
	return all[slices.IndexFunc(all, func(t *Thread) bool { return &t.sched == p.sim.Current() })]
}

// end records why the run ends, and reports whether it is the first reason.
func (p *Process) end(end trace.End, err error) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.report.End != "" {
		return false
	}
	p.report.End, p.report.Err = end, err
	return true
}

// noticeable is how much made-up time deserves a note.
const noticeable = 10 * time.Millisecond

// finish completes the report once no thread runs.
func (p *Process) finish() {
	defer p.catch()
	r := &p.report
	if p.sim != nil && p.sim.Diverged() && p.config.Context.Err() == nil {
		r.End, r.Findings = trace.Stopped, nil
		r.Err = &trace.ScheduleError{Reason: "the run took another course than the token records, " +
			"so the program or its options have changed, or it does not repeat"}
	}
	r.Elapsed = p.scheduler.Now()
	if p.sim != nil && p.sim.Computed() >= noticeable {
		p.Note(trace.Note{Message: fmt.Sprintf("a long computation was taken to last %v, so that timers could fire; a device would take another time",
			p.sim.Computed().Round(time.Millisecond))})
	}
	waits := p.surveyWaits()
	p.end(trace.Finished, nil)
	for ; len(p.atEnd) > 0; p.atEnd = p.atEnd[1:] { // one may add another
		p.atEnd[0](r)
	}
	p.scheduler.Unwind()
	p.reportWaits(waits)
	p.finishFindings()
}

// catch stops an interpreted run in which hotpage panics after the last thread has ended.
func (p *Process) catch() {
	if !p.unwindByPanic {
		return
	}
	if value := recover(); value != nil {
		p.report.End, p.report.Err = trace.Stopped, diagnosis.NewInternal(value, trace.Pos{})
		p.scheduler.Unwind()
	}
}

// AtEnd registers a function that completes the report, with statistics or by
// [Process.Report] and [Process.Note]. It runs when no thread does, with
// Report.End set, and in a simulated run before the threads unwind. It must
// run none of the program's code and call no method that needs a running thread.
func (p *Process) AtEnd(fn func(*trace.Report)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.atEnd = Append(p, p.atEnd, fn)
}

// Result returns the report of a process that has ended.
func (p *Process) Result() *trace.Report {
	report := p.report // a copy, so that it does not keep the process alive
	report.Output = words.Lines(p.Output())
	return &report
}

// Findings returns the findings of a process that has ended.
func (p *Process) Findings() []trace.Finding { return p.report.Findings }

// Err returns why hotpage stopped a process that has ended, or nil.
func (p *Process) Err() error { return p.report.Err }

// Sim returns the simulated scheduler, or nil in a live run.
func (p *Process) Sim() *sched.Sim { return p.sim }

// Token returns the token that replays a simulated run that has ended.
func (p *Process) Token() string {
	if p.sim == nil {
		return ""
	}
	return p.sim.Token(p.identity())
}

func (p *Process) identity() sched.Identity {
	return sched.Identity{Program: p.config.Program, Profile: p.config.Profile.String()}
}

// Profile returns the run's switches.
func (p *Process) Profile() *profile.Profile { return &p.config.Profile }

// Brief reports what [Config.Brief] says.
func (p *Process) Brief() bool { return p.config.Brief }

// MaxLive returns how many objects may be alive at once, or 0 for any number.
func (p *Process) MaxLive() int { return p.config.MaxLive }

// Alone reports whether a simulated run has only ever had its main thread. All
// that it has done so far then precedes all that any other thread will do, so
// it needs neither scheduling points nor race checks, but for [Thread.Yield].
func (p *Process) Alone() bool { return p.alone }

// MaxSteps returns how many steps a simulated run may take.
func (p *Process) MaxSteps() int { return p.config.MaxSteps }

// Main returns the main thread.
func (p *Process) Main() *Thread { return p.main }

// Threads returns the threads whose bodies have not ended, in the order of their start, and then the guests.
func (p *Process) Threads() []*Thread {
	p.mu.Lock()
	defer p.mu.Unlock()
	all := Make[*Thread](p, len(p.threads)+len(p.guests))
	copy(all[copy(all, p.threads):], p.guests)
	return slices.DeleteFunc(all, (*Thread).Ended)
}

// Thread returns the thread with the given number, or nil if there is none or it has ended.
func (p *Process) Thread(number int) *Thread {
	p.mu.Lock()
	defer p.mu.Unlock()
	i, found := slices.BinarySearchFunc(p.threads, number, func(t *Thread, number int) int { return t.number - number })
	if !found || p.threads[i].Ended() {
		return nil
	}
	return p.threads[i]
}

// UnwindByPanic says that only interpreted code runs in this process, so that
// threads may unwind by a private panic, which keeps their coroutines. Code
// that recovers must panic again with any value that is not its own.
func (p *Process) UnwindByPanic() { p.unwindByPanic = true }
