package check

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/types"
	"github.com/hotpage-sim/hotpage/internal/source"
)

// Unit is one source file and how to compile it.
type Unit struct {
	AST *syntax.Unit
	ARC bool
	// Lenient puts off errors in the code until a run reaches them, as suits a library that its own compiler accepts.
	Lenient bool
	// Resolver is asked about what the unit does not declare. It is nil for a complete program.
	Resolver Resolver
}

// checker holds the state of one Check or NewPrelude.
type checker struct {
	*tables
	prelude *Prelude // empty while the prelude itself is checked
	system  bool     // the prelude is being checked
	prog    *ir.Program

	defined             map[string]bool    // functions and variables that some unit defines for all
	linked              map[string]*symbol // those of them that have been declared
	implemented         map[string]bool    // classes
	structs             map[string]bool    // the tags that some unit defines
	records             map[origin]*types.Record
	paths               map[*types.Record]map[string][]*types.Field
	seen                map[origin]bool // interfaces and protocols
	constants           map[*ir.Var]ir.Expr
	extents             []extent         // of variable-length arrays
	ranged              int64            // elements filled by ranges of designators
	readOnly            map[*ir.Var]bool // the temporaries that hold a struct value
	deduced             map[syntax.Expr]*types.Type
	putOffAt            map[source.Pos]bool
	impls               []*implementation
	later               []func() // the third pass
	starters, finishers priorities

	unknown map[ir.Expr]*Undeclared // the values that stand for names which a resolver has claimed

	unit        *unit
	scope       *scope
	fn          *function
	callee      *syntax.Ident // of the latest call by name
	unevaluated int           // depth of sizeof and typeof
	mistyped    bool          // a name is undeclared, and is not spelled like one of a system header
	inMacro     int           // depth of calls of what may be a system macro that hotpage lacks
}

// unit is the state of one Unit.
type unit struct {
	Unit
	file     *scope
	init     *function              // initialises its globals
	within   string                 // the class whose @implementation is being read
	statics  map[string]bool        // the static functions that it defines
	bodies   map[*types.Record]bool // the structs that it has defined
	origins  map[origin]int
	resolved map[syntax.Type]*types.Type // struct and enum bodies, which declarators share
}

// origin identifies a declaration of a header across the units that import it.
type origin struct {
	file   string
	offset int32
	nth    int // among those that one macro expands to
}

func (c *checker) originOf(pos source.Pos) origin {
	place := origin{offset: pos.Offset}
	if pos.IsValid() {
		place.file = pos.File.Name
	}
	nth := c.unit.origins[place]
	c.unit.origins[place]++
	place.nth = nth
	return place
}

func newChecker(prelude *Prelude) *checker {
	return &checker{
		tables:      newTables(),
		prelude:     prelude,
		prog:        &ir.Program{},
		defined:     map[string]bool{},
		linked:      map[string]*symbol{},
		implemented: map[string]bool{},
		structs:     map[string]bool{},
		records:     map[origin]*types.Record{},
		paths:       map[*types.Record]map[string][]*types.Field{},
		seen:        map[origin]bool{},
		constants:   map[*ir.Var]ir.Expr{},
		readOnly:    map[*ir.Var]bool{},
		deduced:     map[syntax.Expr]*types.Type{},
		putOffAt:    map[source.Pos]bool{},
		unknown:     map[ir.Expr]*Undeclared{},
	}
}

// Check checks and links the units. The error is a *source.Error.
func Check(prelude *Prelude, units []Unit) (*ir.Program, error) {
	c := newChecker(prelude)
	if err := c.run(units); err != nil {
		return nil, err
	}
	return c.prog, nil
}

func (c *checker) run(sources []Unit) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *source.Error:
			err = r
		default:
			panic(r)
		}
	}()
	units := make([]*unit, len(sources))
	for i, source := range sources {
		units[i] = c.newUnit(source)
		c.survey(units[i], source.AST.Decls)
		for _, failure := range source.AST.Broken {
			c.notePutOff(failure)
		}
		for _, tag := range source.AST.Structs {
			c.structs[tag] = true
		}
	}
	for _, u := range units {
		c.enter(u)
		c.declareAll(u.AST.Decls)
	}
	c.layOutClasses()
	for _, work := range c.later {
		work()
	}
	c.orderStartup(units)
	return nil
}

