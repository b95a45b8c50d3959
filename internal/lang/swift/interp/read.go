package interp

import (
	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/rt"
	"github.com/hotpage-sim/hotpage/internal/source"
)

// An operand is a value that is not its user's. If temp is a slot, that holds it, and must be dropped afterwards.
type operand struct {
	get  code
	temp slot
}

func (o operand) drop(f *rt.Frame) {
	if o.temp != noSlot {
		drop(f, o.temp)
	}
}

// An input is a value that is often a plain variable, and then takes no call to read.
type input struct {
	get code // nil for a variable
	at  slot
}

func (in *input) value(f *rt.Frame) rt.Value {
	if in.get != nil {
		return in.get(f)
	}
	return f.Slots[in.at]
}

// input returns an operand, which was compiled from x, as an input. One with no temp is a copy only if it is a struct that may change.
func (c *compiler) input(x ir.Expr, o operand) input {
	if at := c.plainSlot(x); at != noSlot && o.temp == noSlot && (isStable(x, changes) || c.typeOf(x).Holds() != rt.Records) {
		return input{at: at}
	}
	return input{get: o.get}
}

// peeked is input for an operand that peek compiled.
func (c *compiler) peeked(x ir.Expr, o operand) input {
	if at := c.plainSlot(x); at != noSlot {
		return input{at: at}
	}
	return input{get: o.get}
}

// plainSlot returns the slot of x if it is a variable whose value is simply there, or else noSlot.
func (c *compiler) plainSlot(x ir.Expr) slot {
	if v, ok := x.(*ir.Local); ok && !v.Var.InOut && !v.Var.Late && !isShared(v.Var) && !isWeak(v) {
		return c.slotOf(v.Var, v.Pos)
	}
	return noSlot
}

// isShared reports whether a variable lives in a box that closures share.
func isShared(v *ir.Var) bool { return v.Captured && (v.Mutable || v.Late) && !v.InOut }

func (c *compiler) slotOf(v *ir.Var, pos source.Pos) slot {
	at, declared := c.vars[v]
	if !declared {
		panic(failure{source.Errorf(pos, "'%s' is used before its declaration", v.Name)})
	}
	return at
}

func (c *compiler) shared(s *ir.Storage, t *rt.Type, captured bool) *rt.Shared {
	return &rt.Shared{Storage: s, Type: t, Holds: t.Stored(s.Ownership), Captured: captured}
}

// storageOf returns the declaration of the variable or field that x is, or nil.
func storageOf(x ir.Expr) *ir.Storage {
	switch x := x.(type) {
	case *ir.Local:
		return &x.Var.Storage
	case *ir.GlobalVar:
		return &x.Global.Storage
	case *ir.FieldOf:
		return &x.Field.Storage
	}
	return nil
}

func isWeak(x ir.Expr) bool { return storageOf(x) != nil && storageOf(x).Ownership != ir.Strong }

// isStable reports whether x's value stays alive and unchanged while code with those traits, and then any call, runs.
func isStable(x ir.Expr, during traits) bool {
	if isWeak(x) {
		return false
	}
	switch x := x.(type) {
	case *ir.Local:
		return !x.Var.Mutable && !x.Var.Late || !x.Var.Captured && during&changes == 0
	case *ir.GlobalVar:
		return !x.Global.Mutable
	case *ir.FieldOf:
		return (!x.Field.Mutable || !x.Field.Owner.IsReference()) && isStable(x.X, during)
	}
	return ir.Whole(x) != nil && isStable(ir.Whole(x), during)
}

// borrow compiles a value that must last while code with those traits runs.
func (c *compiler) borrow(x ir.Expr, during traits) operand {
	if isStable(x, during) {
		return c.peek(x)
	}
	if retyped, ok := x.(*ir.Retype); ok {
		return c.borrow(retyped.X, during)
	}
	return c.temporary(x)
}

func (c *compiler) temporary(x ir.Expr) operand {
	value := c.owned(x)
	if c.typeOf(x).Holds() < rt.Buffers {
		return operand{value, noSlot}
	}
	if c.remark != nil && c.typeOf(x).Holds() == rt.Objects {
		defer c.note(x.Info().Pos, "release "+nameOf(x)+", after its use")
	}
	if _, ok := c.constant(x); ok {
		return operand{value, noSlot}
	}
	at := c.newSlot()
	return operand{func(f *rt.Frame) rt.Value {
		v := value(f)
		f.Slots[at] = v
		return v
	}, at}
}

