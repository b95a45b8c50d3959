package check

import (
	"slices"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/symbols"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/types"
)

// A probe asks the statements of a closure what one of its parameters is, as a task group's addTask tells what its children give.
type probe struct {
	// shape is the type as far as the context knows it. Its variables are the outer solver's.
	shape *types.Type
	found *types.Type
	by    *solver
}

// ask returns the parameter's type for one use. Until a statement has told it, each use may.
func (q *probe) ask(s *solver) *types.Type {
	if q.found != nil && q.by != s {
		return q.found
	}
	t := s.renew(q.shape)
	s.wait(s.pos, func() bool {
		known := s.known(t)
		if !symbols.HasVariables(known) {
			q.found, q.by = known, s
		}
		return !symbols.HasVariables(known)
	})
	return t
}

// renew replaces another solver's variables in t by fresh ones.
func (s *solver) renew(t *types.Type) *types.Type {
	if symbols.IsVariable(t) {
		return s.fresh()
	}
	return t.Map(s.renew)
}

// probeBody checks a longer body only to learn its parameters, and returns them, or nil if it does not tell them all.
func (b *closureBody) probeBody() []*types.Type {
	s := b.s
	params := make([]*types.Type, len(b.params))
	for i, t := range b.params {
		params[i] = s.known(t)
	}
	f := b.newFunction(params, types.Any)
	f.infers = &inference{shape: s.known(b.result)}
	probes := make([]*probe, len(params))
	for i, v := range f.Params {
		if found := f.scope.Names[v.Name]; found != nil && symbols.HasVariables(v.Type) {
			probes[i] = &probe{shape: v.Type}
			s.p.probes[found[0]], s.p.inferredBy[found[0]] = probes[i], nil
			v.Type, found[0].Result = types.Any, types.Any // what is built meanwhile is thrown away
		}
	}
	b.checkBody(f)
	for i, q := range probes {
		switch {
		case q == nil || q.found == nil:
		case params[i].Kind == types.InOut:
			params[i] = &types.Type{Kind: types.InOut, Base: q.found}
		default:
			params[i] = q.found
		}
	}
	if slices.ContainsFunc(params, symbols.HasVariables) {
		return nil
	}
	return params
}

// discards reports whether a candidate would drop the value of a closure that it is given.
func (s *solver) discards(r *reference, c candidate) bool {
	if !r.called || c.unbound || !c.decl.IsCallable() || c.decl.State != symbols.Finished || !slices.ContainsFunc(r.args, func(a argument) bool { return a.term.closure != nil }) {
		return false
	}
	for i, given := range matchArguments(c.decl, r.args) {
		for _, index := range given {
			if t := c.decl.Params[i].Resolved; r.args[index].term.closure != nil && t.Kind == types.Function && t.Base.IsVoid() {
				return true
			}
		}
	}
	return false
}

// applyInTurn returns the ways to apply ranked candidates. One that drops a closure's value comes after any that would keep it.
func (s *solver) applyInTurn(r *reference, ranked []candidate) (options []func()) {
	option := func(c candidate, strict bool) func() {
		return func() {
			for _, a := range r.args {
				if a.term.closure != nil {
					a.term.closure.keepsValue = strict && a.term.closure.x.Result == nil
				}
			}
			s.apply(r, s.breakTie(r, c))
		}
	}
	var last []func()
	for i, c := range ranked {
		rivalled := s.discards(r, c) && slices.ContainsFunc(ranked[i+1:], func(other candidate) bool { return !s.discards(r, other) })
		options = append(options, option(c, rivalled))
		if rivalled {
			last = append(last, option(c, false))
		}
	}
	return append(options, last...)
}

// requireNoValue fails unless a term turns out to give nothing.
func (s *solver) requireNoValue(value *term) {
	s.wait(value.pos, func() bool {
		t := s.head(value.typ)
		if !symbols.IsVariable(t) && !t.IsVoid() && !t.Is("Never") {
			s.failf(value.pos, "cannot convert %s to ()", t)
		}
		return !symbols.IsVariable(t)
	})
}
