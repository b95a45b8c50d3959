struct Account: CustomReflectable {
    var name = "ann", password = "secret"
    var customMirror: Mirror { Mirror(self, children: ["name": name], displayStyle: .struct) }
}
struct Bag: CustomReflectable {
    var customMirror: Mirror { Mirror(self, unlabeledChildren: [1, 2], displayStyle: .collection) }
}
struct Cache { lazy var size = 1 }
class Shape { var sides = 3 }
class Triangle: Shape { var area = 1.5 }

print(Account(), Bag(), Cache(), Mirror(reflecting: Account()).children.count)
dump(Account())
dump(Bag())
dump(Triangle())
