package vm

import (
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/model/sched"
	"github.com/hotpage-sim/hotpage/trace"
)

// A message can race with a change of its method: a swizzle, or a first key-value
// observer. A scheduling point before every message would be dear, so only the
// selectors that the program's text lets it change get one.

// Changes is what a program's text shows that it can change while it runs.
type Changes struct {
	Methods []*Selector
	// Observes says that it can add a key-value observer, and Classes that it can change an instance's class in another way.
	Observes, Classes bool
	// ShowsPools says that it can print a thread's pool pages, which show what ran on the thread before.
	ShowsPools bool
	// Computed are further selectors whose methods it can change, by names that it makes up while running.
	Computed []*Selector
}

// Foresee tells the image, before any run, which messages need a scheduling point.
func (m *Image) Foresee(changes Changes) {
	m.observes, m.reclasses = changes.Observes, changes.Observes || changes.Classes
	m.showsPools = changes.ShowsPools
	if len(changes.Methods)+len(changes.Computed) > 0 {
		m.changeable = map[*Selector]sched.Edition{}
	}
	m.changes = m.reclasses || m.changeable != nil
	for _, sel := range changes.Computed {
		m.changeable[sel] = core.Edition2
	}
	for _, sel := range changes.Methods {
		m.changeable[sel] = 0
	}
}

// mayChange reports whether messages with this selector have a scheduling point.
func (c *Call) mayChange(sel *Selector) bool {
	since, changeable := c.p.image.changeable[sel]
	return changeable && c.thread().Has(since)
}

// MayObserve reports whether the program has code that adds a key-value observer.
func (c *Call) MayObserve() bool { return c.p.image.observes }

func (c *Call) methodsOf(sel *Selector) *core.Resource {
	p := c.p
	if p.methodUses == nil {
		p.methodUses = map[*Selector]*core.Resource{}
	}
	if p.methodUses[sel] == nil {
		p.methodUses[sel] = new(core.Resource)
	}
	return p.methodUses[sel]
}

// WillChangeMethods is the scheduling point before a change, in one step, to what these selectors run.
func (c *Call) WillChangeMethods(first *Selector, rest ...*Selector) {
	if c.alone() {
		return
	}
	t := c.thread()
	t.Point(c.methodsOf(first), core.Write)
	c.Keep(c.methodsOf(first), core.Write)
	for _, sel := range rest {
		c.Keep(c.methodsOf(sel), core.Write)
	}
}

// WillReplaceMethods is [Call.WillChangeMethods] for methods that messages may already be reaching.
func (c *Call) WillReplaceMethods(first *Selector, rest ...*Selector) {
	c.WillChangeMethods(first, rest...)
	for _, sel := range append(rest, first) {
		if !c.alone() && !c.mayChange(sel) {
			c.p.core.Note(trace.Note{Pos: c.thread().Pos(),
				Message: "no @selector names " + sel.Name + ", so a search does not try this change both before and after other threads' messages"})
		}
	}
}
