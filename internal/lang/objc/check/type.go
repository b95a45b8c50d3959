package check

import (
	"strings"

	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/types"
	"github.com/hotpage-sim/hotpage/internal/source"
)

// Limits on one type.
const (
	maxTypeSize  = 1 << 30
	maxTypeDepth = 64 // of pointers and arrays
)

var basicTypes = [...]*types.Type{
	syntax.Void: types.VoidType, syntax.Bool: types.BoolType,
	syntax.Char: types.Char, syntax.SignedChar: types.Char, syntax.UnsignedChar: types.UChar,
	syntax.Short: types.Short, syntax.UnsignedShort: types.UShort,
	syntax.Int: types.IntType, syntax.UnsignedInt: types.UInt,
	syntax.Long: types.Long, syntax.UnsignedLong: types.ULong,
	syntax.LongLong: types.LongLong, syntax.UnsignedLongLong: types.ULongLong,
	syntax.Float: types.FloatType, syntax.Double: types.Double, syntax.LongDouble: types.LongDouble,
}

var builtinTypes = map[string]*types.Type{
	"id": types.ID, "Class": types.ClassType, "SEL": types.SEL,
	"instancetype": {Kind: types.Object, Name: "instancetype", Instance: true},
	"va_list":      types.VaListType, "__builtin_va_list": types.VaListType,
}

var ownerships = [...]types.Ownership{
	syntax.Strong: types.Strong, syntax.Weak: types.Weak,
	syntax.UnsafeUnretained: types.Unsafe, syntax.Autoreleasing: types.Autoreleasing,
}

// typeOf resolves a written type.
func (c *checker) typeOf(written syntax.Type) *types.Type {
	t, bare := c.resolve(written)
	if bare && !t.Vague {
		fail(written.Position(), "interface type cannot be statically allocated: '%s' needs a '*'", t.Class)
	}
	if c.isUnknownStruct(t) {
		return opaqueType(t.String())
	}
	return t
}

// resolve is typeOf, but allows a bare class name, which it reports and
// resolves as if the star were there.
func (c *checker) resolve(written syntax.Type) (t *types.Type, bare bool) {
	switch w := written.(type) {
	case *syntax.BasicType:
		return basicTypes[w.Kind], false
	case *syntax.NamedType:
		return c.namedType(w)
	case *syntax.QualType:
		t, bare = c.resolve(w.Type)
		return qualify(t, w), bare
	case *syntax.PointerType:
		elem, bare := c.resolve(w.Elem)
		if bare {
			object := *elem
			object.Name, object.Vague, object.Opaque, object.Const = "", false, false, false
			return &object, false
		}
		return shallow(w.Pos, types.PointerTo(elem)), false
	case *syntax.BlockType:
		return blockType(w, c.signature(w.Func)), false
	case *syntax.FuncType:
		return &types.Type{Kind: types.Func, Sig: c.signature(w)}, false
	case *syntax.ArrayType:
		return c.arrayType(w), false
	case *syntax.StructType, *syntax.EnumType:
		return c.taggedType(written), false
	case *syntax.TypeofType:
		if w.X == nil {
			return c.resolve(w.Type)
		}
		return c.typeOfExpr(w.X), false
	default:
		fail(written.Position(), "'__auto_type' needs a plain variable with an initializer")
		return nil, false
	}
}

// blockType carries a qualifier written before the result, as in
// "__weak void (^b)(void)", over to the block.
func blockType(w *syntax.BlockType, sig *types.Signature) *types.Type {
	t := &types.Type{Kind: types.Block, Sig: sig}
	if q, ok := w.Func.Result.(*syntax.QualType); ok {
		t.Own = ownerships[q.Ownership]
	}
	return t
}

func shallow(pos source.Pos, t *types.Type) *types.Type {
	depth := 0
	for inner := t; inner != nil; inner = inner.Elem {
		depth++
	}
	if depth > maxTypeDepth {
		fail(pos, "type nests more than %d pointers or arrays, which is hotpage's limit", maxTypeDepth)
	}
	return t
}

