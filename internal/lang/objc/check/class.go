package check

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/types"
	"github.com/hotpage-sim/hotpage/internal/source"
)

// maxAncestors limits the superclasses of a class, and the protocols that one look-up visits.
const maxAncestors = 256

// tables hold the Objective-C declarations of the prelude or of a program.
type tables struct {
	announced map[string]bool // every class name
	classes   map[string]*class
	protocols map[string]*class
	pool      map[member][]*types.Signature // the distinct signatures of each selector
	getters   map[string]*property          // the first property of each name
}

func newTables() *tables {
	return &tables{
		announced: map[string]bool{}, classes: map[string]*class{}, protocols: map[string]*class{},
		pool: map[member][]*types.Signature{}, getters: map[string]*property{},
	}
}

// member names a method or property.
type member struct {
	name string
	meta bool // of the class object
}

// class is what a class, with its categories, or a protocol declares.
type class struct {
	pos        source.Pos
	name       string
	super      string
	system     bool   // the prelude's, or a program's additions to one of those
	base       *class // the prelude's class that this one adds to
	declared   bool   // its main @interface has been read
	protocols  []string
	methods    map[member]*types.Signature
	properties map[member]*property
	own        []*property // those of its @interface and extensions, or of a protocol, in order
	added      []*property // those of named categories
	ivars      []*ir.Ivar
	ivarNamed  map[string]*ir.Ivar
	impl       *implementation
}

type property struct {
	*syntax.PropertyDecl
	typ            *types.Type
	getter, setter string
	readonly       bool
	system         bool // the prelude's
	semantics      syntax.Semantics
}

func (c *checker) newClass(pos source.Pos, name string) *class {
	return &class{
		pos: pos, name: name, system: c.system, methods: map[member]*types.Signature{},
		properties: map[member]*property{}, ivarNamed: map[string]*ir.Ivar{},
	}
}

func (c *checker) isClass(name string) bool { return c.announced[name] || c.prelude.isClass(name) }

// class returns what is declared for a class, or nil.
func (c *checker) class(name string) *class {
	if found := c.classes[name]; found != nil {
		return found
	}
	return c.prelude.class(name)
}

func (c *checker) protocol(name string) *class {
	if found := c.protocols[name]; found != nil {
		return found
	}
	return c.prelude.protocols[name]
}

// openClass returns the program's own record of a class, to add to.
func (c *checker) openClass(pos source.Pos, name string) *class {
	if found := c.classes[name]; found != nil {
		return found
	}
	opened := c.newClass(pos, name)
	if base := c.prelude.class(name); base != nil && !c.implemented[name] {
		opened.base, opened.super, opened.system = base, base.super, true
	}
	c.classes[name] = opened
	return opened
}

func (c *checker) setSuper(pos source.Pos, cl *class, super string) {
	if super == "" || cl.base != nil {
		return
	}
	if !c.isClass(super) && !c.isGap(super, TypeName) {
		c.undeclared(Undeclared{Pos: pos, Name: super, Kind: TypeName})
	}
	for ancestor := range c.ancestry(super) {
		if ancestor == cl {
			fail(pos, "trying to recursively use '%s' as superclass of '%s'", super, cl.name)
		}
	}
	cl.super = super
}

func (c *checker) declareInterface(d *syntax.InterfaceDecl) {
	c.declareAll(d.Decls)
	if c.repeated(d.Pos, d.Name) {
		// The ivars may define enumerators, which each unit needs.
		for _, f := range d.Ivars {
			c.declaredType(f.Type, "")
		}
		return
	}
	if d.IsCategory && !c.isClass(d.Name) && !c.isGap(d.Name, TypeName) {
		c.undeclared(Undeclared{Pos: d.Pos, Name: d.Name, Kind: TypeName})
	}
	cl := c.openClass(d.Pos, d.Name)
	if !d.IsCategory {
		if cl.declared && !cl.system && cl.pos.File == d.File {
			fail(d.Pos, "duplicate interface definition for class '%s'", d.Name)
		}
		if cl.declared && !cl.system {
			return // each file declares the class for itself
		}
		cl.pos, cl.declared = d.Pos, true
		c.setSuper(d.Pos, cl, d.Super)
	}
	cl.protocols = append(cl.protocols, d.Protocols...)
	c.declareIvars(cl, d.Ivars)
	c.declareMembers(cl, d.Properties, d.Methods, d.Category == "")
}

