package syntax

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

// A macro is a #define. It never changes, because a prelude's macros are shared.
type macro struct {
	params   map[string]int // nil for an object-like macro
	variadic bool
	body     []token
}

// An expansion is a run of tokens to be read before the file goes on.
type expansion struct {
	tokens []token
	macro  *macro // not to be expanded again inside them; may be nil
}

// newMacro reads what follows the name in a #define.
func newMacro(tokens []token) *macro {
	m := &macro{body: tokens}
	if len(tokens) > 0 && tokens[0].kind == lparen && !tokens[0].spaced {
		m.readParams(tokens)
	}
	if n := len(m.body); n > 0 && (m.body[0].kind == hashHash || m.body[n-1].kind == hashHash) {
		fail(m.body[0].pos, "'##' cannot stand at either end of a macro")
	}
	return m
}

func (m *macro) readParams(tokens []token) {
	m.params = map[string]int{}
	for i := 1; i < len(tokens); i++ {
		t, afterName := tokens[i], tokens[i-1].kind == ident
		_, repeated := m.params[t.text]
		switch {
		case t.kind == rparen:
			m.body = tokens[i+1:]
			return
		case t.kind == ident && !afterName && !repeated && !m.variadic:
			m.params[t.text] = len(m.params)
		case t.kind == ellipsis && !m.variadic:
			m.variadic = true
			if !afterName {
				m.params["__VA_ARGS__"] = len(m.params)
			}
		case t.kind == invalid:
			panic(invalidToken(t))
		case t.kind != Comma || !afterName:
			fail(t.pos, "unexpected %s among a macro's parameters", quote(t.text))
		}
	}
	fail(tokens[0].pos, "the macro's parameters have no closing ')'")
}

func (pp *preprocessor) lookup(name string) *macro {
	if m, ok := pp.macros[name]; ok {
		return m
	}
	return pp.prelude.macro(name)
}

// raw returns the next token without expanding it.
func (pp *preprocessor) raw() token {
	for len(pp.expansions) > 0 {
		top := &pp.expansions[len(pp.expansions)-1]
		if len(top.tokens) > 0 {
			t := top.tokens[0]
			top.tokens = top.tokens[1:]
			if t.kind == ident && pp.active[pp.lookup(t.text)] {
				t.noExpand = true
			}
			return t
		}
		delete(pp.active, top.macro)
		pp.expansions = pp.expansions[:len(pp.expansions)-1]
	}
	return pp.fromFile()
}

func (pp *preprocessor) push(tokens []token, m *macro) {
	pp.expansions = append(pp.expansions, expansion{tokens, m})
	if m != nil {
		pp.active[m] = true
	}
}

// acceptParen reads a '(' if one comes next.
func (pp *preprocessor) acceptParen() bool {
	t := pp.raw()
	if t.kind != lparen {
		pp.push([]token{t}, nil)
	}
	return t.kind == lparen
}

// expanded returns the next token that is not a macro.
func (pp *preprocessor) expanded() token {
	for {
		t := pp.raw()
		if t.kind != ident || t.noExpand {
			return t
		}
		switch m := pp.lookup(t.text); {
		case m == nil && isAnnotation(t.text):
			if pp.acceptParen() {
				pp.arguments(t, 1)
			}
		case m == nil:
			return pp.dynamic(t)
		case m.params == nil:
			pp.push(pp.substitute(&call{macro: m, name: t}, m.body), m)
		case pp.acceptParen():
			pp.push(pp.substitute(pp.readCall(m, t), m.body), m)
		default:
			return t
		}
	}
}

// isAnnotation recognises the SDK's availability and Swift macros, which mean nothing at run time.
func isAnnotation(name string) bool {
	return hasAnyPrefix(name, "NS_", "API_", "CF_", "OBJC_", "OS_", "UIKIT_", "__", "DEPRECATED_", "UNAVAILABLE_", "AVAILABLE_") &&
		slices.ContainsFunc([]string{"AVAILABLE", "DEPRECATED", "PROHIBITED", "_SWIFT"}, func(word string) bool {
			return strings.Contains(name, word)
		})
}

// dynamic expands the macros whose value depends on where they stand.
func (pp *preprocessor) dynamic(t token) token {
	switch t.text {
	case "__LINE__":
		t.kind, t.text = number, strconv.Itoa(int(t.pos.Line))
	case "__has_feature":
		if pp.acceptParen() {
			t.kind, t.text = number, strconv.Itoa(int(truth(pp.hasFeature(spell(pp.arguments(t, 1)[0])))))
		}
	case "__COUNTER__":
		t.kind, t.text = number, strconv.Itoa(pp.counter)
		pp.counter++
	case "__FILE__":
		t.kind, t.text = stringLit, stringify(t.pos.File.Name)
	case "__FILE_NAME__":
		t.kind, t.text = stringLit, stringify(path.Base(t.pos.File.Name))
	}
	return t
}

var stringEscaper = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

func stringify(text string) string { return `"` + stringEscaper.Replace(text) + `"` }

// A call is one use of a macro.
type call struct {
	*macro
	name     token
	args     [][]token
	expanded [][]token // the arguments, each expanded when it is first needed
}

