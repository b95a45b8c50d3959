package check

import (
	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/types"
	"github.com/hotpage-sim/hotpage/internal/source"
)

// An operand is an expression that has not yet been read or assigned. One field is set.
type operand struct {
	x        ir.Expr
	place    ir.Place
	accessor *accessor // a property or an object's subscript
}

// expr checks e and returns its value.
func (c *checker) expr(e syntax.Expr) ir.Expr { return c.value(c.operand(e)) }

func (c *checker) exprs(list []syntax.Expr) []ir.Expr {
	values := make([]ir.Expr, len(list))
	for i, e := range list {
		values[i] = c.expr(e)
	}
	return values
}

// value reads an operand. An array gives a pointer to its first element.
func (c *checker) value(op operand) ir.Expr {
	if op.accessor != nil {
		return c.get(op.accessor)
	}
	if op.place == nil {
		return op.x
	}
	pos, t := op.place.Pos(), op.place.Type()
	if ref, ok := op.place.(*ir.VarRef); ok && c.constants[ref.Var] != nil {
		return constantAt(pos, c.constants[ref.Var])
	}
	if t.Opaque {
		return unknownType(pos, t, vague)
	}
	switch t.Kind {
	case types.Array:
		return c.addressOf(pos, &ir.ElemRef{Node: node(pos, t.Elem), Base: op.place, Index: integer(pos, types.Long, 0)})
	case types.Void, types.Struct:
		requireComplete(pos, t, "this value")
	}
	return ir.Read(op.place)
}

func (c *checker) operand(e syntax.Expr) operand {
	switch e := e.(type) {
	case *syntax.Ident:
		return c.identifier(e)
	case *syntax.MemberExpr:
		return c.member(e)
	case *syntax.IndexExpr:
		return c.index(e)
	case *syntax.GenericExpr:
		return c.operand(c.selection(e))
	case *syntax.CompoundLit:
		return operand{place: c.spill(c.initialiser(stored(c.typeOf(e.Type), false), e.Init))}
	case *syntax.UnaryExpr:
		if e.Op == syntax.Star {
			return c.dereference(e.Pos, c.expr(e.X))
		}
	}
	return operand{x: c.rvalue(e)}
}

func (c *checker) rvalue(e syntax.Expr) ir.Expr {
	switch e := e.(type) {
	case *syntax.IntLit:
		return integer(e.Pos, basicTypes[e.Kind], int64(e.Value))
	case *syntax.FloatLit:
		return float(e.Pos, basicTypes[e.Kind], e.Value)
	case *syntax.StringLit:
		if e.Object {
			return &ir.StringObject{Node: node(e.Pos, types.InstanceOf("NSString")), Value: e.Value}
		}
		return cString(e.Pos, e.Value)
	case *syntax.UnaryExpr:
		return c.unary(e)
	case *syntax.BinaryExpr:
		return c.binaryExpr(e)
	case *syntax.AssignExpr:
		return c.assignment(e, true)
	case *syntax.CondExpr:
		return c.conditional(e)
	case *syntax.CastExpr:
		return c.castExpr(e)
	case *syntax.SizeofExpr:
		return c.sizeof(e)
	case *syntax.CallExpr:
		return c.callExpr(e)
	case *syntax.MessageExpr:
		return c.message(e)
	case *syntax.BlockExpr:
		return c.blockLiteral(e)
	case *syntax.BoxExpr:
		return c.box(e)
	case *syntax.ArrayLit:
		return c.arrayLiteral(e)
	case *syntax.DictLit:
		return c.dictionaryLiteral(e)
	case *syntax.SelectorExpr:
		if c.unit.ARC && countingSelectors[e.Name] {
			fail(e.Pos, "ARC forbids use of '%s' in a @selector", e.Name)
		}
		return &ir.SelectorRef{Node: node(e.Pos, types.SEL), Name: e.Name}
	case *syntax.ProtocolExpr:
		return &ir.ProtocolRef{Node: node(e.Pos, types.InstanceOf("Protocol")), Name: e.Name}
	case *syntax.EncodeExpr:
		t, _ := c.resolve(e.Type)
		if t.Opaque {
			return unknownType(e.Pos, t, types.CString)
		}
		return cString(e.Pos, t.Encode())
	case *syntax.StmtExpr:
		return c.statementExpr(e)
	case *syntax.VaArgExpr:
		t := c.typeOf(e.Type).Plain()
		requireComplete(e.Pos, t, "the result of va_arg")
		return &ir.VaArg{Node: node(e.Pos, t), List: c.vaList(e.List)}
	case *syntax.OffsetofExpr:
		return c.offsetof(e)
	default:
		fail(e.Position(), "expected an expression")
		return nil
	}
}

