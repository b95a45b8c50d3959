package interp

import (
	"fmt"

	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/types"
	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// inSlot reports whether v's slot holds its value. Otherwise a local's slot holds its address.
func (k *compiler) inSlot(v *ir.Var) bool {
	return v.Storage == ir.Local && !v.Addressed && !v.Cell && !isAggregate(v.Type) && v.Type.Own != types.Weak
}

func (k *compiler) slot(v *ir.Var) int { return k.hidden + v.Index }

// slotOf returns the slot that holds p's value, if one does.
func (k *compiler) slotOf(p ir.Place) (slot int, ok bool) {
	if ref, ok := p.(*ir.VarRef); ok && k.inSlot(ref.Var) {
		return k.slot(ref.Var), true
	}
	return 0, false
}

// slotRead returns the slot whose value x is, if it is one. Reading that in place saves a call.
func (k *compiler) slotRead(x ir.Expr) (slot int, ok bool) {
	if load, isLoad := x.(*ir.Load); isLoad {
		return k.slotOf(load.Place)
	}
	return 0, false
}

// capturedWord returns the offset of p in the running block, if it is a word that was captured by value.
func (k *compiler) capturedWord(p ir.Place) (offset int, ok bool) {
	if ref, ok := p.(*ir.VarRef); ok && ref.Var.Storage == ir.Captured && !ref.Var.Cell && !isAggregate(p.Type()) && scalarOf(p.Type()) == vm.Word {
		return k.captures[ref.Var.Index], true
	}
	return 0, false
}

// plainScalar returns how p lies in memory, if one ordinary load or store reaches it.
func (k *compiler) plainScalar(p ir.Place) (scalar vm.Scalar, ok bool) {
	_, inSlot := k.slotOf(p)
	_, bits := k.bitFieldOf(p)
	return scalarOf(p.Type()), !inSlot && !bits && !isAggregate(p.Type()) && !p.Type().Atomic
}

func refTo(v *ir.Var) *ir.VarRef {
	return &ir.VarRef{Node: ir.Node{At: v.Pos, T: v.Type}, Var: v}
}

func (k *compiler) varSite(v *ir.Var) *vm.Site { return k.site(refTo(v)) }

func (k *compiler) site(p ir.Place) *vm.Site {
	return &vm.Site{Pos: vm.At(p.Pos()), Name: ir.NameOf(p), Counted: p.Type().IsRetainable()}
}

// allocator makes fresh storage for a local that is not in a slot.
func (k *compiler) allocator(v *ir.Var) expr {
	size := sizeOf(v.Type)
	switch {
	case v.Cell:
		layout := &vm.Layout{Name: v.Name, Size: size, Fields: managedFields(nil, v.Name, v.Type, 0)}
		private := !v.Shared && !isAggregate(v.Type) && v.Type.Own != types.Weak && !v.Type.Atomic
		return func(c *frame) vm.Value { return c.NewCell(layout, private) }
	case v.Addressed || v.Type.Managed():
		return func(c *frame) vm.Value { return c.NewLocal(size) }
	default:
		return func(c *frame) vm.Value { return c.NewValue(size) }
	}
}

// address compiles a place that is not in a slot, to be read or written.
func (k *compiler) address(p ir.Place) expr { return k.locate(p, true) }

func (k *compiler) locate(p ir.Place, accessed bool) expr {
	k.enter()
	defer k.leave()
	switch p := p.(type) {
	case *ir.VarRef:
		return k.variable(p.Var, p.Pos())
	case *ir.IvarRef:
		ivar := k.ivars[ivarKey{p.Ivar.Class, p.Ivar.Name}]
		if ivar == nil {
			return k.lacks(p.Pos(), "the implementation of "+p.Ivar.Class)
		}
		offset := int64(ivar.Offset)
		if slot, ok := k.slotRead(p.Object); ok {
			return func(c *frame) vm.Value { return c.Slots[slot].Add(offset) }
		}
		return offsetBy(k.expr(p.Object), offset)
	case *ir.FieldRef:
		return offsetBy(k.locate(p.Base, accessed), p.Field.Offset)
	case *ir.ElemRef:
		return k.element(p, accessed)
	case *ir.Deref:
		return k.expr(p.Pointer)
	case *ir.Spill:
		value, allocate, slot := k.expr(p.X), k.allocator(p.Var), k.slot(p.Var)
		store := k.storer(p.Var.Type, k.site(p))
		return func(c *frame) vm.Value {
			v, at := value(c), allocate(c)
			c.Slots[slot] = at
			store(c, at, v)
			return at
		}
	default:
		return k.lacks(p.Pos(), fmt.Sprintf("a place of the kind %T", p))
	}
}

//go:noinline
func offsetBy(base expr, offset int64) expr {
	if offset == 0 {
		return base
	}
	return func(c *frame) vm.Value { return base(c).Add(offset) }
}

func (k *compiler) variable(v *ir.Var, pos ir.Pos) expr {
	switch v.Storage {
	case ir.Local:
		// A temporary, or a variable whose declaration was jumped over, has no storage yet.
		slot, allocate := k.slot(v), k.allocator(v)
		return func(c *frame) vm.Value {
			if !c.Slots[slot].Bool() {
				c.Slots[slot] = allocate(c)
			}
			return c.Slots[slot]
		}
	case ir.Captured:
		offset := k.captures[v.Index]
		if v.Cell {
			return func(c *frame) vm.Value { return c.Captured(offset) }
		}
		return func(c *frame) vm.Value { return c.Slots[0].Add(int64(offset)) }
	default:
		index, ok := k.globals[v]
		if !ok {
			index, ok = k.image.NativeGlobal(v.Name)
			if !ok {
				return k.lacks(pos, "the variable "+v.Name)
			}
		}
		site := &vm.Site{Pos: vm.At(pos), Name: v.Name}
		return func(c *frame) vm.Value {
			c.Site = site
			return c.Global(index)
		}
	}
}

// element checks an index against its array's own length, since an array in a
// struct or an object has neighbours. A length of 1 or less may be a flexible member.
func (k *compiler) element(p *ir.ElemRef, accessed bool) expr {
	base, index := k.locate(p.Base, accessed), k.expr(p.Index)
	size, length, site := p.Type().Size(), p.Base.Type().Len, k.site(p.Base)
	checked := accessed && length > 1
	return func(c *frame) vm.Value {
		at, i := base(c), index(c).Int()
		if checked && uint64(i) >= uint64(length) {
			c.Site = site
			c.Crash("index %d is out of bounds for %s, an array of %d elements", i, site.Name, length)
		}
		return at.Add(i * size)
	}
}

// loader reads a value of type t at an address.
func (k *compiler) loader(t *types.Type, site *vm.Site) func(c *frame, at vm.Value) vm.Value {
	scalar, size := scalarOf(t), sizeOf(t)
	switch {
	case isAggregate(t):
		return func(c *frame, at vm.Value) vm.Value {
			c.Site = site
			return c.LoadStruct(at, size, t.Atomic)
		}
	case t.Atomic:
		return func(c *frame, at vm.Value) vm.Value {
			c.Site = site
			return c.LoadAtomic(at, scalar, core.AcquireRelease)
		}
	default:
		return func(c *frame, at vm.Value) vm.Value {
			c.Site = site
			return c.Load(at, scalar)
		}
	}
}

// storer writes a value of type t at an address.
func (k *compiler) storer(t *types.Type, site *vm.Site) func(c *frame, at, v vm.Value) {
	scalar, size := scalarOf(t), sizeOf(t)
	switch {
	case isAggregate(t):
		return func(c *frame, at, v vm.Value) {
			c.Site = site
			c.StoreStruct(at, size, v, t.Atomic)
		}
	case t.Atomic:
		return func(c *frame, at, v vm.Value) {
			c.Site = site
			c.StoreAtomic(at, scalar, v, core.AcquireRelease)
		}
	default:
		return func(c *frame, at, v vm.Value) {
			c.Site = site
			c.Store(at, scalar, v)
		}
	}
}

func (k *compiler) load(p ir.Place) expr {
	if slot, ok := k.slotOf(p); ok {
		return func(c *frame) vm.Value { return c.Slots[slot] }
	}
	if offset, ok := k.capturedWord(p); ok {
		return func(c *frame) vm.Value { return c.Captured(offset) }
	}
	if scalar, ok := k.plainScalar(p); ok {
		address, site := k.address(p), k.site(p)
		if owner, offset, ok := k.nearIvar(p); ok {
			return func(c *frame) vm.Value {
				c.Site = site
				return c.Load(owner.read(c).Add(offset), scalar)
			}
		}
		return func(c *frame) vm.Value {
			at := address(c)
			c.Site = site
			return c.Load(at, scalar)
		}
	}
	at, load := k.address(p), k.loader(p.Type(), k.site(p))
	if field, ok := k.bitFieldOf(p); ok {
		load = field.load
	}
	return func(c *frame) vm.Value { return load(c, at(c)) }
}

// setter stores a value that is already in hand.
func (k *compiler) setter(p ir.Place) func(c *frame, v vm.Value) {
	if slot, ok := k.slotOf(p); ok {
		return func(c *frame, v vm.Value) { c.Slots[slot] = v }
	}
	at, store := k.address(p), k.storer(p.Type(), k.site(p))
	if field, ok := k.bitFieldOf(p); ok {
		store = field.store
	}
	return func(c *frame, v vm.Value) { store(c, at(c), v) }
}

func (k *compiler) assign(p ir.Place, value expr) expr {
	if slot, ok := k.slotOf(p); ok {
		return func(c *frame) vm.Value {
			v := value(c)
			c.Slots[slot] = v
			return v
		}
	}
	if scalar, ok := k.plainScalar(p); ok {
		address, site := k.address(p), k.site(p)
		return func(c *frame) vm.Value {
			v, at := value(c), address(c)
			c.Site = site
			c.Store(at, scalar, v)
			return v
		}
	}
	set := k.setter(p)
	return func(c *frame) vm.Value {
		v := value(c)
		set(c, v)
		return v
	}
}

// A modifier reads a place, stores what change makes of its value and of an
// operand, and returns the old value and the new.
type modifier func(c *frame, operand vm.Value) (old, next vm.Value)

func (k *compiler) modifier(p ir.Place, atomic bool, order core.MemoryOrder, change operation) modifier {
	if slot, ok := k.slotOf(p); ok {
		return func(c *frame, operand vm.Value) (old, next vm.Value) {
			old = c.Slots[slot]
			next = change(c, old, operand)
			c.Slots[slot] = next
			return old, next
		}
	}
	address, site, scalar := k.address(p), k.site(p), scalarOf(p.Type())
	return func(c *frame, operand vm.Value) (old, next vm.Value) {
		at := address(c)
		c.Site = site
		if atomic {
			old = c.Update(at, scalar, order, func(old vm.Value) vm.Value {
				next = change(c, old, operand)
				return next
			})
			return old, next
		}
		old = c.Load(at, scalar)
		next = change(c, old, operand)
		c.Store(at, scalar, next)
		return old, next
	}
}

func (k *compiler) update(x *ir.Update) expr {
	t, value := x.Place.Type(), k.expr(x.Value)
	change := k.operation(x.Op, x.Calc, x.Pos())
	if widen, narrow := conversion(t, x.Calc), conversion(x.Calc, t); widen != nil || narrow != nil {
		combine := change
		change = func(c *frame, old, operand vm.Value) vm.Value {
			return narrow.apply(c, combine(c, widen.apply(c, old), operand))
		}
	}
	modify, post := k.modifier(x.Place, t.Atomic, core.AcquireRelease, change), x.Post
	if slot, ok := k.slotOf(x.Place); ok && x.Op == ir.Add && t.Kind == types.Int && x.Calc.Kind == types.Int {
		scalar := scalarOf(t)
		constant, isConstant := x.Value.(*ir.IntConst)
		return func(c *frame) vm.Value { // as most loops count
			var n uint64
			if isConstant {
				n = uint64(constant.Value)
			} else {
				n = value(c).Uint()
			}
			old := c.Slots[slot]
			c.Slots[slot] = vm.Int(scalar.Wrap(old.Uint() + n))
			if post {
				return old
			}
			return c.Slots[slot]
		}
	}
	return func(c *frame) vm.Value {
		old, next := modify(c, value(c))
		if post {
			return old
		}
		return next
	}
}
