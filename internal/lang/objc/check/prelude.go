package check

import (
	"math"
	"sync"

	"github.com/hotpage-sim/hotpage/internal/lang/objc/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/types"
)

// Prelude is what the system declares. It is safe for concurrent use.
//
// Its protocols are checked at once. A class, C type, enumerator, function, variable, method
// or property is checked when a program first uses its word, since most programs use few of them.
type Prelude struct {
	*tables
	file *scope

	parsed *syntax.Prelude
	byWord func(word string) string
	words  sync.Map // from a word to the *Prelude that declares only it
	pieces sync.Map // from a *syntax.Piece to the *scope of what it declares
	// interfaces is shared with the preludes that parts of this one are checked against.
	interfaces *sync.Map // from a name to its *class
	checking   string    // the class whose interface is being checked against this prelude, which lacks it
}

// NewPrelude checks the system's declarations, apart from those whose text byWord gives. Its functions,
// methods and variables are native, except that a variable with an initialiser is a name for that value.
func NewPrelude(parsed *syntax.Prelude, byWord func(word string) string) (*Prelude, error) {
	p := &Prelude{tables: newTables(), parsed: parsed, byWord: byWord, interfaces: new(sync.Map)}
	c := newChecker(p.over(p.piecesBefore(math.MaxInt)))
	c.system = true
	if err := c.run([]Unit{{AST: parsed.Unit, ARC: true}}); err != nil {
		return nil, err
	}
	p.tables = c.tables
	p.file = &scope{names: c.unit.file.names, tags: c.unit.file.tags, onDemand: func(word string, tag bool) *scope {
		if types := p.piece(word, math.MaxInt); tag || types.names[word] != nil {
			return types
		}
		return p.declaring(word).file
	}}
	return p, nil
}

// over returns a prelude with p's classes and protocols, and the names of a scope.
func (p *Prelude) over(file *scope) *Prelude {
	return &Prelude{tables: p.tables, file: file, parsed: p.parsed, interfaces: p.interfaces}
}

func (p *Prelude) isClass(name string) bool { return p.announced[name] || p.parsed.IsClass(name) }

// class returns what the system's interface of a class declares, or nil.
func (p *Prelude) class(name string) *class {
	piece := p.parsed.Interface(name)
	if piece == nil || name == p.checking {
		return p.classes[name]
	}
	known, ok := p.interfaces.Load(name)
	if !ok {
		without := p.over(nothingDeclared.file)
		without.checking = name
		known, _ = p.interfaces.LoadOrStore(name, without.checkPart(piece.Unit()).classes[name])
	}
	return known.(*class)
}

// checkPart checks some of the system's declarations against p.
// A fault in them is a bug of the library's, which its tests catch.
func (p *Prelude) checkPart(unit *syntax.Unit) *Prelude {
	c := newChecker(p)
	c.system = true
	if err := c.run([]Unit{{AST: unit, ARC: true}}); err != nil {
		panic(err)
	}
	return &Prelude{tables: c.tables, file: c.unit.file}
}

// piecesBefore returns a scope of the C types and enumerators that are declared before a place in the prelude.
func (p *Prelude) piecesBefore(limit int) *scope {
	return &scope{onDemand: func(word string, _ bool) *scope { return p.piece(word, limit) }}
}

// piece returns what the piece for a word declares, if it starts before limit.
func (p *Prelude) piece(word string, limit int) *scope {
	piece := p.parsed.Piece(word)
	if piece == nil || piece.Start >= limit {
		return nothingDeclared.file
	}
	known, ok := p.pieces.Load(piece)
	if !ok {
		known, _ = p.pieces.LoadOrStore(piece, p.over(p.piecesBefore(piece.Start)).checkPart(piece.Unit()).file)
	}
	return known.(*scope)
}

var nothingDeclared = &Prelude{tables: newTables(), file: new(scope)}

// declaring returns the declarations of a word that byWord gives.
func (p *Prelude) declaring(word string) *Prelude {
	if p.byWord == nil {
		return nothingDeclared
	}
	if known, ok := p.words.Load(word); ok {
		return known.(*Prelude)
	}
	text := p.byWord(word)
	if text == "" {
		return nothingDeclared
	}
	unit, err := syntax.Parse(syntax.SystemFile(text), syntax.Config{Prelude: p.parsed, ARC: true})
	if err != nil {
		panic(err)
	}
	part := p.over(&scope{names: p.file.names, tags: p.file.tags, parent: p.piecesBefore(math.MaxInt)}).checkPart(unit)
	known, _ := p.words.LoadOrStore(word, part)
	return known.(*Prelude)
}

// holding returns the record that has cl's members of that name: cl itself, unless it is the prelude's.
func (p *Prelude) holding(cl *class, name string) *class {
	if p.class(cl.name) == cl {
		if part := p.declaring(name).classes[cl.name]; part != nil {
			return part
		}
	}
	return cl
}

// Method returns the signature of a method that the class declares or inherits, or nil.
func (p *Prelude) Method(class, selector string, classMethod bool) *types.Signature {
	c := checker{tables: p.tables, prelude: p}
	return c.findMethod(class, nil, member{selector, classMethod})
}

// Function returns the signature of a function, or nil.
func (p *Prelude) Function(name string) *types.Signature {
	if sym := p.file.lookup(name); sym != nil && sym.fn != nil {
		return sym.fn.Sig
	}
	return nil
}

// Adopted returns the protocols that the class itself adopts.
func (p *Prelude) Adopted(class string) []string {
	if found := p.class(class); found != nil {
		return found.protocols
	}
	return nil
}

// Inherited returns the protocols that a protocol directly inherits, and whether it is declared.
func (p *Prelude) Inherited(protocol string) ([]string, bool) {
	if found := p.protocols[protocol]; found != nil {
		return found.protocols, true
	}
	return nil, false
}

// HasSelector reports whether any of the system's classes has a method of that name.
func (p *Prelude) HasSelector(name string) bool {
	has := func(t *tables) bool { return t.pool[member{name, false}] != nil || t.pool[member{name, true}] != nil }
	return has(p.tables) || has(p.declaring(name).tables)
}

// Parsed returns the system's macros and type names, for parsing more source against.
func (p *Prelude) Parsed() *syntax.Prelude { return p.parsed }

// Declares reports whether the system has a function, variable or type of that name.
func (p *Prelude) Declares(name string) bool { return p.file.lookup(name) != nil }

// HasClass reports whether the system has a class of that name.
func (p *Prelude) HasClass(name string) bool { return p.class(name) != nil }