// peek compiles a value that is used at once.
func (c *compiler) peek(x ir.Expr) operand {
	if isWeak(x) || storageOf(x) == nil && ir.Whole(x) == nil {
		return c.temporary(x)
	}
	return c.raw(x)
}

// raw compiles a read of storage, or of a part of a value, as it is stored.
func (c *compiler) raw(x ir.Expr) operand {
	c.steps++
	switch x := x.(type) {
	case *ir.Local:
		return operand{c.local(x), noSlot}
	case *ir.GlobalVar:
		return operand{c.global(x), noSlot}
	case *ir.Retype:
		return c.peek(x.X)
	}
	whole := c.peek(ir.Whole(x))
	get, in, part := whole.get, c.peeked(ir.Whole(x), whole), c.part(x)
	if field, ok := x.(*ir.FieldOf); ok && !c.mayExit(field.X) {
		switch index := field.Field.Index; {
		case !field.Field.Owner.IsReference():
			return operand{func(f *rt.Frame) rt.Value { return in.value(f).Fields()[index] }, whole.temp}
		case !field.Field.Mutable:
			return operand{func(f *rt.Frame) rt.Value {
				return f.Initialized(in.value(f).Object().Fields[index].Value, field.Field.Name)
			}, whole.temp}
		}
	}
	if !c.mayExit(ir.Whole(x)) {
		return operand{func(f *rt.Frame) rt.Value { return part(f, in.value(f)) }, whole.temp}
	}
	return operand{func(f *rt.Frame) rt.Value {
		v := get(f)
		if f.Throwing() {
			return rt.Value{}
		}
		return part(f, v)
	}, whole.temp}
}

// part returns what takes x from the whole that it is a part of.
func (c *compiler) part(x ir.Expr) func(f *rt.Frame, whole rt.Value) rt.Value {
	switch x := x.(type) {
	case *ir.FieldOf:
		index := x.Field.Index
		switch {
		case !x.Field.Owner.IsReference():
			return func(_ *rt.Frame, v rt.Value) rt.Value { return v.Fields()[index] }
		case !x.Field.Mutable:
			return func(f *rt.Frame, v rt.Value) rt.Value {
				return f.Initialized(v.Object().Fields[index].Value, x.Field.Name)
			}
		}
		shared, site := c.shared(&x.Field.Storage, c.typeOf(x), false), c.site(x.Pos)
		return func(f *rt.Frame, v rt.Value) rt.Value {
			setSite(f, site)
			o := v.Object()
			return f.Initialized(f.Load(&o.Fields[index], shared, o), shared.Name)
		}
	case *ir.Element:
		return func(_ *rt.Frame, v rt.Value) rt.Value { return v.Fields()[x.Index] }
	case *ir.Payload:
		if c.typeOf(x.X).Kind == rt.OptionalKind {
			return func(_ *rt.Frame, v rt.Value) rt.Value { return v.Unwrapped() }
		}
		return func(_ *rt.Frame, v rt.Value) rt.Value { return v.Payload()[x.Index] }
	case *ir.Unwrap:
		site := c.site(x.Pos)
		return func(f *rt.Frame, v rt.Value) rt.Value {
			if v.IsNone() {
				setSite(f, site)
				f.FoundNil(x.Implicit)
			}
			return v.Unwrapped()
		}
	case *ir.Bind:
		return func(f *rt.Frame, v rt.Value) rt.Value {
			if v.IsNone() {
				f.MeetNil()
				return rt.Value{}
			}
			return v.Unwrapped()
		}
	}
	panic(failure{source.Errorf(x.Info().Pos, "hotpage does not support this use of an existential")})
}

func (c *compiler) local(x *ir.Local) code {
	at := c.slotOf(x.Var, x.Pos)
	switch {
	case x.Var.InOut:
		return func(f *rt.Frame) rt.Value { return *f.Slots[at].Pointee() }
	case isShared(x.Var):
		shared, site := c.shared(&x.Var.Storage, c.ground(x.Var.Type), true), c.site(x.Pos)
		return func(f *rt.Frame) rt.Value {
			setSite(f, site)
			return f.Initialized(f.Load(f.Slots[at].Variable(), shared, nil), shared.Name)
		}
	case x.Var.Late:
		return func(f *rt.Frame) rt.Value { return f.Initialized(f.Slots[at], x.Var.Name) }
	}
	return func(f *rt.Frame) rt.Value { return f.Slots[at] }
}

