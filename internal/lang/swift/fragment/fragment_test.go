package fragment_test

import (
	"strings"
	"testing"

	"github.com/hotpage-sim/hotpage/internal/lang"
	"github.com/hotpage-sim/hotpage/internal/lang/swift"
	"github.com/hotpage-sim/hotpage/internal/lang/swift/swifttest"
	"github.com/hotpage-sim/hotpage/internal/source"
	"github.com/hotpage-sim/hotpage/thread"
	"github.com/hotpage-sim/hotpage/trace"
)

func TestPastedCorpus(t *testing.T) { swifttest.Bugs(t, "testdata/pasted") }

func notes(report *trace.Report) string {
	var text strings.Builder
	for _, note := range report.Notes {
		text.WriteString(note.Message + "\n")
	}
	return text.String()
}

func TestShapesRun(t *testing.T) {
	for _, c := range []struct{ name, text, output, note string }{
		{"bare statements", `DispatchQueue.main.async { print("later") }; print("now")`, "now\nlater\n", "the top-level code"},
		{"a name like its neighbour", `let items = [1], queue1 = 2; print(item, queue2)`, "<made up> <made up>\n", "item is not declared"},
		{"a task with no wait", `Task { print("ran") }`, "ran\n", "the top-level code"},
		{"a bare function", `func load(id: Int) async throws -> User { print("loading"); return try await api.user(id) }`, "loading\n", "user is not shown, so it suspends"},
		{"an empty body", "func count() async -> Int {\n// ...\n}\nprint(await count() + 1, extra)", "2 <made up>\n", "the end of count is not shown"},
		{"loose methods", `override func viewDidLoad() { super.viewDidLoad(); self.label.text = "a"; print("loaded") }; deinit { print("gone") }`, "loaded\ngone\n", "life cycle of ViewController"},
		{"an actor", `actor Tally { var n = 0; func add() { n += 1; print(n) } }`, "1\n2\n", "called add, from two tasks at once"},
		{"a class", `class Pump { let hose: Hose; func start() { print("on") }; deinit { print("off") } }`, "on\noff\n", "made one Pump"},
		{"an initialiser with a gap", "struct Box { let size: Int\ninit(a: Int) {\n// ...\n}\nfunc show() { print(size) } }", "1\n", "nothing shown gives size its first value"},
		{"a callback", `service.fetch { result in switch result { case .success(let v): print("got", v); case .failure: print("failed") } }; print("asked")`,
			"asked\ngot <made up>\n", "calls its closure once, later, on the main queue"},
		{"a callback's error", `client.load { data, error in if let error { print(error) } else { print("fine") } }`, "fine\n", "client is not declared"},
		{"an unshown lock", `func add() { lock.lock(); defer { lock.unlock() }; print("locked") }`, "locked\n", "holds a lock"},
		{"a view", `struct Row: View { @State var taps = 0
			var body: some View { VStack { Text("a").padding(); Button("Go") { taps += 1; print("tap", taps) } }
				.task { do { try await Task.sleep(for: .seconds(99)) } catch { print("cancelled") } }
				.onAppear { print("appear") }.onDisappear { print("disappear") } } }`, "appear\ntap 1\ndisappear\ncancelled\n", "the view Row"},
		{"a nested view", `struct Inner: View { let id: Int; var body: some View { Text("").task { print(id) } } }
			struct Outer: View { var body: some View { List { if true { Inner(id: 7).padding() } } } }`, "7\n", "the view Outer"},
		{"a request", `struct User: Decodable { let name: String }
			func load() async throws { let (data, _) = try await URLSession.shared.data(from: url); print(try JSONDecoder().decode(User.self, from: data).name) }`,
			"<made up>\n", "no network is reached"},
		{"a test", `class Sums: XCTestCase { func testWaits() { let e = expectation(description: "e"); DispatchQueue.main.async { e.fulfill() }; wait(for: [e], timeout: 1); print("waited") } }`,
			"waited\n", "called testWaits"},
		{"an unshown sequence", `for await batch in feed.batches { for item in batch { print(1) } }`, "1\n1\n1\n1\n", "feed is not declared"},
		{"an endless script", `while true { try await Task.sleep(for: .seconds(20)); print(clock.time) }`, "<made up>\n", "still had work to do after 30s"},
		{"markdown", "Try this:\n\n```swift\nlet a: Int = ...\nprint(a)\n...\n```\n\nIt prints a number.\n", "1\n", "passed over"},
		{"a view off the main thread", `class A: UIViewController { @IBOutlet weak var name: UILabel!
			override func viewDidLoad() { DispatchQueue.global().async { self.name.text = "x" } } }`, "", "Main Thread Checker"},
		{"a stale read", "actor Cache { var all: [Int: Int] = [:]\nfunc get(_ k: Int) async -> Int { if let v = all[k] { return v }\nlet v = await load(k)\nall[k] = v\nreturn v } }",
			"", "Cache.all is read on line 2, before this await, and changed on line 4"},
	} {
		t.Run(c.name, func(t *testing.T) {
			report, output := swifttest.Run(t, c.text)
			if report.Err != nil || len(report.Findings) > 0 || output != c.output || !strings.Contains(notes(report), c.note) {
				t.Errorf("printed %q, want %q and a note with %q\n%s", output, c.output, c.note, report)
			}
		})
	}
}

