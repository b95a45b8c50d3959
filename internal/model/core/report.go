package core

import (
	"fmt"
	"slices"

	"github.com/hotpage-sim/hotpage/internal/diagnosis"
	"github.com/hotpage-sim/hotpage/internal/model/sched"
	"github.com/hotpage-sim/hotpage/trace"
)

// SetTerms has the run's findings worded in a language's terms. Call it before any thread but main starts.
func (p *Process) SetTerms(terms diagnosis.Terms) { p.terms = terms }

// Terms returns the terms in which the run's findings and notes are worded.
func (p *Process) Terms() diagnosis.Terms { return p.terms }

// Report adds a fault, at the thread's position, that does not end the run.
func (t *Thread) Report(fault diagnosis.Fault) { t.ReportAt(fault, trace.Pos{}, nil) }

// ReportAt is [Thread.Report] for a fault at another position, if that is known.
func (t *Thread) ReportAt(fault diagnosis.Fault, pos trace.Pos, stack []trace.Frame) {
	if !pos.Known() {
		pos, stack = t.Pos(), t.Stack()
	}
	t.proc.Report(diagnosis.Diagnosis{
		Fault: fault, Time: t.Now(),
		Place: diagnosis.Place{Thread: t.Name(), Task: t.TaskName(), Queue: t.Queue(), Pos: pos, Stack: stack},
	})
}

// Repeat counts a finding again and returns true if one with that key has been
// reported, which saves building it.
func (t *Thread) Repeat(key trace.Key) bool {
	p := t.proc
	p.mu.Lock()
	defer p.mu.Unlock()
	d, ok := p.repeats[key]
	if ok {
		d.Count++
	}
	return ok
}

// Fail reports a fault and ends the run. It does not return.
func (t *Thread) Fail(fault diagnosis.Fault) { t.FailAt(fault, trace.Pos{}, nil) }

// FailAt is [Thread.Fail] for a fault at another position, such as where an exception was thrown.
func (t *Thread) FailAt(fault diagnosis.Fault, pos trace.Pos, stack []trace.Frame) {
	t.Enter()
	if t.proc.intercept != nil {
		t.proc.intercept(t, fault)
	}
	t.fail(fault, pos, stack)
	t.unwind()
}

// Intercept shows fn each fault that is about to end the run. To prevent that, fn must not return.
func (p *Process) Intercept(fn func(*Thread, diagnosis.Fault)) { p.intercept = fn }

// A Thrower throws an exception into the program. It returns if nothing there would take it.
type Thrower func(t *Thread, name, reason string)

// SetThrower lets the program catch what [Thread.Raise] raises.
func (p *Process) SetThrower(throw Thrower) { p.throw = throw }

// Raise is a misuse for which Apple's frameworks raise an exception. The caller
// must leave its state fit for use, since the program may catch that. It does not return.
func (t *Thread) Raise(name, reason string, cure diagnosis.Cure, details ...trace.Detail) {
	t.Enter()
	if t.proc.throw != nil {
		t.proc.throw(t, name, reason)
	}
	t.Fail(diagnosis.Trap{Kind: trace.APIMisuse, Text: name + ": " + reason, Details: details, Cure: cure})
}

func (t *Thread) fail(fault diagnosis.Fault, pos trace.Pos, stack []trace.Frame) {
	t.Touch(&t.proc.output.resource, sched.Exit)
	if t.proc.end(trace.Failed, nil) {
		t.ReportAt(fault, pos, stack)
	}
	t.proc.scheduler.Stop()
}

// Report adds a diagnosis, whose head it takes from the fault. Repeats add to the count.
func (p *Process) Report(d diagnosis.Diagnosis) {
	d.Head, d.Count = d.Fault.Head(), max(d.Count, 1)
	first := d
	isNew := p.add(&d)
	if isNew && p.config.Trace != nil {
		f := first.Finding(p.terms)
		p.emit(trace.Event{
			Kind: trace.Found, Time: p.scheduler.Now(), Thread: f.Thread, ThreadNumber: p.numberOf(f.Thread),
			Task: f.Task, Queue: f.Queue, Pos: f.Pos, Name: string(f.Kind), Text: f.Message, Object: f.Object,
		})
	}
}

