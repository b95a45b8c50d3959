package lib_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hotpage-sim/hotpage/internal/lang/objc/check"
	"github.com/hotpage-sim/hotpage/internal/lang/objc/syntax"
	"github.com/hotpage-sim/hotpage/internal/lib"
)

var rewriteAPI = flag.Bool("rewrite-api", false, "write docs/objc-api.md from the declarations")

const apiIntroduction = `# Supported API

Every class, method, function and constant that an [Objective-C program](objective-c.md) can use. A class also has the methods of its
superclasses. Anything else stops the run that reaches it, with exit 2.

This page is generated from the declarations: ` + "`go test ./internal/lib -run TestAPIPage -rewrite-api`.\n"

func apiPage() string {
	const functions, constants = "Functions", "Constants"
	sections := map[string][]string{}
	for _, d := range lib.New().Declarations() {
		section := d.Class
		switch {
		case strings.HasPrefix(d.Class, "_") || strings.HasPrefix(d.Name, "__hotpage") || strings.HasPrefix(d.Name, "-_"):
			continue
		case strings.HasPrefix(d.Text, "extern "):
			section = constants
		case d.Class == "":
			section = functions
		}
		sections[section] = append(sections[section], strings.TrimPrefix(d.Text, "extern ")+";")
	}
	classes := slices.DeleteFunc(slices.Sorted(maps.Keys(sections)), func(name string) bool { return name == functions || name == constants })
	var page strings.Builder
	page.WriteString(apiIntroduction)
	for _, name := range append(classes, functions, constants) {
		fmt.Fprintf(&page, "\n## %s\n\n```objc\n%s\n```\n", name, strings.Join(sections[name], "\n"))
	}
	return page.String()
}

func TestAPIPageIsCurrent(t *testing.T) {
	const path = "../../docs/objc-api.md"
	if *rewriteAPI {
		if err := os.WriteFile(path, []byte(apiPage()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if strings.ReplaceAll(string(page), "\r\n", "\n") != apiPage() {
		t.Error("docs/objc-api.md is out of date: run go test ./internal/lib -run TestAPIPage -rewrite-api")
	}
}

// Programs check only the declarations that they use, so this checks them all.
func TestEveryDeclarationIsSound(t *testing.T) {
	library := lib.New()
	parsed, err := syntax.ParsePrelude(library.Prelude(), library.HasValue)
	if err != nil {
		t.Fatal(err)
	}
	prelude, err := check.NewPrelude(parsed, library.ByWord)
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range library.Declarations() {
		switch function := prelude.Function(d.Name); {
		case d.Class != "" && prelude.Method(d.Class, d.Name[1:], d.Name[0] == '+') == nil,
			d.Class == "" && function == nil && !strings.HasPrefix(d.Text, "extern "):
			t.Errorf("%s is not declared by %s", d.Name, d.Text)
		}
	}
}
