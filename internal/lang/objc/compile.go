package objc

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/hotpage-sim/hotpage/internal/lang"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/check"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/fragment"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/fragment/standin"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/interp"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/lower"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/syntax"
	"github.com/hotpage-sim/hotpage/internal/lib"
	"github.com/hotpage-sim/hotpage/internal/source"
	"github.com/hotpage-sim/hotpage/internal/vm"
	"github.com/hotpage-sim/hotpage/trace"
)

// Language is the front end.
var Language = lang.Language{
	Name: "objc", Title: "Objective-C", Dealloc: "dealloc",
	Extensions: []string{".m", ".c", ".h", ".pch"},
	Imports:    localImports,
	Compile: func(files []*source.File, options lang.Options) (lang.Program, error) {
		program, err := Compile(files, options)
		if err != nil {
			return nil, err
		}
		return program, nil
	},
}

// system is what every program is compiled against.
type system struct {
	library *vm.Library
	parsed  *syntax.Prelude
	*check.Prelude
}

var (
	loadSystem     = sync.OnceValues(func() (*system, error) { return newSystem(lib.New()) })
	loadTestSystem = sync.OnceValues(func() (*system, error) { return newSystem(lib.NewForTests()) })
)

func newSystem(library *vm.Library) (*system, error) {
	parsed, err := syntax.ParsePrelude(library.Prelude(), library.HasValue)
	if err != nil {
		return nil, err
	}
	checked, err := check.NewPrelude(parsed, library.ByWord)
	return &system{library, parsed, checked}, err
}

// Encoding implements [vm.Prelude].
func (s *system) Encoding(class, selector string, classMethod bool) string {
	if sig := s.Method(class, selector, classMethod); sig != nil {
		return interp.MethodEncoding(sig)
	}
	return ""
}

// Compile compiles and links the sources. A fault in them is a [*source.Error].
// Siblings, which the user did not ask for, are left out if the program does not compile with them.
func Compile(sources []*source.File, options lang.Options) (*Program, error) {
	named := slices.DeleteFunc(slices.Clone(sources), func(f *source.File) bool { return f.Sibling })
	program, err := compileFiles(sources, options)
	if err == nil || len(named) == len(sources) {
		return program, err
	}
	program, alone := compileFiles(named, options)
	if alone != nil {
		return nil, alone
	}
	if failure, ok := errors.AsType[*source.Error](err); ok {
		program.plan.Notes = append(program.plan.Notes, trace.Note{
			Pos: failure.Pos.Place(), Message: "the files beside it that implement what it imports were left out, since they do not compile with it: " + failure.Message,
		})
	}
	return program, nil
}

func compileFiles(sources []*source.File, options lang.Options) (*Program, error) {
	files, err := newFileSet(sources)
	if err != nil {
		return nil, err
	}
	return compile(files, options)
}

func compile(files *fileSet, options lang.Options) (*Program, error) {
	load := loadSystem
	if options.Tests {
		load = loadTestSystem
	}
	sys, err := load()
	if err != nil {
		return nil, err
	}
	p := &Program{options: options, files: files}
	p.process = sync.OnceValue(p.processName)
	units, err := p.parse(sys)
	if err != nil {
		return nil, err
	}
	p.unchecked = findUnchecked(units)
	if options.Tests {
		return p, p.linkTests(sys, units)
	}
	eitherMode := p.couldBeMRC(units)
	checked, plan, err := fragment.Check(sys.Prelude, units, fragment.Options{Entry: options.Entry, Each: options.Each, Strict: options.Strict})
	if err != nil {
		return nil, err
	}
	lower.Program(checked)
	p.plan, p.lowered, p.code = plan, checked, interp.Compile(checked, sys.library, sys, standin.Probes(plan))
	p.entry = standin.Link(plan, checked, p.code, options.For)
	if eitherMode && !plan.Main {
		p.compareMRC()
	}
	return p, nil
}

// parse parses each file in its mode, and notes what the directives ask for.
func (p *Program) parse(sys *system) ([]check.Unit, error) {
	config := syntax.Config{Prelude: sys.parsed, Lenient: len(p.files.units) > 1 || p.options.Tests}
	var units []check.Unit
	var undecided []int // the units that are ARC because nothing in them says otherwise
	for _, file := range p.files.units {
		asked, err := readDirectives(file)
		if err != nil {
			return nil, err
		}
		if p.profile == "" {
			p.profile = asked.profile
		}
		asked.mode = cmp.Or(p.options.Counting, asked.mode, countingOf(file))
		p.configure(&config, file)
		tree, arc, err := parseIn(asked.mode, file, config)
		if err != nil {
			return nil, err
		}
		config.Kept += tree.Tokens
		if arc && asked.mode == lang.Detect {
			undecided = append(undecided, len(units))
		}
		units, p.arc = append(units, check.Unit{AST: tree, ARC: arc, Lenient: config.Lenient}), append(p.arc, arc)
	}
	config.Kept = 0
	return units, p.detectByDispatch(units, undecided, config)
}
