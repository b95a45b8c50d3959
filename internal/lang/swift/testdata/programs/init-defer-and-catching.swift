struct Volume {
    var level = 0 { didSet { print("from", oldValue, "to", level) } }
    init?(_ wanted: Int) {
        if wanted < 0 { return nil }
        defer { level = wanted }
        if wanted > 5 { return }
        level = 1
    }
}
print(Volume(3)!.level, Volume(7)!.level, Volume(-1) == nil)

enum Failure: Error { case late }
let typed = Result { () throws(Failure) -> Int in throw .late }
print(type(of: typed), type(of: Result { try typed.get() }))
do { _ = try typed.get() } catch { print(error == .late) }
