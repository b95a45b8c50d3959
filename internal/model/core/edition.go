package core

import "github.com/hotpage-sim/hotpage/internal/model/sched"

// Edition2 guards the scheduling points and choices that tokens of version 1 do not count.
const Edition2 = sched.Edition2

// Has reports whether the run has the points and choices of an edition, as
// every run does but the replay of an older token. Guard with it whatever
// would shift such a replay: a point, a choice, a checked access, a task, a
// wait, or another access for a point that was there before.
//
//	if t.Has(core.Edition2) {
//		t.Point(&cache.resource, core.Write)
//	}
func (t *Thread) Has(edition sched.Edition) bool { return t.edition >= edition }

// Since calls work that an edition added, and that must happen in every run,
// such as a further retain. In the replay of an older token, the points within
// it are skipped and its choices take option 0. It must run none of the program's code.
func (t *Thread) Since(edition sched.Edition, work func()) {
	if !t.Has(edition) {
		previous := t.sim.Hide(&t.sched, true)
		defer t.sim.Hide(&t.sched, previous)
	}
	work()
}