// globalVariable returns what finds a global's storage, once that has its first value.
func (c *compiler) globalVariable(x *ir.GlobalVar) func(*rt.Frame) *rt.Variable {
	g := c.program.Global(x.Global)
	if x.Global.Init == nil {
		return func(f *rt.Frame) *rt.Variable { return f.Global(g) }
	}
	return func(f *rt.Frame) *rt.Variable {
		f.Initialize(g)
		return f.Global(g)
	}
}

func (c *compiler) global(x *ir.GlobalVar) code {
	variable, shared, site := c.globalVariable(x), c.shared(&x.Global.Storage, c.typeOf(x), false), c.site(x.Pos)
	if g := c.program.Global(x.Global); !shared.Mutable && x.Global.Init == nil {
		return func(f *rt.Frame) rt.Value {
			if v := f.Constant(g); !v.IsUnset() {
				return v
			}
			setSite(f, site)
			return f.Uninitialized(shared)
		}
	}
	return func(f *rt.Frame) rt.Value {
		setSite(f, site)
		storage := variable(f)
		v := storage.Value
		if shared.Mutable {
			v = f.Load(storage, shared, nil)
		}
		if v.IsUnset() {
			return f.Uninitialized(shared)
		}
		return v
	}
}

// read compiles an owned copy of storage, or of a part of a value.
func (c *compiler) read(x ir.Expr) code {
	switch whole := ir.Whole(x); x.(type) {
	case *ir.Retype:
		return c.owned(whole)
	case *ir.Unwrap, *ir.Bind:
		if move, ok := whole.(*ir.Move); ok && c.owns(move.Var) { // as in every if let and for-in
			at, part := c.slotOf(move.Var, move.Pos), c.part(x)
			return func(f *rt.Frame) rt.Value {
				v := take(f, at)
				if v.IsNone() {
					return part(f, v)
				}
				return v.Unwrapped()
			}
		}
		return c.unary(whole, c.owned(whole), c.part(x))
	}
	o, weak, holds := c.raw(x), isWeak(x), c.typeOf(x).Holds()
	if c.remark != nil && weak {
		c.note(x.Info().Pos, "load and retain "+nameOf(x)+", if it is still there")
	} else if c.remark != nil && holds == rt.Objects && storageOf(x) != nil && storageOf(x).Name != "" {
		c.note(x.Info().Pos, "retain "+nameOf(x))
	}
	switch {
	case weak:
		return func(f *rt.Frame) rt.Value {
			v := f.Strengthen(o.get(f))
			o.drop(f)
			return v
		}
	case holds == rt.Nothing && o.temp == noSlot:
		return o.get
	case o.temp == noSlot:
		in := c.peeked(x, o)
		return func(f *rt.Frame) rt.Value { return f.Copy(in.value(f)) }
	}
	return func(f *rt.Frame) rt.Value {
		v := f.Copy(o.get(f))
		drop(f, o.temp)
		return v
	}
}

// unary gives the value of x, as get has it, to use, unless x leaves early.
func (c *compiler) unary(x ir.Expr, get code, use func(*rt.Frame, rt.Value) rt.Value) code {
	if !c.mayExit(x) {
		return func(f *rt.Frame) rt.Value { return use(f, get(f)) }
	}
	return func(f *rt.Frame) rt.Value {
		v := get(f)
		if f.Throwing() {
			return rt.Value{}
		}
		return use(f, v)
	}
}

// using is unary for an operand, which it drops afterwards.
func (c *compiler) using(x ir.Expr, o operand, use func(*rt.Frame, rt.Value) rt.Value) code {
	value := c.unary(x, o.get, use)
	if o.temp == noSlot {
		return value
	}
	return func(f *rt.Frame) rt.Value {
		v := value(f)
		drop(f, o.temp)
		return v
	}
}

// stored compiles a value as storage holds it.
func (c *compiler) stored(x ir.Expr, s *ir.Storage) code {
	if s.Ownership == ir.Strong {
		return c.owned(x)
	}
	c.note(x.Info().Pos, "store "+s.Name+" without a retain")
	return c.using(x, c.borrow(x, 0), func(f *rt.Frame, v rt.Value) rt.Value { return f.Weaken(v, s) })
}
