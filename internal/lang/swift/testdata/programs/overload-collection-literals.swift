// Which overload a collection literal goes to.
func f(_ x: Any) { print("Any") }
func f(_ x: [Any]) { print("[Any]") }
f([1, "a"]); f([1, 2]); f([]); f(1); let a = [1]; f(a); f([[1],[2]]); f([1: 2])
func g(_ x: Any) { print("Any") }
func g(_ x: [String: Any]) { print("dict") }
g(["a": 1, "b": "x"]); g(["a": 1]); g([:]); g([1:1])
func h(_ x: Any?) { print("Any?") }
func h(_ x: [Any]) { print("[Any]") }
h([1, "a"]); h([1]); h(nil)
func k(_ x: Any) { print("Any") }
func k(_ x: Set<Int>) { print("Set") }
func k(_ x: [Double]) { print("[Double]") }
k([1.5]); k([1] as [Int])
func m(_ x: Any) { print("Any") }
func m(_ x: [Double]) { print("[Double]") }
m([1, 2])
m([1, 2.5]); m([1.5]); m([])
func n(_ x: Any) { print("Any") }
func n(_ x: Set<Int>) { print("Set") }
n([1, 2]); n(Set([1]))
func o(_ x: [Any]) { print("[Any]") }
func o(_ x: [Double]) { print("[Double]") }
func o(_ x: [Character]) { print("[Character]") }
o([1, 2]); o(["a"]); o([1, 2.5]); o([1, "a", true, 2.5])
func p(_ x: Set<Int>) { print("Set") }
func p(_ x: [Int]) { print("[Int]") }
func p(_ x: [String: Double]) { print("doubles") }
func p(_ x: [String: Any]) { print("anys") }
p([1]); p(["a": 1]); p(["a": 1.5])
f([1, "a", true, 2.5]); g(["a": 1, "b": "x", "c": false])
func q<T>(_ x: [T]) { print("[T]") }
func q(_ x: Any) { print("Any") }
q([1, 2]); q(["a"]); q(1)
