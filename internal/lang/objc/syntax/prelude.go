package syntax

import (
	_ "embed" // for builtin.h
	"iter"
	"strings"
	"sync"

	"github.com/hotpage-sim/hotpage/internal/source"
)

//go:embed builtin.h
var builtinMacros string

// A Prelude stands in for the system headers. It is safe for concurrent use.
//
// Only its protocols are parsed at once. A program uses few of the macros, C types and classes,
// so their text is set aside, and each is read when its name is first looked up.
type Prelude struct {
	// Unit has the declarations that are not set aside.
	Unit *Unit

	macros  map[string]*definition
	classes map[string]*Piece   // with the @interface of each, or nil if it is not set aside
	names   map[string]nameKind // of Unit
	isValue func(name string) bool
	// pieces has the first piece that mentions each word. C declares a name before it is used, so only that one can declare it.
	pieces map[string]*Piece
	limit  int // the pieces that start here in the text or later are hidden
}

// A definition is a #define of the prelude.
type definition struct {
	text  string // what follows the macro's name
	once  sync.Once
	macro *macro
}

// A Piece is one declaration of the prelude: of C types or enumerators, which starts a line with typedef,
// enum or struct and ends a line, or an @interface with no members.
type Piece struct {
	// Start is its place in the prelude's text. It can use only the pieces that start before it.
	Start int

	text    string
	prelude *Prelude
	once    sync.Once
	unit    *Unit
	names   map[string]nameKind
}

// builtins is the prelude of a file that is given none.
var builtins = sync.OnceValue(func() *Prelude {
	p := &Prelude{macros: map[string]*definition{}}
	p.setAside(builtinMacros)
	return p
})

// ParsePrelude parses the declarations and macros that every program can use.
// isValue knows the functions and variables that are declared apart from it, and may be nil.
func ParsePrelude(text string, isValue func(name string) bool) (*Prelude, error) {
	p := &Prelude{
		macros: make(map[string]*definition, 400), classes: make(map[string]*Piece, 200), pieces: make(map[string]*Piece, 1500),
		isValue: isValue, limit: len(text),
	}
	p.setAside(builtinMacros)
	unit, names, err := parse(SystemFile(p.setAside(text)), Config{Prelude: p, ARC: true})
	if err != nil {
		return nil, err
	}
	p.Unit, p.names = unit, names
	return p, nil
}

// SystemFile returns a file for some of the system's declarations.
func SystemFile(text string) *source.File { return &source.File{Name: "<system>", Text: text} }

// setAside indexes the macros and pieces of a text, and returns the rest of it.
func (p *Prelude) setAside(text string) string {
	const emptyBody = "\n@end"
	var rest strings.Builder
	for start := 0; start < len(text); {
		next := text[start:]
		item := linesUntil(next, func(string) bool { return true })
		switch {
		case strings.HasPrefix(next, "#define "):
			item = linesUntil(next, func(lines string) bool { return !strings.HasSuffix(lines, `\`) })
			p.addMacro(strings.TrimPrefix(item, "#define "))
		case hasAnyPrefix(next, "typedef ", "enum ", "struct "):
			item = linesUntil(next, endsDeclaration)
			p.addPiece(&Piece{Start: start, text: item, prelude: p})
		case strings.HasPrefix(next, "@class "):
			for name := range wordsIn(strings.TrimPrefix(item, "@class ")) {
				if !p.IsClass(name) {
					p.classes[name] = nil
				}
			}
		case strings.HasPrefix(next, "@interface ") && strings.HasPrefix(next[len(item):], emptyBody):
			item = next[:len(item)+len(emptyBody)]
			p.classes[firstWord(strings.TrimPrefix(item, "@interface "))] = &Piece{Start: start, text: item, prelude: p}
		default:
			rest.WriteString(item)
			rest.WriteByte('\n')
		}
		start += len(item) + 1
	}
	return rest.String()
}

// linesUntil returns the fewest whole lines at the start of text that are enough, without the last newline.
func linesUntil(text string, enough func(lines string) bool) string {
	for end := 0; ; end++ {
		length := strings.IndexByte(text[end:], '\n')
		if length < 0 {
			return text
		}
		end += length
		if enough(strings.TrimRight(text[:end], " \r")) {
			return text[:end]
		}
	}
}

func endsDeclaration(lines string) bool {
	return strings.HasSuffix(lines, ";") && strings.Count(lines, "{") == strings.Count(lines, "}")
}

// wordsIn yields the names and keywords of a text.
func wordsIn(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; i < len(text); i++ {
			start := i
			for i < len(text) && isNameByte(text[i]) {
				i++
			}
			if start < i && !isDigit(text[start]) && !yield(text[start:i]) {
				return
			}
		}
	}
}

func (p *Prelude) addMacro(text string) {
	name := firstWord(text)
	p.macros[name] = &definition{text: strings.TrimPrefix(text, name)}
}

func firstWord(text string) string {
	for word := range wordsIn(text) {
		return word
	}
	return ""
}

func (p *Prelude) addPiece(piece *Piece) {
	for word := range wordsIn(piece.text) {
		if p.pieces[word] == nil {
			p.pieces[word] = piece
		}
	}
}

func (p *Prelude) macro(name string) *macro {
	d := p.macros[name]
	if d == nil {
		return nil
	}
	d.once.Do(func() { d.macro = newMacro(newLexer(SystemFile(d.text), d.text).restOfLine()) })
	return d.macro
}

// Piece returns the only piece that can declare a name or a tag, or nil.
func (p *Prelude) Piece(word string) *Piece { return p.pieces[word] }

// IsClass reports whether a name is announced as a class's, or has an interface that is set aside.
func (p *Prelude) IsClass(name string) bool {
	_, is := p.classes[name]
	return is
}

// Interface returns the piece that declares a class, or nil.
func (p *Prelude) Interface(class string) *Piece { return p.classes[class] }

func (p *Prelude) kindOf(name string) nameKind {
	switch {
	case p.IsClass(name):
		return className
	case p.isValue != nil && p.isValue(name):
		return valueName
	case p.names[name] != unknownName:
		return p.names[name]
	}
	if piece := p.pieces[name]; piece != nil && piece.Start < p.limit && keywords[name] == notKeyword {
		piece.once.Do(piece.parse)
		return piece.names[name]
	}
	return unknownName
}

// Unit returns the piece's tree. A fault in it is a bug of the library's, which its tests catch.
func (piece *Piece) Unit() *Unit {
	piece.once.Do(piece.parse)
	return piece.unit
}

func (piece *Piece) parse() {
	p := piece.prelude
	earlier := &Prelude{macros: p.macros, classes: p.classes, pieces: p.pieces, limit: piece.Start}
	unit, names, err := parse(SystemFile(piece.text), Config{Prelude: earlier, ARC: true})
	if err != nil {
		panic(err)
	}
	piece.unit, piece.names = unit, names
}
