package native

import (
	"hash/fnv"
	"slices"
	"strings"

	"github.com/hotpage-sim/hotpage/internal/model/heap"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// Joined is strings.Join, within the limit on memory.
func Joined(c *vm.Call, parts []string, separator string) string {
	size := 0
	for _, part := range parts {
		size += len(part) + len(separator)
	}
	c.Need(size)
	return strings.Join(parts, separator)
}

// StringState is the state of a string on the heap. The Payload of a constant
// or tagged string is a Go string.
type StringState struct {
	Text    string
	buffer  *strings.Builder // of which text is the contents, once it has been appended to
	units   []uint16         // the text in UTF-16, once a mutable string has been asked for that
	Mutable bool
}

// IsImmutable implements [vm.Freezable].
func (s *StringState) IsImmutable() bool { return !s.Mutable }

// NewString returns an immutable string, which the caller owns. A short one is tagged.
func NewString(c *vm.Call, text string) *vm.Object {
	if text == "" {
		return c.Literal("")
	}
	if pointer, ok := heap.TaggedString(text); ok {
		return c.NewTagged(c.ClassNamed("NSTaggedPointerString"), pointer, vm.Box(c, text))
	}
	c.Need(len(text))
	return c.New("__NSCFString", vm.Place(c, StringState{Text: text}))
}

// NewMutableString returns a mutable string, which the caller owns.
func NewMutableString(c *vm.Call, text string) *vm.Object {
	c.Need(len(text))
	return c.New("__NSCFString", vm.Place(c, StringState{Text: text, Mutable: true}))
}

// StringValue returns an autoreleased string.
func StringValue(c *vm.Call, text string) vm.Value { return c.Autoreleased(NewString(c, text)) }

// GoString returns the text of a string, and "" for nil.
func GoString(c *vm.Call, o *vm.Object) string {
	if o == nil {
		return ""
	}
	c.Use(o)
	if text, ok := o.Payload.(string); ok {
		return text
	}
	state := ContentsOf[StringState](c, o, "length")
	if state.Mutable {
		c.Reads(o)
	}
	return state.Text
}

// IsString reports whether o is a string. It sends nothing.
func IsString(o *vm.Object) bool {
	if o == nil {
		return false
	}
	switch o.Payload.(type) {
	case string, *StringState:
		return true
	}
	return false
}

// TextArg returns a string argument that must not be nil.
func TextArg(c *vm.Call, i int) string {
	if !c.Bool(i) {
		Complain(c, InvalidArgument, "nil argument")
	}
	text := GoString(c, c.Obj(i))
	c.Spend(len(text) / 4)
	return text
}

// HashText returns the hash of a string with that text.
func HashText(text string) vm.Value {
	h := fnv.New64a()
	_, _ = h.Write([]byte(text)) // a hash never fails
	return vm.Int(h.Sum64())
}

func (s *StringState) Set(c *vm.Call, text string) {
	c.Need(len(text))
	s.Text, s.buffer, s.units = text, nil, nil
}

func (s *StringState) Append(c *vm.Call, text string) {
	const shortText = 16
	if s.buffer == nil {
		s.buffer = vm.Place(c, strings.Builder{})
		s.buffer.WriteString(s.Text)
	}
	c.Need(len(text))
	if s.buffer.Len()+len(text) > s.buffer.Cap() {
		c.Need(s.buffer.Len() + len(text))
		s.buffer.Grow(max(len(text), shortText))
	}
	s.buffer.WriteString(text)
	s.Text = s.buffer.String()
	if s.units != nil {
		c.Need(2 * len(text))
		s.units = append(s.units, ToUnits(text)...)
	}
}

// StringUnits returns a string in UTF-16, which must not be changed. A mutable string keeps that up as it grows.
func StringUnits(c *vm.Call, o *vm.Object) []uint16 {
	text := GoString(c, o)
	s, ok := o.Payload.(*StringState)
	if !ok || !s.Mutable {
		return UnitsOf(c, text)
	}
	if s.units == nil {
		s.units = slices.Clip(UnitsOf(c, text))
	}
	return slices.Clip(s.units)
}
