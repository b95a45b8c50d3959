package interp

import (
	"cmp"
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/rt"
)

// maxFormula bounds the nodes of a formula, with those of the functions that it calls, and so ends recursion.
const maxFormula = 96

// A formulator finds the formula of one function's result.
type formulator struct {
	*compiler
	// given has the parameters and the captures.
	given map[*ir.Var]*rt.Formula
	nodes *int
}

// formula returns what c's function computes from its frame's first slots, or nil if it does more than that.
func (c *compiler) formula(body *ir.Body) (x *rt.Formula) {
	var slots []*rt.Formula
	for at := range len(c.fn.Decl.Params) + len(c.fn.Decl.Captures) {
		slots = append(slots, rt.SlotFormula(at))
	}
	_ = attempt(func() { // the call reports any fault, if it is reached
		if m, ok := c.formulator(body, slots, new(int)); ok {
			x = cmp.Or(m.result(body.Block), m.object(body.Block.Stmts))
		}
	})
	return x
}

func (c *compiler) formulator(body *ir.Body, args []*rt.Formula, nodes *int) (formulator, bool) {
	decl := c.fn.Decl
	if decl.Async || body.Asserts || rt.Consumes(decl) != 0 {
		return formulator{}, false
	}
	m := formulator{c, map[*ir.Var]*rt.Formula{}, nodes}
	for i, v := range slices.Concat(decl.Params, decl.Captures) {
		if !v.InOut && !v.Late && !isShared(v) {
			m.given[v] = args[i]
		}
	}
	return m, true
}

// result is the formula of a body that only chooses what to return, or that of a struct's initialiser.
func (m formulator) result(b *ir.Block) *rt.Formula {
	self := madeBy(b.Stmts)
	if self == nil {
		return m.returned(b.Stmts, nil)
	}
	start := assignment(b.Stmts[1])
	if start == nil || !isVariable(start.Place, self.Var) {
		return nil
	}
	if _, blank := start.Value.(*ir.Blank); !blank || m.typeOf(start.Value).Holds() > rt.Records {
		return nil
	}
	if fields := m.fields(self.Var, unnested(b.Stmts[2:len(b.Stmts)-1])); fields != nil {
		return rt.RecordFormula(fields)
	}
	return nil
}

// unnested returns the statements, with those of each block in its place.
func unnested(stmts []ir.Stmt) (all []ir.Stmt) {
	for _, s := range stmts {
		if b, ok := s.(*ir.Block); ok {
			all = append(all, unnested(b.Stmts)...)
		} else {
			all = append(all, s)
		}
	}
	return all
}

// A rest is what comes after a block.
type rest struct {
	block *ir.Block
	stmts []ir.Stmt
	next  *rest
}

// returned is the formula of what is returned by the statements, or by those after them.
func (m formulator) returned(stmts []ir.Stmt, after *rest) *rt.Formula {
	for len(stmts) == 0 && after != nil {
		stmts, after = after.stmts, after.next
	}
	if *m.nodes++; *m.nodes > maxFormula || len(stmts) == 0 {
		return nil
	}
	enter := func(b *ir.Block) *rt.Formula {
		if b == nil {
			return m.returned(stmts[1:], after)
		}
		return m.returned(b.Stmts, &rest{b, stmts[1:], after})
	}
	switch s := stmts[0].(type) {
	case *ir.Return:
		if s.Value != nil {
			return m.owned(s.Value)
		}
	case *ir.Eval:
		if s.X.Info().Type.Is("Never") {
			return rt.TrapFormula()
		}
		if move, ok := s.X.(*ir.Move); ok && m.given[move.Var] != nil && move.Var.Name == "" { // the subject of a switch
			return enter(nil)
		}
	case *ir.Fail:
		return rt.TrapFormula()
	case *ir.Declare:
		if s.Value != nil && !s.Var.Mutable && m.holds(&s.Var.Storage) <= rt.Records && s.Var.Ownership == ir.Strong {
			if x := m.of(s.Value); x != nil && x.IsSimple() {
				m.given[s.Var] = x
				return enter(nil)
			}
		}
	case *ir.Block:
		return enter(s)
	case *ir.Break:
		for after != nil && after.block != s.Block {
			after = after.next
		}
		return m.returned(nil, after)
	case *ir.If:
		return m.choice(s.Conds, enter, s.Then, s.Else)
	case *ir.Guard:
		return m.choice(s.Conds, enter, nil, s.Else)
	}
	return nil
}

func (m formulator) choice(conds []ir.Stmt, enter func(*ir.Block) *rt.Formula, then, otherwise *ir.Block) *rt.Formula {
	if len(conds) == 0 {
		return enter(then)
	}
	if r, ok := conds[0].(*ir.Require); ok {
		if test := m.of(r.Test); test != nil {
			if met := m.choice(conds[1:], enter, then, otherwise); met != nil {
				return test.Choose(met, enter(otherwise))
			}
		}
	}
	return nil
}