// repeated reports whether another unit has read the same declaration from a header.
func (c *checker) repeated(pos source.Pos, name string) bool {
	if c.system {
		return false
	}
	key := c.originOf(pos)
	key.file += "\x00" + name
	was := c.seen[key]
	c.seen[key] = true
	return was
}

func (c *checker) declareProtocol(d *syntax.ProtocolDecl) {
	c.declareAll(d.Decls)
	if c.protocols[d.Name] != nil {
		return
	}
	p := c.newClass(d.Pos, d.Name)
	p.protocols = d.Protocols
	c.protocols[d.Name] = p
	c.declareMembers(p, d.Properties, d.Methods, true)
	protocol := &ir.Protocol{Name: d.Name, Inherits: d.Protocols}
	add := func(selector string, meta, optional bool) {
		if sig := p.methods[member{selector, meta}]; sig != nil {
			protocol.Methods = append(protocol.Methods, ir.ProtocolMethod{Selector: selector, Sig: sig, Class: meta, Optional: optional})
		}
	}
	for _, m := range d.Methods {
		add(m.Selector, m.Class, m.Optional)
	}
	for _, property := range p.own {
		add(property.getter, property.Class, property.Optional)
		add(property.setter, property.Class, property.Optional)
	}
	c.prog.Protocols = append(c.prog.Protocols, protocol)
}

func (c *checker) declareIvars(cl *class, fields []*syntax.Field) {
	for _, f := range fields {
		t := c.declaredType(f.Type, "instance variable")
		switch {
		case f.Name == "":
			continue
		case t.Own == types.Autoreleasing:
			fail(f.Pos, "instance variables cannot have __autoreleasing ownership")
		case cl.ivarNamed[f.Name] != nil:
			fail(f.Pos, "instance variable '%s' is already declared", f.Name)
		}
		cl.addIvar(f.Pos, f.Name, t).Bits = c.width(f, t)
	}
}

func (cl *class) addIvar(pos source.Pos, name string, t *types.Type) *ir.Ivar {
	ivar := &ir.Ivar{Pos: pos, Name: name, Type: t, Class: cl.name}
	cl.ivars = append(cl.ivars, ivar)
	cl.ivarNamed[name] = ivar
	return ivar
}

// declareMembers adds properties and methods. Those of a named category are not stored by the class.
func (c *checker) declareMembers(cl *class, properties []*syntax.PropertyDecl, methods []*syntax.MethodDecl, stores bool) {
	for _, d := range properties {
		p := c.newProperty(d)
		key := member{d.Name, d.Class}
		if earlier := cl.properties[key]; earlier != nil {
			earlier.redeclare(p)
			p = earlier
			if i := slices.Index(cl.added, p); stores && i >= 0 { // a named category came first
				cl.added, cl.own = slices.Delete(cl.added, i, i+1), append(cl.own, p)
			}
		} else {
			cl.properties[key] = p
			if stores {
				cl.own = append(cl.own, p)
			} else {
				cl.added = append(cl.added, p)
			}
		}
		if c.getters[d.Name] == nil {
			c.getters[d.Name] = p
		}
		c.addMethod(cl, member{p.getter, d.Class}, p.getterSignature())
		if !p.readonly {
			c.addMethod(cl, member{p.setter, d.Class}, p.setterSignature())
		}
	}
	for _, d := range methods {
		c.addMethod(cl, member{d.Selector, d.Class}, c.methodSignature(d))
	}
}

