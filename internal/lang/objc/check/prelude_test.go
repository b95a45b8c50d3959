package check

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hotpage-sim/hotpage/internal/lang/objc/syntax"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/types"
	"github.com/hotpage-sim/hotpage/internal/lib"
)

// A header can break the rule that finds a piece: by a field with the name of a later type, or a struct that is defined after its first mention.
func TestPiecesMeanWhatTheyDoWhenReadInOrder(t *testing.T) {
	library := lib.NewForTests()
	load := func(text string) *Prelude {
		parsed, err := syntax.ParsePrelude(text, library.HasValue)
		if err != nil {
			t.Fatal(err)
		}
		prelude, err := NewPrelude(parsed, library.ByWord)
		if err != nil {
			t.Fatal(err)
		}
		return prelude
	}
	text := library.Prelude()
	onDemand, inOrder := load(text), load(strings.ReplaceAll(text, "\n", "\n ")) // an indented line is not set aside
	if len(onDemand.file.names) > 10 || len(inOrder.file.names) < 500 {
		t.Fatalf("%d names are checked at once, of %d", len(onDemand.file.names), len(inOrder.file.names))
	}
	for name, want := range inOrder.file.names {
		if got := describeSymbol(onDemand.file.lookup(name)); got != describeSymbol(want) {
			t.Errorf("%s is %s, want %s", name, got, describeSymbol(want))
		}
	}
	for tag, want := range inOrder.file.tags {
		if got := describeType(onDemand.file.lookupTag(tag)); got != describeType(want) {
			t.Errorf("the tag %s is %s, want %s", tag, got, describeType(want))
		}
	}
	for name, want := range inOrder.classes {
		if got := onDemand.class(name); got == nil || got.super != want.super || !slices.Equal(got.protocols, want.protocols) || len(got.methods) != len(want.methods) {
			t.Errorf("the class %s is %+v, want %+v", name, got, want)
		}
	}
	var uses strings.Builder
	for _, define := range regexp.MustCompile(`#define (\w+)`).FindAllStringSubmatch(text, -1) {
		fmt.Fprintf(&uses, "#ifndef %s\n#error no %[1]s\n#endif\n", define[1])
	}
	if _, err := syntax.Parse(syntax.SystemFile(uses.String()), syntax.Config{Prelude: onDemand.parsed}); err != nil {
		t.Error(err)
	}
}

func describeSymbol(sym *symbol) string {
	switch {
	case sym == nil:
		return "undeclared"
	case sym.constant != nil:
		return fmt.Sprint(sym.constant.Value, " of ", describeType(sym.constant.T))
	}
	return describeType(sym.typedef) + sym.gap
}

func describeType(t *types.Type) string {
	if t == nil {
		return "no type"
	}
	bare := *t
	bare.Name = ""
	return fmt.Sprintf("%s (%s) of %d bytes", t, &bare, t.Size())
}
