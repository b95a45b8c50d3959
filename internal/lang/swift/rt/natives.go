package rt

import "strings"

// A Native is the Go body of a function that a library declares.
type Native func(c *Call) Value

// An Operation is a native of at most two arguments that needs no frame, and so is much faster.
// It is not given the metatype of a static member or an initialiser. It cannot throw, and of its
// caller's variables it changes only one that is passed inout. The compound assignment named "op="
// comes with the operation "op".
type Operation func(c *Call, a, b Value) Value

// Natives are the Go bodies of the libraries, by the names that @_native gives.
type Natives struct {
	funcs      map[string]Native
	operations map[string]func(Signature) Operation
	families   map[string]func(*Function, Signature) (Native, error)
	locators   map[string]func(Signature) Locator
	totals     map[string]bool
}

// NewNatives returns an empty set.
func NewNatives() *Natives {
	return &Natives{
		funcs: map[string]Native{}, operations: map[string]func(Signature) Operation{}, families: map[string]func(*Function, Signature) (Native, error){},
		locators: map[string]func(Signature) Locator{}, totals: map[string]bool{},
	}
}

func (n *Natives) claim(name string) {
	if n.funcs[name] != nil || n.operations[name] != nil {
		panic("the Swift native " + name + " is declared twice")
	}
}

// Func adds a native.
func (n *Natives) Func(name string, body Native) {
	n.claim(name)
	n.funcs[name] = body
}

// Void adds a native that has no result.
func (n *Natives) Void(name string, body func(c *Call)) {
	n.Func(name, func(c *Call) Value {
		body(c)
		return Void
	})
}

// Operation adds an operation that is the same for all types.
func (n *Natives) Operation(name string, op Operation) {
	n.Specialized(name, func(Signature) Operation { return op })
}

// Specialized adds an operation whose code depends on its types. Choose returns nil for types that it does not serve.
func (n *Natives) Specialized(name string, choose func(Signature) Operation) {
	n.claim(name)
	n.operations[name] = choose
}

// Total says that those operations cannot trap, change no count and give a value that holds nothing, so that a [Formula] may use them.
func (n *Natives) Total(names ...string) {
	for _, name := range names {
		n.totals[name] = true
	}
}

// A Locator returns the place of an element, so that a subscript of at most two arguments can change it there. It needs no frame.
type Locator func(c *Call, self *Value, a, b Value) *Value

// Locator adds the locator of the subscript whose getter has that name. Choose is given the getter's types.
func (n *Natives) Locator(name string, choose func(Signature) Locator) { n.locators[name] = choose }

// Locator returns that of a native getter whose setter is set, or nil.
func (fn *Function) Locator(set *Function) (Locator, error) {
	choose := fn.program.config.Natives.locators[fn.Decl.Native]
	if choose == nil || set.Decl.Native != fn.Decl.Native+".set" {
		return nil, nil
	}
	signature, err := fn.Signature()
	if err != nil {
		return nil, err
	}
	return choose(signature), nil
}

// Family has bind make the natives whose names begin with prefix and a colon.
func (n *Natives) Family(prefix string, bind func(*Function, Signature) (Native, error)) {
	n.families[prefix] = bind
}

// Has reports whether there is a native of that name.
func (n *Natives) Has(name string) bool {
	prefix, _, _ := strings.Cut(name, ":")
	return n.funcs[name] != nil || n.operations[strings.TrimSuffix(name, "=")] != nil || n.families[prefix] != nil
}

// Taker returns the variant of a native getter whose name ends in ".take", or nil. It takes self inout, as set
// does, and moves the element out for set to put back, so that changing the element copies nothing.
func (fn *Function) Taker(set *Function) *Function {
	p, name := fn.program, fn.Decl.Native+".take"
	if set.Decl.Native != fn.Decl.Native+".set" || !p.config.Natives.Has(name) {
		return nil
	}
	decl := *set.Decl
	decl.Native = name
	return &Function{Decl: &decl, Types: set.Types, program: p}
}

// An Inline is how to run a function as an [Operation].
type Inline struct {
	Op Operation
	// Lends is the operation whose name is Op's and ".lent", or nil. It gives a part of its first argument, without copying it.
	Lends Operation
	// Skip is how many of the first arguments it is not given.
	Skip int
	// Assigns says that the result is to be stored in the first of the others, which is inout and is passed by value.
	Assigns  bool
	Shortcut Shortcut

	total bool
}

// Inline returns fn as an operation, if it is one.
func (fn *Function) Inline() (Inline, bool) {
	name, assigns := strings.CutSuffix(fn.Decl.Native, "=")
	choose := fn.program.config.Natives.operations[name]
	if choose == nil {
		return Inline{}, false
	}
	signature, err := fn.Signature()
	if err != nil {
		return Inline{}, false
	}
	inline := Inline{Assigns: assigns, total: fn.program.config.Natives.totals[name]}
	if len(signature.Params) > 0 && signature.Params[0].Kind == MetatypeKind && fn.Decl.Params[0].Name == "self" {
		inline.Skip, signature.Self, signature.Params = 1, signature.Params[0].Base, signature.Params[1:]
	}
	if assigns {
		signature.Result = signature.Params[0]
	}
	inline.Op, inline.Shortcut = choose(signature), shortcutFor(name, signature)
	if lends := fn.program.config.Natives.operations[name+".lent"]; lends != nil {
		inline.Lends = lends(signature)
	}
	return inline, inline.Op != nil
}

const nativeSteps = 6

func (n *Natives) bind(fn *Function) (*Code, error) {
	signature, err := fn.Signature()
	if err != nil {
		return nil, err
	}
	body := n.funcs[fn.Decl.Native]
	if prefix, _, _ := strings.Cut(fn.Decl.Native, ":"); body == nil && n.families[prefix] != nil {
		body, err = n.families[prefix](fn, signature)
	} else if inline, ok := fn.Inline(); ok {
		body = inline.native
	}
	switch {
	case err != nil:
		return nil, err
	case body == nil && len(fn.Types) > 0:
		return nil, lacks(fn.Decl.Name + " for " + fn.Types[0].String())
	case body == nil:
		return nil, lacks(fn.Decl.Name)
	}
	return &Code{Steps: nativeSteps, signature: signature, native: body}, nil
}

func (i *Inline) native(c *Call) Value {
	var operands [2]Value
	copy(operands[:], c.Slots[i.Skip:])
	if !i.Assigns {
		return i.Op(c, operands[0], operands[1])
	}
	place := operands[0].Pointee()
	*place = i.Op(c, *place, operands[1])
	return Void
}
