package fragment

import (
	"github.com/hotpage-sim/hotpage/internal/hold"
	"github.com/hotpage-sim/hotpage/internal/lang/paste/guess"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/rt"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
)

// Declare adds the natives of the module Fragment.
func Declare(natives *rt.Natives) {
	natives.Func("fragment.unshown", unshown)
	natives.Void("fragment.standIn", func(c *rt.Call) { runOf(c).standIn(c.Arg(0).Items()...) })
	natives.Void("fragment.leaveOut", func(c *rt.Call) { runOf(c).leftOut = true })
	natives.Func("fragment.makeUp", func(c *rt.Call) rt.Value {
		runOf(c).standIn(c.Arg(0))
		return makeUp(c, c.Signature().Result)
	})
	natives.Func("fragment.decode", func(c *rt.Call) rt.Value {
		if runOf(c).fragment == nil {
			return rt.None
		}
		guess.Of(c.VM).Assume(c.VM, "there is no data to decode, so the result is made up")
		return rt.Some(makeUp(c, c.Signature().Result.Args[0]))
	})
	natives.Void("fragment.scriptEnded", func(c *rt.Call) { runOf(c).scriptEnded = true })
	natives.Void("fragment.apply", apply)
	natives.Func("fragment.delay", func(c *rt.Call) rt.Value { return rt.Float([...]float64{0.1, 1}[c.Model().Choose(2)]) })
	natives.Void("fragment.launch", func(c *rt.Call) { runOf(c).screen = c.VM.Retain(c.Peer(c.Arg(0).Object())) })
	natives.Void("fragment.useView", func(c *rt.Call) {
		if !c.VM.Th.IsMain() {
			c.Note("Main Thread Checker: UI API called on a background thread: " + c.Arg(0).Text())
		}
	})
}

// standIn records a use of something unshown, which is given these values of type Any.
func (r *run) standIn(given ...rt.Value) {
	r.stoodIn = true
	for _, v := range given {
		_, t := v.Open()
		r.leftOut = r.leftOut || t.Holds() == rt.Objects && !t.Source.IsUnshown()
	}
}

func unshown(c *rt.Call) rt.Value { return c.Singleton(c.LibraryType(unshownType)).Value() }

// apply calls a closure that is given as an Any. An optional error is nil, and its other arguments are made up.
func apply(c *rt.Call) {
	closure, t := c.Arg(0).Open()
	args := make([]rt.Value, len(t.Args))
	for i, param := range t.Args {
		if args[i] = rt.None; param.Kind != rt.OptionalKind || !param.Args[0].IsA(c.LibraryType("Error")) || param.Args[0].Source.IsUnshown() {
			args[i] = makeUp(c, param)
		}
	}
	passed := make([]rt.Value, len(args))
	for i := range args {
		if passed[i] = args[i]; t.Source.Args[i].Kind == types.InOut {
			passed[i] = rt.PointerTo(&args[i])
		}
	}
	result := c.Apply(closure, passed...)
	if err, thrown := c.Catch(); thrown {
		result = err
	}
	c.Release(result)
	for _, arg := range args {
		c.Release(arg)
	}
}

const (
	// shallow is how deep a made-up value may be before its optionals are nil and its arrays empty, and deepest where hotpage gives up.
	shallow = 4
	deepest = 24
)

// makeUp returns a value of a type, which the caller owns.
func makeUp(c *rt.Call, t *rt.Type) rt.Value {
	if t.Source.IsUnshown() || t.Kind == rt.ExistentialKind && t.Source.Base == nil {
		return unshown(c)
	}
	r := runOf(c)
	r.depths[c.Model()]++
	defer func() { r.depths[c.Model()]-- }()
	depth := r.depths[c.Model()]
	if depth > deepest {
		cannotMakeUp(c, t)
	}
	if t.Kind != rt.OptionalKind && t.Kind != rt.FunctionKind || depth > 1 {
		r.madeUp = true
	}
	switch t.Kind {
	case rt.BoolKind:
		return rt.Bool(r.turn(c)%2 == 0)
	case rt.IntKind:
		return rt.Int(1)
	case rt.FloatKind:
		return rt.Float(1)
	case rt.TextKind:
		if t.Source.Is("Character") {
			return rt.String("?")
		}
		return rt.String("<made up>")
	case rt.OptionalKind:
		if depth > shallow || depth == 1 && r.turn(c)%patience == patience-1 {
			r.madeUp = true
			return rt.None
		}
		return rt.Some(makeUp(c, t.Args[0]))
	case rt.ArrayKind:
		if depth > shallow {
			return rt.Void
		}
		return c.NewArray(t.Args[0], []rt.Value{makeUp(c, t.Args[0]), makeUp(c, t.Args[0])})
	case rt.DictionaryKind, rt.SetKind:
		return rt.Void // empty
	case rt.TupleKind:
		if len(t.Args) == 0 {
			return rt.Void
		}
		return c.Record(makeUpEach(c, t.Args)...)
	case rt.MetatypeKind:
		return t.Base.Value()
	case rt.FunctionKind:
		return c.NewFunc("a made-up closure", func(c *rt.Call) rt.Value {
			if runOf(c).leftOut = true; t.Base.Source.IsVoid() {
				return rt.Void
			}
			return makeUp(c, t.Base)
		})
	default:
		return makeUpNamed(c, t)
	}
}

// patience is how often a line gets a made-up optional before one is nil, which ends a "while let".
const patience = 8

func (r *run) turn(c *rt.Call) int {
	here := turn{c.Model(), c.Model().Pos()}
	r.turns[here]++
	return r.turns[here] - 1
}

func makeUpEach(c *rt.Call, all []*rt.Type) []rt.Value {
	values := make([]rt.Value, len(all))
	for i, t := range all {
		values[i] = makeUp(c, t)
	}
	return values
}

func makeUpNamed(c *rt.Call, t *rt.Type) rt.Value {
	if example := c.Call(c.Library("_example", t), t.Value()); !example.IsNone() {
		if o := example.Object(); o != nil { // whoever would have passed it is taken to keep it
			hold.Take(c.Model(), o.Ref())
		}
		return example.Unwrapped()
	}
	switch {
	case t.Kind == rt.EnumKind && len(c.Layout(t).Cases) > 0:
		return c.Case(t, 0, makeUpEach(c, c.Layout(t).Payloads[0])...)
	case t.Kind == rt.StructKind:
		for _, field := range c.Layout(t).Fields {
			if field.Ownership != ir.Strong {
				cannotMakeUp(c, t)
			}
		}
		return c.Record(makeUpEach(c, c.Layout(t).FieldTypes)...)
	}
	cannotMakeUp(c, t)
	return rt.Void
}

func cannotMakeUp(c *rt.Call, t *rt.Type) {
	c.VM.CannotRun("this needs a value of type " + t.String() + ", and hotpage cannot make one up; paste the code that makes it")
}
