import Foundation

let lines = "a\r\nb"
print("abc".contains(""), lines.contains("\n"), "e\u{301}".contains("e"))
debugPrint(lines.replacingOccurrences(of: "\r", with: ""), lines.replacingOccurrences(of: "\r\n", with: "\n"))
for text in ["1.5", "300"] {
    do { _ = try JSONDecoder().decode(UInt8.self, from: Data(text.utf8)) } catch DecodingError.dataCorrupted { print("corrupted") }
}

enum Size: String, Codable { case small }
let encoded = try JSONEncoder().encode([Size.small: 1])
print(String(decoding: encoded, as: UTF8.self), try JSONDecoder().decode([Size: Int].self, from: encoded))

var marks = CharacterSet.letters.intersection(.lowercaseLetters)
marks.insert(charactersIn: "-")
marks.remove(charactersIn: "c")
print("a-cAb".trimmingCharacters(in: marks), "abc".commonPrefix(with: "abd"), "abc".replacingCharacters(in: "abc".range(of: "b")!, with: "--"))

struct Late: LocalizedError { var failureReason: String? { "It is late." } }
print((Late() as NSError).localizedFailureReason!)
