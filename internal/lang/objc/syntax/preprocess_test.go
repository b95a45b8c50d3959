package syntax

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hotpage-sim/hotpage/internal/source"
)

// preprocess returns the tokens of a text, with a space after each.
func preprocess(text string, config Config) string {
	file := &source.File{Name: "dir/a.m", Text: text}
	pp := newPreprocessor(&Unit{File: file}, config)
	pp.run(file)
	var words []string
	for _, t := range pp.out {
		words = append(words, t.text)
	}
	return strings.Join(words, " ")
}

func TestMacros(t *testing.T) {
	for source, want := range map[string]string{
		"#define A A B\n#define B A\nA":                                               "A A",
		"#define F(x) x + G\n#define G(x) F(x)\nF(1)(2) F":                            "1 + 2 + G F",
		"#define F(x) [x]\nF(F((a, b)))":                                              "[ [ ( a , b ) ] ]",
		"#define F (x)\nF":                                                            "( x )",
		"#define S(x) #x\n#define T(x) S(x)\nS(a  +\"b\\n\") T(__LINE__)":             `"a +\"b\\n\"" "3"`,
		"#define N 1\n#define P(a, b, c) a##b##c\nP(x, N, ) P(, , ) P(,N,2)":          "xN N2",
		"#define L(f, ...) g(f, ##__VA_ARGS__)\nL(a) L(a, b, c)":                      "g ( a ) g ( a , b , c )",
		"#define L(f, rest...) g(f, ## rest)\nL(a) L(a, b)":                           "g ( a ) g ( a , b )",
		"#define L(f, ...) f __VA_OPT__(: __VA_ARGS__)\nL(a) L(a, b)":                 "a a : b",
		"#define A 1\n#undef A\nA __FILE__ __FILE_NAME__":                             `A "dir/a.m" "a.m"`,
		"#if 0\nit's\n#if 1\na\n#endif\n#elif 2 > 1\nb\n#else\nc\n#endif":             "b",
		"#define A\n#if defined A && !defined(B) && B == 0\na\n#endif":                "a",
		"#if __has_feature(objc_arc)\narc\n#else\nmrc\n#endif":                        "mrc",
		"#if __has_include(<UIKit/UIKit.h>) + __has_include(<X/X.h>) == 1\na\n#endif": "a",
		"#if 0 && 1 / 0 || __IPHONE_10_3 == 100300\na\n#endif":                        "a",
	} {
		if got := preprocess(source, Config{}); got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestHeaders(t *testing.T) {
	headers := map[string]*source.File{
		"a.h":    {Name: "a.h", Text: "#import \"b.h\"\nint a;"},
		"b.h":    {Name: "b.h", Text: "#import \"a.h\"\nint b;"},
		"loop.h": {Name: "loop.h", Text: `#include "loop.h"`},
	}
	config := Config{Include: func(header Import) *source.File { return headers[header.Name] }}
	unit, err := Parse(&source.File{Text: "#import \"a.h\"\n#import \"b.h\"\n#import \"c.h\"\n#include <stdio.h>"}, config)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := dump(unit.Decls)+" "+dump(unit.Missing), "VarDecl(b int) VarDecl(a int) Import(c.h)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if _, err := Parse(headers["loop.h"], config); err == nil || !strings.Contains(err.Error(), "more than 100 deep") {
		t.Errorf("a header that includes itself gave %v", err)
	}
}

func TestPreludeIsSharedAndUnchanged(t *testing.T) {
	prelude, err := ParsePrelude("typedef int count;\r\n#define ONE \\\r\n1", nil)
	if err != nil {
		t.Fatal(err)
	}
	for range 2 {
		unit, err := Parse(&source.File{Text: "x = (count)-ONE;\n#undef ONE\nint count;"}, Config{Prelude: prelude})
		if err != nil {
			t.Fatal(err)
		}
		if got, want := dump(unit.Decls[0]), "AssignExpr(= x CastExpr(NamedType(count) UnaryExpr(- 1)))"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestRunawayExpansionIsRefused(t *testing.T) {
	var source strings.Builder
	source.WriteString("#define M0\n")
	for i := 1; i <= 40; i++ {
		fmt.Fprintf(&source, "#define M%d M%d M%[2]d\n", i, i-1)
	}
	_, err := parseText(source.String() + "M40")
	if err == nil || !strings.Contains(err.Error(), "a.m:42:1: macros expand to more than") {
		t.Errorf("got %v", err)
	}
}
