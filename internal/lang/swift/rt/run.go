package rt

import (
	"github.com/hotpage-sim/hotpage/dispatch"
	"github.com/hotpage-sim/hotpage/internal/diagnosis"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/model/heap"
	"github.com/hotpage-sim/hotpage/internal/vm"
	"github.com/hotpage-sim/hotpage/thread"
	"github.com/hotpage-sim/hotpage/trace"
)

// A run is all that one run of a program changes.
type run struct {
	program *Program
	core    *core.Process
	globals []*globalState // by Global.index
	classes core.Map[*Type, *vm.Class]
	// swiftClasses is the reverse of classes, and also has the nearest Swift class of Objective-C's others.
	swiftClasses  core.Map[*vm.Class, *Type]
	typeAddresses core.Map[*Type, trace.Address]
	singletons    core.Map[*Type, *Object]
	noted         core.Map[string, bool]
}

var runSlot = core.NewProcessSlot(func(p *core.Process) *run {
	r, roots := core.Bound(p, func(r *run) func(*heap.Roots) { return r.roots })
	r.core = p
	heap.AddRoots(p, roots)
	return r
})

const serialize diagnosis.Cure = "keep the variable in an actor, or make every access on one serial queue or under one lock."

// terms are Swift's words for what findings speak of.
var terms = diagnosis.Terms{
	Pool: "autoreleasepool { }", Dealloc: "deinit", Block: "closure", WeakSelf: "[weak self]", Bridged: true,
	Classes: map[string]string{
		"__NSMallocBlock__": "closure", "__NSStackBlock__": "closure", "__NSGlobalBlock__": "closure",
		"__NSCFTimer": "Timer", "__NSObserver": "notification observer",
		"__NSCFString": "NSString", "__NSCFNumber": "NSNumber", "__NSCFBoolean": "NSNumber",
		"OS_dispatch_queue": "DispatchQueue", "OS_dispatch_queue_serial": "DispatchQueue", "OS_dispatch_queue_concurrent": "DispatchQueue",
		"OS_dispatch_queue_global": "DispatchQueue", "OS_dispatch_queue_main": "DispatchQueue",
		"OS_dispatch_group": "DispatchGroup", "OS_dispatch_semaphore": "DispatchSemaphore",
		"OS_dispatch_source": "DispatchSource", "OS_dispatch_data": "DispatchData",
		"_Caller": "stand-in caller",
	},
	Cures: map[diagnosis.Cure]diagnosis.Cure{
		diagnosis.Serialize:         serialize,
		diagnosis.BalanceRetains:    "look for a closure that captures a variable which holds it, or an Unmanaged retain with no release.",
		diagnosis.ReleaseWhatYouOwn: "look for two threads that assign one variable, or an Unmanaged release with no retain.",
		diagnosis.HoldStrongly:      "look for a variable that one thread reads while another assigns it, or an unowned(unsafe) or Unmanaged reference.",
		diagnosis.EndRecursion:      "end the recursion. A computed property that uses its own name calls itself.",
	},
}

// helperNames are what reports call the library's private classes that are not named for a public type.
var helperNames = map[string]string{
	"_LockedValue": "lock's state", "_UnfairLock": "os_unfair_lock", "_AsyncStreamReader": "stream's iterator",
}

// Run makes th the main thread of a run of p, and calls entry.
func (p *Program) Run(th *thread.Thread, settings vm.Settings, entry func(c *Call)) {
	process := (*core.Thread)(th).Process()
	runSlot.Get(process).program = p // first, so that the audit starts with the globals
	vm.Start(th, p.image, settings)
	process.SetTerms(terms)
	Enter(th, entry)
}

// Main calls a function with no parameters as a program's main, as a task if it is async, and then exits.
func (c *Call) Main(decl *ir.Func) {
	if !decl.Async {
		c.callMain(decl)
		c.VM.MainReturned(0)
		return
	}
	c.Call(c.run.program.Runtime("task.main"), c.NewFunc("async main", func(c *Call) Value {
		c.callMain(decl)
		c.VM.Exit(0)
		return Void
	}))
}

func (c *Call) callMain(decl *ir.Func) {
	c.Release(c.Call(c.run.program.Function(decl, nil)))
	if err, thrown := c.Catch(); thrown {
		c.TrapFor("catch the error with do and catch.", "Error raised at top level: "+c.DebugDescribe(err, c.Ground(types.Any)))
	}
}

// Note adds a remark to the report, at the first place that calls for it.
func (c *Call) Note(message string) {
	if !c.run.noted.Get(message) {
		c.run.noted.Set(message, true)
		c.run.core.Note(trace.Note{Pos: c.t.Pos(), Message: message})
	}
}

// A Global is a global variable or a stored static property.
type Global struct {
	Decl  *ir.Global
	index int
	// first computes its first value, if it is lazy.
	first *Function
}

type globalState struct {
	Variable
	once dispatch.Once
	// early says that it got its value before there was a second thread.
	early bool
}

// Global returns the global of a declaration.
func (p *Program) Global(decl *ir.Global) *Global {
	var first *Function
	if decl.Init != nil {
		first = p.Function(decl.Init, nil)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.globals[decl] == nil {
		p.globals[decl] = &Global{Decl: decl, index: len(p.globals), first: first}
	}
	return p.globals[decl]
}

func (r *run) global(g *Global) *globalState {
	if g.index < len(r.globals) && r.globals[g.index] != nil {
		return r.globals[g.index]
	}
	return r.newGlobal(g)
}

func (r *run) newGlobal(g *Global) *globalState {
	for len(r.globals) <= g.index {
		r.globals = core.Append(r.core, r.globals, nil)
	}
	r.globals[g.index] = core.New[globalState](r.core)
	r.globals[g.index].Value = Unset
	return r.globals[g.index]
}

// Global returns this run's storage for g.
func (f *Frame) Global(g *Global) *Variable { return &f.run.global(g).Variable }

// Constant returns the value of a constant of top-level code, which is Unset until that declares it.
func (f *Frame) Constant(g *Global) Value {
	if all := f.run.globals; g.index < len(all) && all[g.index] != nil {
		return all[g.index].Value
	}
	return Unset
}

// Initialize gives a lazy global its value, once. Other threads that need it wait.
func (f *Frame) Initialize(g *Global) {
	if state := f.run.global(g); !state.early {
		state.once.Do(f.VM.Th, func(*thread.Thread) {
			v := f.Call.Call(g.first)
			state.Value, state.early = v, f.run.core.Alone()
			if g.Decl.Ownership != ir.Strong {
				state.Value = f.Weaken(v, &g.Decl.Storage)
				f.Release(v)
			}
		})
	}
}

// TypeAddress returns the address that stands for a type's metadata.
func (c *Call) TypeAddress(t *Type) trace.Address {
	if c.run.typeAddresses.Get(t) == 0 {
		c.run.typeAddresses.Set(t, c.t.NewAddress(countedSize))
	}
	return c.run.typeAddresses.Get(t)
}
