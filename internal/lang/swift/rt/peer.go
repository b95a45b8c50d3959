package rt

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hotpage-sim/hotpage/internal/model/core"
	"github.com/hotpage-sim/hotpage/internal/model/heap"
	"github.com/hotpage-sim/hotpage/internal/vm"
)

// An object that both languages use has a face in each, and one count. An instance of a class that
// inherits from NSObject is Objective-C's object, with Swift's fields as its guest. Any other gets
// a peer when it is first handed over.

// ObjCName returns the class that @_native("objc:Name") says t is, or "".
func (t *Type) ObjCName() string {
	if t.Kind != ClassKind {
		return ""
	}
	if name, ok := strings.CutPrefix(t.Source.Decl.Native, "objc:"); ok {
		return name
	}
	return ""
}

// ObjCClass returns the class that Objective-C knows the class t as.
func (c *Call) ObjCClass(t *Type) *vm.Class {
	if class := c.run.classes.Get(t); class != nil {
		return class
	}
	var class *vm.Class
	if name := t.ObjCName(); name != "" {
		class = c.VM.ClassNamed(name)
	} else {
		class = c.subclass(t)
	}
	c.run.classes.Set(t, class)
	c.run.swiftClasses.Set(class, t)
	return class
}

func (c *Call) subclass(t *Type) *vm.Class {
	layout, super := c.Layout(t), c.VM.ClassNamed("NSObject")
	if layout.Super != nil {
		super = c.ObjCClass(layout.Super)
	}
	class := c.VM.NewSubclass(super, t.name)
	for n := 2; class == nil; n++ {
		class = c.VM.NewSubclass(super, t.name+"_"+strconv.Itoa(n))
	}
	if layout.hasDeinit && layout.bridged {
		class.SetMethod(c.VM.Selector("dealloc"), c.VM.NewMethod(t.name+".deinit", "", deallocBridged))
	}
	p := c.run.program
	exposed, err := p.source.Exposed(t.Source)
	c.Check(err)
	for _, method := range exposed {
		body := p.config.Expose(p.Function(method.Func, t.Args))
		class.SetMethod(c.VM.Selector(method.Selector), c.VM.NewMethod(method.Func.Name, "", body))
	}
	class.Register()
	return class
}

// ObjCGlobal returns the value of a constant of Objective-C's library, which is one of [Config.Constants].
func (c *Call) ObjCGlobal(name string) vm.Value {
	index, ok := c.run.program.constants[name]
	if !ok {
		c.VM.Lacks(name)
	}
	return c.VM.Load(c.base.Global(index), vm.Word)
}

func deallocBridged(c *vm.Call) vm.Value {
	self, dealloc := c.Self(), c.Cmd()
	o := (*Object)(self.Guest.(*guest))
	Enter(c.Th, func(c *Call) {
		c.whereDeinitRuns(o, func(c *Call) {
			c.deinit(o)
			c.VM.CallFunction(NativeClass(self.Class()).Method(dealloc).Value(), self.Value(), dealloc.Value())
		})
	})
	return vm.Nil
}

// NativeClass returns the nearest class, from this one up, that Objective-C's library defines.
func NativeClass(class *vm.Class) *vm.Class {
	for !class.IsNative() {
		class = class.Super()
	}
	return class
}

func (c *Call) allocBridged(class *Type, fields int) *Object {
	o := c.adopt(c.VM.Alloc(c.ObjCClass(class)), class)
	o.Fields = core.Make[Variable](c.run.core, fields)
	o.unsetFields()
	return o
}

func (c *Call) adopt(peer *vm.Object, class *Type) *Object {
	c.Layout(class)
	o := vm.Place(c.VM, Object{Type: class, header: peer.Header(), peer: peer})
	peer.Guest = (*guest)(o)
	return o
}

// A guest is an Object as its peer sees it.
type guest Object

func (g *guest) References(yield func(string, *heap.Object)) { (*Object)(g).references(yield) }

