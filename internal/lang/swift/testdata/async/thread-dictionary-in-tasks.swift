import Foundation

// Tasks that take turns on one thread share its dictionary, and do not race on it.
func countOnThisThread() -> Bool {
    let storage = Thread.current.threadDictionary
    storage["uses"] = (storage["uses"] as? Int ?? 0) + 1
    return storage["uses"] != nil
}

let counted = await withTaskGroup(of: Bool.self) { group in
    for _ in 0..<6 { group.addTask { countOnThisThread() } }
    return await group.allSatisfy { $0 }
}
print(counted)
