package core

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/hotpage-sim/hotpage/trace"
)

type output struct {
	resource Resource
	mu       sync.Mutex
	first    string // all of it, until there is more
	text     strings.Builder
	size     int
}

// Print writes text, as it is, to the program's output.
func (t *Thread) Print(text string) {
	o := &t.proc.output
	if t.sim == nil {
		t.Enter()
	} else {
		t.sched.Printing = text
		t.Point(&o.resource, Write)
		t.sched.Printing = ""
		t.sim.Printed(t.names.id, text)
	}
	if err := o.write(t.proc.config.Output, text); err != nil {
		t.Stop(err)
	}
	if t.tracing {
		t.Emit(trace.Event{Kind: trace.Print, Text: text})
	}
}

func (o *output) write(w io.Writer, text string) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.size += len(text); o.size > MaxOutput {
		return &trace.LimitError{Limit: fmt.Sprintf("%d MiB of output", MaxOutput>>20)}
	}
	switch {
	case w != nil:
		_, err := io.WriteString(w, text)
		return err
	case o.size == len(text):
		o.first = text
	default:
		o.text.WriteString(o.first)
		o.text.WriteString(text)
		o.first = ""
	}
	return nil
}

// Silent reports whether a process that has ended printed nothing.
func (p *Process) Silent() bool { return p.output.size == 0 }

// Output returns what a process that has ended printed, unless that was streamed.
func (p *Process) Output() string { return cmp.Or(p.output.first, p.output.text.String()) }
