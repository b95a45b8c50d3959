package vm

import (
	"iter"
	"strings"
)

// The library indexes each declaration by its name, and leaves the grammar to the
// language, which parses a declaration only when a program uses that name.
// Parsing them all would more than double the time that hotpage takes to start.

// inWord is a table because every start of the command tests every byte of every declaration.
var inWord = func() (table [256]bool) {
	for b := range table {
		table[b] = b == '_' || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z'
	}
	return table
}()

// wordsOf yields where each word of a text starts and ends, leaving out those in parentheses.
func wordsOf(text string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for i, depth := 0, 0; i < len(text); {
			start := i
			for i < len(text) && inWord[text[i]] {
				i++
			}
			switch {
			case start < i:
				if depth == 0 && !yield(start, i) {
					return
				}
				continue
			case text[i] == '(':
				depth++
			case text[i] == ')':
				depth--
			}
			i++
		}
	}
}

func firstWord(text string) string {
	for start, end := range wordsOf(text) {
		return text[start:end]
	}
	return ""
}

// nameIn returns the name that a declaration declares: the words that a colon
// follows, or else the last word. A block's name is the word after its caret.
func nameIn(declaration string) string {
	if sign := declaration[0]; (sign == '-' || sign == '+') && strings.Contains(declaration, ":") {
		return keywordsIn(declaration)
	}
	last, rest := "", ""
	for start, end := range wordsOf(declaration) {
		last, rest = declaration[start:end], declaration[end:]
	}
	if block, ok := strings.CutPrefix(strings.TrimLeft(rest, " *"), "(^"); ok {
		return firstWord(block)
	}
	return last
}

// keywordsIn returns the selector of a method that has parameters: each colon, with the word before it.
func keywordsIn(method string) string {
	selector := make([]byte, 0, 128)
	for {
		before, after, found := strings.Cut(method, ":")
		if !found {
			return string(selector)
		}
		start := len(before)
		for start > 0 && inWord[before[start-1]] {
			start--
		}
		selector, method = append(selector, method[start:len(before)+1]...), after
	}
}

// accessorsOf returns the sign and the selectors of a property's methods.
func accessorsOf(name, property string) (sign byte, getter, setter string) {
	sign, getter, setter = '-', name, "set"+strings.ToUpper(name[:1])+name[1:]+":"
	if attributes, _, _ := strings.Cut(property, ")"); strings.Contains(attributes, "(class") || strings.Contains(attributes, ", class") {
		sign = '+'
	}
	if _, rest, ok := strings.Cut(property, "getter="); ok {
		getter = firstWord(rest)
	}
	if _, rest, ok := strings.Cut(property, "setter="); ok {
		setter = firstWord(rest) + ":"
	}
	return sign, getter, setter
}
