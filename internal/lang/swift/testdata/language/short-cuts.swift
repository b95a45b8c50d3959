// What the interpreter runs with no iterator, no frame or no copy. Each call is made more than once, since the first takes the long way.

var seen: [Int] = []
for i in (Int.max - 1)...Int.max { seen.append(Int.max - i) }
for i in 3..<3 { seen.append(i) }
for var i in -1...1 { i *= 10; seen.append(i) }
var later: [() -> Int] = []
rows: for i in 1...4 {
    for j in 0..<4 where j != 1 {
        if j > i { continue rows }
        if i == 3 { break rows }
        later.append { i * 10 + j }
    }
}
print(seen, later.map { $0() })

struct Point { var x: Double, y: Double }
struct Line { var from: Point, to: Point; let name: String }
func + (a: Point, b: Point) -> Point { Point(x: a.x + b.x, y: a.y + b.y) }
func dot(_ p: Point) -> Line { Line(from: p, to: p, name: "dot") }
func dot(between a: Point, _ b: Point) -> Line { dot(a + b) }
func records() {
    var p = Point(x: 1, y: 2)
    for _ in 0..<3 {
        var line = dot(p), other = dot(between: p, p)
        let before = line, start = before.from
        line.from.x += 0.5
        other.to.y = 0
        p.y *= 2
        print(line.from.x, line.to.x, line.to.y, start.x, other.from.y, other.to.y)
    }
    var points = [p, p]
    for point in points {
        points[1].x -= 3
        print(point.x, points[1].x)
    }
}
records()

enum Size { case small, medium, large }
func price(_ size: Size, _ extra: Int?) -> Int {
    guard extra == nil else { return 0 }
    switch size {
    case .small: break
    case .medium: return 2
    default: return 3
    }
    return 1
}
func scaled(_ n: Int, by factor: Int) -> Int { n * factor / (n < 0 ? -1 : 1) }
func choices() {
    for size in [Size.small, .medium, .large, .small] { print(price(size, nil), price(size, 1), terminator: "; ") }
    for n in [2, 3, 1 << 40, -7, 4] { print(scaled(n, by: 3), min(n, 3), terminator: "; ") }
    print()
}
choices()

class Tag {
    let id: Int
    var notes: [String] = []
    required init(id: Int) { self.id = id + 1 }
    deinit { print("deinit", id, notes) }
}
final class Label: Tag { var text = "label" }
func objects() {
    for (id, kind) in [Tag.self, Label.self, Tag.self, Label.self].enumerated() {
        let tag = kind.init(id: id)
        tag.notes.append((tag as? Label)?.text ?? "tag")
    }
    var tags = (10..<13).map { Tag(id: $0) }
    tags[1] = Tag(id: 20)
    print(tags.filter { $0.id > 11 }.map { $0.id })
    tags.removeAll()
    print("emptied")
}
objects()

func closures(_ k: Int) {
    let all: [(Int) -> Int] = [
        { $0 + k }, { $0 - k }, { $0 * k }, { $0 / k }, { $0 % k }, { $0 & k }, { $0 | k }, { $0 ^ k }, { $0 << k }, { _ in k }, { -$0 },
    ]
    for f in all { print([7, 8, 9].map(f), terminator: "") }
    print()
}
closures(2)
closures(3)

func subscripts() {
    var counts: [String: [Int]] = [:], made = 0
    func fresh() -> [Int] { made += 1; return [0] }
    for (i, key) in ["a", "b", "a"].enumerated() { counts[key, default: fresh()].append(i) }
    let copy = counts
    counts["a", default: fresh()][0] += 5
    counts["c", default: fresh()] = [1]
    print(made, copy["a"]!, counts["a"]!, counts["c"]!, counts["d"] as Any)

    var text = "ab"
    text += "c"
    let stem = text
    text += "d"
    print(stem + "x", stem + "y", text, stem)
}
subscripts()

struct Pair {
    var x: Int, y: Int
    init(early n: Int) { x = n; y = 1; if n > 1 { return }; y = 2 }
    init(deferred n: Int) { x = n; y = 1; defer { y += n } }
    init(twice n: Int) { y = n; x = 0; do { y = n + 1 } }
    init(nested n: Int) { do { y = n }; do { x = n * 2 } }
    init(fromSelf n: Int) { x = n; y = x + 1 }
}
for n in 0..<3 { print(Pair(early: n), Pair(deferred: n), Pair(twice: n), Pair(nested: n), Pair(fromSelf: n)) }

func keys() {
    func next(_ n: inout Int) -> Int { n += 1; return n }
    var row = [0, 0, 0, 0], i = 0
    row[i] += next(&i)
    row[i] = next(&i)
    var totals: [Int: Int] = [:]
    totals[i, default: 1] += next(&i)
    totals[i, default: i] += 10
    print(row, totals.sorted { $0.key < $1.key })
}
keys()
