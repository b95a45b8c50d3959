package vm

import (
	"github.com/hotpage-sim/hotpage/internal/diagnosis"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/model/heap"
)

// A Layout describes the captures of a block, or a __block variable.
type Layout struct {
	Name   string
	Size   int
	Fields []Field // those that hold something
}

// A Field is a reference inside a [Layout].
type Field struct {
	Name   string
	Offset int
	Hold   Hold
}

// BlockCode is what all blocks made by one literal share. It is their Payload.
type BlockCode struct {
	Fn *Function
	// Signature is the type encoding of its result and parameters.
	Signature string
	Layout
}

type blockPlace uint8

const (
	onStack blockPlace = iota
	onHeap
	inImage
)

func (c *Call) blockClass(place blockPlace) *Class {
	if c.p.blocks[place] == nil {
		c.findBlockClass(place)
	}
	return c.p.blocks[place]
}

func (c *Call) findBlockClass(place blockPlace) {
	c.classOr("NSBlock", "NSObject")
	c.p.blocks[place] = c.classOr([...]string{"__NSStackBlock__", "__NSMallocBlock__", "__NSGlobalBlock__"}[place], "NSBlock")
	c.p.keepOwn()
}

// NewGlobalBlock returns the constant block of a literal that captures nothing.
func (f *Frame) NewGlobalBlock(code *BlockCode) Value {
	return Value{to: &Object{kind: kindBlock, isa: f.blockClass(inImage), Payload: code, addr: code.Fn.addr + 32}}
}

// NewStackBlock returns a block on the stack. The caller stores its captures,
// then calls [Frame.RetainCaptures].
func (f *Frame) NewStackBlock(code *BlockCode) Value {
	o := f.newMemory(kindBlock, code.Size)
	o.isa, o.Payload, o.addr = f.blockClass(onStack), code, f.newStackAddress(blockHeader+code.Size)
	return o.Value()
}

const blockHeader = 32

// RetainCaptures retains what a new stack block captures strongly.
func (f *Frame) RetainCaptures(block Value) {
	o := block.to
	fields := o.Payload.(*BlockCode).Fields
	for i := range fields {
		if field := &fields[i]; field.Hold == HoldStrong {
			f.Retain(f.Deref(o.word(field.Offset)))
		}
	}
}

// EndStackBlock destroys the captures of a stack block whose scope is ending.
func (f *Frame) EndStackBlock(block Value) {
	if o := block.to; o != nil && o.isa == f.p.blocks[onStack] && !o.dead {
		f.destroyFields(o, o.Payload.(*BlockCode).Fields, false)
		o.dead = true
	}
}

// Captured returns the word at an offset in the block whose body is running.
func (f *Frame) Captured(offset int) Value { return f.Slots[0].to.word(offset) }

// Capture sets the word at an offset in a new stack block.
func Capture(block Value, offset int, v Value) { block.to.words[uint(offset)/wordSize] = v }

// CopyBlock is Block_copy: it returns a heap copy of a stack block, and retains any other.
func (c *Call) CopyBlock(o *Object) *Object {
	if o == nil || o.isa != c.p.blocks[onStack] {
		return c.Retain(o)
	}
	if o.dead {
		c.useAfterEnd(o, "a copy")
	}
	code := o.Payload.(*BlockCode)
	copied := c.allocate(c.blockClass(onHeap), kindBlock, code.Size)
	copied.Payload = code
	copy(copied.words, o.words)
	for i := range code.Fields {
		f := &code.Fields[i]
		word := &copied.words[uint(f.Offset)/wordSize]
		switch f.Hold {
		case HoldWeak:
			c.CopyWeak(copied.Value().Add(int64(f.Offset)), o.Value().Add(int64(f.Offset)))
		case HoldCell:
			c.shareCell(word.to)
		default:
			held := c.Deref(*word)
			*word = Nil
			if held != nil && held.kind == kindBlock {
				held = c.CopyBlock(held)
			} else {
				c.Retain(held)
			}
			*word = held.Value()
		}
		if c.thread().Tracing() {
			c.TraceHold(copied, word.to, "captured "+f.Name)
		}
	}
	return copied
}