func (pp *preprocessor) readCall(m *macro, name token) *call {
	want, most := len(m.params), maxTokens
	if m.variadic {
		most = want
	}
	args := pp.arguments(name, most)
	if m.variadic && len(args) == want-1 {
		args = append(args, nil)
	}
	if len(args) != want && (want > 0 || len(args) > 1 || len(args[0]) > 0) {
		fail(name.pos, "the macro %s takes %d arguments, but is given %d", name.text, want, len(args))
	}
	return &call{macro: m, name: name, args: args, expanded: make([][]token, len(args))}
}

// arguments reads up to the closing parenthesis, and splits at commas into at most most arguments.
func (pp *preprocessor) arguments(name token, most int) [][]token {
	args := [][]token{nil}
	for depth := 0; ; {
		t := pp.raw()
		pp.countMade(name.pos, 1)
		switch {
		case t.kind == eof:
			fail(name.pos, "the arguments of the macro %s have no closing ')'", name.text)
		case t.kind == invalid:
			panic(invalidToken(t))
		case t.kind == lparen:
			depth++
		case t.kind == rparen:
			depth--
			if depth < 0 {
				return args
			}
		case t.kind == Comma && depth == 0 && len(args) < most:
			args = append(args, nil)
			continue
		}
		args[len(args)-1] = append(args[len(args)-1], t)
	}
}

func (pp *preprocessor) countMade(pos Pos, tokens int) {
	pp.made += tokens
	if pp.made > maxTokens {
		exceed(pos, "macros expand to more than %d tokens", maxTokens)
	}
}

// expandAll expands tokens on their own.
func (pp *preprocessor) expandAll(tokens []token) []token {
	pp.depth++
	if pp.depth > maxNesting && len(tokens) > 0 {
		exceed(tokens[0].pos, "macro calls are nested more than %d deep", maxNesting)
	}
	pp.push([]token{{kind: eof}}, nil)
	pp.push(tokens, nil)
	out := make([]token, 0, len(tokens))
	for t := pp.expanded(); t.kind != eof; t = pp.expanded() {
		out = append(out, t)
	}
	pp.depth--
	return out
}

// substitute returns a macro's body with the call's arguments put in, and # and ## applied.
func (pp *preprocessor) substitute(c *call, body []token) []token {
	out := make([]token, 0, len(body))
	pasting, leftEmpty := false, true
	for len(body) > 0 {
		if body[0].kind == hashHash {
			pasting, body = true, body[1:]
			continue
		}
		rest := c.isRest(body[0])
		var piece []token
		piece, body = pp.operand(c, body, pasting)
		pp.countMade(c.name.pos, len(piece)+1)
		empty := len(piece) == 0
		switch last := len(out) - 1; {
		case !pasting || leftEmpty:
		case rest && out[last].kind == Comma: // ", ##__VA_ARGS__" drops the comma if nothing follows
			if empty {
				out, leftEmpty = out[:last], true
			}
		case !empty:
			out[last], piece = pp.paste(out[last], piece[0]), piece[1:]
		}
		out = append(out, piece...)
		pasting, leftEmpty = false, empty && (!pasting || leftEmpty)
	}
	if len(out) > 0 {
		out[0].first, out[0].spaced = c.name.first, c.name.spaced
	}
	return out
}

// isRest reports whether t names the variable arguments.
func (c *call) isRest(t token) bool {
	index, ok := c.params[t.text]
	return ok && c.variadic && index == len(c.params)-1
}

// operand returns what the start of body stands for, and the rest of body.
func (pp *preprocessor) operand(c *call, body []token, pasting bool) (piece, rest []token) {
	t, rest := body[0], body[1:]
	t.pos = c.name.pos
	if t.kind == hash && len(rest) > 0 {
		if index, ok := c.params[rest[0].text]; ok {
			t.kind, t.text = stringLit, stringify(spell(c.args[index]))
			pp.countMade(t.pos, len(t.text))
			return []token{t}, rest[1:]
		}
	}
	if t.text == "__VA_OPT__" && c.variadic {
		end := closingParen(rest)
		if end < 0 || slices.ContainsFunc(rest[:end], func(t token) bool { return t.text == "__VA_OPT__" }) {
			fail(t.pos, "__VA_OPT__ needs parentheses, and cannot be nested")
		}
		if len(c.args[len(c.args)-1]) > 0 {
			piece = pp.substitute(c, rest[1:end])
		}
		return piece, rest[end+1:]
	}
	index, ok := c.params[t.text]
	if !ok {
		return []token{t}, rest
	}
	piece = c.args[index]
	if !pasting && (len(rest) == 0 || rest[0].kind != hashHash) {
		if c.expanded[index] == nil {
			c.expanded[index] = pp.expandAll(piece)
		}
		piece = c.expanded[index]
	}
	if len(piece) > 0 {
		piece[0].spaced = t.spaced
	}
	return piece, rest
}

// closingParen returns the index of the ')' that matches a '(' at the start of tokens, or -1.
func closingParen(tokens []token) int {
	depth := 0
	for i, t := range tokens {
		switch {
		case t.kind == lparen:
			depth++
		case i == 0:
			return -1
		case t.kind == rparen:
			depth--
			if depth == 0 {
				return i
			}
		}
	}
	return -1
}

func (pp *preprocessor) paste(left, right token) token {
	text := left.text + right.text
	pp.countMade(left.pos, len(text))
	l := newLexer(nil, text)
	kind := l.scan()
	if l.offset != len(text) {
		fail(left.pos, "pasting %s and %s with ## does not make one token", quote(left.text), quote(right.text))
	}
	left.kind, left.text, left.noExpand = kind, text, false
	return left
}
