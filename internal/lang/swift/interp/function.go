package interp

import (
	"errors"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/rt"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
	"github.com/hotpage-sim/hotpage/internal/source"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// A code gives the value of an expression.
type code func(f *rt.Frame) rt.Value

// A slot is a place in the frame.
type slot int

const noSlot slot = -1

type compiler struct {
	fn      *rt.Function
	program *rt.Program
	types   map[*types.Type]*rt.Type
	vars    map[*ir.Var]slot
	blocks  map[*ir.Block]flow
	traits  map[ir.Part]traits
	// body is the function's, and kept has its closures that live in its frame.
	body *ir.Block
	kept map[*ir.Var]*callee
	// unwrappable is the temporary that the latest test found not to be nil.
	unwrappable *ir.Var
	// index is that of the latest loop that counts.
	index *ir.Var
	// uses is nil until it is needed.
	uses map[*ir.Var]uses
	// borrowed has the constants whose values are not the function's to release.
	borrowed map[*ir.Var]bool
	slots    slot
	breaks   flow // how many blocks have a flow of their own
	// result holds what is being returned, and actor where an async function belongs.
	result, actor slot
	// steps counts the nodes so far, for what a call or a loop costs.
	steps int
	// remark is told what has been put in, for a listing. It is usually nil.
	remark func(pos source.Pos, text string)
}

// Compile compiles a function that has a body.
func Compile(fn *rt.Function) (*rt.Code, error) { return compile(fn, nil) }

// Remarks compiles a function, and yields what it put in at each place.
func Remarks(fn *rt.Function, yield func(pos source.Pos, text string)) error {
	_, err := compile(fn, yield)
	return err
}

func compile(fn *rt.Function, remark func(source.Pos, string)) (compiled *rt.Code, err error) {
	body, err := fn.Program().Source().Body(fn.Decl)
	if err != nil {
		return nil, err
	}
	c := newCompiler(fn)
	c.body, c.remark = body.Block, remark
	err = attempt(func() { compiled = c.function(body) })
	return compiled, err
}

func newCompiler(fn *rt.Function) *compiler {
	return &compiler{
		fn: fn, program: fn.Program(), types: map[*types.Type]*rt.Type{}, vars: map[*ir.Var]slot{}, blocks: map[*ir.Block]flow{},
		traits: map[ir.Part]traits{}, actor: noSlot,
	}
}

// A failure unwinds the compiler from code that cannot run.
type failure struct{ err error }

func must[T any](value T, err error) T {
	if err != nil {
		panic(failure{err})
	}
	return value
}

func attempt(work func()) (err error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			failed, ok := recovered.(failure)
			if !ok {
				panic(recovered)
			}
			err = failed.err
		}
	}()
	work()
	return nil
}

func (c *compiler) function(body *ir.Body) *rt.Code {
	decl := c.fn.Decl
	for _, v := range decl.Params {
		c.vars[v] = c.newSlot()
	}
	for _, v := range decl.Captures {
		c.vars[v] = c.newSlot()
	}
	c.result = c.newSlot()
	scope := new(sequence)
	for _, v := range decl.Params {
		if v.Consuming && !v.InOut {
			c.consume(scope, v)
		}
	}
	c.isolate(scope, body)
	c.addAll(scope, body.Block.Stmts, body.Block.End)
	result := c.result
	if r, ok := onlyReturn(body.Block); ok && len(scope.steps) == 1 && len(scope.cleanups) == 0 && c.remark == nil && c.traitsOf(r)&fails == 0 {
		var value code
		if attempt(func() { value = c.owned(r.Value) }) == nil {
			return &rt.Code{Slots: int(c.slots), Steps: c.steps / 2, Site: c.site(r.Pos), Formula: c.formula(body), Run: value}
		}
	}
	return &rt.Code{Slots: int(c.slots), Steps: c.steps, Formula: c.formula(body), Run: func(f *rt.Frame) rt.Value {
		scope.run(f)
		return f.Slots[result]
	}}
}

