package vm

import "hash/fnv"

// A literal is what all runs know of a constant string.
type literal struct {
	text    any // a string, ready to be a Payload
	address uint64
}

// literalAddress depends on the text alone, and so not on who uses it first.
func literalAddress(text string) uint64 {
	h := fnv.New32a()
	_, _ = h.Write([]byte(text))
	return literalBase + uint64(h.Sum32())*32
}

// NewLiteral adds a constant string, and returns its index for [Frame.LiteralAt].
func (m *Image) NewLiteral(text string) int {
	index, ok := m.strings[text]
	if !ok {
		index = m.addGlobal(&Global{size: wordSize, literal: literal{text, literalAddress(text)}})
		m.strings[text] = index
	}
	return index
}

// LiteralAt returns the constant string with that index.
func (f *Frame) LiteralAt(index int) *Object {
	if f.p.globals[index] == nil {
		f.p.globals[index] = f.newLiteral(f.p.image.data[index].literal)
	}
	return f.p.globals[index]
}

// Literal returns the constant string with that text.
func (c *Call) Literal(text string) *Object {
	if index, ok := c.p.image.strings[text]; ok {
		return c.frame.LiteralAt(index)
	}
	o := c.p.literals.Get(text)
	if o == nil {
		o = c.newLiteral(literal{Box(c, text), literalAddress(text)})
		c.p.literals.Set(text, o)
	}
	return o
}

func (c *Call) newLiteral(l literal) *Object {
	c.Need(objectSize + len(l.text.(string)))
	if c.p.literal == nil {
		c.p.literal = c.classOr("__NSCFConstantString", "NSString")
		c.p.keepOwn()
	}
	return c.newObject(kindInstance, c.p.literal, l.address, l.text)
}
