package syntax

import (
	"path"
	"slices"
	"strings"

	"github.com/hotpage-sim/hotpage/internal/source"
)

// A preprocessor obeys directives and expands macros.
type preprocessor struct {
	unit    *Unit
	config  Config
	prelude *Prelude
	macros  map[string]*macro // over the prelude's; nil for one that was undefined
	sources []*openFile
	entered map[*source.File]bool // true once the file must not be read again
	out     []token
	packs   packing

	expansions []expansion
	active     map[*macro]bool
	depth      int // of arguments being expanded
	read, made int // tokens, from files and by macros
	counter    int // __COUNTER__
}

// An openFile is a file that is being read.
type openFile struct {
	*lexer
	conditions []condition
}

// A condition is an open #if.
type condition struct {
	pos     Pos
	live    bool // the current branch is being kept
	settled bool // no later branch can be
}

func newPreprocessor(unit *Unit, config Config) *preprocessor {
	pp := &preprocessor{
		unit: unit, config: config, prelude: config.Prelude,
		macros: map[string]*macro{}, entered: map[*source.File]bool{}, active: map[*macro]bool{},
		out: make([]token, 0, min(len(unit.File.Text)/4, maxKept)),
	}
	if pp.prelude == nil {
		pp.prelude = builtins()
	}
	return pp
}

// run adds a file's tokens to the output.
func (pp *preprocessor) run(file *source.File) {
	pp.open(file)
	for t := pp.expanded(); t.kind != eof; t = pp.expanded() {
		if pp.unit.Tokens++; pp.config.Kept+pp.unit.Tokens > maxKept {
			exceed(t.pos, "the program has more than %d tokens after preprocessing", maxKept)
		}
		pp.out = append(pp.out, t)
		if t.kind == semi && pp.config.Module != nil {
			pp.importModule()
		}
	}
}

// importModule reads a module's headers, if the output ends with "@import Module;" or "@import Module.Part;".
func (pp *preprocessor) importModule() {
	name := len(pp.out) - 2
	for name >= 2 && pp.out[name-1].kind == dot {
		name -= 2
	}
	if name < 2 || pp.out[name-2].kind != at || pp.out[name-1].text != "import" {
		return
	}
	for _, header := range pp.config.Module(pp.out[name].text) {
		if _, seen := pp.entered[header]; !seen {
			importers := pp.sources
			pp.entered[header], pp.sources = true, nil
			pp.run(header)
			pp.sources = importers
		}
	}
}

// finish ends the output with an eof, which stands at the last token.
func (pp *preprocessor) finish(file *source.File) []token {
	end := token{kind: eof, first: true, pos: Pos{File: file, Line: 1}}
	if len(pp.out) > 0 {
		end.pos = pp.out[len(pp.out)-1].pos
	}
	pp.out = append(pp.out, end)
	return pp.out
}

func (pp *preprocessor) open(file *source.File) {
	start := Pos{File: file, Line: 1}
	if len(file.Text) > source.MaxSize {
		exceed(start, "the file is larger than %d MiB", source.MaxSize>>20)
	}
	pp.countRead(start, len(file.Text)/16) // so that rereading a file of comments is bounded too
	text := pp.unit.stripPage(file, pp.config.littered && file == pp.unit.File)
	if _, seen := pp.entered[file]; !seen {
		pp.entered[file] = false
	}
	pp.sources = append(pp.sources, &openFile{lexer: newLexer(file, text)})
}

func (pp *preprocessor) countRead(pos Pos, tokens int) {
	if pp.read += tokens; pp.read > maxTokens {
		exceed(pos, "the file and its headers have more than %d tokens", maxTokens)
	}
}

func (s *openFile) live() bool {
	return len(s.conditions) == 0 || s.conditions[len(s.conditions)-1].live
}

