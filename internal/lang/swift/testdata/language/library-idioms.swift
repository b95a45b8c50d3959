import Foundation

struct Refused: Error {}
func refuse() throws { throw Refused() }
switch 1 {
case 1:
    do { try refuse() } catch { fallthrough }
default: print("fell through")
}

struct Erased {
    let base: Any
    init(_ value: Any) { if let erased = value as? Erased { self = erased } else { base = value } }
}
print(Erased(Erased(2)).base)

final class Registry {
    static let main = Registry()
    static func size() -> Int { main.state ?? 0 }
    var state: Int! { willSet { log(newValue) } }
    func log(_ value: Int) { print("state", value) }
}
Registry.main.state = 3
print(Registry.size(), Int?.some(1).debugDescription, (Registry.main.state as AnyObject?) != nil)

func pipeline() -> ((Int) -> Void)! {
    [1, 2].reduce({ print($0) }, { next, step in
        let onward: (Int) -> Void = next
        return { onward($0 + step) }
    })
}
pipeline()(10)

typealias Handler = () -> Void
func request(success: Handler? = nil, failure: Handler? = nil) { print(success != nil, failure != nil) }
request {}

@resultBuilder enum Route {
    static func buildBlock(_ path: String) -> String { path }
    static func buildEither(first path: String) -> String { "L" + path }
    static func buildEither(second path: String) -> String { "R" + path }
}
@Route func route(_ n: Int) -> String {
    switch n {
    case 0: "0"
    case 1: "1"
    case 2: "2"
    case 3: "3"
    case 4: "4"
    default: "5"
    }
}
print((0...5).map(route))

typealias Position = String
    .Index
var span = 0..<4
print(span.removeFirst(), span.removeLast(), span.makeIterator().map { $0 }, Position.self == String.Index.self)

var allowed = CharacterSet.letters
allowed.remove("a")
allowed.insert("_")
print(allowed.isSuperset(of: CharacterSet(charactersIn: "b_")), allowed.isSuperset(of: ["a"]))

func kind(_ value: Double) -> String { "double" }
func kind(_ value: Any) -> String { "any" }
func wrap<T>(_ value: T) -> String { "plain" }
func wrap<T>(_ value: T?) -> String { "optional" }
func register<T>(_ make: () -> T) -> String { "no argument" }
func register<T, A>(_ make: (A) -> T) -> String { "one argument" }
print(kind(1), kind(1.5), wrap(span.first), wrap(span), register { 1 })

struct Promise<Value> { func recover(_ body: (Int) -> Promise) -> String { "with a promise" } }
extension Promise where Value == Void { func recover(_ body: (Int) -> Void) -> String { "with nothing" } }
print(Promise<Void>().recover { _ in })

let flag: NSNumber = true
print(flag.int64Value, (Int?.none as AnyObject) is NSNull, (NSError(domain: "a", code: 2) as Error? as NSError?)!.code)
print(try JSONSerialization.jsonObject(with: "7".data(using: .utf8, allowLossyConversion: false)!, options: .fragmentsAllowed))
print(JSONSerialization.isValidJSONObject(["a": 1]), JSONSerialization.isValidJSONObject("a"))
for error in [URLError(.timedOut), URLError(.cancelled), Refused()] as [any Error] {
    do { throw error } catch URLError.cancelled { print("cancelled") } catch { print("another error") }
}

let attributes = UnsafeMutablePointer<pthread_mutexattr_t>.allocate(capacity: 1)
let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
pthread_mutexattr_init(attributes)
pthread_mutexattr_settype(attributes, Int32(PTHREAD_MUTEX_RECURSIVE))
pthread_mutex_init(mutex, attributes)
print(pthread_mutex_lock(mutex), pthread_mutex_trylock(mutex), pthread_mutex_unlock(mutex), pthread_mutex_unlock(mutex))