// Dispose releases the fields of a subclass before those of its superclass, as Objective-C does.
func (g *guest) Dispose(c *vm.Call) {
	Enter(c.Th, func(c *Call) {
		var fields []Variable
		for class, end := g.Type, len(g.Fields); end > 0; class = c.Layout(class).Super {
			start := 0
			if super := c.Layout(class).Super; super != nil {
				start = len(c.Layout(super).Fields)
			}
			fields, end = slices.Concat(fields, g.Fields[start:end]), start
		}
		c.destruct((*Object)(g), fields)
	})
}

// Peer returns o as an id. It changes no count.
func (c *Call) Peer(o *Object) *vm.Object {
	if o == nil {
		return nil
	}
	if o.peer == nil {
		o.peer = c.VM.Wrap(o.Ref(), c.ObjCClass(o.Type).Name(), nil)
		o.peer.Guest = (*guest)(o)
	}
	return o.peer
}

// ObjectOf returns the Swift face of an id, or nil. It changes no count. One that Swift has not met
// is given the nearest class that the library has a face for, or else expected, which may be nil.
func (c *Call) ObjectOf(peer *vm.Object, expected *Type) *Object {
	if peer == nil {
		return nil
	}
	if g, ok := peer.Guest.(*guest); ok {
		return (*Object)(g)
	}
	class := c.swiftClass(peer.Class())
	if expected != nil && expected.Kind == ClassKind && (class == nil || !class.IsA(expected)) {
		class = expected
	}
	if class == nil || len(c.Layout(class).Fields) > 0 {
		c.VM.Lacks("an instance of " + peer.Class().Name() + " in Swift")
	}
	return c.adopt(peer, class)
}

// swiftClass returns the type of the nearest class, from this one up, that Swift has made or has a face for.
func (c *Call) swiftClass(class *vm.Class) *Type {
	if class == nil {
		return nil
	}
	t := c.run.swiftClasses.Get(class)
	if t != nil {
		return t
	}
	if class.IsNative() {
		t = c.run.program.faces.get(class.Name(), func() *Type { return c.face(class.Name()) })
	}
	if t == nil {
		t = c.swiftClass(class.Super())
	}
	c.run.swiftClasses.Set(class, t)
	return t
}

// face finds a face by its name, which is the class's own, with or without its "NS".
func (c *Call) face(class string) *Type {
	for _, name := range []string{class, strings.TrimPrefix(class, "NS")} {
		if decl := c.run.program.source.LibraryType(name); decl != nil && decl.Native == "objc:"+class && len(decl.Generics) == 0 {
			return c.LibraryType(name)
		}
	}
	return nil
}

// Keep returns an object of Objective-C's, which the caller owns, that owns v. With it the model can hold a Swift value.
func (c *Call) Keep(v Value) *vm.Object { return c.VM.New("NSObject", vm.Place(c.VM, kept{value: v})) }

// A BlockBody is what a block does with the value that it keeps.
type BlockBody interface {
	Invoke(c *Call, kept Value, args *vm.Call) vm.Value
}

// KeepAsBlock is Keep for a block, as which a queue holds a closure.
func (c *Call) KeepAsBlock(v Value, body BlockBody) *vm.Object {
	return c.VM.NewBlock(vm.Place(c.VM, kept{v, body}))
}

// Kept returns the value that [Call.Keep] put in o. It is borrowed.
func Kept(o *vm.Object) (Value, bool) {
	if k, ok := o.Payload.(*kept); ok {
		return k.value, true
	}
	return Value{}, false
}

type kept struct {
	value Value
	body  BlockBody
}

func (k *kept) Invoke(args *vm.Call) vm.Value {
	f := vm.FrameOf(args).Own.(*Frame) // the block's own frame serves, since its Swift half is unused
	if f.run == nil {
		f.attach()
	}
	v := k.body.Invoke(&f.Call, k.value, args)
	f.thrown = Value{}
	return v
}

func (k *kept) Dispose(c *vm.Call) { Enter(c.Th, func(c *Call) { c.Release(k.value) }) }

func (k *kept) References(yield func(string, *heap.Object)) { References(yield, "", k.value) }
