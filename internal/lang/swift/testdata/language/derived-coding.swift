import Foundation

func json(_ value: some Encodable) -> String {
    let encoder = JSONEncoder()
    encoder.outputFormatting = .sortedKeys
    return String(decoding: try! encoder.encode(value), as: UTF8.self)
}
func parse<T: Decodable>(_ type: T.Type, _ text: String) -> T? { try? JSONDecoder().decode(type, from: Data(text.utf8)) }

struct Skipped: Decodable {}
print(parse([Skipped].self, #"[1, null, "a", []]"#)?.count as Any)

typealias Model = Codable & Equatable
protocol Stored: Sendable & Model {}
struct Profile: Stored {
    typealias Years = Int?
    var age: Years
    var height: Optional<Int>
    var floor = Int("ground")
}
print(json(Profile(age: nil, height: nil)), parse(Profile.self, "{}") != nil)

struct Email: RawRepresentable, Codable { var rawValue: String }
struct Rights: OptionSet, Codable { let rawValue: Int }
print(json([Email(rawValue: "a")]), json([Rights(rawValue: 3)]), parse([Rights].self, "[5]")![0].rawValue)

protocol Secret: Encodable {}
extension Secret { func encode(to encoder: any Encoder) throws { try "hidden".encode(to: encoder) } }
struct Password: Secret { var text = "1234" }
print(json([Password()]))

struct Page<Item> { var item: Item }
extension Page: Encodable where Item: Encodable {}
extension Page: Decodable where Item: Decodable {}
print(json(Page(item: 1)), parse(Page<Int>.self, #"{"item": 2}"#)!.item)

enum Day: String, Codable, CodingKeyRepresentable { case monday }
print(json([Day.monday: 1]), parse([Day: Int].self, #"{"monday": 2}"#)![.monday]!, json([3: "c"]))

class Vehicle: Codable { var wheels = 4 }
class Bus: Vehicle {
    enum CodingKeys: CodingKey { case seats }
    override init() { super.init() }
    required init(from decoder: any Decoder) throws {
        try super.init(from: decoder.container(keyedBy: CodingKeys.self).superDecoder())
        wheels += decoder.userInfo.count
    }
    override func encode(to encoder: any Encoder) throws {
        var container = encoder.container(keyedBy: CodingKeys.self)
        try super.encode(to: container.superEncoder())
    }
}
print(json(Bus()), parse(Bus.self, #"{"super": {"wheels": 6}}"#)!.wheels)

func first() {
    struct Reply: Codable {
        enum CodingKeys: String, CodingKey { case code = "status" }
        var code: Int
    }
    print(json(Reply(code: 200)))
}
func second() {
    struct Reply: Codable { var text = "ok" }
    print(json(Reply()), parse(Reply.self, #"{"text": "no"}"#)!.text)
}
first()
second()