func qualify(t *types.Type, q *syntax.QualType) *types.Type {
	qualified := *t
	if t.Kind == types.Array {
		qualified.Elem = qualify(t.Elem, q)
		return &qualified
	}
	qualified.Const = t.Const || q.Const
	qualified.Atomic = t.Atomic || q.Atomic
	if q.Ownership != syntax.NoOwnership && t.IsObject() {
		qualified.Own, qualified.Unretained = ownerships[q.Ownership], q.Ownership == syntax.UnsafeUnretained
	}
	return &qualified
}

func (c *checker) namedType(w *syntax.NamedType) (t *types.Type, bare bool) {
	sym := c.scope.lookup(w.Name)
	switch {
	case sym != nil && sym.typedef != nil:
		t = sym.typedef
		bare = t.Name == "" // a typedef of a class itself
	case builtinTypes[w.Name] != nil:
		t = builtinTypes[w.Name]
	case c.isClass(w.Name):
		t, bare = types.InstanceOf(w.Name), true
	case w.Name == syntax.ComplexName:
		t = opaqueType(w.Name)
	default:
		if !c.isGap(w.Name, TypeName) {
			c.undeclared(Undeclared{Pos: w.Pos, Name: w.Name, Kind: TypeName})
		}
		t = vagueType(w.Name)
		isC := c.unit.Resolver == nil && cTypeName().MatchString(w.Name) && !osObjectName().MatchString(w.Name)
		t.Opaque = isC || aggregateName().MatchString(w.Name)
		bare = !isC && !strings.HasSuffix(w.Name, "Ref") && !strings.HasSuffix(w.Name, "_t")
		if bare {
			t.Class = w.Name
		}
	}
	if t.Kind != types.Object || len(w.Protocols)+len(w.Args) == 0 {
		return t, bare
	}
	refined := *t
	refined.Name, refined.Protocols, refined.Args = "", w.Protocols, nil
	for _, arg := range w.Args {
		argType, _ := c.resolve(arg)
		refined.Args = append(refined.Args, argType.Plain())
	}
	return &refined, bare
}

// typeOfExpr returns the type of e without evaluating it, and so without capturing anything.
func (c *checker) typeOfExpr(e syntax.Expr) *types.Type {
	c.unevaluated++
	defer func() { c.unevaluated-- }()
	if literal, ok := e.(*syntax.StringLit); ok && !literal.Object {
		return types.ArrayOf(types.Char, int64(len(literal.Value))+1)
	}
	switch op := c.operand(e); {
	case op.place != nil:
		return op.place.Type()
	default:
		x := c.value(op)
		if f, ok := x.(*ir.FuncRef); ok && isName(e) {
			return f.T.Elem
		}
		return x.Type()
	}
}

func isName(e syntax.Expr) bool {
	_, ok := e.(*syntax.Ident)
	return ok
}

func (c *checker) arrayType(w *syntax.ArrayType) *types.Type {
	elem := c.typeOf(w.Elem)
	if elem.Extent == 0 || w.Len == nil {
		requireComplete(w.Pos, elem, "array element")
	}
	if w.Len == nil {
		return shallow(w.Pos, types.ArrayOf(elem, -1))
	}
	before := c.fn.gap
	count := c.expr(w.Len)
	if _, fixed := count.(*ir.IntConst); !fixed && (c.fn.gap != before || c.fn.region == nil && c.excused(ComputedLength)) {
		length := "..."
		if name, ok := w.Len.(*syntax.Ident); ok {
			length = name.Name
		}
		return opaqueType(elem.String() + "[" + length + "]")
	}
	n, fixed := count.(*ir.IntConst)
	if !fixed || elem.Extent != 0 {
		return c.varyingArray(w.Pos, elem, count)
	}
	if n.Value < 0 {
		fail(w.Pos, "array has a negative size")
	}
	return sizedArray(w.Pos, elem, n.Value)
}

