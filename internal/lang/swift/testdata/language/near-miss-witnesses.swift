// A member that only nearly matches a requirement does not meet it, so the protocol's default runs.

class Cell {}
class PhotoCell: Cell {}

protocol Gallery {
    var cells: [Cell] { get }
    var page: Int { get set }
    func show(_ cell: PhotoCell) -> String
    func make() -> Cell?
    func tag(_ numbers: [Int]) -> String
    func size(_ size: (width: Int, height: Int)) -> String
    func store<T>(_ item: T) -> String
    func list<T: Collection>(_ items: T) -> String
    func later(_ work: () -> Void) -> String
    func count(_ limit: Int?) -> String
    func reset() -> String
    func save() -> String
    func load() async -> String
    init?(pages: Int)
}

extension Gallery {
    var cells: [Cell] { [] }
    var page: Int { get { -1 } set {} }
    func show(_ cell: PhotoCell) -> String { "default" }
    func make() -> Cell? { nil }
    func tag(_ numbers: [Int]) -> String { "default" }
    func size(_ size: (width: Int, height: Int)) -> String { "default" }
    func store<T>(_ item: T) -> String { "default" }
    func list<T: Collection>(_ items: T) -> String { "default" }
    func later(_ work: () -> Void) -> String { "default" }
    func count(_ limit: Int?) -> String { "default" }
    func reset() -> String { "default" }
    func save() -> String { "default" }
    func load() async -> String { "default" }
    init?(pages: Int) { return nil }
}

struct Near: Gallery {
    let cells = [PhotoCell()]
    let page = 1
    func show(_ cell: Cell) -> String { "own" }
    func make() -> PhotoCell? { PhotoCell() }
    func tag(_ numbers: Int...) -> String { "own" }
    func size(_ size: (Int, Int)) -> String { "own" }
    func store<T: Equatable>(_ item: T) -> String { "own" }
    func list(_ items: [Int]) -> String { "own" }
    func later(_ work: @escaping () -> Void) -> String { "own" }
    func count(_ limit: Int!) -> String { "own" }
    mutating func reset() -> String { "own" }
    func save() throws -> String { "own" }
}

// These differ from the requirements too, but in ways that Swift allows.
struct Enough: Gallery {
    init(pages: Int) {}
    func list<T: Sequence>(_ items: T) -> String { "own" }
    func load() -> String { "own" }
}

func report<G: Gallery>(_ gallery: G) async {
    print(gallery.cells.count, gallery.page, gallery.make() == nil, G(pages: 1) == nil)
    print(gallery.show(PhotoCell()), gallery.tag([1]), gallery.size((1, 2)), gallery.store(1), gallery.list([1]))
    print(gallery.later {}, gallery.count(1), gallery.reset(), gallery.save(), await gallery.load())
}
await report(Near())
await report(Enough(pages: 1))

// An operator with generic parameters of its own still meets Equatable.
struct Road<Length: Equatable>: Equatable {
    var length: Length, oneWay: Bool
    static func == <L>(a: Road<L>, b: Road<L>) -> Bool { a.length == b.length }
}
let road = Road(length: 1, oneWay: true), twin = Road(length: 1, oneWay: false)
print(road == twin, [road].contains(twin))

// With no hash(into:), a type's hashValue decides its hash.
struct Account: Hashable {
    var id: Int, visits: Int
    var hashValue: Int { id }
    static func == (a: Account, b: Account) -> Bool { a.id == b.id }
}
func hash(of value: some Hashable) -> Int { value.hashValue }
print(Set((0..<20).map { Account(id: 7, visits: $0) }).count, hash(of: Account(id: 7, visits: 0)))

// An override may take more than the original does.
class Layout {
    func place(_ cell: PhotoCell) -> String { "layout" }
    func move(_ cell: PhotoCell) -> String { "layout" }
    func move(_ cell: Cell) -> String { "layout, any cell" }
}
class Grid: Layout {
    override func place(_ cell: Cell) -> String { "grid" }
    override func move(_ cell: Cell) -> String { "grid, any cell" }
}
let layout: Layout = Grid()
print(layout.place(PhotoCell()), layout.move(PhotoCell()), layout.move(Cell()))
