package fragment

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/check"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/symbols"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/syntax"
	"github.com/hotpage-sim/hotpage/internal/lazy"
	"github.com/hotpage-sim/hotpage/internal/source"
)

var (
	// essential matches the system's names that decide threads and lifetimes. Where hotpage lacks one, it is never guessed.
	essential = lazy.Regexp(`^(Dispatch[A-Z]|dispatch_|pthread_|os_unfair|OSAtomic|OSSpinLock|objc_|CFRunLoop|withUnsafe|with\w*Task|with\w*Continuation|` +
		`(Serial|Task|UnownedSerial)?Executor$|UnownedJob$|ExecutorJob$)`)
	// ofFoundation matches other names of the system's. A program that uses one is not a fragment for that.
	ofFoundation = lazy.Regexp(`^(NS[A-Z]|CF[A-Z]|Unsafe[A-Z]|File[A-Z]|URL[A-Z]|JSON[A-Z]|PropertyList|Date[A-Z]|\w+Formatter$|` +
		`(Bundle|Calendar|Locale|TimeZone|Decimal|IndexPath|IndexSet|Measurement|Process|Pipe|Progress|Scanner|Regex|Mirror|MemoryLayout|CommandLine|readLine|dump)$)`)
	// ofLanguage matches those of C and of the standard library that need no import of Foundation's.
	ofLanguage = lazy.Regexp(`^(_|M_[A-Z0-9]|SIMD|U?Int128$|Float(16|80)$|Any(Sequence|Collection|Iterator|\w+Collection)$|Regex|unsafe[A-Z]|withVaList|` +
		`(a?(sin|cos|tan)h?|exp|log|pow|sqrt|l?l?round|floor|ceil|fabs|erf|[lt]gamma)f?$|(m|c|re)alloc$|mem(cpy|set|cmp|move)$|str(len|cmp|dup|cpy|to[dl])$|(s?rand(om)?|srand48|getenv|setvbuf|puts|gettimeofday|clock_gettime\w*)$)`)
	// appModules are those of code that is not run from its top.
	appModules = []string{"UIKit", "SwiftUI", "AppKit", "Cocoa", "PlaygroundSupport", "XCTest", "Testing"}
)

// isWhole reports whether the module is a program: it has an entry, and declares or imports every name that it uses.
func (f *Fragment) isWhole(main *symbols.Module, config symbols.Config) bool {
	s := f.survey
	if f.options.Entry != "" || f.options.Each || s.macros["Playground"] || slices.ContainsFunc(appModules, func(name string) bool { return s.imports[name] }) {
		return false
	}
	missing := new(probe)
	config.Resolver = missing
	p, err := check.New(main, config)
	if err == nil {
		f.checked = p // a probe supplies nothing, so this will do for a program
	}
	switch {
	case err != nil:
		return !slices.ContainsFunc(f.file.Stmts, needsOwner)
	case p.Main() == nil, slices.ContainsFunc(f.file.Stmts, startsWithDot):
		return false
	case !s.hasMain && !slices.ContainsFunc(f.file.Stmts, acts):
		return false
	case len(s.imports) == 0 && !p.Main().Async && !s.hasMain && s.used["Task"] > 0:
		return false // as a program, it would exit before its tasks ran
	}
	for name, uses := range s.used {
		if uses > 0 && !s.declared[name] && !p.Knows(name) { // it may still be an inherited member
			eachFailure(p, main.Name, func(*ir.Fail) {})
			return !slices.ContainsFunc(missing.names, func(name string) bool {
				if slices.Contains(p.Misspelt, name) { // the run that reaches it says so
					return false
				}
				if len(s.imports) == 0 { // pasted code leaves its imports out
					return !ofLanguage().MatchString(name) || name == unshownValue || !isCapitalized(name)
				}
				return name == unshownValue || !essential().MatchString(name) && !ofFoundation().MatchString(name) && !ofLanguage().MatchString(name)
			})
		}
	}
	return !slices.ContainsFunc(f.file.Stmts, needsOwner)
}

// acts reports whether a statement of top-level code does anything: it is no declaration, or one of a variable that calls something.
func acts(stmt syntax.Stmt) bool {
	v, ok := stmt.(*syntax.VarDecl)
	if !ok {
		return isStatement(stmt)
	}
	return slices.ContainsFunc(v.Bindings, func(b *syntax.Binding) bool { return b.Init != nil && contains[*syntax.Call](b.Init) })
}

func startsWithDot(stmt syntax.Stmt) bool {
	x, ok := stmt.(*syntax.ExprStmt)
	if ok {
		_, ok = rootOf(x.X).(*syntax.Member)
	}
	return ok
}

// A probe lists the names that are not found, and supplies nothing.
type probe struct {
	symbols.Resolver
	names []string
}

func (p *probe) Declare(name string, _ source.Pos) []syntax.Decl {
	p.names = append(p.names, name)
	return nil
}

// evidence lists the names that show that a module is meant, though it is not imported.
var evidence = []struct {
	module string
	names  []string
}{
	{"SwiftUI", []string{"View", "App", "Scene", "State", "StateObject", "ObservedObject", "Binding", "ViewBuilder", "Text", "Button", "VStack", "List"}},
	{"Observation", []string{"withObservationTracking"}},
	{"Synchronization", []string{"Mutex", "Atomic"}},
	{"XCTest", []string{"XCTestCase", "XCTAssert", "XCTAssertTrue", "XCTAssertEqual", "XCTAssertNil"}},
	{"Testing", []string{"Test"}},
	{"os", []string{"OSAllocatedUnfairLock", "Logger"}},
}

func (f *Fragment) addImports() {
	text := "import UIKit\n"
	for _, e := range evidence {
		shown := slices.ContainsFunc(e.names, func(name string) bool {
			return f.survey.used[name] > 0 && !f.survey.declared[name] && (name != "State" && name != "Test" || f.survey.attributes[name])
		})
		if shown || e.module == "Testing" && f.survey.macros["expect"] || e.module == "SwiftUI" && slices.ContainsFunc(f.file.Stmts, isViewStatement) {
			text += "import " + e.module + "\n"
			f.survey.imports[e.module] = true
		}
	}
	f.swiftUI = f.survey.imports["SwiftUI"]
	f.file.Stmts = slices.Concat(generate(f.file.Source.At(0), text), f.file.Stmts)
}

// imports returns a file with nothing but the module's imports.
func (f *Fragment) imports(main *symbols.Module) *syntax.File {
	only := &syntax.File{Source: f.file.Source}
	for _, file := range main.Files {
		for _, stmt := range file.Stmts {
			if _, ok := stmt.(*syntax.ImportDecl); ok {
				only.Stmts = append(only.Stmts, stmt)
			}
		}
	}
	return only
}