func cString(pos source.Pos, text string) ir.Expr {
	return &ir.CString{Node: node(pos, types.CString), Value: text}
}

func (c *checker) identifier(e *syntax.Ident) operand {
	sym, local := c.scope.find(e.Name)
	root := c.fn.root()
	if !local && root.Kind == ir.InstanceMethod {
		if ivar := c.findIvar(root.Class, e.Name); ivar != nil {
			return c.ivarRef(e.Pos, c.self(e.Pos), ivar)
		}
	}
	if sym == nil {
		sym = c.linked[e.Name]
	}
	if sym != nil && (e == c.callee || !c.mayBeOwnName(e.Name)) {
		return c.use(e, sym)
	}
	switch {
	case e.Name == "__func__" || e.Name == "__FUNCTION__" || e.Name == "__PRETTY_FUNCTION__":
		return operand{x: cString(e.Pos, c.functionName(e.Name == "__PRETTY_FUNCTION__"))}
	case c.isClass(e.Name):
		fail(e.Pos, "unexpected interface name '%s': expected expression", e.Name)
	case c.isGap(e.Name, Variable):
		return operand{x: c.gap(e.Pos, lacks("", e.Name))}
	}
	return operand{x: c.undeclared(Undeclared{Pos: e.Pos, Name: e.Name, Class: root.Class, Instance: root.Kind == ir.InstanceMethod})}
}

func (c *checker) functionName(pretty bool) string {
	f, root := c.fn, c.fn.root()
	switch {
	case f != root:
		return f.Name[len("__"):]
	case pretty && f.Class == "":
		return f.Sig.Prototype(f.Name)
	default:
		return f.Name
	}
}

func (c *checker) use(e *syntax.Ident, sym *symbol) operand {
	switch {
	case sym.gapSig != nil:
		return operand{x: unsupported(e.Pos, types.PointerTo(&types.Type{Kind: types.Func, Sig: sym.gapSig}), "%s", sym.gap)}
	case sym.gap != "":
		return operand{x: c.gap(e.Pos, sym.gap)}
	case sym.constant != nil:
		return operand{x: constantAt(e.Pos, sym.constant)}
	case sym.fn != nil:
		t := types.PointerTo(&types.Type{Kind: types.Func, Sig: sym.fn.Sig})
		return operand{x: &ir.FuncRef{Node: node(e.Pos, t), Func: sym.fn}}
	case sym.value != nil:
		return operand{x: c.preludeConstant(e.Pos, sym)}
	case sym.variable == nil:
		fail(e.Pos, "unexpected type name '%s': expected expression", e.Name)
	}
	v := sym.variable
	if sym.owner != nil && sym.owner != c.fn && c.unevaluated == 0 {
		if value := c.constants[v]; value != nil {
			return operand{x: constantAt(e.Pos, value)}
		}
		if v.Type.Kind == types.Struct && v.Type.HoldsWeak() {
			return operand{x: unsupported(e.Pos, vague, "hotpage does not support capturing a struct that holds weak references")}
		}
		if sym.array != nil {
			fail(e.Pos, "cannot refer to declaration with a variably modified type inside block")
		}
		v = c.fn.reach(e.Pos, v, sym.owner)
	}
	switch {
	case sym.array != nil:
		return operand{place: &ir.Deref{Node: node(e.Pos, sym.array), Pointer: ir.Read(ir.Ref(e.Pos, v))}}
	case sym.threadLocal:
		return operand{place: &ir.Deref{Node: node(e.Pos, v.Type), Pointer: c.threadsOwn(e.Pos, v)}}
	}
	return operand{place: ir.Ref(e.Pos, v)}
}

