package interp

import (
	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// An operand is a compiled expression that its user reads in place if it is simple, which saves a call.
type operand struct {
	kind     operandKind
	index    int // of the slot, or the offset of the capture
	constant vm.Value
	compute  expr // works for every kind
}

type operandKind uint8

const (
	computed operandKind = iota
	inSlot
	captured
	fixed
)

func (k *compiler) operand(x ir.Expr) operand {
	o := operand{compute: k.expr(x)}
	switch x := x.(type) {
	case *ir.IntConst:
		o.kind, o.constant = fixed, vm.Int(x.Value)
	case *ir.Load:
		o = k.placeOperand(x.Place, o.compute)
	}
	return o
}

// placeOperand returns the operand for a place that load reads.
func (k *compiler) placeOperand(p ir.Place, load expr) operand {
	if slot, ok := k.slotOf(p); ok {
		return operand{kind: inSlot, index: slot, compute: load}
	}
	if offset, ok := k.capturedWord(p); ok {
		return operand{kind: captured, index: offset, compute: load}
	}
	return operand{compute: load}
}

// nearIvar returns the object and the offset of p, if it is an ivar of an object that can be read in place.
func (k *compiler) nearIvar(p ir.Place) (owner operand, offset int64, ok bool) {
	ref, isIvar := p.(*ir.IvarRef)
	if !isIvar {
		return owner, 0, false
	}
	load, isLoad := ref.Object.(*ir.Load)
	ivar := k.ivars[ivarKey{ref.Ivar.Class, ref.Ivar.Name}]
	if !isLoad || ivar == nil {
		return owner, 0, false
	}
	owner = k.placeOperand(load.Place, nil)
	return owner, int64(ivar.Offset), owner.kind != computed
}

func (k *compiler) operands(list []ir.Expr) []operand {
	compiled := make([]operand, len(list))
	for i, x := range list {
		compiled[i] = k.operand(x)
	}
	return compiled
}

// read returns the value of an operand that is not computed.
func (o *operand) read(c *frame) vm.Value {
	switch o.kind {
	case inSlot:
		return c.Slots[o.index]
	case captured:
		return c.Captured(o.index)
	default:
		return o.constant
	}
}
