package concurrency

import (
	"github.com/hotpage-sim/hotpage/internal/lang/swift/rt"
	"github.com/hotpage-sim/hotpage/internal/tasks"
)

type actorState struct{ actor *tasks.Actor }

func (s *actorState) Dispose(c *rt.Call) { runOf(c).actors.Delete(s.actor) }

// actorOf returns the executor that a value stands for: an actor, what task.executor returned, or nil for the pool.
func actorOf(c *rt.Call, v rt.Value) *tasks.Actor {
	o := v.Object()
	if o == nil {
		executor, _ := v.Opaque().(*tasks.Actor)
		return executor
	}
	state := rt.State[actorState](o)
	switch {
	case state.actor != nil:
		return state.actor
	case o.Type.Source.Is("MainActor"):
		state.actor = tasks.MainActor(c.Model())
	default:
		state.actor = tasks.NewActor(c.Model(), o.Type.String())
	}
	runOf(c).actors.Set(state.actor, o)
	return state.actor
}

func declareActors(natives *rt.Natives) {
	natives.Void("task.main", func(c *rt.Call) {
		body := c.Arg(0)
		tasks.Main(c.Model(), entering(func(c *rt.Call) { c.Apply(body) }))
	})
	natives.Operation("task.hop", func(c *rt.Call, actor, _ rt.Value) rt.Value {
		tasks.Awaiting(c.Model()).Hop(actorOf(c, actor))
		return rt.Void
	})
	natives.Func("task.executor", func(c *rt.Call) rt.Value { return rt.Opaque(tasks.Awaiting(c.Model()).Isolation()) })
	natives.Void("actor.assume", func(c *rt.Call) { actorOf(c, c.Arg(0)).AssertIsolated(c.Model()) })
	natives.Func("actor.main", func(c *rt.Call) rt.Value { return c.Singleton(c.Signature().Result).Value() })
	natives.Func("actor.current", func(c *rt.Call) rt.Value {
		actor := tasks.Awaiting(c.Model()).Isolation()
		if actor == tasks.MainActor(c.Model()) {
			return c.Singleton(c.LibraryType("MainActor")).Value()
		}
		return c.Copy(runOf(c).actors.Get(actor).Value())
	})
	natives.Func("actor.run", func(c *rt.Call) rt.Value {
		k := tasks.Awaiting(c.Model())
		k.Hop(nil)
		k.Hop(tasks.MainActor(c.Model()))
		return c.Apply(c.Arg(2))
	})
	natives.Void("actor.deinit", func(c *rt.Call) {
		work := pack(c, c.Copy(c.Arg(1)))
		actorOf(c, c.Arg(0)).Deinit(c.Model(), entering(func(c *rt.Call) {
			c.Apply(work.value)
			c.Release(work.open(c))
		}))
	})
}
