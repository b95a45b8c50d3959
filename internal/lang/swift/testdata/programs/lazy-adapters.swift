func traced(_ n: Int) -> Int {
    print("saw", n)
    return n
}
let rest = [1, 2, 3].lazy.drop { traced($0) < 2 }
let flat = [[4], [5]].lazy.joined().map(traced)
print("made")
for n in rest { print(n) }
for n in flat { print(n) }

var pairs = zip((6...).lazy.map(traced), ["a"]).makeIterator()
for _ in 0..<3 { print(pairs.next() == nil) }
print([1, 2].reversed().reversed())
