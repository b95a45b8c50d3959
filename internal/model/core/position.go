package core

import (
	"hash/maphash"
	"path"
	"runtime"
	"strings"

	"github.com/hotpage-sim/hotpage/trace"
)

// Frames supplies the stack of a thread that runs interpreted code.
type Frames interface {
	// Here returns the current position, or nil outside interpreted code. It
	// must be cheap, and what it points to must never change.
	Here() *trace.Pos
	// Stack returns the calls in progress, the innermost first.
	Stack() []trace.Frame
	// Whereabouts hashes the positions of the innermost calls. It must be cheap.
	Whereabouts() uint64
}

// SetFrames makes the thread take its positions from f, and not from Go's stack.
func (t *Thread) SetFrames(f Frames) { t.frames = f }

// Frames returns what [Thread.SetFrames] set, or nil.
func (t *Thread) Frames() Frames { return t.frames }

// Explaining reports whether the run takes Go positions all along, as a traced run or a replay does.
func (t *Thread) Explaining() bool { return t.explaining }

// Here returns the program's current position if it is cheap or wanted: for
// interpreted code, and for Go code while [Thread.Explaining]. Use it for
// positions that are kept in case of a finding.
func (t *Thread) Here() trace.Pos {
	if pos := t.here(); pos != nil {
		return *pos
	}
	return trace.Pos{}
}

// HereShared is Here for a caller that keeps many positions. It returns nil if there is none.
func (t *Thread) HereShared() *trace.Pos {
	if t.frames == nil && !t.explaining {
		return nil
	}
	return t.here()
}

func (t *Thread) here() *trace.Pos {
	if t.frames != nil {
		return t.frames.Here()
	}
	if t.proc.unwindByPanic || !t.Explaining() {
		return nil
	}
	pos := top(goStack())
	return &pos
}

// Pos returns the program's current position, whatever that costs. Where none
// of its code is on the stack, that is where the current work was submitted.
func (t *Thread) Pos() trace.Pos {
	pos := t.Here()
	if !pos.Known() && t.frames == nil {
		pos = top(t.Stack())
	}
	if !pos.Known() {
		return t.names.pos
	}
	return pos
}

// Standing is Pos for a thread of a simulated run that is not running. For Go code it
// is where the thread's work was submitted, since only a running thread has a stack to look at.
func (t *Thread) Standing() trace.Pos {
	if t.frames != nil && t.frames.Here() != nil {
		return *t.frames.Here()
	}
	if t.handed != nil {
		return t.handed.pos
	}
	return t.names.pos
}

// Stack returns the program's own calls in progress, the innermost first.
func (t *Thread) Stack() []trace.Frame {
	if t.frames != nil {
		return t.frames.Stack()
	}
	if t.proc.unwindByPanic {
		return nil
	}
	return goStack()
}

// Whereabouts implements [sched.Owner].
func (t *Thread) Whereabouts() uint64 {
	if t.frames != nil {
		return t.frames.Whereabouts()
	}
	if t.proc.unwindByPanic {
		return 0
	}
	const scheduling, depth = 4, 9 // the frames that every point has, and how many to take beyond them
	var pcs [depth]uintptr
	runtime.Callers(scheduling, pcs[:])
	return maphash.Comparable(whereaboutsSeed, pcs)
}

var whereaboutsSeed = maphash.MakeSeed()

// top returns the innermost position in a stack. A library's frames have none.
func top(stack []trace.Frame) trace.Pos {
	for _, frame := range stack {
		if frame.Known() {
			return frame.Pos
		}
	}
	return trace.Pos{}
}

const maxGoFrames = 48

// goStack returns the frames of the calling goroutine that are not the model's.
// Files are named without their folder, which would differ between machines.
func goStack() []trace.Frame {
	var pcs [maxGoFrames]uintptr
	frames := runtime.CallersFrames(pcs[:runtime.Callers(2, pcs[:])])
	var stack []trace.Frame
	for more := true; more; {
		var f runtime.Frame
		f, more = frames.Next()
		if !inModel(f) {
			stack = append(stack, trace.Frame{Func: path.Base(f.Function), Pos: trace.Pos{File: path.Base(f.File), Line: f.Line}})
		}
	}
	return stack
}

func inModel(f runtime.Frame) bool {
	if name, ours := strings.CutPrefix(f.Function, "github.com/hotpage-sim/hotpage/"); ours {
		return !strings.HasPrefix(name, "scenarios") && !strings.HasSuffix(f.File, "_test.go")
	}
	for _, prefix := range [...]string{"runtime.", "iter.", "github.com/sourcegraph/conc"} {
		if strings.HasPrefix(f.Function, prefix) {
			return true
		}
	}
	return false
}
