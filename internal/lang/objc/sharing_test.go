package objc_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hotpage-sim/hotpage/internal/lang/objc/objctest"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/profile"
	"github.com/hotpage-sim/hotpage/stress"
	"github.com/hotpage-sim/hotpage/thread"
	"github.com/hotpage-sim/hotpage/trace"
)

// aroundBlockVariable is a program with a __block variable n, a queue q, and a second thread.
const aroundBlockVariable = `#import <Foundation/Foundation.h>
#define GLOBAL dispatch_get_global_queue(0, 0)
static void bump(void *n) { ++*(int *)n; }
static void later(dispatch_group_t g, dispatch_block_t block) { dispatch_group_async(g, GLOBAL, block); }
int main(void) {
	dispatch_queue_t q = dispatch_queue_create("q", NULL);
	dispatch_group_t g = dispatch_group_create();
	dispatch_group_async(g, GLOBAL, ^{});
	__block int n = 0;
	%s
	dispatch_group_wait(g, DISPATCH_TIME_FOREVER);
	printf("%%d\n", n);
}`

func TestABlockVariableThatASyncPassesOnStillRaces(t *testing.T) {
	for name, body := range map[string]string{
		"an inner block":     `dispatch_sync(q, ^{ dispatch_group_async(g, GLOBAL, ^{ n++; }); }); n++;`,
		"an outer block":     `later(g, ^{ dispatch_sync(q, ^{ n++; }); }); n++;`,
		"another block":      `later(g, ^{ n++; }); dispatch_sync(q, ^{ n++; });`,
		"its address":        `dispatch_group_async_f(g, GLOBAL, &n, bump); dispatch_sync(q, ^{ n++; });`,
		"its address inside": `dispatch_sync(q, ^{ dispatch_group_async_f(g, GLOBAL, &n, bump); }); n++;`,
		"a named block":      `dispatch_block_t b = ^{ n++; }; later(g, b); dispatch_sync(q, b);`,
		"an apply":           `dispatch_sync(q, ^{ dispatch_apply(2, GLOBAL, ^(size_t i) { n++; }); });`,
	} {
		result := explore(t, objctest.Compile(t, fmt.Sprintf(aroundBlockVariable, body)), profile.Modern(), stress.WithRuns(200))
		races := slices.ContainsFunc(result.Findings, func(f trace.Finding) bool { return f.Kind == trace.DataRace })
		if !races || len(result.Outputs) != 2 {
			t.Errorf("through %s, n must race and lose an update: %s", name, result)
		}
	}
}

func TestABlockVariableThatOnlySyncsUseHasNoPoints(t *testing.T) {
	steps := func(body, want string) (n int) {
		program := objctest.Compile(t, fmt.Sprintf(aroundBlockVariable, body))
		report := thread.Run(func(th *thread.Thread) {
			p := (*core.Thread)(th).Process()
			p.AtEnd(func(*trace.Report) { n = p.Sim().Steps() })
			program.Main(th)
		})
		if !slices.Equal(report.Output, []string{want}) {
			t.Errorf("%s prints %q, not %s", body, report.Output, want)
		}
		return n
	}
	idle := steps(`dispatch_sync(q, ^{ (void)n; });`, "0")
	if busy := steps(`dispatch_sync(q, ^{ n++; n++; }); n *= 2;`, "4"); busy != idle {
		t.Errorf("using it takes %d steps, and leaving it %d", busy, idle)
	}
}

func TestABlockVariableWithNoPointsIsStillTraced(t *testing.T) {
	body := `__block long wide; __block id object; dispatch_sync(q, ^{ n = 1; wide = n; object = [NSObject new]; }); n = wide + !object;`
	seen := map[string]bool{}
	objctest.Run(t, fmt.Sprintf(aroundBlockVariable, body), thread.WithTrace(func(e trace.Event) {
		seen[fmt.Sprint(e.Kind, " ", e.Name)] = true
	}))
	for _, name := range []string{"n", "wide", "object"} {
		for _, kind := range []trace.EventKind{trace.Read, trace.Write} {
			if event := fmt.Sprint(kind, " ", name); !seen[event] {
				t.Errorf("the trace lacks %q", event)
			}
		}
	}
}

func TestALoopThatWritesABlockVariableIsNotPolling(t *testing.T) {
	for _, variable := range []string{"n", "wide"} {
		body := `static int step = 1; __block long wide = 0;
			dispatch_after(dispatch_time(0, NSEC_PER_SEC), q, ^{ puts("too soon"); });
			while (` + variable + ` < 3000) ` + variable + ` += step;
			n += wide;`
		if report := objctest.Run(t, fmt.Sprintf(aroundBlockVariable, body)); !slices.Equal(report.Output, []string{"3000"}) {
			t.Errorf("counting in %s prints %q", variable, report.Output)
		}
	}
}

func TestASearchLetsEitherThreadDrainASharedPool(t *testing.T) {
	program := objctest.Compile(t, `// hotpage: mrc
#import <Foundation/Foundation.h>
int main(void) {
	dispatch_group_t g = dispatch_group_create();
	NSAutoreleasePool *pool = [NSAutoreleasePool new];
	for (int i = 0; i < 2; i++) dispatch_group_async(g, dispatch_get_global_queue(0, 0), ^{ [pool release]; });
	[pool release];
	dispatch_group_wait(g, DISPATCH_TIME_FOREVER);
	exit(0);
}`)
	result := explore(t, program, profile.Modern(), stress.WithStrategy(stress.Exhaustive), stress.WithRuns(200))
	if !slices.ContainsFunc(result.Findings, func(f trace.Finding) bool { return f.Kind == trace.APIMisuse }) {
		t.Errorf("no worker drained the main thread's pool: %s", result)
	}
}
