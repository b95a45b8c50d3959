package vm

import (
	"hash/maphash"
	"slices"
	"strings"
)

// A mention is a declaration of the library's, under one of the words that it goes by.
type mention struct {
	class      *NativeClass // nil for a function or a global
	word, text string
	earlier    int32 // as in an index's latest
	sign       byte  // + or -, for a method
	as         naming
}

// A naming is how a word names a declaration.
type naming uint8

const (
	asItself naming = iota
	asSetter        // it follows the mention of the getter
	asPropertyName
)

// An index has the mentions in order, chained by the hash of their words. It is filled
// at every start of the command, and a map of slices takes several times the memory.
type index struct {
	all    []mention
	latest [2048]int32 // one more than the position of the last mention of each chain
}

var wordSeed = maphash.MakeSeed()

func (x *index) chain(word string) *int32 {
	return &x.latest[maphash.String(wordSeed, word)%uint64(len(x.latest))]
}

func (x *index) add(m mention) {
	latest := x.chain(m.word)
	m.earlier = *latest
	x.all = append(x.all, m)
	*latest = int32(len(x.all))
}

// ByWord returns the Objective-C text that declares every function, global, method
// and property which goes by a name or a selector. It is "" if none does.
func (l *Library) ByWord(word string) string {
	var texts []string
	for at := *l.words.chain(word); at != 0; at = l.words.all[at-1].earlier {
		switch m := &l.words.all[at-1]; {
		case m.word != word:
		case m.class == nil:
			texts = append(texts, m.text+";\n")
		default:
			texts = append(texts, "@interface "+m.class.heading+"\n"+m.text+";\n@end\n")
		}
	}
	slices.Reverse(texts)
	return strings.Join(texts, "")
}

// HasValue reports whether a function or a global has that name.
func (l *Library) HasValue(name string) bool {
	return l.functions[name] != nil || l.globals[name] != nil
}

// A Declaration is one native as its author wrote it.
type Declaration struct {
	Class  string // empty for a function or a global
	Name   string // a selector with its + or -, or a C name
	Text   string
	Setter string // the selector that sets a property, or ""
}

// Declarations lists every native: methods by class, then functions and globals.
func (l *Library) Declarations() []Declaration {
	byClass := map[*NativeClass][]Declaration{}
	for _, m := range l.words.all {
		switch list := byClass[m.class]; {
		case m.class == nil:
			byClass[nil] = append(list, Declaration{Name: m.word, Text: m.text})
		case m.as == asItself:
			byClass[m.class] = append(list, Declaration{Class: m.class.name, Name: string(m.sign) + m.word, Text: m.text})
		case m.as == asSetter:
			list[len(list)-1].Setter = m.word
		}
	}
	var all []Declaration
	for _, n := range l.classes {
		all = append(all, byClass[n]...)
	}
	return append(all, byClass[nil]...)
}