func onlyReturn(b *ir.Block) (*ir.Return, bool) {
	if len(b.Stmts) != 1 {
		return nil, false
	}
	r, ok := b.Stmts[0].(*ir.Return)
	return r, ok && r.Value != nil
}

// consume makes a parameter the function's own.
func (c *compiler) consume(scope *sequence, v *ir.Var) {
	at, holds := c.vars[v], c.holds(&v.Storage)
	if isShared(v) {
		scope.add(func(f *rt.Frame) flow {
			f.Slots[at] = f.NewShared(f.Slots[at], holds)
			return proceed
		})
	}
	scope.cleanups = append(scope.cleanups, cleanup{slot: at})
}

// isolate adds what a function does on entry about its actor.
func (c *compiler) isolate(scope *sequence, body *ir.Body) {
	async := c.fn.Decl.Async
	if !async && !body.Asserts || len(body.Block.Stmts) == 0 && body.Actor == nil {
		return
	}
	actor := operand{func(*rt.Frame) rt.Value { return rt.None }, noSlot}
	if remark := c.remark; body.Actor != nil {
		c.remark = nil // how the actor is found is no part of a listing
		actor, c.remark = c.peek(body.Actor), remark
	}
	enter, at, stays := c.program.Runtime("task.hop"), c.newSlot(), body.Inherits && body.Actor == nil
	switch {
	case !async && body.Lenient:
		enter = c.program.Runtime("task.expect")
	case !async:
		enter = c.program.Runtime("task.assert")
		c.note(c.fn.Decl.Pos, "check that this runs on its actor")
	case stays:
		enter = c.program.Runtime("task.executor")
	case body.Actor == nil:
		c.note(c.fn.Decl.Pos, "hop to the cooperative pool")
	default:
		c.note(c.fn.Decl.Pos, "hop to "+nameOf(body.Actor))
	}
	if async {
		c.actor = at
	}
	if body.PlacedBy != 0 {
		placed, setting, name := c.program.Runtime("task.placed"), rt.Int(body.PlacedBy), rt.String(c.fn.Decl.Name)
		scope.add(func(f *rt.Frame) flow {
			f.Call.Call(placed, setting, name)
			return proceed
		})
	}
	scope.add(func(f *rt.Frame) flow {
		v := actor.get(f) // what holds an actor outlasts the call
		if found := f.Call.Call(enter, v); stays {
			v = found
		}
		f.Slots[at] = v
		actor.drop(f)
		return proceed
	})
}

// hopBack returns what takes an async function back to its actor, or nil.
func (c *compiler) hopBack(pos source.Pos) func(*rt.Frame) {
	at := c.actor
	if at == noSlot {
		return nil
	}
	hop := c.hopper()
	c.note(pos, "may suspend; then hop back")
	return func(f *rt.Frame) { hop(&f.Call, f.Slots[at], rt.Void) }
}

// hopper returns the operation that moves a task to an actor.
func (c *compiler) hopper() rt.Operation {
	inline, _ := c.program.Runtime("task.hop").Inline()
	return inline.Op
}

func (c *compiler) newSlot() slot {
	c.slots++
	return c.slots - 1
}

func (c *compiler) ground(t *types.Type) *rt.Type {
	ground := c.types[t]
	if ground == nil {
		ground = must(c.program.Ground(t, c.fn.Decl.Generics, c.fn.Types))
		c.types[t] = ground
	}
	return ground
}

func (c *compiler) typeOf(x ir.Expr) *rt.Type { return c.ground(x.Info().Type) }

func (c *compiler) holds(s *ir.Storage) rt.Holds { return c.ground(s.Type).Stored(s.Ownership) }

// site returns where a report should point for pos. It is nil in the library, whose callers it points at.
func (c *compiler) site(pos source.Pos) *vm.Site {
	if c.fn.Decl.Library || !pos.IsValid() {
		return nil
	}
	return &vm.Site{Pos: vm.At(pos)}
}

