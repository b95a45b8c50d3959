package rt

// A Formula is the body of a function that only computes a value from its arguments and their constant parts, and
// changes no count, as many getters, comparisons, initialisers and small closures do. Nothing can see it run, so a
// call tries it first, with no frame for it or for what it calls. If it could trap, the call is made after all.
type Formula struct {
	kind     formulaKind
	shortcut Shortcut
	index    int // of the slot or the field
	constant Value
	a, b, c  *Formula
	total    Operation
	fields   []*Formula
}

type formulaKind uint8

const (
	ofConstant formulaKind = iota
	ofSlot
	ofField
	ofTrap
	ofShortcut
	ofTotal
	ofChoice
	ofClone
	ofRecord
	ofObject
)

// FormulaFields is the most fields that the object of a formula can have.
const FormulaFields = 8

// TrapFormula returns the formula of code that does not return.
func TrapFormula() *Formula { return &Formula{kind: ofTrap} }

// ConstantFormula returns the formula of a value that nothing counts.
func ConstantFormula(v Value) *Formula { return &Formula{constant: v} }

// SlotFormula returns the formula of an argument or a capture.
func SlotFormula(at int) *Formula { return &Formula{kind: ofSlot, index: at} }

// RecordFormula returns the formula of a struct with no deinit, or of a tuple.
func RecordFormula(fields []*Formula) *Formula { return &Formula{kind: ofRecord, fields: fields} }

// ObjectFormula returns the formula of a new instance of a class. It cannot be a part of another.
func ObjectFormula(class *Formula, fields []*Formula) *Formula {
	return &Formula{kind: ofObject, a: class, fields: fields}
}

// Field returns the formula of a field of a struct, a constant one of an object, or a capture of a closure.
// It is nil unless x is stored.
func (x *Formula) Field(index int) *Formula {
	if !x.isStored() {
		return nil
	}
	return &Formula{kind: ofField, index: index, a: x}
}

// Owned returns the formula of a copy of x, which is of type t, or nil if that would change a count.
func (x *Formula) Owned(t *Type) *Formula {
	switch {
	case !x.isStored() || t.Holds() == Nothing:
		return x
	case t.Holds() == Records:
		return &Formula{kind: ofClone, a: x}
	}
	return nil
}

// IsCase returns the formula of a test for a case of x, which is of type t.
func (x *Formula) IsCase(t *Type, index int) *Formula {
	if x == nil {
		return nil
	}
	optional := t.Kind == OptionalKind
	return &Formula{kind: ofTotal, a: x, b: new(Formula), total: func(_ *Call, v, _ Value) Value {
		if optional {
			return Bool(v.IsNone() == (index == 0))
		}
		return Bool(v.Case() == index)
	}}
}

// Given returns x with each slot replaced by the formula of that index.
func (x *Formula) Given(slots []*Formula) *Formula {
	switch {
	case x == nil:
		return nil
	case x.kind == ofSlot:
		return slots[x.index]
	}
	y := *x
	y.a, y.b, y.c, y.fields = x.a.Given(slots), x.b.Given(slots), x.c.Given(slots), nil
	for _, field := range x.fields {
		y.fields = append(y.fields, field.Given(slots))
	}
	return &y
}

// Choose returns the formula of x ? then : otherwise, or nil if any of them is.
func (x *Formula) Choose(then, otherwise *Formula) *Formula {
	if x == nil || then == nil || otherwise == nil {
		return nil
	}
	return &Formula{kind: ofChoice, a: x, b: then, c: otherwise}
}

// Formula returns the formula of the operation, or nil if it or an operand has none.
func (i *Inline) Formula(operands []*Formula) *Formula {
	both := [2]*Formula{{}, {}}
	copy(both[:], operands)
	switch {
	case i.Assigns || both[0] == nil || both[1] == nil:
	case i.Shortcut != noShortcut:
		return &Formula{kind: ofShortcut, shortcut: i.Shortcut, a: both[0], b: both[1]}
	case i.total:
		return &Formula{kind: ofTotal, total: i.Op, a: both[0], b: both[1]}
	}
	return nil
}

func (x *Formula) isStored() bool { return x != nil && (x.kind == ofSlot || x.kind == ofField) }

// IsSimple reports whether x cannot trap and makes nothing, so that it can be left out or repeated.
func (x *Formula) IsSimple() bool { return x.kind <= ofField }

