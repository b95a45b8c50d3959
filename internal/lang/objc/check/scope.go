package check

import (
	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/types"
	"github.com/hotpage-sim/hotpage/internal/source"
)

// A symbol is what an ordinary identifier means. One of the first five fields is set.
type symbol struct {
	typedef  *types.Type
	variable *ir.Var
	fn       *ir.Func
	constant *ir.IntConst // an enumerator
	gap      string       // why the name cannot be used at run time

	owner       *function        // the function of a local variable
	value       syntax.Expr      // the initialiser of a constant of the prelude
	gapSig      *types.Signature // of a function that is a gap
	threadLocal bool             // the variable is only the template of each thread's own
	array       *types.Type      // the variable points at an array of this type, whose length varies
	initialised bool             // a global has met its initialiser
}

// A scope maps the identifiers and tags of a file or a block.
type scope struct {
	parent *scope
	names  map[string]*symbol
	tags   map[string]*types.Type
	local  bool
	// onDemand is the prelude's. It returns a scope that has the word as a name, or as a tag, if anything has.
	onDemand func(word string, tag bool) *scope
}

func (s *scope) lookup(name string) *symbol {
	sym, _ := s.find(name)
	return sym
}

// find also reports whether the name was declared inside a function.
func (s *scope) find(name string) (sym *symbol, local bool) {
	for ; s != nil; s = s.parent {
		if sym := s.names[name]; sym != nil {
			return sym, s.local
		}
		if s.onDemand != nil {
			return s.onDemand(name, false).names[name], false
		}
	}
	return nil, false
}

// hasGlobal reports whether this scope itself declares a variable of the program's.
func (s *scope) hasGlobal(name string) bool {
	sym := s.names[name]
	return sym != nil && sym.gap == "" && (sym.variable == nil || sym.variable.Storage != ir.Native)
}

func (s *scope) lookupTag(tag string) *types.Type {
	for ; s != nil; s = s.parent {
		if t := s.tags[tag]; t != nil {
			return t
		}
		if s.onDemand != nil {
			return s.onDemand(tag, true).tags[tag]
		}
	}
	return nil
}

func (s *scope) define(name string, sym *symbol) {
	if s.names == nil {
		s.names = map[string]*symbol{}
	}
	s.names[name] = sym
}

func (s *scope) defineTag(tag string, t *types.Type) {
	if tag == "" {
		return
	}
	if s.tags == nil {
		s.tags = map[string]*types.Type{}
	}
	s.tags[tag] = t
}

func (c *checker) pushScope() { c.scope = &scope{parent: c.scope, local: true} }

func (c *checker) popScope() { c.scope = c.scope.parent }

// defineNew defines a name that the current scope must not have yet.
func (c *checker) defineNew(pos source.Pos, name string, sym *symbol) {
	if c.scope.names[name] != nil {
		fail(pos, "redefinition of '%s'", name)
	}
	if name != "" {
		c.scope.define(name, sym)
	}
}