// threadsOwn returns the address of the running thread's copy of a variable.
func (c *checker) threadsOwn(pos source.Pos, template *ir.Var) ir.Expr {
	address := c.addressOf(pos, ir.Ref(pos, template))
	return retype(c.call(pos, c.expr(&syntax.Ident{Pos: pos, Name: "__hotpage_thread_local"}), []ir.Expr{address}), address.Type())
}

func (c *checker) preludeConstant(pos source.Pos, sym *symbol) ir.Expr {
	outer := c.scope
	c.scope = &scope{parent: c.prelude.file}
	x := c.initialiser(sym.variable.Type, sym.value)
	c.scope = outer
	if isConstant(x) {
		return constantAt(pos, x)
	}
	return &ir.Seq{Node: node(pos, x.Type()), List: []ir.Expr{x}}
}

// self returns the method's self, even where another variable has that name.
func (c *checker) self(pos source.Pos) ir.Expr {
	root := c.fn.root()
	return c.value(c.use(&syntax.Ident{Pos: pos}, &symbol{variable: root.Params[0], owner: root}))
}

func (c *checker) ivarRef(pos source.Pos, object ir.Expr, ivar *ir.Ivar) operand {
	if missing := c.absent(ivar.Class); missing != "" {
		return operand{place: &ir.Deref{Node: node(pos, ivar.Type), Pointer: absentClass(pos, types.PointerTo(ivar.Type), missing)}}
	}
	return operand{place: &ir.IvarRef{Node: node(pos, ivar.Type), Object: object, Ivar: ivar}}
}

func (c *checker) sizeof(e *syntax.SizeofExpr) ir.Expr {
	var t *types.Type
	if e.X == nil {
		t = c.typeOf(e.Type)
	} else {
		t = c.typeOfExpr(e.X)
	}
	switch {
	case t.Vague:
		return unknownType(e.Pos, t, types.ULong)
	case e.Align:
		return integer(e.Pos, types.ULong, t.Align())
	case isAggregate(t) && t.Extent == 0:
		requireComplete(e.Pos, t, "the operand of sizeof")
	}
	return c.sizeOf(e.Pos, t)
}

func (c *checker) offsetof(e *syntax.OffsetofExpr) ir.Expr {
	t, offset := c.typeOf(e.Type), int64(0)
	if t.Vague {
		return unknownType(e.Pos, t, types.ULong)
	}
	for _, name := range e.Path {
		for _, f := range c.requireField(e.Pos, t, name) {
			t, offset = f.Type, offset+f.Offset
		}
	}
	return integer(e.Pos, types.ULong, offset)
}

// selection returns the choice that a _Generic makes.
func (c *checker) selection(e *syntax.GenericExpr) (chosen syntax.Expr) {
	var t *types.Type
	if e.X != nil {
		t = c.deduce(e.X)
	} else {
		t = c.typeOf(e.Of)
	}
	for _, choice := range e.Choices {
		if choice.Type == nil {
			chosen = choice.Value
		} else if sameType(t.Plain(), c.typeOf(choice.Type).Plain()) {
			return choice.Value
		}
	}
	if chosen == nil {
		fail(e.Pos, "controlling expression type '%s' not compatible with any generic association type", t)
	}
	return chosen
}

// sameType is stricter than types.Identical: it tells long from long long, and one class from another.
func sameType(a, b *types.Type) bool {
	return types.Identical(a, b) && a.Basic == b.Basic && a.Const == b.Const && a.Class == b.Class && a.Meta == b.Meta &&
		(a.Elem == nil || sameType(a.Elem, b.Elem))
}
