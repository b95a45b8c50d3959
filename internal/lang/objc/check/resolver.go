package check

import (
	"github.com/hotpage-sim/hotpage/internal/lang/objc/ir"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/types"
	"github.com/hotpage-sim/hotpage/internal/source"
)

// A Resolver is asked about what the checker cannot find in a unit. A complete program has none.
type Resolver interface {
	// Claims reports whether the resolver answers for a name. Only the Name, Kind, Class and
	// OnClass are filled in. A name that it does not claim is a gap in hotpage.
	Claims(Undeclared) bool
	// Meet is given each use of a claimed name. The checker reads on with a value that fits
	// anywhere, and fills in Want and Selectors as it sees how that value is used.
	Meet(*Undeclared)
	// Excuses reports whether a fault may be due to what is missing, and so is no error.
	Excuses(Fault) bool
}

// A Fault is an error that a missing declaration can cause.
type Fault uint8

// The faults that a [Resolver] is asked about. Once excused, ComputedGlobal and UnbridgedCast are accepted,
// an EverydayName is undeclared, and the rest are gaps.
const (
	ComputedGlobal     Fault = iota // a global's initialiser makes a call
	ComputedEnumerator              // an enumerator's value is no constant
	ComputedLength                  // an array outside any function has no constant length
	MemberOfInteger                 // a member is read from a value of the program's own integer type
	UndefinedStruct                 // no unit defines a struct that is used
	UnbridgedCast                   // an object is converted to a C pointer, or back, as it was before ARC
	EverydayName                    // a function of the C library, such as open or time, is used as if it were something else
)

// NameKind says what an undeclared name is used as.
type NameKind uint8

// The kinds of undeclared name. A class that receives a message is a Variable.
const (
	Variable NameKind = iota
	TypeName
	Property
	Ivar
	Function
)

// Undeclared is one use of a name that nothing declares.
type Undeclared struct {
	Pos  source.Pos
	Name string
	Kind NameKind
	// Class is the receiver's class for a Property or Ivar, and that of the
	// enclosing method, if any, for a Variable.
	Class     string
	OnClass   bool // a Property is read from the class itself
	Instance  bool // a Variable is used in an instance method
	Outside   bool // it is used outside any function, where only what is declared earlier is seen
	Unit      *syntax.Unit
	Want      *types.Type // what it is assigned, or is used as; nil if that is not known
	Selectors []string    // the messages that it is sent
}

// Err returns the error that the use is, if nothing comes to declare the name.
func (u *Undeclared) Err() *source.Error {
	switch u.Kind {
	case TypeName:
		return source.Errorf(u.Pos, "unknown type name '%s'", u.Name)
	case Property:
		return source.Errorf(u.Pos, "property '%s' not found on object of type '%s *'", u.Name, u.Class)
	case Ivar:
		return source.Errorf(u.Pos, "'%s' does not have a member named '%s'", u.Class, u.Name)
	default:
		return source.Errorf(u.Pos, "use of undeclared identifier '%s'", u.Name)
	}
}

func (c *checker) excused(fault Fault) bool {
	return c.unit.Resolver != nil && c.unit.Resolver.Excuses(fault)
}

// lacksProperty reports whether a property that was not found is undeclared. Otherwise a
// system class that the user's inherits from may have it, which only running can tell.
func (c *checker) lacksProperty(use Undeclared) bool {
	if r := c.unit.Resolver; r != nil {
		return r.Claims(use)
	}
	return c.whollyKnown(use.Class)
}

// undeclared hands the use of a name to the resolver, and returns a value to stand for it.
// With no resolver it is an error.
func (c *checker) undeclared(use Undeclared) ir.Expr {
	x := unsupported(use.Pos, vague, "'%s' is not declared", use.Name)
	switch {
	case c.unit.Resolver != nil:
		use.Unit, use.Outside = c.unit.AST, c.fn == c.unit.init
		c.unit.Resolver.Meet(&use)
		c.unknown[x] = &use
	case c.inMacro == 0:
		c.mistyped = true
		panic(use.Err())
	}
	return x
}

// expect notes that x, if it stands for an undeclared name, is used as a t.
func (c *checker) expect(x ir.Expr, t *types.Type) {
	if use := c.unknown[x]; use != nil && use.Want == nil && !t.Vague && t.Kind != types.Void && (t.Elem == nil || !t.Elem.Vague) {
		use.Want = t
	}
}

// noteMessage notes that x, if it stands for an undeclared name, is sent a message.
func (c *checker) noteMessage(x ir.Expr, selector string) {
	if use := c.unknown[x]; use != nil {
		use.Selectors = append(use.Selectors, selector)
	}
}
