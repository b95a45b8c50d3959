package core

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/diagnosis"
	"github.com/hotpage-sim/hotpage/trace"
)

// A stuck thread was blocked when the run ended.
type stuck struct {
	thread *Thread
	Obstacle
}

// waits is what the blocked threads amount to at the end of a run.
type waits struct {
	all      []stuck
	ring     []stuck // each waits for the next, and the last for the first
	deadlock bool
}

// surveyWaits looks at the blocked threads, and ends the run as failed if they
// are deadlocked: nothing else was left to do, or they wait in a ring.
func (p *Process) surveyWaits() waits {
	var w waits
	if p.report.End == trace.Failed {
		return w
	}
	for _, threads := range [...][]*Thread{p.threads, p.guests} {
		for _, t := range threads {
			if t.blocked && (t.wait.Class == Blocked || t.serving) && (t.waiting.Load() || t.wait.For == sleep{}) {
				w.all = append(w.all, stuckOf(t))
			}
		}
	}
	// A suspended task matters only if one of those waits for it.
	for i := 0; i < len(w.all); i++ {
		if t := w.all[i].Holder; t != nil && t.suspended() && t.blocked && t.waiting.Load() && t.wait.Class == Idle && !t.awaited {
			t.awaited = true
			w.all = append(w.all, stuckOf(t))
		}
	}
	if len(w.all) == 0 {
		return w
	}
	w.ring = findRing(w.all, p.report.End == "" && !p.abandoned())
	w.deadlock = w.ring != nil || p.report.End == "" && !p.abandoned() && slices.ContainsFunc(w.all, func(s stuck) bool { return s.thread.wait.Class == Blocked })
	if w.deadlock {
		p.end(trace.Failed, nil)
	}
	p.wantsStacks = w.deadlock || p.config.Positions || p.config.Trace != nil
	return w
}

func (p *Process) abandoned() bool { return p.sim != nil && p.sim.Abandoned() }

func stuckOf(t *Thread) stuck {
	s := stuck{t, t.wait.For.Obstacle(t)}
	s.Holder = s.Holder.occupant()
	return s
}

// findRing returns a ring of waits that cannot end. Settled says that nothing was left to run.
func findRing(all []stuck, settled bool) []stuck {
	byThread := make(map[*Thread]stuck, len(all))
	for _, s := range all {
		if s.thread.deadline == Forever && (settled || !s.AnyOfSeveral) {
			byThread[s.thread] = s
		}
	}
	for _, start := range all {
		var path []stuck
		t := start.thread
		for s, ok := byThread[t]; ok; s, ok = byThread[t] {
			delete(byThread, t)
			path, t = append(path, s), s.Holder
		}
		if i := slices.IndexFunc(path, func(s stuck) bool { return s.thread == t }); i >= 0 {
			return path[i:]
		}
	}
	return nil
}

func (p *Process) reportWaits(w waits) {
	if w.deadlock {
		p.Report(w.diagnosis(p))
		return
	}
	if len(w.all) > 0 && (p.report.End == trace.Exited || p.report.End == trace.Finished && !p.abandoned()) {
		threads := slices.DeleteFunc(w.all, func(s stuck) bool { return s.thread.awaited })
		for _, d := range diagnosis.DescribeWaits(waitsOf(threads), "was still waiting for", "were still waiting for") {
			p.Note(trace.Note{Message: "when the process exited, " + d.Text, Pos: d.Pos})
		}
	}
}

func (w waits) diagnosis(p *Process) diagnosis.Diagnosis {
	// The threads that matter are the ring, or else those that wait for no other stuck thread.
	cause := w.ring
	if cause == nil {
		cause = slices.DeleteFunc(slices.Clone(w.all), func(s stuck) bool {
			return s.Holder != nil && s.Holder.blocked && (s.Holder.wait.Class == Blocked || s.Holder.awaited)
		})
	}
	if len(cause) == 0 {
		cause = w.all
	}
	isCause := map[*Thread]bool{}
	for _, s := range cause {
		isCause[s.thread] = true
	}
	others := slices.DeleteFunc(slices.Clone(w.all), func(s stuck) bool { return isCause[s.thread] })
	first := cause[0].thread
	return diagnosis.Diagnosis{
		Fault: &diagnosis.Deadlock{Causes: waitsOf(cause), Others: waitsOf(others), InRing: w.ring != nil},
		Place: diagnosis.Place{Thread: first.Name(), Task: first.TaskName(), Queue: first.Queue(), Pos: top(first.stuckAt), Stack: first.stuckAt},
		Time:  p.report.Elapsed,
	}
}

func waitsOf(all []stuck) (waits []diagnosis.Wait) {
	for _, s := range all {
		w := diagnosis.Wait{
			Thread: s.thread.Name(), Task: s.thread.TaskName(), Pos: top(s.thread.stuckAt),
			What: s.What, Signal: s.Signal, HolderNamed: s.NamesHolder, Why: s.Why, Cure: s.Fix,
		}
		if s.Holder != nil {
			w.Holder, w.HolderTask, w.HolderEnded = s.Holder.Name(), s.Holder.TaskName(), s.Holder.Ended()
		}
		waits = append(waits, w)
	}
	return waits
}
