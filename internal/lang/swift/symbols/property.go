package symbols

import (
	"slices"
	"strings"

	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/outline"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/syntax"
)

// A property is what a decl has if it is a variable. A subscript has only accessors.
type property struct {
	Written   syntax.Type
	Initial   syntax.Expr
	Accessors []*syntax.Accessor
	// Path leads to it through a tuple's pattern, whose whole type and value are those above.
	Path             []outline.Step
	Constant, Stored bool
	TopLevel         bool
	// Lazy and Wrapper are the stored properties behind it, and backs is the reverse.
	Lazy, Wrapper, Backs *Decl
	// Projects marks the $name of a wrapped property.
	Projects bool
}

func (d *Decl) Accessor(kind syntax.AccessorKind) *syntax.Accessor {
	if i := slices.IndexFunc(d.Accessors, func(a *syntax.Accessor) bool { return a.Kind == kind }); i >= 0 {
		return d.Accessors[i]
	}
	return nil
}

func (d *Decl) IsObserved() bool {
	return d.Accessor(syntax.WillSet) != nil || d.Accessor(syntax.DidSet) != nil
}

func (d *Decl) declareProperty(node *syntax.VarDecl, binding *syntax.Binding, path []outline.Step) {
	d.Written, d.Initial, d.Accessors, d.Path, d.Constant = binding.Type, binding.Init, binding.Accessors, path, node.Let
	d.Stored = (d.Accessors == nil || d.IsObserved()) && !d.Has("override") && !d.IsRequirement() && d.Attr("_native") == nil
}

// WrapperAttribute returns the attribute that names a property wrapper, or nil. It goes by the
// name alone, since types are not known yet: any capitalised one that is not an actor's, a result builder's or the compiler's.
func (d *Decl) WrapperAttribute() *syntax.Attribute {
	for _, a := range d.Head.Attrs {
		if first := a.Name[0]; first >= 'A' && first <= 'Z' && !strings.HasSuffix(a.Name, "Actor") && !strings.HasSuffix(a.Name, "Builder") && !strings.HasPrefix(a.Name, "IB") &&
			!slices.Contains([]string{"Sendable", "NSCopying", "NSManaged", "ObservationIgnored", "ObservationTracked"}, a.Name) && !d.Scope.File.Module.declaresOtherAttribute(a.Name) {
			return a
		}
	}
	return nil
}

func (m *Unit) declaresOtherAttribute(name string) bool {
	for _, f := range m.Files {
		for _, stmt := range f.Stmts {
			if d, ok := stmt.(*syntax.TypeDecl); ok && d.Name == name {
				return d.Attrs.Find("globalActor") != nil || d.Attrs.Find("resultBuilder") != nil
			}
		}
	}
	return false
}

// helpers makes the declarations that stand behind a lazy or a wrapped property.
func (d *Decl) helpers() []*Decl {
	lazy := d.Has("lazy") && !d.IsGlobal()
	if !d.Stored || !lazy && d.WrapperAttribute() == nil {
		return nil
	}
	helper := func(name string) *Decl {
		return &Decl{Kind: VarDecl, Name: name, Pos: d.Pos, Head: NoHead, Ctx: d.Ctx, Scope: d.Scope, Owner: d.Owner, Static: d.Static}
	}
	d.Stored = false
	if lazy {
		d.Lazy = helper("$__lazy_storage_$_" + d.Name)
		d.Lazy.Stored, d.Lazy.Backs = true, d
		return []*Decl{d.Lazy}
	}
	d.Wrapper = helper("_" + d.Name)
	d.Wrapper.Stored, d.Wrapper.Backs = true, d
	if a := d.WrapperAttribute(); d.Initial != nil || a.HasParens {
		d.Wrapper.Initial = d.Wrap(d.Initial)
	}
	projection := helper("$" + d.Name)
	projection.Wrapper, projection.Projects, projection.Head = d.Wrapper, true, &syntax.DeclHead{Modifiers: d.Head.Modifiers}
	projection.Head.Modifiers = slices.DeleteFunc(slices.Clone(d.Head.Modifiers), func(m string) bool { return m == "weak" })
	return []*Decl{d.Wrapper, projection}
}

// Wrap returns the call that makes a property's wrapper around a value, which may be nil.
func (d *Decl) Wrap(value syntax.Expr) syntax.Expr {
	a := d.WrapperAttribute()
	args := a.Args
	if value != nil {
		args = append([]*syntax.Arg{{Pos: a.Pos, Label: "wrappedValue", Value: value}}, args...)
	}
	return &syntax.Call{Pos: a.Pos, Fn: &syntax.TypeExpr{Pos: a.Pos, Type: a.Type}, Args: args}
}

func (d *Decl) WrappedName() string {
	if d.Projects {
		return "projectedValue"
	}
	return "wrappedValue"
}

// wrapped returns the property of its wrapper that a wrapped property, or its projection, stands for.
func (p *Program) wrapped(d *Decl) *Decl {
	p.Signature(d.Wrapper)
	found := p.Members(d.Scope.Env, d.Wrapper.Result, d.WrappedName(), nil)
	if len(found) == 0 {
		p.NoMember(d.Pos, d.Wrapper.Result, d.WrappedName())
	}
	p.Signature(found[0])
	return found[0]
}

func (d *Decl) WrapperLabels() (labels []string) {
	for _, a := range d.WrapperAttribute().Args {
		labels = append(labels, a.Label)
	}
	return labels
}

func OwnershipOf(modifiers ...string) ir.Ownership {
	for _, modifier := range modifiers {
		switch modifier {
		case "weak":
			return ir.Weak
		case "unowned", "unowned(safe)":
			return ir.Unowned
		case "unowned(unsafe)":
			return ir.UnownedUnsafe
		}
	}
	return ir.Strong
}

func (d *Decl) Ownership() ir.Ownership { return OwnershipOf(d.Head.Modifiers...) }

func (p *Program) Storage(d *Decl) ir.Storage {
	p.Signature(d)
	name := d.Name
	if d.Backs != nil && d.Backs.Lazy == d {
		name = d.Backs.Name
	}
	return ir.Storage{Name: name, Pos: d.Pos, Type: d.Result, Mutable: !d.Constant, Ownership: d.Ownership()}
}

func (p *Program) Field(d *Decl) *ir.Field {
	if d.field == nil {
		n := d.Ctx.Nominal
		field := &ir.Field{Storage: p.Storage(d), Owner: n.Nominal, Index: slices.Index(n.Stored, d)}
		field.Label = field.Name
		if d.Backs != nil && d.Backs.Lazy == d {
			field.Label = "$__lazy_storage_$_" + field.Name
		}
		for super := p.Superclass(n.Self); super != nil; super = p.Superclass(super) {
			field.Index += len(p.Nominals[super.Decl].Stored)
		}
		d.field = field
	}
	return d.field
}

func (d *Decl) HasInitialValue() bool {
	_, optional := d.Written.(*syntax.OptionalType)
	return d.Initial != nil || optional && !d.Constant || d.Backs != nil && d.Backs.Lazy == d
}

// IsSettable reports whether a variable or a subscript can be assigned.
func (p *Program) IsSettable(d *Decl) bool {
	if d.Wrapper != nil {
		return p.IsSettable(p.wrapped(d))
	}
	return d.Stored && !d.Constant || d.Lazy != nil || d.IsObserved() || d.Accessor(syntax.Set) != nil || d.Accessor(syntax.Modify) != nil
}
