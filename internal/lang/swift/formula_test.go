package swift

import (
	"maps"
	"testing"

	"github.com/hotpage-sim/hotpage/internal/lang"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/interp"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/ir"
	"github.com/hotpage-sim/hotpage/internal/source"
)

// Formulas are found by the shape of the checker's output. If that changes, programs only get slower, which no other test sees.
func TestWhichFunctionsNeedNoFrame(t *testing.T) {
	p, err := Compile([]*source.File{{Name: "main.swift", Text: `
struct Point { var x, y: Int }
struct Square { let side: Int; init(_ n: Int) { side = n } }
struct Late { var n: Int; init(_ n: Int) { self.n = n; defer { self.n += 1 } } }
final class Box { let fixed = 1; var changing = 2; let other: Box? = nil }
func arithmetic(_ n: Int) -> Int { n % 7 * 3 }
func memberwise(_ n: Int) -> Point { Point(x: n, y: n) }
func written(_ n: Int) -> Square { Square(n) }
func range(_ n: Int) -> Range<Int> { 0..<n }
func fixed(_ b: Box) -> Int { b.fixed }
func changing(_ b: Box) -> Int { b.changing }
func counted(_ b: Box) -> Box? { b.other }
func deferring(_ n: Int) -> Late { Late(n) }
func recursive(_ n: Int) -> Int { n < 1 ? 0 : recursive(n - 1) }
print()`}}, lang.Options{})
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]bool{
		"arithmetic(_:)": true, "memberwise(_:)": true, "written(_:)": true, "range(_:)": true, "fixed(_:)": true,
		"changing(_:)": false, "counted(_:)": false, "deferring(_:)": false, "recursive(_:)": false,
	}
	got := map[string]bool{}
	p.checked.Funcs("main", func(fn *ir.Func, _ *ir.Body, _ error) {
		if _, listed := want[fn.Name]; !listed {
			return
		}
		code, err := interp.Compile(p.linked.Function(fn, nil))
		if err != nil {
			t.Fatal(err)
		}
		got[fn.Name] = code.Formula != nil
	})
	if !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