// maxPooled limits the signatures of one selector that a message to id chooses among.
const maxPooled = 8

func (c *checker) addMethod(cl *class, key member, sig *types.Signature) {
	cl.methods[key] = sig
	pooled := c.pool[key]
	if len(pooled) < maxPooled && !slices.ContainsFunc(pooled, func(other *types.Signature) bool { return compatible(other, sig) }) {
		c.pool[key] = append(pooled, sig)
	}
}

func (c *checker) newProperty(d *syntax.PropertyDecl) *property {
	p := &property{PropertyDecl: d, typ: c.declaredType(d.Type, ""), getter: d.Getter, setter: d.Setter, readonly: d.Readonly, semantics: d.Semantics, system: c.system}
	if p.getter == "" {
		p.getter = d.Name
	}
	if p.setter == "" {
		p.setter = setterName(d.Name)
	}
	if p.typ.Kind == types.Array {
		fail(d.Pos, "property cannot have array type '%s'", p.typ)
	}
	requireComplete(d.Pos, p.typ, "property")
	if p.semantics > syntax.AssignSemantics && !p.typ.IsObject() && d.Attrs.Find("NSObject") == nil {
		word := [...]string{syntax.StrongSemantics: "retain (or strong)", syntax.CopySemantics: "copy", syntax.WeakSemantics: "weak"}
		fail(d.Pos, "property with '%s' attribute must be of object type", word[p.semantics])
	}
	return p
}

// redeclare merges the declaration that an extension repeats, usually to make it writable.
func (p *property) redeclare(again *property) {
	p.readonly = p.readonly && again.readonly
	if again.semantics != syntax.DefaultSemantics {
		p.semantics = again.semantics
	}
	if again.Setter != "" {
		p.setter = again.setter
	}
}

func (p *property) getterSignature() *types.Signature {
	sig := &types.Signature{Result: p.typ.Plain()}
	applyFamily(sig, p.getter, p.Class, p.Attrs)
	return sig
}

func (p *property) setterSignature() *types.Signature {
	return &types.Signature{Result: types.VoidType, Params: []types.Param{{Name: p.Name, Type: p.typ.Plain()}}}
}

func setterName(property string) string {
	first, size := utf8.DecodeRuneInString(property)
	return "set" + string(unicode.ToUpper(first)) + property[size:] + ":"
}

func (c *checker) methodSignature(d *syntax.MethodDecl) *types.Signature {
	sig := c.newSignature(d.Result, d.Params)
	sig.Variadic, sig.Passing = d.Variadic, passing(d.Attrs)
	if sig.Result == nil {
		sig.Result = types.ID
	}
	applyFamily(sig, d.Selector, d.Class, d.Attrs)
	return sig
}

// family returns the method family of a selector, or "".
func family(selector string) string {
	selector = strings.TrimLeft(selector, "_")
	for _, name := range [...]string{"alloc", "new", "copy", "mutableCopy", "init"} {
		if rest, ok := strings.CutPrefix(selector, name); ok && (rest == "" || rest[0] < 'a' || rest[0] > 'z') {
			return name
		}
	}
	return ""
}

// applyFamily sets who owns a method's result, and whether it has its receiver's class.
func applyFamily(sig *types.Signature, selector string, meta bool, attrs syntax.Attrs) {
	name := family(selector)
	if attr := attrs.Find("objc_method_family"); attr != nil && len(attr.Args) == 1 {
		name = family(attr.Args[0])
	}
	if name == "init" && (meta || sig.Result.Kind != types.Object) || !sig.Result.IsRetainable() {
		name = ""
	}
	sig.Retained, sig.Init = name != "", name == "init"
	returning(sig, attrs)
	related := sig.Init || meta && (name == "alloc" || name == "new") ||
		!meta && (selector == "self" || selector == "retain" || selector == "autorelease")
	if related && sig.Result == types.ID {
		sig.Result = builtinTypes["instancetype"]
	}
}
