package syntax

import (
	"fmt"
	"strings"

	"github.com/hotpage-sim/hotpage/internal/lazy"
	"github.com/hotpage-sim/hotpage/internal/source"
)

// A parser holds the cursor over a unit's tokens, and the names in scope.
type parser struct {
	packs   packing
	unit    *Unit
	lenient bool    // see attempt
	mending bool    // it reads past slips
	tokens  []token // ends with an eof
	index   int
	tok     *token // tokens[index]

	names      map[string]nameKind
	outer      *Prelude
	shadowed   []binding       // to restore as scopes close
	typeParams map[string]Type // of the generic class being declared

	depth  int // of the parser's recursion
	height int // of the tree built at this depth so far
}

// nameKind is what the parser needs to know of a name.
type nameKind uint8

const (
	unknownName nameKind = iota
	valueName
	typedefName
	className
)

type binding struct {
	name string
	kind nameKind
}

func newParser(unit *Unit, tokens []token, outer *Prelude) *parser {
	return &parser{
		unit: unit, tokens: tokens, tok: &tokens[0], outer: outer,
		names: map[string]nameKind{
			"id": typedefName, "Class": typedefName, "SEL": typedefName, "instancetype": typedefName,
			"self": valueName, "super": valueName,
		},
	}
}

func (p *parser) kindOf(name string) nameKind {
	if kind := p.names[name]; kind != unknownName {
		return kind
	}
	if p.typeParams[name] != nil {
		return typedefName
	}
	return p.outer.kindOf(name)
}

func (p *parser) declare(name string, kind nameKind) {
	p.shadowed = append(p.shadowed, binding{name, p.names[name]})
	p.names[name] = kind
}

// openScope returns the mark that closeScope takes.
func (p *parser) openScope() int { return len(p.shadowed) }

func (p *parser) closeScope(mark int) {
	for i := len(p.shadowed) - 1; i >= mark; i-- {
		p.names[p.shadowed[i].name] = p.shadowed[i].kind
	}
	p.shadowed = p.shadowed[:mark]
}

// enter begins a level of nesting, and returns what leave takes. With chain, they bound the
// tree's height, so that every later stage can recurse over it freely.
func (p *parser) enter() (height int) {
	if p.depth++; p.depth > maxNesting {
		exceed(p.tok.pos, "the code is nested more than %d deep", maxNesting)
	}
	height, p.height = p.height, 0
	return height
}

func (p *parser) leave(height int) {
	p.depth--
	p.height = max(height, p.height+1)
}

// chain counts a node that a loop puts on top of the tree built so far.
func (p *parser) chain() {
	if p.height++; p.height > maxChain {
		exceed(p.tok.pos, "more than %d operators or branches are chained", maxChain)
	}
}

// peek returns the token n ahead.
func (p *parser) peek(n int) *token { return &p.tokens[min(p.index+n, len(p.tokens)-1)] }

func (p *parser) next() token {
	t := *p.tok
	p.skip(1)
	return t
}

func (p *parser) skip(n int) {
	p.index = min(p.index+n, len(p.tokens)-1)
	p.tok = &p.tokens[p.index]
}

func (p *parser) is(kind Token) bool { return p.tok.kind == kind }

// isAt reports whether "@word" comes next.
func (p *parser) isAt(word string) bool { return p.is(at) && p.peek(1).text == word }

func (p *parser) accept(kind Token) bool {
	ok := p.is(kind)
	if ok {
		p.skip(1)
	}
	return ok
}

func (p *parser) acceptWord(word string) bool { return p.tok.text == word && p.accept(ident) }

func (p *parser) acceptAt(word string) bool {
	ok := p.isAt(word)
	if ok {
		p.skip(2)
	}
	return ok
}

// weakSelfMacro matches the names that projects give their macro for "__weak typeof(self) weakSelf = self;".
var weakSelfMacro = lazy.Regexp(`^k?[A-Z]{0,3}_?(WeakSelf|StrongSelf|WEAK_?SELF|STRONG_?SELF)$`)

