package rt

// A Formula is the body of a function that only computes a value from its arguments and their constant parts, and
// changes no count, as many getters, comparisons, initialisers and small closures do. Nothing can see it run, so a
// call tries it first, with no frame for it or for what it calls. If it could trap, the call is made after all.
type Formula struct {
	kind     formulaKind
	shortcut shortcut
	index    uint // of the slot or the field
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

// FormulaSlots is the most arguments and captures that a function with a formula has, and the most fields of an object that it makes.
const FormulaSlots = 8

// Operands are the arguments and the captures that a formula is given, which are borrowed.
type Operands struct {
	Slots [FormulaSlots]Value
	c     *Call
}

// ConstantFormula returns the formula of a value that nothing counts.
func ConstantFormula(v Value) *Formula { return &Formula{constant: v} }

// SlotFormula returns the formula of an argument or a capture.
func SlotFormula(at int) *Formula { return &Formula{kind: ofSlot, index: uint(at)} }

// RecordFormula returns the formula of a struct with no deinit, or of a tuple.
func RecordFormula(fields []*Formula) *Formula { return &Formula{kind: ofRecord, fields: fields} }

// ObjectFormula returns the formula of a new instance of the class in the first slot. It cannot be a part of another.
func ObjectFormula(fields []*Formula) *Formula { return &Formula{kind: ofObject, fields: fields} }

// Field returns the formula of a field of a struct, or of a constant one of an object. It is nil unless x is stored.
func (x *Formula) Field(index int) *Formula {
	if !x.isStored() {
		return nil
	}
	return &Formula{kind: ofField, index: uint(index), a: x}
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
func (x *Formula) number(in *Operands) (int64, bool) {
	if x.kind != ofShortcut {
		v := x.value(in)
		return v.Int(), v.p == nil
	}
	a, b, ok := x.a.constant.Int(), x.b.constant.Int(), true
	if x.a.kind == ofSlot {
		a = in.Slots[x.a.index%FormulaSlots].Int()
	} else if a, ok = x.a.number(in); !ok {
		return 0, false
	}
	if x.b.kind == ofSlot {
		b = in.Slots[x.b.index%FormulaSlots].Int()
	} else if x.b.kind != ofConstant {
		if b, ok = x.b.number(in); !ok {
			return 0, false
		}
	}
	return x.shortcut.apply(a, b)
}

// value returns Unset if the function must be called after all.
func (x *Formula) value(in *Operands) Value {
	switch x.kind {
	case ofConstant:
		return x.constant
	case ofSlot:
		return in.Slots[x.index%FormulaSlots]
	case ofField:
		var whole Value
		if x.a.kind == ofSlot {
			whole = in.Slots[x.a.index%FormulaSlots]
		} else {
			whole = x.a.value(in)
		}
		if o, ok := whole.p.(*Object); ok {
			return o.Fields[x.index].Value
		}
		if r, ok := whole.p.(*record); ok {
			return r.fields[x.index]
		}
	case ofShortcut:
		if n, ok := x.number(in); ok {
			return Int(n)
		}
	default:
		return x.compound(in)
	}
	return Unset
}

func (x *Formula) compound(in *Operands) Value {
	switch x.kind {
	case ofTotal:
		if a, b := x.a.value(in), x.b.value(in); !a.IsUnset() && !b.IsUnset() {
			return x.total(in.c, a, b)
		}
	case ofChoice:
		if test, ok := x.a.number(in); ok && test != 0 {
			return x.b.value(in)
		} else if ok {
			return x.c.value(in)
		}
	case ofClone:
		return in.c.Copy(x.a.value(in))
	case ofRecord:
		if r := newRecord(in.c.run.core, len(x.fields)); x.fill(in, r.fields) {
			return Value{p: r}
		}
	default:
		return x.object(in)
	}
	return Unset
}

func (x *Formula) fill(in *Operands, into []Value) bool {
	for i, field := range x.fields {
		into[i] = field.value(in)
		if into[i].IsUnset() {
			return false
		}
	}
	return true
}

func (x *Formula) object(in *Operands) Value {
	var fields [FormulaSlots]Value
	class := in.Slots[0].Type()
	if len(in.c.Layout(class).Fields) != len(x.fields) || !x.fill(in, fields[:]) {
		return Unset
	}
	o := in.c.Alloc(class)
	for i := range o.Fields {
		o.Fields[i].Value = fields[i]
	}
	return o.Value()
}

// WithFormula returns the code of fn, if it has been compiled and has a formula, and else nil.
func (fn *Function) WithFormula() *Code {
	if code := fn.code.Load(); code != nil && code.Formula != nil {
		return code
	}
	return nil
}

// Compute returns what the formula of some code gives, or Unset if the function must be called after all.
func (c *Call) Compute(code *Code, in *Operands) Value {
	in.c = c
	c.VM.Spend(code.Steps)
	if code.Formula.kind != ofShortcut {
		return code.Formula.value(in)
	}
	if n, ok := code.Formula.number(in); ok {
		return Int(n)
	}
	return Unset
}

// computeIn is Compute for a call whose frame has been filled.
func (c *Call) computeIn(k *Frame, code *Code) Value {
	var in Operands
	for i, v := range k.Slots {
		in.Slots[i] = v
	}
	return c.Compute(code, &in)
}