func (p *Process) add(d *diagnosis.Diagnosis) (isNew bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	endsRun := d.Kind.EndsRun()
	if earlier, ok := p.repeats[d.Key()]; ok {
		earlier.Count += d.Count
		return false
	}
	if slices.Contains(p.config.Ignore, d.Kind) || p.suppresses(d) {
		if endsRun {
			p.addNote(trace.Note{Message: fmt.Sprintf("an ignored %s ended the run: %s", d.Kind, d.Finding(p.terms).Message), Pos: d.Pos})
		}
		return false
	}
	if len(p.diagnoses) >= maxReported && !endsRun {
		p.addNote(trace.Note{Message: fmt.Sprintf("only the first %d distinct findings are reported", maxReported)})
		return false
	}
	if p.repeats == nil {
		p.repeats = map[trace.Key]*diagnosis.Diagnosis{}
	}
	p.repeats[d.Key()] = d
	p.diagnoses = append(p.diagnoses, d)
	return true
}

// Suppress leaves out the findings that covers accepts, as if their kind were ignored. Call it before any thread but main starts.
func (p *Process) Suppress(covers func(*trace.Finding) bool) {
	p.suppressions = append(p.suppressions, covers)
}

func (p *Process) suppresses(d *diagnosis.Diagnosis) bool {
	if p.suppressions == nil {
		return false
	}
	f := d.Finding(p.terms)
	return slices.ContainsFunc(p.suppressions, func(covers func(*trace.Finding) bool) bool { return covers(&f) })
}

func (p *Process) numberOf(name string) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, t := range slices.Backward(p.threads) {
		if t.Name() == name {
			return t.number
		}
	}
	return 1
}

// Found reports whether the run has met a fault of a kind so far. It is for the functions of [Process.AtEnd].
func (p *Process) Found(kind trace.Kind) bool {
	return slices.ContainsFunc(p.diagnoses, func(d *diagnosis.Diagnosis) bool { return d.Kind == kind })
}

// finishFindings turns the run's diagnoses into findings. It is where they are worded.
func (p *Process) finishFindings() {
	if len(p.diagnoses) == 0 {
		return
	}
	token := p.Token()
	for _, d := range p.diagnoses {
		for _, qualify := range p.qualifiers {
			qualify(d)
		}
		if d.Withdrawn {
			continue
		}
		f := d.Finding(p.terms)
		f.Schedule = token
		p.report.Findings = append(p.report.Findings, f)
	}
}

// Qualify registers a function that sees each diagnosis once the run has ended,
// before it is worded. It may add caveats, and operands that were not known in time.
func (p *Process) Qualify(fn func(*diagnosis.Diagnosis)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.qualifiers = append(p.qualifiers, fn)
}

// Note adds a note, unless the report has the same already. Any goroutine may call it.
func (p *Process) Note(n trace.Note) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.addNote(n)
}

func (p *Process) addNote(n trace.Note) {
	notes := &p.report.Notes
	if len(*notes) >= maxReported {
		n = trace.Note{Message: fmt.Sprintf("only the first %d notes are reported", maxReported)}
	}
	if !slices.Contains(*notes, n) {
		*notes = append(*notes, n)
	}
}

// Tracing reports whether events are wanted. Test it before building one.
func (t *Thread) Tracing() bool { return t.tracing }

// Emit traces an event of this thread. It fills in the time, the thread, the
// queue, and the position unless one is given. A mutex may be held.
func (t *Thread) Emit(e trace.Event) {
	e.Time, e.Thread, e.ThreadNumber, e.Queue = t.Now(), t.Name(), t.Number(), t.Queue()
	e.Task = t.TaskName()
	if !e.Known() {
		e.Pos = t.Here()
	}
	t.proc.emit(e)
}

// EmitKind traces an event that has only its kind.
func (t *Thread) EmitKind(kind trace.EventKind) { t.Emit(trace.Event{Kind: kind}) }

func (p *Process) emit(e trace.Event) {
	p.traceMu.Lock()
	defer p.traceMu.Unlock()
	p.config.Trace(e)
}
