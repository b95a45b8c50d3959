package core

import "github.com/hotpage-sim/hotpage/trace"

// doubts are what a run did that a verdict on it cannot vouch for. The process's mutex guards them.
type doubts struct {
	showedNumber bool
	gap          *trace.Note
}

// ShowsNumber says that the program was given the number of a thread that may be a worker.
// A search takes idle workers to be alike, and so does not try every numbering.
func (p *Process) ShowsNumber() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.doubts.showedNumber = true
}

// ShowedNumber reports whether a run that has ended called [Process.ShowsNumber].
func (p *Process) ShowedNumber() bool { return p.doubts.showedNumber }

// NoteGap is [Process.Note] for an answer that may be wrong, because hotpage lacks something.
func (p *Process) NoteGap(n trace.Note) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.addNote(n)
	if p.doubts.gap == nil && len(p.diagnoses) == 0 {
		p.doubts.gap = &n
	}
}

// Gap returns the first such note of a run that has ended, if it came before every finding, or else nil.
func (p *Process) Gap() *trace.Note { return p.doubts.gap }
