package fragment

import (
	"path"
	"slices"
	"strings"

	"github.com/hotpage-sim/hotpage/internal/lang/objc/check"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/syntax"
	"github.com/hotpage-sim/hotpage/internal/lazy"
)

var (
	// frameworkName matches what belongs to the frameworks that draw, play, fetch or store, and to people's own prefixes.
	frameworkName = lazy.Regexp(`^(k?(UI|CA|CI|CL|CM|CT|CV|AV|MK|WK|SK|PH|UN|SC|CC)[A-Z]|` +
		`k?CG(Context|Image|Color|Path|Bitmap|Affine|Gradient|Blend|Line|DataProvider)|` +
		`NS(Layout|Text|LineBreak|Underline|Shadow|StringDrawing|(Mutable)?(AttributedString|ParagraphStyle))|` + // styled text
		`NS(Animation|App|Alert|BezierPath|Button|Color|Event|Font|Image|Menu|Modal|(Open|Save)Panel|Pasteboard|RunningApp|Screen|TableView|View|Window|Workspace)|` +
		`NS((Mutable|HTTP|Cached)?URL|HTTPCookie|Bundle|File|SearchPath|(Input|Output)?Stream|NetService|Ubiquit|XPC)|` +
		`NS(ManagedObject|Persistent|Fetch|Entity|SQLite|Merge\w*Policy|\w+ConcurrencyType$)|` +
		`NS\w+(AttributeName|Directory|DomainMask|Notification)$)`)
	// computing matches the functions among those whose results a program computes with.
	computing    = lazy.Regexp(`^(CC(Crypt|Hmac|Key|Random)|SC(Network|Dynamic))`)
	libcSpelling = lazy.Regexp(`^[a-z0-9]+$`)
	placeholder  = lazy.Regexp(`^(foo|bar|baz|work|task|test|demo|func|process|run|completion|block|callback|handler|success|failure)[0-9]*$`)
)

// guessable reports whether a guess may stand in for what a name means. It may not for Foundation's
// or the C library's, whose answers a program computes with, nor in a program with a main for any of
// Apple's but UIKit's. A name that a header of the project's bears is its own.
func (p *program) guessable(name string) bool {
	framework := (!p.hasMain || strings.HasPrefix(name, "UI")) && frameworkName().MatchString(name)
	return !check.SystemName(name) || framework || isOwnBlockType(name) || slices.ContainsFunc(p.units, func(u *syntax.Unit) bool {
		return slices.ContainsFunc(u.Missing, func(header syntax.Import) bool { return !header.Angled && path.Base(header.Name) == name+".h" })
	})
}

// isOwnBlockType recognises a type that is named in the manner of dispatch_block_t, with another prefix.
func isOwnBlockType(name string) bool {
	stem, ok := strings.CutSuffix(name, "_t")
	return ok && blockName().MatchString(stem) && !check.SystemName(stem)
}

// A resolver gathers the uses of undeclared names that one run of the checker meets.
type resolver struct {
	*guesser
	uses    []*check.Undeclared
	bridged bool // it has excused a missing bridge
}

// Claims implements [check.Resolver].
func (r *resolver) Claims(use check.Undeclared) bool {
	switch use.Kind {
	case check.Property:
		return !use.OnClass
	case check.Function:
		if check.SystemName(use.Name) && (r.hasMain || computing().MatchString(use.Name)) {
			return false // no header of the project's would declare it
		}
		// A name of one word may well be the C library's, unless it is given an object.
		return r.guessable(use.Name) && (!libcSpelling().MatchString(use.Name) || placeholder().MatchString(use.Name) || r.of(use.Name).takesObject)
	default:
		return r.guessable(use.Name)
	}
}

// Meet implements [check.Resolver].
func (r *resolver) Meet(use *check.Undeclared) { r.uses = append(r.uses, use) }

// Excuses implements [check.Resolver]. Each of those faults can come from a guess that was wrong,
// except a missing bridge, which comes from a fragment that is older than ARC, and an everyday name.
func (r *resolver) Excuses(fault check.Fault) bool {
	if fault == check.EverydayName {
		return !r.hasMain
	}
	if fault != check.UnbridgedCast {
		return true
	}
	r.bridged = !r.hasMain
	return r.bridged
}
