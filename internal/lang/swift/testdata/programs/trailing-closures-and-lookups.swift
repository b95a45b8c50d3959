func alert(onOK: (() -> Void)? = nil, onCancel: (() -> Void)? = nil) { print(onOK != nil, onCancel != nil) }
func load(onValue: ((Int) -> Void)? = nil, onEnd: (() -> Void)? = nil) { print(onValue != nil, onEnd != nil) }
func fetch(onValue: (Int) -> Void = { _ in }, onError: (String) -> Void = { _ in }) {
    onValue(1)
    onError("late")
}
alert {}
alert {} onCancel: {}
load { print($0) }
load {}
fetch { print($0) }
fetch { print($0 + 1) }

@dynamicMemberLookup
struct Proxy<Base> {
    var base: Base
    subscript(dynamicMember name: String) -> String { "no " + name }
    subscript<Value>(dynamicMember path: KeyPath<Base, Value>) -> Value { base[keyPath: path] }
}
print(Proxy(base: "abc").count, Proxy(base: "abc").colour)

let missing: Int? = nil
var anything: [String: Any?] = [:], numbers: [String: Int?] = [:]
anything["a"] = missing
numbers["a"] = missing
print(anything.count, numbers.count)