func TestWhatIsMadeUpNeverAccuses(t *testing.T) {
	for _, text := range []string{
		`let n: Int = store.count; assert(n == 5)`,
		`var hits = 0; func note(_ n: Int) { if n > 3 { hits += 1 } }; note(store.count); assert(hits == 1)`,
		`var all: [Int] = []; all.append(store.count); let total = all.reduce(0, +); assert(total == 5)`,
		`class Finder { var c: CheckedContinuation<Void, Never>?; func find() async { await withCheckedContinuation { c = $0; manager.delegate = self } } }; await Finder().find()`,
		`let ready = DispatchSemaphore(value: 0); startWorkers(); ready.wait()`,
		`func pick(_ all: [Int], at i: Int) -> Int { all[i + 7] }`,
		`let done = DispatchSemaphore(value: 0); uploader.finish(signalling: done); done.wait()`,
		`actor Gate { var waiter: [CheckedContinuation<Void, Never>] = []; func wait() async { await withCheckedContinuation { waiter.append($0) } } }`,
		`class Child { unowned let parent: Parent; init(parent: Parent) { self.parent = parent }; func greet() { print(parent) } }; class Parent {}`,
		`func load() async throws -> Data { try await withCheckedThrowingContinuation { c in
			client.get { data, error in if let error { c.resume(throwing: error) }; if let data { c.resume(returning: data) } } } }`,
		`while let item = source.next() { print(item) }; while source.isBusy {}`,
	} {
		if result := swifttest.Explore(t, text, 20); result.Err != nil || len(result.Findings) > 0 {
			t.Errorf("%s\ngives %s", text, result)
		}
	}
}

func TestFaultsOfWhatIsShownAreFound(t *testing.T) {
	for _, c := range []struct {
		kind trace.Kind
		text string
	}{
		{trace.DataRace, `final class Meter: @unchecked Sendable { var n = 0; func tick() { n += 1 } }`},
		{trace.DataRace, `func sell() { for _ in 0..<2 { DispatchQueue.global().async { self.left -= 1 } } }`},
		{trace.RetainCycle, `class Model: ObservableObject { @Published var q = ""; var bag = Set<AnyCancellable>(); init() { $q.sink { print(self, $0) }.store(in: &bag) } }`},
		{trace.RetainCycle, `class A: UIViewController { override func viewDidLoad() { Timer.scheduledTimer(withTimeInterval: 5, repeats: true) { _ in self.refresh() } } }`},
		{trace.Assertion, `actor Auth { var token: String?; var refreshes = 0
			func valid() async -> String { if let token { return token }; refreshes += 1; let fresh: String = await server.refresh(); token = fresh; return fresh } }
			let auth = Auth()
			async let a = auth.valid(); async let b = auth.valid(); _ = await (a, b)
			let n = await auth.refreshes
			assert(n == 1)`},
		{trace.Deadlock, `let done = DispatchSemaphore(value: 0); client.get(url) { _ in DispatchQueue.main.async { done.signal() } }; done.wait()`},
		{trace.RetainCycle, `class A: UITableViewController { var onEnd: (() -> Void)?; override func viewDidLoad() { onEnd = { self.tableView.reloadData() } }
			override func tableView(_ tableView: UITableView, numberOfRowsInSection section: Int) -> Int { 0 } }`},
		{trace.Deadlock, `func save() { queue.sync { queue.sync { write() } } }`},
		{trace.Deadlock, `DispatchQueue.main.sync { print(1) }`},
	} {
		if result := swifttest.Explore(t, c.text, 20); result.Find(c.kind) == nil {
			t.Errorf("%s\nwant %s, got %s", c.text, c.kind, result)
		}
	}
}

func compile(text string, options lang.Options) (*swift.Program, error) {
	return swift.Compile([]*source.File{{Name: "main.swift", Text: text}}, options)
}

func TestAWholeProgramIsNotGuessedAt(t *testing.T) {
	for text, want := range map[string]string{
		"import Foundation\nprint(\"a\".frobnicated)": "frobnicated",
		"import Foundation\nprint(Calendar.current)":  "Calendar",
		"import Foundation\nprint(tgamma(3))":         "tgamma",
		"print(unshown); pthread_create(1)":           "pthread_create",
		"unshown.run(); NSLock().lockTwice()":         "lockTwice",
	} {
		if report, _ := swifttest.Run(t, text); report.Err == nil || !strings.Contains(report.Err.Error(), want) {
			t.Errorf("%s\nwant an error about %s, got %s", text, want, report)
		}
	}
	const literal = "print(\"\"\"\n```\n...\n```\n\"\"\")"
	if report, output := swifttest.Run(t, literal); output != "```\n...\n```\n" || len(report.Notes) > 0 {
		t.Errorf("a long string printed %q\n%s", output, report)
	}
}

func TestStrictRefusesAGuess(t *testing.T) {
	if _, err := compile("func f() { tracker.log() }", lang.Options{Strict: true}); err == nil || !strings.Contains(err.Error(), "tracker is not declared") {
		t.Errorf("got %v", err)
	}
	if _, err := compile("func f() { print(1) }", lang.Options{Strict: true}); err != nil {
		t.Errorf("choosing an entry is no guess: %v", err)
	}
}

func TestEntryNamesWhatToCall(t *testing.T) {
	const text = `class A { func one() { print(1) }; func two() { print(2) } }`
	program, err := compile(text, lang.Options{Entry: "two"})
	if err != nil {
		t.Fatal(err)
	}
	if report := thread.Run(program.Main); strings.Join(report.Output, " ") != "2" {
		t.Errorf("printed %q", report.Output)
	}
	if _, err := compile(text, lang.Options{Entry: "three"}); err == nil || !strings.Contains(err.Error(), "three") {
		t.Errorf("got %v", err)
	}
}
