package sched

// An Edition names a set of scheduling points and choices. A token counts
// decisions, so one more point would shift all that follow it. A token
// therefore records its edition, and its replay has that edition's points only.
//
// To add a point after a release, add an edition, make it [Latest], and guard
// the point with it. What no earlier release could run needs no guard.
type Edition uint8

// The editions.
const (
	// Edition1 is that of every token of version 1.
	Edition1 Edition = 1 + iota
	// Edition2 adds points for the state of natives, for ranges of bytes and for the identity of workers.
	Edition2

	// Latest is the edition of every run but the replay of an older token.
	Latest = Edition2
)

// Edition returns the edition of the run.
func (s *Sim) Edition() Edition { return s.config.edition }

// Hide says whether the points and choices of th are left out of the run from now on, and returns what held before.
func (s *Sim) Hide(th *Thread, hidden bool) (previous bool) {
	previous, th.sim.hidden = th.sim.hidden, hidden
	s.lookAt = 0
	return previous
}