func (c *checker) newUnit(given Unit) *unit {
	start := source.Pos{File: given.AST.File, Line: 1}
	return &unit{
		Unit:     given,
		file:     &scope{parent: c.prelude.file},
		statics:  map[string]bool{},
		bodies:   map[*types.Record]bool{},
		origins:  map[origin]int{},
		resolved: map[syntax.Type]*types.Type{},
		init: &function{Func: &ir.Func{
			Pos: start, Name: "(initial values)", ARC: given.ARC, Synthesized: true,
			Sig:  &types.Signature{Result: types.VoidType},
			Body: &ir.Scope{Where: at(start), End: start},
		}},
	}
}

func (c *checker) enter(u *unit) { c.unit, c.scope, c.fn = u, u.file, u.init }

// postpone leaves work for the third pass, in the current unit.
func (c *checker) postpone(work func()) {
	u := c.unit
	c.later = append(c.later, func() {
		c.enter(u)
		work()
	})
}

// survey notes what decls define.
func (c *checker) survey(u *unit, decls []syntax.Decl) {
	for _, d := range decls {
		switch d := d.(type) {
		case *syntax.FuncDecl:
			switch {
			case d.Storage == syntax.Static || d.Inline && d.Storage != syntax.Extern:
				u.statics[d.Name] = u.statics[d.Name] || d.Body != nil
			case d.Body != nil:
				if _, static := u.statics[d.Name]; static {
					u.statics[d.Name] = true
				} else {
					c.defined[d.Name] = true
				}
			}
		case *syntax.VarDecl:
			if d.Storage == syntax.NoStorage || d.Storage == syntax.Extern && d.Init != nil {
				c.defined[d.Name] = true
			}
		case *syntax.InterfaceDecl:
			if !d.IsCategory {
				c.announced[d.Name] = true
			}
			c.survey(u, d.Decls)
		case *syntax.ImplementationDecl:
			if d.Category == "" {
				c.announced[d.Name], c.implemented[d.Name] = true, true
			}
			c.survey(u, d.Decls)
		}
	}
}

func (c *checker) orderStartup(units []*unit) {
	for _, u := range units {
		if len(u.init.Body.Body) > 0 {
			c.addFunc(u.init.Func)
			c.prog.Startup = append(c.prog.Startup, u.init.Func)
		}
	}
	addLoad := func(methods []*ir.Func) {
		for _, m := range methods {
			if m.Kind == ir.ClassMethod && m.Selector == "load" {
				c.prog.Startup = append(c.prog.Startup, m)
			}
		}
	}
	for _, class := range c.prog.Classes {
		addLoad(class.Methods)
	}
	for _, category := range c.prog.Categories {
		addLoad(category.Methods)
	}
	c.prog.Startup = append(c.prog.Startup, c.starters.ordered()...)
	c.prog.AtExit = c.finishers.ordered()
}

// priorities are the functions that have the attribute constructor, or destructor.
type priorities map[*ir.Func]int

func (p *priorities) note(f *ir.Func, attr *syntax.Attr) {
	const last = 1 << 16
	if attr == nil {
		return
	}
	if *p == nil {
		*p = priorities{}
	}
	(*p)[f] = numberIn(attr, last)
}

func (p priorities) ordered() []*ir.Func {
	return slices.SortedFunc(maps.Keys(p), func(a, b *ir.Func) int { return cmp.Or(p[a]-p[b], a.Index-b.Index) })
}

func (c *checker) addFunc(f *ir.Func) {
	f.Index = len(c.prog.Funcs)
	c.prog.Funcs = append(c.prog.Funcs, f)
}

// fail ends the check with an error.
func fail(pos source.Pos, format string, args ...any) {
	panic(source.Errorf(pos, format, args...))
}

// mismatch is fail for a value whose type does not fit its use.
func mismatch(pos source.Pos, format string, args ...any) {
	err := source.Errorf(pos, format, args...)
	err.Code = source.TypeMismatch
	panic(err)
}

func node(pos source.Pos, t *types.Type) ir.Node { return ir.Node{At: pos, T: t} }

func at(pos source.Pos) ir.Where { return ir.Where{At: pos} }
