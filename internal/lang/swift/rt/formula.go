package rt

// A Formula is the body of a function that only computes a value from its arguments and their constant parts, and
// changes no count, as many getters, comparisons, initialisers and small closures do. Nothing can see it run, so a
// call tries it first, with no frame for it or for what it calls. If it could trap, the call is made after all.
type Formula struct {
	kind     formulaKind
	shortcut shortcut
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
	ofShortcut
	ofTotal
	ofChoice
	ofClone
	ofRecord
	ofObject
)

// FormulaSlots is the most arguments and captures that a call can give to [Frame.Compute].
const FormulaSlots = 4

// ConstantFormula returns the formula of a value that nothing counts.
func ConstantFormula(v Value) *Formula { return &Formula{constant: v} }

// SlotFormula returns the formula of an argument or a capture.
func SlotFormula(at int) *Formula { return &Formula{kind: ofSlot, index: at} }

// RecordFormula returns the formula of a struct with no deinit, or of a tuple.
func RecordFormula(fields []*Formula) *Formula { return &Formula{kind: ofRecord, fields: fields} }

// ObjectFormula returns the formula of a new instance of the class in the first slot. It cannot be a part of another.
func ObjectFormula(fields []*Formula) *Formula { return &Formula{kind: ofObject, fields: fields} }

// Field returns the formula of a field of a struct, or of a constant one of an object. It is nil unless x is stored.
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
	case i.shortcut != noShortcut:
		return &Formula{kind: ofShortcut, shortcut: i.shortcut, a: both[0], b: both[1]}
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
func (x *Formula) number(c *Call, slots []Value) (int64, bool) {
	if x.kind != ofShortcut {
		v := x.value(c, slots)
		return v.Int(), v.p == nil
	}
	a, b, ok := x.a.constant.Int(), x.b.constant.Int(), true
	if x.a.kind == ofSlot {
		a = slots[x.a.index].Int()
	} else if a, ok = x.a.number(c, slots); !ok {
		return 0, false
	}
	if x.b.kind == ofSlot {
		b = slots[x.b.index].Int()
	} else if x.b.kind != ofConstant {
		if b, ok = x.b.number(c, slots); !ok {
			return 0, false
		}
	}
	return x.shortcut.apply(a, b)
}

// value returns Unset if the function must be called after all.
func (x *Formula) value(c *Call, slots []Value) Value {
	switch x.kind {
	case ofConstant:
		return x.constant
	case ofSlot:
		return slots[x.index]
	case ofField:
		var whole Value
		if x.a.kind == ofSlot {
			whole = slots[x.a.index]
		} else {
			whole = x.a.value(c, slots)
		}
		if o, ok := whole.p.(*Object); ok {
			return o.Fields[x.index].Value
		}
		if r, ok := whole.p.(*record); ok {
			return r.fields[x.index]
		}
	case ofShortcut:
		if n, ok := x.number(c, slots); ok {
			return Int(n)
		}
	default:
		return x.compound(c, slots)
	}
	return Unset
}

func (x *Formula) compound(c *Call, slots []Value) Value {
	switch x.kind {
	case ofTotal:
		if a, b := x.a.value(c, slots), x.b.value(c, slots); !a.IsUnset() && !b.IsUnset() {
			return x.total(c, a, b)
		}
	case ofChoice:
		if test, ok := x.a.number(c, slots); ok && test != 0 {
			return x.b.value(c, slots)
		} else if ok {
			return x.c.value(c, slots)
		}
	case ofClone:
		return c.Copy(x.a.value(c, slots))
	case ofRecord:
		if r := newRecord(c.run.core, len(x.fields)); x.fill(c, slots, r.fields) {
			return Value{p: r}
		}
	default:
		return x.object(c, slots)
	}
	return Unset
}

func (x *Formula) fill(c *Call, slots, into []Value) bool {
	for i, field := range x.fields {
		into[i] = field.value(c, slots)
		if into[i].IsUnset() {
			return false
		}
	}
	return true
}

// MaxFormulaFields is the most fields that the object of a formula can have.
const MaxFormulaFields = 8

func (x *Formula) object(c *Call, slots []Value) Value {
	var fields [MaxFormulaFields]Value
	class := slots[0].Type()
	if len(c.Layout(class).Fields) != len(x.fields) || !x.fill(c, slots, fields[:]) {
		return Unset
	}
	o := c.Alloc(class)
	for i := range o.Fields {
		o.Fields[i].Value = fields[i]
	}
	return o.Value()
}

// HasFormula reports whether fn has been compiled, and has a formula.
func (fn *Function) HasFormula() bool {
	code := fn.code.Load()
	return code != nil && code.Formula != nil
}

// Compute calls a function that has a formula. Slots are its arguments and captures, which are borrowed.
func (f *Frame) Compute(fn *Function, slots []Value) Value {
	code := fn.code.Load()
	v := code.Formula.value(&f.Call, slots)
	if v.IsUnset() {
		return f.Call.Call(fn, slots...)
	}
	f.VM.Spend(code.Steps)
	return v
}