func sizedArray(pos source.Pos, elem *types.Type, n int64) *types.Type {
	if n > maxTypeSize/max(elem.Size(), 1) {
		fail(pos, "array is larger than 1 GiB, which is hotpage's limit")
	}
	return shallow(pos, types.ArrayOf(elem, n))
}

func requireComplete(pos source.Pos, t *types.Type, what string) {
	switch {
	case t.Kind == types.Void, t.Kind == types.Func, t.Kind == types.Array && t.Len < 0,
		t.Kind == types.Struct && !t.Record.Defined:
		fail(pos, "%s has incomplete type '%s'", what, t)
	}
}

func (c *checker) signature(w *syntax.FuncType) *types.Signature {
	sig := c.newSignature(w.Result, w.Params)
	sig.Variadic, sig.Unprototyped = w.Variadic, w.Unspecified
	return sig
}

// newSignature leaves the result nil if none is written.
func (c *checker) newSignature(result syntax.Type, params []*syntax.Param) *types.Signature {
	sig := &types.Signature{Params: make([]types.Param, len(params))}
	if result != nil {
		sig.Result = c.declaredType(result, "").Plain()
		if sig.Result.Kind == types.Array || sig.Result.Kind == types.Func {
			fail(result.Position(), "a function cannot return '%s'", sig.Result)
		}
	}
	for i, p := range params {
		sig.Params[i] = types.Param{Name: p.Name, Consumed: p.Attrs.Find("ns_consumed") != nil, Passing: passing(p.Attrs)}
		if varyingPart(params, i) != nil {
			sig.Params[i].Type = types.PointerTo(&types.Type{Kind: types.Array, Elem: types.Char, Len: -1, Extent: unboundExtent})
		} else {
			sig.Params[i].Type = c.paramType(p.Type)
		}
	}
	return sig
}

// passing returns the codes of the qualifiers among the attributes of a method or its parameter, in clang's order.
func passing(attrs syntax.Attrs) (codes string) {
	for i, qualifier := range [...]string{"in", "inout", "out", "bycopy", "byref", "oneway"} {
		if attrs.Find(qualifier) != nil {
			codes += "nNoORV"[i : i+1]
		}
	}
	return codes
}

// paramType turns arrays and functions into pointers, and makes "id *" point to __autoreleasing.
func (c *checker) paramType(written syntax.Type) *types.Type {
	var t *types.Type
	if array, ok := written.(*syntax.ArrayType); ok {
		t = types.PointerTo(c.typeOf(array.Elem))
	} else {
		t = c.declaredType(written, "")
	}
	switch t.Kind {
	case types.Array:
		t = types.PointerTo(t.Elem)
	case types.Func:
		t = types.PointerTo(t)
	case types.Void:
		fail(written.Position(), "a parameter cannot have type 'void'")
	}
	if lacksOwnership(t) {
		return types.PointerTo(t.Elem.Owned(types.Autoreleasing))
	}
	return t
}

// lacksOwnership reports whether t points to objects without saying how they are held.
func lacksOwnership(t *types.Type) bool {
	return t.Kind == types.Pointer && t.Elem.IsRetainable() && t.Elem.Own == types.Unqualified &&
		!t.Elem.Const && !t.Elem.Vague
}

// stored returns the type of a variable, ivar or field that is declared as t.
func stored(t *types.Type, arc bool) *types.Type {
	switch {
	case t.Kind == types.Array:
		array := *t
		array.Elem = stored(t.Elem, arc)
		return &array
	case !t.IsObject() || t.Own == types.Weak:
		return t
	case !arc || t.Meta || t.Opaque:
		return t.Owned(types.Unsafe)
	case t.Own == types.Unqualified:
		return t.Owned(types.Strong)
	default:
		return t
	}
}

// returning applies the attributes that say who owns a result.
func returning(sig *types.Signature, attrs syntax.Attrs) {
	switch {
	case attrs.Find("ns_returns_retained") != nil:
		sig.Retained = sig.Result.IsRetainable()
	case attrs.Find("ns_returns_not_retained") != nil:
		sig.Retained = false
	}
}