// acceptGap passes a "..." that stands for code left out, or such a macro that stands alone on its line and is not defined.
func (p *parser) acceptGap() bool {
	ok := p.accept(ellipsis) || p.is(ident) && p.tok.first && p.peek(1).first && weakSelfMacro().MatchString(p.tok.text) && p.accept(ident)
	p.unit.Loose = p.unit.Loose || ok
	return ok
}

func (p *parser) expect(kind Token) Pos {
	if !p.is(kind) {
		if kind == semi && p.tok.first && !p.is(invalid) && p.index > 0 {
			last := p.tokens[p.index-1]
			// A word alone on its line is more likely a macro or a caption than a statement that lacks its end.
			alone := last.first && last.kind == ident
			p.unit.mend(p.mending && !alone, source.Errorf(last.end(), "expected ';' after %s", quote(last.text)))
			return last.pos
		}
		p.unexpected(quote(kind.String()))
	}
	return p.next().pos
}

// end returns the place just after t, or t's own if it came out of a macro.
func (t token) end() Pos {
	if strings.HasPrefix(t.pos.File.Text[t.pos.Offset:], t.text) && !strings.ContainsAny(t.text, "\r\n") {
		t.pos.Offset += int32(len(t.text))
	}
	return t.pos
}

// name reads an identifier that is not a keyword.
func (p *parser) name(what string) token {
	if !p.isName(0) {
		p.unexpected(what)
	}
	return p.next()
}

func (p *parser) isName(ahead int) bool {
	t := p.peek(ahead)
	return t.kind == ident && keywords[t.text] == notKeyword
}

// nameList reads names with commas between them.
func (p *parser) nameList(what string) []string {
	names := []string{p.name(what).text}
	for p.accept(Comma) {
		names = append(names, p.name(what).text)
	}
	return names
}

// parenthesized reads a balanced group in parentheses, and returns what is inside.
func (p *parser) parenthesized() []token {
	end := closingParen(p.tokens[p.index:])
	if end < 0 {
		fail(p.expect(lparen), "this '(' is never closed")
	}
	inside := p.tokens[p.index+1 : p.index+end]
	p.skip(end + 1)
	return inside
}

func (p *parser) unexpected(want string) {
	switch t := p.tok; t.kind {
	case invalid:
		panic(invalidToken(*t))
	case eof:
		fail(t.pos, "expected %s, but the code ends here", want)
	case at:
		fail(t.pos, "expected %s, found %s", want, quote("@"+p.peek(1).text))
	default:
		fail(t.pos, "expected %s, found %s", want, quote(t.text))
	}
}

// quote shows source text in a message.
func quote(text string) string { return fmt.Sprintf("'%.60s'", strings.Map(source.Printable, text)) }

// keywordKind sorts the reserved words by where they can stand.
type keywordKind uint8

const (
	notKeyword keywordKind = iota
	basicKeyword
	typeKeyword
	qualifierKeyword
	storageKeyword
	attributeKeyword
	otherKeyword
)

var keywords = func() map[string]keywordKind {
	kinds := map[string]keywordKind{}
	for kind, words := range map[keywordKind]string{
		basicKeyword: "_Complex void _Bool char short int long float double signed __signed unsigned",
		typeKeyword:  "struct union enum typeof __typeof __typeof__ __auto_type",
		qualifierKeyword: `const __const volatile __volatile __volatile__ restrict __restrict __restrict__ _Atomic
			__strong __weak __unsafe_unretained __autoreleasing __block __kindof _Nullable _Nonnull _Null_unspecified
			_Nullable_result __nullable __nonnull __null_unspecified`,
		storageKeyword:   "typedef static extern auto register inline __inline __inline__ _Noreturn __thread _Thread_local",
		attributeKeyword: "__attribute__ __attribute _Alignas",
		otherKeyword: `if else while do for switch case default goto break continue return sizeof _Alignof __alignof
			__alignof__ _Static_assert _Generic asm __asm __asm__ __bridge __bridge_retained __bridge_transfer`,
	} {
		for _, word := range strings.Fields(words) {
			kinds[word] = kind
		}
	}
	return kinds
}()
