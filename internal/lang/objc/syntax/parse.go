package syntax

import "github.com/hotpage-sim/hotpage/internal/source"

// The limits on one unit. Source beyond them is refused.
const (
	maxKept     = 2_000_000 // tokens after preprocessing, in all the units of a program
	maxTokens   = 5_000_000 // tokens read from files, and again tokens made by macros
	maxNesting  = 1000      // levels of brackets, statements, declarators or macro calls
	maxChain    = 10_000    // operators in a row, or "else if" branches
	maxIncludes = 100       // levels of #include
)

// maxLittered is the size up to which a file that does not parse may be something copied from a page.
const maxLittered = 1 << 20

// Config says how to parse a file.
type Config struct {
	// Prelude supplies macros and type names. If it is nil, only the compiler's own are known.
	Prelude *Prelude
	// ARC is the answer to __has_feature(objc_arc).
	ARC bool
	// Include finds a header that is not the system's, or returns nil. It must return the same
	// *source.File for the same header. If it is nil, there are no such headers.
	Include func(Import) *source.File
	// Module returns the headers that "@import name;" brings in. It may be nil.
	Module func(name string) []*source.File
	// Defines holds the definitions of the command line, and is read first. It may be nil.
	Defines *source.File
	// Prefix is read before the file, as a project's precompiled header is. It may be nil.
	Prefix *source.File
	// Kept is the sum of Tokens over the program's earlier units.
	Kept int
	// Lenient passes over a function's body or a C declaration that cannot be read, if nothing else helps.
	Lenient bool

	recovering bool // it is doing so
	littered   bool // the file did not parse as it stands
}

// Parse preprocesses and parses a file. Its error is an *[source.Error].
func Parse(file *source.File, config Config) (*Unit, error) {
	unit, _, err := parse(file, config)
	if err != nil && len(file.Text) <= maxLittered {
		config.littered = true
		unit, _, err = parse(file, config)
	}
	if err != nil {
		config.littered, config.recovering = false, true
		if recovered, _, still := parse(file, config); still == nil {
			return recovered, nil
		}
		return nil, err
	}
	return unit, nil
}

// parse also returns the names that the file declares.
func parse(file *source.File, config Config) (_ *Unit, _ map[string]nameKind, err error) {
	unit := &Unit{File: file}
	pp := newPreprocessor(unit, config)
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *source.Error:
			if unit.Slips != nil { // reading past it may have led to this one
				failure = unit.Slips[0]
			}
			err = diagnose(pp.out, failure)
		case limitError:
			err = failure.error
		default:
			panic(failure)
		}
	}()
	if config.Defines != nil {
		pp.run(config.Defines)
	}
	if config.Prefix != nil {
		pp.run(config.Prefix)
	}
	pp.run(file)
	p := newParser(unit, pp.finish(file), pp.prelude)
	p.packs, p.mending = pp.packs, config.littered
	p.lenient = config.recovering && (config.Lenient || unit.Unmodelled)
	p.file()
	return unit, p.names, nil
}

// fail abandons the parse.
func fail(pos Pos, format string, args ...any) {
	panic(source.Errorf(pos, format, args...))
}

// A limitError needs no search for a better cause.
type limitError struct{ error }

// exceed abandons the parse at one of the limits.
func exceed(pos Pos, format string, limit int) {
	panic(limitError{source.Errorf(pos, format+", which is hotpage's limit", limit)})
}
