package rt

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/hotpage-sim/hotpage/internal/model/core"
)

// A text is a stretch of a base: a Go string, or a builder that may since have grown.
// The Value's n has the offsets of its start and its end. Only a Substring's start is not 0.

// asciiTexts saves an allocation for most characters.
var asciiTexts = func() (all [utf8.RuneSelf]any) {
	for i := range all {
		all[i] = string(rune(i))
	}
	return all
}()

// String returns the Value of a String, a Substring or a Character.
func String(s string) Value {
	if len(s) == 1 && s[0] < utf8.RuneSelf {
		return Value{1, asciiTexts[s[0]]}
	}
	return Value{uint64(len(s)), s}
}

// Stretch returns the base of a text, and where in that it starts and ends.
func (v Value) Stretch() (base string, start, end int) {
	switch p := v.p.(type) {
	case string:
		base = p
	case *strings.Builder:
		base = p.String()
	}
	return base, int(v.n >> 32), int(uint32(v.n))
}

// Text returns the UTF-8 of a String, a Substring or a Character.
func (v Value) Text() string {
	base, start, end := v.Stretch()
	return base[start:end]
}

// Slice returns the Substring between two offsets of a text's base.
func (v Value) Slice(start, end int) Value { return Value{uint64(start)<<32 | uint64(end), v.p} }

// Join returns the String of a followed by b. Appending to the latest result again and again takes linear time.
func (c *Call) Join(a Value, b string) Value {
	text := a.Text()
	if len(text)+len(b) <= 1 {
		return String(text + b)
	}
	builder, ok := a.p.(*strings.Builder)
	if !ok || builder.Len() != len(text) {
		const least = 16 // bytes, so that a few more appends fit
		c.VM.Need(len(text) + len(b))
		builder = core.New[strings.Builder](c.run.core)
		builder.Grow(max(len(text)+len(b), least))
		builder.WriteString(text)
	}
	if builder.Cap() < len(text)+len(b) {
		c.VM.Need(len(text))
	}
	c.VM.Need(len(b))
	builder.WriteString(b)
	return Value{uint64(builder.Len()), builder}
}

// Canonical returns a text in the form in which Swift compares it.
func (c *Call) Canonical(v Value) string {
	text := v.Text()
	c.VM.Need(len(text))
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return norm.NFC.String(text)
		}
	}
	return text
}

// SameText reports whether two texts are canonically equivalent.
func (c *Call) SameText(a, b Value) bool {
	return a.Text() == b.Text() || c.Canonical(a) == c.Canonical(b)
}
