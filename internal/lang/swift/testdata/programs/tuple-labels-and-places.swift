let point = (y: 2, x: 1)
let ordered: (x: Int, y: Int) = point
let (x: across, y: down) = point
var width = 0, height = 0
(x: width, y: height) = point
print(ordered, across, down, width, height)

typealias Entry = (key: String, count: Int?)
print(Entry(key: "a", count: 1), Entry("b", nil))

var slots = [1, 2], i = 0
(i, slots[i]) = (1, 9)
print(slots, i)

final class Node {
    let value: Int
    var next: Node?
    init(_ value: Int, _ next: Node?) { (self.value, self.next) = (value, next) }
}
var current: Node? = Node(1, Node(2, Node(3, nil))), previous: Node?
while current != nil {
    (previous, current, current!.next) = (current, current!.next, previous)
}
print(sequence(first: previous!) { $0.next }.map(\.value))