// destroyContents releases what a heap block or a __block variable holds.
func (c *Call) destroyContents(o *Object) {
	switch layout := o.Payload.(type) {
	case *BlockCode:
		c.destroyFields(o, layout.Fields, true)
	case *Layout:
		c.destroyFields(o, layout.Fields, true)
	}
}

func (c *Call) destroyFields(o *Object, fields []Field, owner bool) {
	for i := len(fields) - 1; i >= 0; i-- {
		f := &fields[i]
		switch word := o.word(f.Offset); {
		case f.Hold == HoldWeak:
			c.DestroyWeak(o.Value().Add(int64(f.Offset)))
		case f.Hold == HoldCell && owner:
			c.Release(word.to)
		case f.Hold == HoldStrong || f.Hold == HoldManual && owner:
			c.Release(c.Deref(word))
		}
	}
}

// NewCell returns a pointer to a new __block variable, on the stack. A private one is never used by two tasks at once.
func (f *Frame) NewCell(layout *Layout, private bool) Value {
	o := f.newMemory(kindCell, layout.Size)
	if private && f.thread().Has(core.Edition2) {
		o.kind = kindPrivateCell
	}
	o.Payload, o.addr = layout, f.newStackAddress(layout.Size)
	return o.Value()
}

// shareCell gives a heap block a share in a __block variable. Its first move to
// the heap changes only its address, and makes it a counted object if it has
// anything to destroy.
func (c *Call) shareCell(o *Object) {
	if o.isa == nil {
		layout := o.Payload.(*Layout)
		o.isa, o.addr = c.classOr(cellClass, "NSObject"), c.newAddress(layout.Size)
		if len(layout.Fields) > 0 {
			c.count(o, core.New[heap.Object](c.p.core))
		}
	}
	c.Retain(o)
}

const cellClass = "__block variable"

// EndCell gives up a frame's share in a __block variable.
func (f *Frame) EndCell(cell Value) {
	if o := cell.to; o.isa == nil {
		f.destroyContents(o)
	} else {
		f.Release(o)
	}
}

// A NativeBlock is the Payload of a block that [Call.NewBlock] made, by way of
// which Go state can be called. It may be a [Holder] or a [Disposer] too.
type NativeBlock interface {
	// Invoke is the block's body. Its arguments are c.Arg(0) and on.
	Invoke(c *Call) Value
}

// NewBlock returns a heap block with a Go body, which the caller owns.
func (c *Call) NewBlock(body NativeBlock) *Object {
	o := c.allocate(c.blockClass(onHeap), kindBlock, 0)
	o.Payload = body
	return o
}

func invokeNativeBlock(c *Call) Value { return c.Self().Payload.(NativeBlock).Invoke(c) }

// CallBlock calls a block. Calling nil is a crash.
func (c *Call) CallBlock(block *Object, args ...Value) Value {
	k := c.frame.Push(BlockHidden + len(args))
	k.Slots[0] = block.Value()
	k.setArgs(BlockHidden, args)
	return k.RunBlock()
}

// RunBlock calls the block in the first slot of a pushed frame.
func (f *Frame) RunBlock() Value { return f.Run(f.blockBody()) }

// blockBody checks the block in the first slot of a pushed frame, and returns what it runs.
func (f *Frame) blockBody() *Function {
	o := f.Deref(f.Slots[0])
	if o == nil {
		f.Fail(diagnosis.BadAccess{Address: 0x10, What: "a nil block was called", Cure: diagnosis.TestBlock})
	}
	f.Use(o)
	if code, ok := o.Payload.(*BlockCode); ok {
		return code.Fn
	}
	if _, ok := o.Payload.(NativeBlock); !ok {
		f.badAccess(o.Value(), o.describe()+" was called as a block")
	}
	return &f.p.image.nativeBlock
}
