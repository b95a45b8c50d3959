package pools

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/model/heap"
	"github.com/hotpage-sim/hotpage/profile"
	"github.com/hotpage-sim/hotpage/trace"
)

// A Token names a pool to pop.
type Token struct {
	// Address is that of the pool's boundary, or 0x1 for the placeholder.
	Address trace.Address
	// owner tells one thread's 0x1 from another's. It is nil in a Token made from an Address.
	owner *core.Thread
}

const placeholderToken = 1

// A pool is what the model remembers about an open pool, beyond its boundary.
type pool struct {
	kind   trace.Cause
	token  trace.Address
	slot   int // of its boundary
	pushed *trace.Pos
	growth *tally
}

// A stack is one thread's pools.
type stack struct {
	thread  *core.Thread // whoever is using it: the thread, or a task that is on that
	profile *profile.Profile
	local   *heap.Local

	hot         *page // nil until something needs a slot
	pages       int
	placeholder bool
	open        []pool
	poolless    *tally       // objects added with no pool open
	returned    *heap.Object // by the handshake, until its caller claims it

	spare      []*page
	first      page
	firstSlots [8]entry
	firstOpen  [2]pool
}

var stackSlot = core.NewDestroyedSlot(core.ExitPools, func(t *core.Thread, s *stack) {
	s.thread = t
	s.exit()
})

func stackOf(t *core.Thread) *stack {
	if s := usedStackOf(t); s != nil {
		return s
	}
	return takeStack(t)
}

// usedStackOf is stackOf if t was the last to use its stack, and otherwise nil. It is short enough to be inlined.
func usedStackOf(t *core.Thread) *stack {
	if s := stackSlot.Get(t); s != nil && s.thread == t {
		return s
	}
	return nil
}

func takeStack(t *core.Thread) *stack {
	s := stackSlot.Get(t)
	if s == nil {
		s = core.New[stack](t.Process())
		s.profile, s.local = t.Profile(), heap.LocalOf(t)
		s.open, s.local.Pools = s.firstOpen[:0], s
		stackSlot.Set(t, s)
	}
	s.thread = t
	return s
}

// next is the number of the slot to fill next. A placeholder counts as a boundary.
func (s *stack) next() int {
	switch {
	case s.hot != nil:
		return s.hot.next()
	case s.placeholder:
		return 1
	default:
		return 0
	}
}

// Push opens a pool of the given kind.
func Push(t *core.Thread, kind trace.Cause) Token {
	t.Enter()
	s := usedStackOf(t)
	if s == nil {
		s = takeStack(t)
	}
	n := len(s.open)
	if n == cap(s.open) {
		s.open = slices.Grow(s.open, 1)
	}
	s.open = s.open[:n+1]
	opened := &s.open[n] // filled in place, which is twice as fast as copying it there
	opened.kind, opened.pushed, opened.growth = kind, t.HereShared(), nil
	if s.hot == nil && !s.placeholder && !s.profile.PagePerPool {
		s.placeholder, opened.token, opened.slot = true, placeholderToken, 0
	} else {
		if s.hot == nil || s.hot.full() || s.profile.PagePerPool {
			s.grow()
		}
		p := s.hot
		opened.token, opened.slot = p.slotAddress(len(p.slots)), p.next()
		p.slots = append(p.slots, entry{})
	}
	if t.Tracing() {
		s.emitPush(opened)
	}
	return Token{opened.token, t.Carrier()}
}

func (s *stack) emitPush(p *pool) {
	state := trace.PoolState{Kind: p.kind, Token: p.token, Slot: p.slot}
	if s.placeholder {
		state.Slot = trace.NoSlot
	}
	s.emit(trace.Event{Kind: trace.PoolPush}, state)
}

// Add is NSObject's own autorelease: the caller's reference to o passes to the
// innermost pool. It does nothing for an object that is uncounted or deallocating.
func Add(t *core.Thread, o *heap.Object) *heap.Object {
	t.Enter()
	s := stackOf(t)
	if !o.Counted() {
		return o
	}
	if t.Simulated() || o.Freed() {
		heap.Use(t, o, "autorelease")
	}
	if o.Deallocating() {
		return o
	}
	t.TieTeardown()
	if len(s.open) == 0 && !s.addWithoutPool(o) {
		return o
	}
	moved := -1
	if s.hot == nil || s.hot.full() {
		s.makeRoom(o)
	} else if s.profile.Coalescing {
		moved = s.hot.coalesce(o)
	}
	p := s.hot
	if moved < 0 {
		p.slots = append(p.slots, entry{object: o})
	}
	if t.Tracing() {
		s.emitAdd(max(moved, 0))
	}
	return o
}

func (s *stack) emitAdd(moved int) {
	inner, top := s.innermost(), s.hot.slots[len(s.hot.slots)-1]
	s.emit(trace.Event{Kind: trace.Autorelease, Object: top.object.ID(), Count: int(top.extra) + 1},
		trace.PoolState{Kind: inner.kind, Token: inner.token, Slot: s.hot.next() - 1, Moved: moved})
}

func (s *stack) makeRoom(o *heap.Object) {
	if s.hot != nil {
		s.watchGrowth(o)
	}
	s.grow()
}

// innermost returns the pool that takes the next object. With none open, that is the drain at thread exit.
func (s *stack) innermost() pool {
	if len(s.open) == 0 {
		return pool{kind: trace.ThreadExited, slot: -1}
	}
	return s.open[len(s.open)-1]
}