func setSite(f *rt.Frame, site *vm.Site) {
	if site != nil {
		f.SetSite(site)
	}
}

func (c *compiler) note(pos source.Pos, text string) {
	if c.remark != nil {
		c.remark(pos, text)
	}
}

// nameOf is what a listing calls a value.
func nameOf(x ir.Expr) string {
	switch x := x.(type) {
	case *ir.Local:
		if x.Var.Name != "" {
			return x.Var.Name
		}
	case *ir.GlobalVar:
		return x.Global.Name
	case *ir.FieldOf:
		return nameOf(x.X) + "." + x.Field.Name
	case *ir.Access:
		return x.Get.Func.Name
	case *ir.Call:
		return "the result of " + x.Ref.Func.Name
	case *ir.Closure:
		return "the closure"
	}
	if whole := ir.Whole(x); whole != nil {
		return nameOf(whole)
	}
	return "a temporary"
}

// placed gives an error a position, if it has none.
func (c *compiler) placed(err error, pos source.Pos) error {
	var found *source.Error
	switch {
	case !errors.As(err, &found):
		return err
	case c.fn.Decl.Library && found.Pos.File == pos.File && pos.IsValid():
		return &source.Error{Message: "hotpage cannot run this use of " + c.fn.Decl.Name + ": " + found.Headline()}
	}
	return err
}

// traits are what a part of the tree can do.
type traits uint8

const (
	throws  traits = 1 << iota
	bails          // it has a Bind whose Chain is outside it
	changes        // it may change a local variable
	runs           // it may run other code
	fails          // it has a statement that could not be checked
	counts         // it changes a variable that only this function sees

	exits = throws | bails
)

func (c *compiler) traitsOf(part ir.Part) (t traits) {
	switch part.(type) {
	case *ir.Local, *ir.Int, *ir.String, *ir.TypeValue:
		return 0
	}
	t, known := c.traits[part]
	if known {
		return t
	}
	ir.Within(part, func(inner ir.Part) { t |= c.traitsOf(inner) })
	switch x := part.(type) {
	case *ir.Call:
		t |= c.traitsOfCall(x.Ref.Func)
	case *ir.Access:
		if t |= c.traitsOfCall(x.Get.Func); len(x.Args) > 0 && x.Get.Func.Params[0].InOut {
			t |= changes
		}
	case *ir.Apply:
		if t |= runs; x.Func.Info().Type.Effects&types.Throws != 0 {
			t |= throws
		}
	case *ir.Assign:
		t |= changes | runs | countsIn(x.Place)
	case *ir.InOut:
		t |= changes | runs | countsIn(x.Place)
	case *ir.Move, *ir.Do, *ir.Hop, *ir.Interpolation, *ir.Cast:
		t |= runs
		if _, moves := x.(*ir.Move); moves {
			t |= changes
		}
	case *ir.GlobalVar:
		if x.Global.Init != nil {
			t |= runs
		}
	case *ir.Throw:
		t |= throws
	case *ir.Try:
		t = t&^throws | c.traitsOf(x.Catch)
	case *ir.Bind:
		t |= bails
	case *ir.Chain:
		t &^= bails
	case *ir.Fail:
		t |= fails
	}
	c.traits[part] = t
	return t
}

func countsIn(place ir.Expr) traits {
	if v, ok := place.(*ir.Local); ok && !v.Var.Captured && v.Var.Name != "" && !v.Type.IsOptional() && !v.Type.Is("Bool") {
		return counts
	}
	return 0
}

func (*compiler) traitsOfCall(fn *ir.Func) traits {
	if fn.Throws {
		return runs | throws
	}
	return runs
}

func (c *compiler) traitsOfAll(all []ir.Expr) (t traits) {
	for _, x := range all {
		t |= c.traitsOf(x)
	}
	return t
}

func (c *compiler) mayExit(x ir.Part) bool { return c.traitsOf(x)&exits != 0 }
