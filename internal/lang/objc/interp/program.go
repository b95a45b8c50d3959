package interp

import (
	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/vm"
	"github.com/hotpage-sim/hotpage/thread"
)

// A Program is compiled code. It never changes, so any number of runs can share it.
type Program struct {
	image     *vm.Image
	functions map[*ir.Func]*vm.Function
	startup   []startup
	prepare   func(c *vm.Call)
	atExit    []*vm.Function
	main      *vm.Function
}

type startup struct {
	fn    *vm.Function
	class *vm.ClassDef // the receiver of a +load
}

// linker holds what the functions of one program share while they are compiled.
type linker struct {
	image     *vm.Image
	functions map[*ir.Func]*vm.Function
	globals   map[*ir.Var]int
	ivars     map[ivarKey]*vm.Ivar
	mentions  mentions
	probes    Probes
}

// Compile links a lowered program with the library that it was checked against.
// It cannot fail: what hotpage lacks stops a run when the run gets there.
func Compile(source *ir.Program, lib *vm.Library, prelude vm.Prelude, probes Probes) *Program {
	l := &linker{
		probes:    probes,
		image:     vm.NewImage(lib, prelude, newFrame),
		functions: make(map[*ir.Func]*vm.Function, len(source.Funcs)),
		globals:   make(map[*ir.Var]int, len(source.Globals)),
		ivars:     map[ivarKey]*vm.Ivar{},
	}
	for _, v := range source.Globals {
		l.globals[v] = l.image.NewGlobal(v.Name, sizeOf(v.Type))
	}
	l.defineClasses(source)
	for _, f := range source.Funcs {
		l.compileFunction(f)
	}
	l.mentions.foresee(l.image)
	p := &Program{image: l.image, functions: l.functions}
	for _, f := range source.Startup {
		p.startup = append(p.startup, startup{l.function(f), l.image.FindClass(f.Class)})
	}
	for _, f := range source.AtExit {
		p.atExit = append(p.atExit, l.function(f))
	}
	if source.Main != nil {
		p.main = l.function(source.Main)
	}
	return p
}

// function returns f's function, compiled or not yet. It is nil for a native that the library lacks.
func (l *linker) function(f *ir.Func) *vm.Function {
	if f.Native {
		l.mentions.natives = append(l.mentions.natives, f.Name)
		return l.image.NativeFunction(f.Name)
	}
	fn := l.functions[f]
	if fn == nil {
		fn = l.image.NewFunction(f.Name)
		l.functions[f] = fn
	}
	return fn
}

// used returns a selector that the program sends or implements.
func (l *linker) used(name string) *vm.Selector {
	sel := l.image.Selector(name)
	l.mentions.used = append(l.mentions.used, sel)
	return sel
}

// Watch has entered called at the start of each call of f. Call it before any run.
func (p *Program) Watch(f *ir.Func, entered func(c *vm.Call)) {
	fn := p.functions[f]
	body := fn.Body
	fn.Body = func(c *vm.Call) vm.Value {
		entered(c)
		return body(c)
	}
}

// Otherwise gives all classes a body for the messages that they
// do not handle and that it applies to. Call it before any run.
func (p *Program) Otherwise(applies func(*vm.Class, *vm.Selector) bool, body vm.Imp) {
	p.image.Otherwise(applies, body)
}

// Prepare has fn called at the start of each run, before any of the program's code. Call it before any run.
func (p *Program) Prepare(fn func(c *vm.Call)) { p.prepare = fn }

// Run makes th the main thread of the program: it initialises the globals, sends
// each +load, and calls entry. Pass [Program.Main] to run a whole program.
func (p *Program) Run(th *thread.Thread, settings vm.Settings, entry func(c *vm.Call)) {
	vm.Start(th, p.image, settings)
	vm.Enter(th, func(c *vm.Call) {
		if p.prepare != nil {
			p.prepare(c)
		}
		for _, fn := range p.atExit {
			c.AtExit(fn)
		}
		for _, s := range p.startup {
			s.run(c)
		}
		entry(c)
	})
}

func (s startup) run(c *vm.Call) {
	if s.class == nil {
		c.CallFunction(s.fn.Value())
		return
	}
	pool := c.PushPool()
	c.CallFunction(s.fn.Value(), c.Realize(s.class).Value(), c.Selector("load").Value())
	c.PopPool(pool)
}

// Main calls the program's main function, which it must have, and exits with its result.
func (p *Program) Main(c *vm.Call) {
	argv := c.NewLocal(2 * vm.Word.Size())
	c.Store(argv, vm.Word, c.NewCString(vm.FirstArgument))
	c.MainReturned(int(c.CallFunction(p.main.Value(), vm.Int(1), argv).Int()))
}
