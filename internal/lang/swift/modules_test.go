package swift_test

import (
	"strings"
	"testing"

	"github.com/hotpage-sim/hotpage/internal/lang"
	"github.com/hotpage-sim/hotpage/internal/lang/swift"
	"github.com/hotpage-sim/hotpage/internal/source"
	"github.com/hotpage-sim/hotpage/thread"
)

func TestAnImportedModuleHidesTheLibrarysTypes(t *testing.T) {
	program, err := swift.Compile([]*source.File{
		{Name: "Jobs.swift", Build: &source.Build{Module: "Jobs"}, Text: `
public struct Task<Value>: ExpressibleByNilLiteral {
    public let value: Value?
    public init(nilLiteral: ()) { value = nil }
}`},
		{Name: "JobTests.swift", Build: &source.Build{Module: "JobTests", Tests: true}, Text: `
import XCTest
import Jobs
final class JobTests: XCTestCase {
    func testEmpty() { print("value:", (nil as Task<Int>).value as Any) }
}`},
	}, lang.Options{Tests: true})
	if err != nil {
		t.Fatal(err)
	}
	var output strings.Builder
	if report := thread.Run(program.Entries()[0].Main, thread.WithOutput(&output)); report.Err != nil || !strings.Contains(output.String(), "value: nil") {
		t.Errorf("printed %q: %s", output.String(), report)
	}
}
