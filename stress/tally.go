package stress

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/model/sched"
	"github.com/hotpage-sim/hotpage/internal/words"
	"github.com/hotpage-sim/hotpage/trace"
)

// What a search keeps is bounded, so that its memory stays flat.
const (
	maxOutputs     = 10_000
	maxOutputBytes = 32 << 20
	maxFindings    = 50
)

// A tally holds the distinct outputs and findings of many runs, each with the first run that gave it.
type tally struct {
	outputs      map[string]*seenOutput
	outputBytes  int
	unlisted     int
	findings     map[trace.Key]*seenFinding
	showedNumber bool // in some run: see [core.Process.ShowsNumber]
}

type seenOutput struct {
	text       string
	run, count int
	endedBy    trace.Kind
	token      string
}

type seenFinding struct {
	run, position int
	finding       trace.Finding
	deviations    []sched.Deviation
}

// A sighting is what a tally needs of one run.
type sighting struct {
	// output is nil if the run's output does not count.
	output *seenOutput
	// findings holds those that the tally lacked.
	findings     []*seenFinding
	showedNumber bool
}

func newTally() *tally {
	return &tally{outputs: map[string]*seenOutput{}, findings: map[trace.Key]*seenFinding{}}
}

// sight looks at a run that has ended. It does not change the tally, so many jobs may call it at once.
func (t *tally) sight(p *core.Process, withOutput bool) sighting {
	s := sighting{showedNumber: p.ShowedNumber()}
	if withOutput {
		s.output = t.outputs[p.Output()]
	}
	if withOutput && s.output == nil {
		s.output = &seenOutput{text: p.Output(), endedBy: endedBy(p)}
		if t.hasRoom() {
			s.output.token = p.Token()
		}
	}
	for i, f := range p.Findings() {
		if t.findings[f.Key()] == nil && len(t.findings) < maxFindings {
			s.findings = append(s.findings, &seenFinding{position: i, finding: f, deviations: p.Sim().Deviations()})
		}
	}
	return s
}

// take adds what a run showed.
func (t *tally) take(run int, s sighting) {
	t.showedNumber = t.showedNumber || s.showedNumber
	if s.output != nil {
		t.takeOutput(run, s.output)
	}
	for _, f := range s.findings {
		if key := f.finding.Key(); t.findings[key] == nil && len(t.findings) < maxFindings {
			f.run, t.findings[key] = run, f
		}
	}
}

func (t *tally) takeOutput(run int, o *seenOutput) {
	switch {
	case o.count > 0:
		o.count++
	case t.outputs[o.text] != nil:
		t.outputs[o.text].count++
	case t.hasRoom():
		o.run, o.count, t.outputs[o.text] = run, 1, o
		t.outputBytes += len(o.text) + len(o.token)
	default:
		t.unlisted++
	}
}

func (t *tally) add(run int, p *core.Process) { t.take(run, t.sight(p, true)) }

func endedBy(p *core.Process) trace.Kind {
	for _, f := range p.Findings() {
		if f.Kind.EndsRun() {
			return f.Kind
		}
	}
	return ""
}

func (t *tally) hasRoom() bool { return len(t.outputs) < maxOutputs && t.outputBytes < maxOutputBytes }

func (t *tally) sortedOutputs() []Output {
	var outputs []Output
	for _, seen := range slices.SortedFunc(maps.Values(t.outputs), func(a, b *seenOutput) int {
		return cmp.Or(min(a.run, 1)-min(b.run, 1), b.count-a.count, a.run-b.run) // run 0 is the usual one
	}) {
		outputs = append(outputs, Output{words.Lines(seen.text), seen.count, seen.token, seen.endedBy})
	}
	return outputs
}

func (t *tally) sortedFindings() []*seenFinding {
	return slices.SortedFunc(maps.Values(t.findings), func(a, b *seenFinding) int {
		return cmp.Or(a.run-b.run, a.position-b.position)
	})
}
