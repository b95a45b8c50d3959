package interp

import (
	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// captureOffsets gives each capture of a block whole words to itself.
func captureOffsets(f *ir.Func) (offsets []int, size int) {
	word := vm.Word.Size()
	for _, capture := range f.Captures {
		offsets = append(offsets, size)
		if capture.Kind == ir.CaptureCell {
			size += word
		} else {
			size += (max(sizeOf(capture.Inner.Type), 1) + word - 1) / word * word
		}
	}
	return offsets, size
}

func (k *compiler) blockLiteral(x *ir.BlockLit) expr {
	offsets, size := captureOffsets(x.Func)
	code := &vm.BlockCode{Fn: k.function(x.Func), Signature: encoding(x.Func.Sig, "@?"), Layout: vm.Layout{Size: size}}
	if len(offsets) == 0 {
		index := k.image.NewConstant(func(c *vm.Call) vm.Value { return vm.FrameOf(c).NewGlobalBlock(code) })
		return func(c *frame) vm.Value { return c.Constant(index) }
	}
	captures := make([]capture, len(offsets))
	for i, source := range x.Func.Captures {
		code.Fields = appendCapture(code.Fields, source, offsets[i])
		captures[i] = k.capture(source, x.Pos())
		captures[i].offset = offsets[i]
	}
	site := &vm.Site{Pos: vm.At(x.Pos())}
	return func(c *frame) vm.Value {
		block := c.NewStackBlock(code)
		for i := range captures {
			if each := &captures[i]; each.word.kind != computed {
				vm.Capture(block, each.offset, each.word.read(c))
			} else {
				each.store(c, block.Add(int64(each.offset)))
			}
		}
		c.Site = site
		c.RetainCaptures(block)
		return block
	}
}

func appendCapture(fields []vm.Field, capture *ir.Capture, offset int) []vm.Field {
	t := capture.Outer.Type
	field := vm.Field{Name: capture.Outer.Name, Offset: offset}
	switch {
	case capture.Kind == ir.CaptureCell:
		field.Hold = vm.HoldCell
	case isAggregate(t):
		return managedFields(fields, field.Name, t, offset)
	case capture.Kind == ir.CaptureStrong:
		field.Hold = vm.HoldStrong
	case capture.Kind == ir.CaptureWeak:
		field.Hold = vm.HoldWeak
	case capture.Kind == ir.CaptureManual:
		field.Hold = vm.HoldManual
	default:
		return fields
	}
	return append(fields, field)
}

// A capture copies a variable into a block that is being made: as a word if that can be read in place, and else by store.
type capture struct {
	offset int
	word   operand
	store  func(c *frame, at vm.Value)
}

func (k *compiler) capture(source *ir.Capture, pos ir.Pos) capture {
	outer := refTo(source.Outer)
	outer.At = pos
	site := k.site(outer)
	switch source.Kind {
	case ir.CaptureCell:
		cell := k.address(outer)
		return capture{store: func(c *frame, at vm.Value) { vm.Capture(at, int(at.Int()), cell(c)) }}
	case ir.CaptureWeak:
		address := k.address(outer)
		return capture{store: func(c *frame, at vm.Value) {
			from := address(c)
			c.Site = site
			c.CopyWeak(at, from)
		}}
	}
	value, store := k.load(outer), k.storer(outer.Type().Plain(), site)
	compiled := capture{store: func(c *frame, at vm.Value) { store(c, at, value(c)) }}
	if !isAggregate(outer.Type()) && scalarOf(outer.Type()) == vm.Word {
		compiled.word = k.placeOperand(outer, value)
	}
	return compiled
}
