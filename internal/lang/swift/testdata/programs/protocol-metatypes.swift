protocol Named {}
protocol Aged {}
struct Person: Named, Aged {}

func conforms<T>(_ type: T.Type) -> Bool { type is Named.Type }
func isExactly<T>(_ value: Any, _ type: T.Type) -> Bool { value is T.Type }

print(type(of: Named.self), type(of: Any.self), type(of: Person.self), Named.Type.self, (any Named).Type.self)
print((Named & Aged).self, conforms(Person.self), conforms(Named.self), Named.self is Any.Type)
print(isExactly(Named.self, Named.self), isExactly(Person.self, Named.self), isExactly(Person.self, Person.self))