// Needs reports whether x is sure to evaluate part, which is an operand or a field of it.
func (x *Formula) Needs(part *Formula) bool {
	for _, field := range x.fields {
		if field == part {
			return true
		}
	}
	return x.a == part || x.b == part && x.kind != ofChoice
}

// number is value for a number or a Bool. Most operands take it no call.
func (x *Formula) number(c *Call) (int64, bool) {
	if x.kind != ofShortcut {
		v := x.value(c)
		return v.Int(), v.p == nil
	}
	var ok bool
	var a int64
	b := x.b.constant.Int()
	if x.a.kind == ofSlot {
		a = c.Slots[x.a.index].Int()
	} else if x.a.kind == ofField {
		v := x.a.value(c)
		if v.p != nil {
			return 0, false
		}
		a = v.Int()
	} else if a, ok = x.a.number(c); !ok {
		return 0, false
	}
	if x.b.kind == ofSlot {
		b = c.Slots[x.b.index].Int()
	} else if x.b.kind != ofConstant {
		if b, ok = x.b.number(c); !ok {
			return 0, false
		}
	}
	return x.shortcut.Apply(a, b)
}

// value returns Unset if the function must be called after all.
func (x *Formula) value(c *Call) Value {
	switch x.kind {
	case ofConstant:
		return x.constant
	case ofSlot:
		return c.Slots[x.index]
	case ofField:
		var whole Value
		if x.a.kind == ofSlot {
			whole = c.Slots[x.a.index]
		} else {
			whole = x.a.value(c)
		}
		if o, ok := whole.p.(*Object); ok {
			return o.Fields[x.index].Value
		}
		if r, ok := whole.p.(*record); ok {
			return r.fields[x.index]
		}
		if closure, ok := whole.p.(*Closure); ok {
			return closure.Captures[x.index]
		}
	case ofShortcut:
		if n, ok := x.number(c); ok {
			return Int(n)
		}
	default:
		return x.compound(c)
	}
	return Unset
}

func (x *Formula) compound(c *Call) Value {
	switch x.kind {
	case ofTotal:
		if a, b := x.a.value(c), x.b.value(c); !a.IsUnset() && !b.IsUnset() {
			return x.total(c, a, b)
		}
	case ofChoice:
		if test, ok := x.a.number(c); ok && test != 0 {
			return x.b.value(c)
		} else if ok {
			return x.c.value(c)
		}
	case ofClone:
		return c.clone(x.a.value(c))
	case ofRecord:
		if r := newRecord(c.run.core, len(x.fields)); x.fill(c, r.fields) {
			return Value{p: r}
		}
	default:
	}
	return Unset
}

func (x *Formula) fill(c *Call, into []Value) bool {
	for i, field := range x.fields {
		into[i] = field.value(c)
		if into[i].IsUnset() {
			return false
		}
	}
	return true
}

func (x *Formula) object(c *Call) Value {
	var fields [FormulaFields]Value
	class := x.a.value(c).Type()
	if len(c.Layout(class).Fields) != len(x.fields) || !x.fill(c, fields[:]) {
		return Unset
	}
	o := c.Alloc(class)
	for i := range o.Fields {
		o.Fields[i].Value = fields[i]
	}
	return o.Value()
}

// Code returns what fn was compiled to, or nil if it has not been.
func (fn *Function) Code() *Code { return fn.code.Load() }

// Compute returns what a formula gives for c's slots, at a cost of so many steps.
// If the function must be called after all, it returns Unset and has had no effect.
func (c *Call) Compute(x *Formula, steps int) Value {
	switch x.kind {
	case ofShortcut:
		n, ok := x.number(c)
		if !ok {
			return Unset
		}
		c.VM.Spend(steps)
		return Int(n)
	case ofObject: // Alloc charges for it, with no chance for the run to end while nothing holds the object
		return x.object(c)
	default:
		v := x.value(c)
		if !v.IsUnset() {
			c.VM.Spend(steps)
		}
		return v
	}
}

// clone copies a value that holds only records.
func (c *Call) clone(v Value) Value {
	if r, ok := v.p.(*record); ok {
		fresh := newRecord(c.run.core, len(r.fields))
		for i, field := range r.fields {
			fresh.fields[i] = c.clone(field)
		}
		v.p = fresh
	}
	return v
}