// fromFile returns the next token that the directives leave in.
func (pp *preprocessor) fromFile() token {
	for len(pp.sources) > 0 {
		s := pp.sources[len(pp.sources)-1]
		t := s.next()
		pp.countRead(t.pos, 1)
		switch {
		case t.kind == eof:
			if len(s.conditions) > 0 {
				pp.unit.mend(pp.config.littered, source.Errorf(s.conditions[len(s.conditions)-1].pos, "this conditional has no #endif"))
			}
			pp.sources = pp.sources[:len(pp.sources)-1]
		case t.kind == hash && t.first:
			if line := s.restOfLine(); len(line) > 0 {
				pp.countRead(t.pos, len(line))
				pp.directive(s, line[0], line[1:])
			}
		case s.live():
			return t
		}
	}
	return token{kind: eof}
}

func (pp *preprocessor) directive(s *openFile, name token, args []token) {
	if pp.conditional(s, name, args) || !s.live() {
		return
	}
	switch name.text {
	case "import", "include", "include_next":
		pp.include(name, args)
	case "define":
		pp.macros[macroName(name, args)] = newMacro(args[1:])
	case "undef":
		pp.macros[macroName(name, args)] = nil
	case "error":
		fail(name.pos, "#error %s", strings.Map(source.Printable, spell(args)))
	case "pragma":
		if len(args) == 1 && args[0].text == "once" {
			pp.entered[s.file] = true
		}
		if len(args) > 0 && args[0].text == "pack" {
			pp.packs.obey(len(pp.out), args[1:])
		}
	case "warning", "line", "ident":
	default:
		fail(name.pos, "%s is not a preprocessor directive", quote("#"+name.text))
	}
}

func macroName(directive token, args []token) string {
	if len(args) == 0 || args[0].kind != ident {
		fail(directive.pos, "#%s needs a macro's name", directive.text)
	}
	return args[0].text
}

// conditional obeys #if and its kin, and reports whether name is one of them.
func (pp *preprocessor) conditional(s *openFile, name token, args []token) bool {
	switch name.text {
	case "if", "ifdef", "ifndef":
		s.conditions = append(s.conditions, condition{pos: name.pos, settled: !s.live()})
	case "elif", "elifdef", "elifndef", "else", "endif":
		if len(s.conditions) == 0 {
			fail(name.pos, "#%s has no #if", name.text)
		}
	default:
		return false
	}
	if name.text == "endif" {
		s.conditions = s.conditions[:len(s.conditions)-1]
		return true
	}
	c := &s.conditions[len(s.conditions)-1]
	c.live = !c.settled && pp.holds(name, args)
	c.settled = c.settled || c.live
	return true
}

func (pp *preprocessor) include(directive token, args []token) {
	if len(args) > 0 && args[0].kind == ident {
		args = pp.expandAll(args)
	}
	header := headerName(directive.pos, args)
	if header.Angled && path.Ext(header.Name) == "" {
		fail(header.Pos, notCPlusPlus, quote("<"+header.Name+">"))
	}
	file, _ := pp.find(header)
	if file == nil {
		pp.unit.noteAbsent(header)
		return
	}
	once, seen := pp.entered[file]
	if directive.text == "import" {
		once, pp.entered[file] = seen, true
	}
	if once {
		return
	}
	if len(pp.sources) > maxIncludes {
		exceed(header.Pos, "headers include each other more than %d deep", maxIncludes)
	}
	pp.open(file)
}

func headerName(pos Pos, args []token) Import {
	if len(args) > 0 && args[0].kind == stringLit {
		return Import{Pos: args[0].pos, Name: strings.Trim(args[0].text, `"`)}
	}
	end := slices.IndexFunc(args, func(t token) bool { return t.kind == Gt })
	if end > 1 && args[0].kind == Lt {
		return Import{Pos: args[0].pos, Name: spell(args[1:end]), Angled: true}
	}
	if len(args) > 0 && args[0].kind == invalid {
		panic(invalidToken(args[0]))
	}
	panic(source.Errorf(pos, `expected a header's name, as "File.h" or <Framework/File.h>`))
}

// spell writes tokens out again.
func spell(tokens []token) string {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 && t.spaced {
			text.WriteByte(' ')
		}
		text.WriteString(t.text)
	}
	return text.String()
}
