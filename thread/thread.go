package thread

import (
	"fmt"
	"strings"
	"time"

	"github.com/hotpage-sim/hotpage/internal/diagnosis"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/profile"
	"github.com/hotpage-sim/hotpage/trace"
)

// A Thread is the thread that is running the current function. Only that
// function, and those that it calls, may use it. Other threads refer to it by its [Handle].
type Thread core.Thread

// Forever is a timeout that never comes.
const Forever = core.Forever

func (th *Thread) core() *core.Thread { return (*core.Thread)(th) }

// Name returns the thread's name.
func (th *Thread) Name() string { return th.core().Name() }

// SetName renames the thread.
func (th *Thread) SetName(name string) {
	th.core().Enter()
	th.core().SetName(name)
}

// IsMain reports whether this is the main thread.
func (th *Thread) IsMain() bool { return th.core().IsMain() }

// Profile returns the switches of the run.
func (th *Thread) Profile() profile.Profile { return *th.core().Profile() }

// Now returns the time since the run began.
func (th *Thread) Now() time.Duration { return th.core().ReadClock() }

// Sleep blocks the thread for d. It does not run the thread's run loop.
func (th *Thread) Sleep(d time.Duration) { th.core().Sleep(d) }

// Logf adds a line to the program's output, as NSLog does.
func (th *Thread) Logf(format string, args ...any) {
	th.core().Print(strings.TrimSuffix(fmt.Sprintf(format, args...), "\n") + "\n")
}

// Assert ends the run with an assertion finding unless ok is true.
func (th *Thread) Assert(ok bool, format string, args ...any) {
	if !ok {
		th.core().Fail(diagnosis.Trap{Kind: trace.Assertion, Text: fmt.Sprintf(format, args...)})
	}
}

// Exit ends the thread on the spot, as +[NSThread exit] does. Pools that are
// open are drained with the thread's other state.
func (th *Thread) Exit() { th.core().Exit() }

// ExitProcess ends the run, as exit(3) does. Threads that still wait, and work
// that is still pending, are notes and not findings.
func (th *Thread) ExitProcess(status int) { th.core().ExitProcess(status) }

func (th *Thread) misuse(message string, fix diagnosis.Cure) {
	th.core().Fail(diagnosis.Trap{Kind: trace.APIMisuse, Text: message, Cure: fix})
}

// emit traces a use of a named primitive.
func (th *Thread) emit(kind trace.EventKind, verb string, on fmt.Stringer) {
	if (*core.Thread)(th).Tracing() {
		th.emitNow(kind, verb, on)
	}
}

func (th *Thread) emitNow(kind trace.EventKind, verb string, on fmt.Stringer) {
	th.core().Emit(trace.Event{Kind: kind, Name: verb + on.String()})
}
