package interp

import (
	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// runtime compiles a call that the compiler inserted.
func (k *compiler) runtime(x *ir.Runtime) expr {
	value := k.optional(x.Value)
	if x.Place == nil {
		site, apply := &vm.Site{Pos: vm.At(x.Pos()), Name: nameOf(x)}, valueOp(x.Op)
		if apply == nil {
			return k.lacks(x.Pos(), x.Op.String())
		}
		if slot, ok := k.slotRead(x.Value); ok {
			return onSlot(x.Op, apply, slot, site)
		}
		return func(c *frame) vm.Value {
			v := value(c)
			c.Site = site
			return apply(c, v)
		}
	}
	site := k.site(x.Place)
	site.Pos = vm.At(x.Pos())
	if slot, ok := k.slotOf(x.Place); ok {
		if zero, ok := x.Value.(*ir.Zero); ok && !isAggregate(zero.Type()) {
			return clearLocal(slot, site)
		}
		return storeLocal(slot, value, x.Op == ir.StoreStrong, site)
	}
	address, apply := k.address(x.Place), placeOp(x.Op)
	if apply == nil {
		return k.lacks(x.Pos(), x.Op.String())
	}
	if x.Op == ir.CopyWeak {
		value = k.address(x.Source)
	}
	return func(c *frame) vm.Value {
		v := value(c)
		at := address(c)
		c.Site = site
		return apply(c, at, v)
	}
}

// onSlot compiles an operation on a variable that no other task can see. The commonest need no further call.
//
//go:noinline
func onSlot(op ir.Op, apply converter, slot int, site *vm.Site) expr {
	switch op {
	case ir.Retain:
		return func(c *frame) vm.Value {
			c.Site = site
			return c.Retain(c.Deref(c.Slots[slot])).Value()
		}
	case ir.Release:
		return func(c *frame) vm.Value {
			c.Site = site
			c.Release(c.Deref(c.Slots[slot]))
			return vm.Nil
		}
	default:
		return func(c *frame) vm.Value {
			c.Site = site
			return apply(c, c.Slots[slot])
		}
	}
}

// storeLocal is objc_storeStrong, or a store of an owned value, on a variable that no other task can see.
//
//go:noinline
func storeLocal(slot int, value expr, retain bool, site *vm.Site) expr {
	return func(c *frame) vm.Value {
		v := value(c)
		old := c.Slots[slot]
		c.Site = site
		if retain {
			if v == old {
				return v
			}
			c.Retain(c.Deref(v))
		}
		c.Slots[slot] = v
		c.Release(c.Deref(old))
		return v
	}
}

// clearLocal is [storeLocal] for nil, as at the end of a variable's scope.
//
//go:noinline
func clearLocal(slot int, site *vm.Site) expr {
	return func(c *frame) vm.Value {
		old := c.Slots[slot]
		c.Site, c.Slots[slot] = site, vm.Nil
		c.Release(c.Deref(old))
		return vm.Nil
	}
}

func valueOp(op ir.Op) converter {
	switch op {
	case ir.Retain:
		return func(c *frame, v vm.Value) vm.Value { return c.Retain(c.Deref(v)).Value() }
	case ir.Release:
		return func(c *frame, v vm.Value) vm.Value { c.Release(c.Deref(v)); return vm.Nil }
	case ir.Autorelease:
		return func(c *frame, v vm.Value) vm.Value { return c.Autorelease(c.Deref(v)).Value() }
	case ir.RetainAutorelease:
		return func(c *frame, v vm.Value) vm.Value { return c.Autorelease(c.Retain(c.Deref(v))).Value() }
	case ir.RetainBlock:
		return func(c *frame, v vm.Value) vm.Value { return c.CopyBlock(c.Deref(v)).Value() }
	case ir.DestroyBlock:
		return func(c *frame, v vm.Value) vm.Value { c.EndStackBlock(v); return vm.Nil }
	case ir.PoolPush:
		return func(c *frame, _ vm.Value) vm.Value { return c.PushPool() }
	case ir.PoolPop:
		return func(c *frame, v vm.Value) vm.Value { c.PopPool(v); return vm.Nil }
	case ir.SyncEnter:
		return func(c *frame, v vm.Value) vm.Value { c.SyncEnter(v); return v }
	case ir.SyncExit:
		return func(c *frame, v vm.Value) vm.Value { c.SyncExit(v); return v }
	case ir.EndArray:
		return func(c *frame, v vm.Value) vm.Value { c.EndArray(v); return v }
	default:
		return nil
	}
}

func placeOp(op ir.Op) operation {
	switch op {
	case ir.StoreStrong:
		return func(c *frame, at, v vm.Value) vm.Value { c.StoreStrong(at, c.Deref(v)); return v }
	case ir.StoreOwned:
		return func(c *frame, at, v vm.Value) vm.Value { c.StoreOwned(at, c.Deref(v)); return v }
	case ir.InitWeak, ir.StoreWeak:
		return func(c *frame, at, v vm.Value) vm.Value { c.StoreWeak(at, c.Deref(v)); return v }
	case ir.LoadWeakRetained:
		return func(c *frame, at, _ vm.Value) vm.Value { return c.LoadWeakRetained(at).Value() }
	case ir.LoadWeak:
		return func(c *frame, at, _ vm.Value) vm.Value { return c.Autorelease(c.LoadWeakRetained(at)).Value() }
	case ir.DestroyWeak:
		return func(c *frame, at, _ vm.Value) vm.Value { c.DestroyWeak(at); return vm.Nil }
	case ir.CopyWeak:
		return func(c *frame, at, from vm.Value) vm.Value { c.CopyWeak(at, from); return vm.Nil }
	case ir.DisposeCell:
		return func(c *frame, at, _ vm.Value) vm.Value { c.EndCell(at); return vm.Nil }
	case ir.GetProperty:
		return func(c *frame, at, _ vm.Value) vm.Value { return c.GetProperty(at) }
	case ir.SetPropertyAtomic, ir.SetPropertyNonatomic, ir.SetPropertyAtomicCopy, ir.SetPropertyNonatomicCopy:
		atomic := op == ir.SetPropertyAtomic || op == ir.SetPropertyAtomicCopy
		copies := op == ir.SetPropertyAtomicCopy || op == ir.SetPropertyNonatomicCopy
		return func(c *frame, at, v vm.Value) vm.Value { c.SetProperty(at, c.Deref(v), atomic, copies); return v }
	default:
		return nil
	}
}

func (k *compiler) full(x *ir.Full) expr {
	type temp struct {
		slot    int
		cleanup expr
	}
	value, temps := k.expr(x.X), make([]temp, len(x.Temps))
	for i, t := range x.Temps {
		temps[len(temps)-1-i] = temp{k.slot(t.Var), k.expr(t.Cleanup)}
	}
	finish := func(c *frame) vm.Value {
		for _, t := range temps {
			if c.Slots[t.slot].Bool() {
				t.cleanup(c)
				c.Slots[t.slot] = vm.Nil
			}
		}
		return vm.Nil
	}
	if whole := value; k.escapes {
		value = func(c *frame) (v vm.Value) {
			if how := c.escapable(func() { v = whole(c) }); how != flowNext {
				finish(c)
				c.escape(how)
			}
			return v
		}
	}
	guarded := func(c *frame) (v vm.Value) {
		if thrown := c.Try(func() { v = value(c) }); thrown != nil {
			c.Forfeit(func() { finish(c) })
			c.Rethrow(thrown)
		}
		finish(c)
		return v
	}
	return func(c *frame) vm.Value {
		for _, t := range temps {
			c.Slots[t.slot] = vm.Nil
		}
		if c.Catching() {
			return guarded(c)
		}
		v := value(c)
		finish(c)
		return v
	}
}
