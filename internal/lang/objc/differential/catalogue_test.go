package differential

import (
	"slices"
	"strings"
	"testing"

	"github.com/hotpage-sim/hotpage/internal/lang/objc/check"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/types"
	"github.com/hotpage-sim/hotpage/internal/lib"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// A native is a function or a method of the library.
type native struct {
	class, name string // a method's name has no sign
	onClass     bool
	*types.Signature
	index int // in the order of declaration
}

func (n *native) onInstance() bool { return n.class != "" && !n.onClass }

// A kind names the values that can stand in for one another: a class, "Class", or a pointer type.
type kind string

const (
	anyObject kind = "NSObject"
	anyBytes  kind = "char *"
)

// kindOf returns the kind of a type, or "" if its values are not shared.
func kindOf(t *types.Type) kind {
	switch {
	case t.Kind == types.Object && t.Meta:
		return "Class"
	case t.Kind == types.Object && t.Class != "":
		return kind(t.Class)
	case t.Kind == types.Object:
		return anyObject
	case t.Kind == types.Block && t.Name == "dispatch_block_t":
		return kind(t.Name)
	case t.Kind != types.Pointer || t.Elem.Kind == types.Func:
		return ""
	case t.Elem.Kind == types.Void && strings.HasPrefix(t.Name, "CF"):
		return anyObject
	case t.Elem.Kind == types.Void || t.Elem.Kind == types.Int && t.Elem.Bytes == 1:
		return anyBytes
	case t.Elem.Kind == types.Struct && t.Elem.Size() == 0:
		return kind("struct " + t.Elem.Record.Tag + " *")
	default:
		return kind(t.Elem.String() + " *")
	}
}

// A catalogue is the library's natives, indexed by what they take and give.
type catalogue struct {
	natives []*native
	supers  map[kind]kind
	below   map[kind][]kind // each public class, with its public subclasses
	users   map[kind][]*native
	makers  map[kind][]*native
	// givers are instance methods that return a kind, as objectEnumerator does.
	givers map[kind][]*native
	// fillers set up a variable through a pointer in their first argument, as pthread_key_create does.
	fillers map[kind][]*native
}

func newCatalogue(t *testing.T) *catalogue {
	library := lib.New()
	parsed, err := syntax.ParsePrelude(library.Prelude(), library.HasValue)
	if err != nil {
		t.Fatal(err)
	}
	prelude, err := check.NewPrelude(parsed, library.ByWord)
	if err != nil {
		t.Fatal(err)
	}
	c := &catalogue{supers: map[kind]kind{}, below: map[kind][]kind{}, users: map[kind][]*native{}, makers: map[kind][]*native{}, givers: map[kind][]*native{}, fillers: map[kind][]*native{}}
	var classes []kind
	for class, super := range library.Classes() {
		classes, c.supers[kind(class)] = append(classes, kind(class)), kind(super)
	}
	for _, class := range classes {
		for super := class; super != "" && class[0] != '_' && !strings.Contains(string(class), "Placeholder"); super = c.supers[super] {
			c.below[super] = append(c.below[super], class)
		}
	}
	for _, d := range library.Declarations() {
		n := &native{class: d.Class, name: d.Name, Signature: prelude.Function(d.Name), index: len(c.natives)}
		if d.Class != "" {
			n.name, n.onClass = d.Name[1:], d.Name[0] == '+'
			n.Signature = prelude.Method(d.Class, n.name, n.onClass)
		}
		isList := func(p types.Param) bool { return p.Type.Kind == types.VaList }
		if n.Signature != nil && !strings.HasPrefix(d.Class, "_") && !slices.ContainsFunc(n.Params, isList) {
			c.add(n)
		}
		if d.Setter != "" && !strings.HasPrefix(d.Class, "_") {
			setter := prelude.Method(d.Class, d.Setter, n.onClass)
			if setter == nil {
				t.Fatalf("the checker knows no %s of %s", d.Setter, d.Class)
			}
			c.add(&native{class: d.Class, name: d.Setter, onClass: n.onClass, Signature: setter, index: len(c.natives)})
		}
	}
	return c
}

func (c *catalogue) add(n *native) {
	made := kindOf(n.Result)
	if n.Result.Instance {
		made = kind(n.class)
	}
	switch {
	case strings.HasPrefix(n.name, "alloc"): // what it makes is not fit for use
	case made != "" && made != anyObject && (n.Init || !n.onInstance()):
		c.makers[made] = append(c.makers[made], n)
	case made != "" && made != anyObject && n.onInstance():
		c.givers[made] = append(c.givers[made], n)
	case n.class == "" && len(n.Params) > 0 && (strings.HasSuffix(n.name, "_init") || strings.HasSuffix(n.name, "_create")):
		filled := kindOf(n.Params[0].Type)
		c.fillers[filled] = append(c.fillers[filled], n)
	}
	if n.Init || n.name == "dealloc" || n.name == vm.InitiateDealloc {
		return // no other task has the object then
	}
	c.natives = append(c.natives, n)
	for _, k := range n.kinds() {
		c.users[k] = append(c.users[k], n)
	}
}

// kinds returns those of a native's receiver and parameters.
func (n *native) kinds() (all []kind) {
	if n.onInstance() {
		all = append(all, kind(n.class))
	}
	for _, p := range n.Params {
		if k := kindOf(p.Type); k != "" && !slices.Contains(all, k) {
			all = append(all, k)
		}
	}
	return all
}

func (c *catalogue) inherits(class, super kind) bool {
	for class != "" && class != super {
		class = c.supers[class]
	}
	return class != ""
}

// usersOf returns the natives that take a kind, or a superclass of it other than the root.
func (c *catalogue) usersOf(k kind) []*native {
	all := slices.Clone(c.users[k])
	for super := c.supers[k]; super != "" && super != anyObject; super = c.supers[super] {
		all = append(all, c.users[super]...)
	}
	return all
}

// makersOf returns the natives that can make a kind, the constructors that a class inherits among them.
func (c *catalogue) makersOf(k kind) []*native {
	all := slices.Clone(c.makers[k])
	for super := c.supers[k]; super != "" && (super != anyObject || all == nil); super = c.supers[super] {
		for _, n := range c.makers[super] {
			if n.Result.Instance {
				all = append(all, n)
			}
		}
	}
	return all
}