// Pending returns how many slots the thread's innermost pool has filled.
func Pending(t *core.Thread) int {
	s := stackSlot.Get(t)
	if s == nil {
		return 0
	}
	return s.next() - s.innermost().slot - 1
}

// Depth returns how many pools the thread has open.
func Depth(t *core.Thread) int {
	if s := stackSlot.Get(t); s != nil {
		return len(s.open)
	}
	return 0
}

// Pop releases all that was autoreleased since the push that returned token. A bad token is a finding.
func Pop(t *core.Thread, token Token) {
	t.Enter()
	s := usedStackOf(t)
	if s == nil {
		s = takeStack(t)
	}
	if token.owner != nil && token.owner != t.Carrier() {
		s.failForeign(token, token.owner.Name())
	}
	if n := len(s.open) - 1; n >= 0 && s.open[n].token == token.Address {
		if t.Tracing() || !s.dropIfEmpty(s.open[n].slot) {
			s.popTo(s.open[n])
		}
		return
	}
	if target, ok := s.resolve(token); ok {
		s.popTo(target)
	} else {
		s.reportBadPop(token)
	}
}

// dropIfEmpty is the short way to pop the innermost pool, if that releases no object and trims no page.
func (s *stack) dropIfEmpty(boundary int) bool {
	switch p := s.hot; {
	case p == nil:
		s.placeholder = false
	case p.next() == boundary+1 && len(p.slots) > 0 && p.child == nil && !s.profile.PagePerPool:
		p.hiwat, p.slots = max(p.hiwat, boundary+1), p.slots[:len(p.slots)-1]
	default:
		return false
	}
	s.open = s.open[:len(s.open)-1]
	return true
}

// resolve finds the pool of a token that is not the innermost one's. Like
// Apple's runtime it looks only at the slot, so some stale tokens pass.
func (s *stack) resolve(token Token) (target pool, ok bool) {
	slot := 0
	if token.Address != placeholderToken {
		slot = s.slotAt(token)
	}
	for i := len(s.open) - 1; i >= 0 && s.open[i].slot >= slot; i-- {
		if s.open[i].slot == slot {
			return s.open[i], true
		}
	}
	return pool{kind: trace.ExplicitPool, token: token.Address}, slot == 0
}

func (s *stack) slotAt(token Token) int {
	offset := uint64(token.Address) - pagesBase
	number, depth, within := offset>>threadShift, int(offset%(1<<threadShift)/pageSize), int(offset%pageSize)-headerSize
	if number != uint64(s.thread.Number()) {
		for _, other := range s.thread.Process().Threads() {
			if uint64(other.Number()) == number {
				s.failForeign(token, other.Name())
			}
		}
		s.failFreedPage(token)
	}
	p := s.cold()
	for p != nil && p.depth < depth {
		p = p.child
	}
	if p == nil || p.magic != pageMagic {
		s.failFreedPage(token)
	}
	if within < 0 || within%slotSize != 0 {
		return trace.NoSlot
	}
	return depth*pageSlots + within/slotSize
}

func (s *stack) cold() *page {
	if s.hot == nil {
		return nil
	}
	return &s.first
}

// popTo empties the stack down to and including the target's boundary.
func (s *stack) popTo(target pool) {
	t := s.thread
	state := trace.PoolState{Kind: target.kind, Token: target.token, Slot: target.slot}
	if t.Tracing() {
		s.emit(trace.Event{Kind: trace.PoolPop, Count: s.objectsAbove(target.slot)}, state)
	}
	if s.hot == nil {
		s.placeholder, s.open = false, s.open[:0]
	} else {
		s.hot.hiwat = max(s.hot.hiwat, s.hot.next())
		s.noteSizes(target.slot)
		cause := s.local.Cause
		s.releaseDownTo(target)
		s.local.Cause = cause
	}
	if t.Tracing() {
		state.Slot = s.next()
		s.emit(trace.Event{Kind: trace.PoolDone}, state)
	}
}

func (s *stack) releaseDownTo(target pool) {
	t, hiwat := s.thread, s.hot.hiwat
	s.local.Cause = target.kind
	for s.hot != nil && s.hot.next() > target.slot {
		p := s.hot
		top := len(p.slots) - 1
		if top < 0 {
			s.hot = p.parent
			continue
		}
		e := p.slots[top]
		p.slots[top], p.slots = entry{}, p.slots[:top]
		if t.Tracing() && (e.object != nil || p.next() != target.slot) {
			s.emit(trace.Event{Kind: trace.PoolTake, Object: e.object.ID()}, trace.PoolState{Kind: target.kind, Token: target.token, Slot: p.next()})
		}
		if e.object == nil {
			s.open = s.open[:len(s.open)-1]
			continue
		}
		for range int(e.extra) + 1 {
			heap.Release(t, e.object)
		}
	}
	if s.hot != nil {
		s.hot.hiwat = max(s.hot.hiwat, hiwat)
		s.trim()
	}
}

// objectsAbove counts the slots from one on that hold objects.
func (s *stack) objectsAbove(slot int) (n int) {
	for p := s.hot; p != nil && p.next() > slot; p = p.parent {
		for _, e := range p.slots[max(0, slot-p.depth*pageSlots):] {
			if e.object != nil {
				n++
			}
		}
	}
	return n
}

// exit drains a thread that ends: its open pools, and what was added without one.
func (s *stack) exit() {
	if s.next() > 0 {
		s.popTo(pool{kind: trace.ThreadExited, token: placeholderToken})
	}
	s.local.Pools = nil
}

func (s *stack) emit(e trace.Event, state trace.PoolState) {
	state.Pages = s.pages
	e.Pool = &state
	s.thread.Emit(e)
}