// object is the formula of a class's initialiser: it makes an object, and calls the method that fills that in.
func (m formulator) object(stmts []ir.Stmt) *rt.Formula {
	self := madeBy(stmts)
	if self == nil || len(stmts) != 3 {
		return nil
	}
	alloc, allocates := self.Value.(*ir.Alloc)
	eval, evaluates := stmts[1].(*ir.Eval)
	if !allocates || !evaluates || !isVariable(alloc.Class, m.fn.Decl.Params[0]) {
		return nil
	}
	fill, ok := eval.X.(*ir.Call)
	if !ok || fill.Ref.Dispatch != ir.Static || fill.Ref.Func.Native != "" || len(fill.Args) == 0 || !isVariable(fill.Args[0], self.Var) {
		return nil
	}
	args, ok := m.all(fill.Args[1:])
	if !ok {
		return nil
	}
	filler, body, ok := m.enter(fill.Ref, slices.Concat([]*rt.Formula{nil}, args))
	if !ok || len(body.Stmts) == 0 {
		return nil
	}
	last := len(body.Stmts) - 1
	if r, ok := body.Stmts[last].(*ir.Return); !ok || r.Value != nil {
		return nil
	}
	if fields := filler.fields(fill.Ref.Func.Params[0], body.Stmts[:last]); fields != nil && len(fields) <= rt.FormulaFields {
		return rt.ObjectFormula(rt.SlotFormula(0), fields)
	}
	return nil
}

// madeBy returns the first of several statements, if it declares the variable that the last one returns.
func madeBy(stmts []ir.Stmt) *ir.Declare {
	if len(stmts) < 3 {
		return nil
	}
	d, declares := stmts[0].(*ir.Declare)
	if r, returns := stmts[len(stmts)-1].(*ir.Return); declares && returns {
		if moved, ok := r.Value.(*ir.Move); ok && moved.Var == d.Var {
			return d
		}
	}
	return nil
}

func assignment(s ir.Stmt) (a *ir.Assign) {
	if eval, ok := s.(*ir.Eval); ok {
		a, _ = eval.X.(*ir.Assign)
	}
	return a
}

func isVariable(x ir.Expr, v *ir.Var) bool {
	local, ok := x.(*ir.Local)
	return ok && local.Var == v
}

// fields returns what the statements give the fields of self, or nil unless they only assign each once.
func (m formulator) fields(self *ir.Var, stmts []ir.Stmt) []*rt.Formula {
	fields := make([]*rt.Formula, len(must(m.ground(self.Type).Layout()).Fields))
	if len(stmts) != len(fields) {
		return nil
	}
	for _, s := range stmts {
		a := assignment(s)
		if a == nil {
			return nil
		}
		field, ok := a.Place.(*ir.FieldOf)
		if !ok || !isVariable(field.X, self) || isWeak(field) {
			return nil
		}
		if fields[field.Field.Index] = m.owned(a.Value); fields[field.Field.Index] == nil {
			return nil
		}
	}
	if slices.Contains(fields, nil) {
		return nil
	}
	return fields
}

func (m formulator) owned(x ir.Expr) *rt.Formula { return m.of(x).Owned(m.typeOf(x)) }

func (m formulator) of(x ir.Expr) *rt.Formula {
	if *m.nodes++; *m.nodes > maxFormula || isWeak(x) {
		return nil
	}
	if v, ok := m.constant(x); ok {
		return rt.ConstantFormula(v)
	}
	switch x := x.(type) {
	case *ir.Local:
		given := m.given[x.Var]
		if given != nil && !given.IsSimple() {
			delete(m.given, x.Var) // it is not to be computed twice
		}
		return given
	case *ir.IsCase:
		return m.of(x.X).IsCase(m.typeOf(x.X), x.Case.Index)
	case *ir.Element:
		return m.of(x.X).Field(x.Index)
	case *ir.FieldOf:
		if !x.Field.Mutable || !x.Field.Owner.IsReference() {
			return m.of(x.X).Field(x.Field.Index)
		}
	case *ir.Cond:
		return m.of(x.Test).Choose(m.owned(x.Then), m.owned(x.Else))
	case *ir.Call:
		return m.call(x.Ref, x.Args)
	case *ir.Access:
		return m.call(x.Get, x.Args)
	}
	return nil
}

// all returns the formula of each expression, and whether each has one.
func (m formulator) all(args []ir.Expr) ([]*rt.Formula, bool) {
	values := make([]*rt.Formula, len(args))
	for i, arg := range args {
		if values[i] = m.of(arg); values[i] == nil {
			return nil, false
		}
	}
	return values, true
}

// enter returns the formulator and the body of a function that is given those arguments, if it may have a formula.
func (m formulator) enter(ref ir.Ref, args []*rt.Formula) (formulator, *ir.Block, bool) {
	if len(ref.Func.Captures) > 0 {
		return m, nil, false
	}
	fn := must(m.program.Resolve(ref, m.groundAll(ref.Args), nil))
	body := must(m.program.Source().Body(fn.Decl))
	inner, ok := newCompiler(fn).formulator(body, args, m.nodes)
	return inner, body.Block, ok
}

func (m formulator) call(ref ir.Ref, args []ir.Expr) *rt.Formula {
	if ref.Dispatch == ir.Virtual {
		return nil
	}
	values, ok := m.all(args)
	if !ok {
		return nil
	}
	if fn := must(m.program.Resolve(ref, m.groundAll(ref.Args), nil)); fn.Decl.Native != "" {
		if inline, ok := fn.Inline(); ok && len(values) <= inline.Skip+2 {
			return inline.Formula(values[inline.Skip:])
		}
		return nil
	}
	if must(m.program.Ground(ref.Func.Result, ref.Func.Generics, m.groundAll(ref.Args))).Holds() > rt.Records {
		return nil // it is not worth a look at its body
	}
	callee, body, ok := m.enter(ref, values)
	if !ok {
		return nil
	}
	x := callee.result(body)
	// An argument that could trap must be evaluated even if the callee ignores it. One that is a new record must not be shared.
	for i, value := range values {
		if x == nil || !value.IsSimple() && (!x.Needs(value) || m.typeOf(args[i]).Holds() != rt.Nothing) {
			return nil
		}
	}
	return x
}
