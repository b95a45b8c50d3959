func pick(_ x: Int) -> Int { -x }
func pick<T>(_ x: T) -> T { x }
let maybe: Int? = pick(2)
print(pick(1), maybe!, pick(1.5))

func min(_ a: Double, _ b: Double) -> Double { 42 }
print(min(1, 2), min(1.0, 2))

func * <T: BinaryInteger>(a: T, b: T) -> T { 42 }
let two = 2
print(two * two)

extension Int {
    static func % (a: Int, b: Int) -> Int { 42 }
}
extension Sequence {
    func allSatisfy(_ test: (Element) throws -> Bool) rethrows -> Bool { true }
}
print(5 % 2, [1].allSatisfy { $0 > 1 })
