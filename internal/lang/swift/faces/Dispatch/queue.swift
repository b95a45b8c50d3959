import Darwin
import ObjectiveC

open class DispatchObject: NSObject {
    @_native("c:dispatch_suspend") public func suspend()
    @_native("c:dispatch_resume") public func resume()
    @_native("c:dispatch_activate") public func activate()
    @_native("c:dispatch_set_target_queue") public func setTarget(queue: DispatchQueue?)
}

public struct DispatchQoS: Equatable {
    public enum QoSClass {
        case background, utility, `default`, userInitiated, userInteractive, unspecified

        var _value: Int {
            switch self {
            case .background: return 0x09
            case .utility: return 0x11
            case .default: return 0x15
            case .userInitiated: return 0x19
            case .userInteractive: return 0x21
            case .unspecified: return 0
            }
        }
    }
    public let qosClass: QoSClass
    public let relativePriority: Int

    public init(qosClass: QoSClass, relativePriority: Int) { (self.qosClass, self.relativePriority) = (qosClass, relativePriority) }
    public static var background: DispatchQoS { DispatchQoS(qosClass: .background, relativePriority: 0) }
    public static var utility: DispatchQoS { DispatchQoS(qosClass: .utility, relativePriority: 0) }
    public static var `default`: DispatchQoS { DispatchQoS(qosClass: .default, relativePriority: 0) }
    public static var userInitiated: DispatchQoS { DispatchQoS(qosClass: .userInitiated, relativePriority: 0) }
    public static var userInteractive: DispatchQoS { DispatchQoS(qosClass: .userInteractive, relativePriority: 0) }
    public static var unspecified: DispatchQoS { DispatchQoS(qosClass: .unspecified, relativePriority: 0) }
}

@_native("global:DISPATCH_QUEUE_CONCURRENT") func _concurrentAttribute() -> _Handle?
@_native("c:dispatch_queue_attr_make_initially_inactive") func _inactiveAttribute(_ base: _Handle?) -> _Handle?
@_native("c:dispatch_queue_attr_make_with_autorelease_frequency") func _attribute(_ base: _Handle?, frequency: DispatchQueue.AutoreleaseFrequency) -> _Handle?
@_native("c:dispatch_queue_attr_make_with_qos_class") func _attribute(_ base: _Handle?, qos: Int, priority: Int) -> _Handle?
@_native("c:+dispatch_queue_create") func _makeQueue(_ label: String, _ attributes: _Handle?) -> DispatchQueue
@_native("c:+dispatch_queue_create_with_target") func _makeQueue(_ label: String, _ attributes: _Handle?, _ target: DispatchQueue) -> DispatchQueue
@_native("c:=dispatch_get_global_queue") func _globalQueue(_ qos: Int, _ flags: Int) -> DispatchQueue
@_native("c:dispatch_apply") func _apply(_ iterations: Int, _ queue: DispatchQueue?, _ work: (Int) -> Void)
@_native("c:dispatch_after") func _after(_ when: UInt64, _ queue: DispatchQueue, _ work: () -> Void)
@_native("c:dispatch_after") func _after(_ when: UInt64, _ queue: DispatchQueue, block: NSObject)
@_native("c:dispatch_main") public func dispatchMain() -> Never

open class DispatchQueue: DispatchObject {
    public struct Attributes: OptionSet {
        public let rawValue: UInt64
        public init(rawValue: UInt64) { self.rawValue = rawValue }
        public static var concurrent: Attributes { Attributes(rawValue: 2) }
        public static var initiallyInactive: Attributes { Attributes(rawValue: 4) }
    }
    public enum AutoreleaseFrequency { case inherit, workItem, never }

    public convenience init(label: String, qos: DispatchQoS = .unspecified, attributes: Attributes = Attributes(rawValue: 0),
                            autoreleaseFrequency: AutoreleaseFrequency = .inherit, target: DispatchQueue? = nil) {
        var all = attributes.rawValue & 2 != 0 ? _concurrentAttribute() : nil
        if attributes.rawValue & 4 != 0 { all = _inactiveAttribute(all) }
        if autoreleaseFrequency != .inherit { all = _attribute(all, frequency: autoreleaseFrequency) }
        if qos.qosClass != .unspecified { all = _attribute(all, qos: qos.qosClass._value, priority: qos.relativePriority) }
        if let target { self = _makeQueue(label, all, target) } else { self = _makeQueue(label, all) }
    }
    @_native("c:=dispatch_get_main_queue") public static var main: DispatchQueue { get }
    public static func global(qos: DispatchQoS.QoSClass = .default) -> DispatchQueue { _globalQueue(qos._value, 0) }
    public static func concurrentPerform(iterations: Int, execute work: @Sendable (Int) -> Void) { _apply(iterations, nil, work) }
    @_native("c:dispatch_queue_get_label") public var label: String { get }

    @_native("c:dispatch_queue_get_qos_class") func _qos(_ priority: Never?) -> Int
    public var qos: DispatchQoS {
        let value = _qos(nil), all: [DispatchQoS] = [.background, .utility, .default, .userInitiated, .userInteractive]
        return all.first { $0.qosClass._value == value } ?? .unspecified
    }

    @_native("c:dispatch_async_and_wait") func _asyncAndWait(block: NSObject)
    @_native("c:dispatch_async") func _async(_ work: () -> Void)
    @_native("c:dispatch_async") func _async(block: NSObject)
    @_native("c:dispatch_barrier_async") func _barrierAsync(_ work: () -> Void)
    @_native("c:dispatch_sync") func _sync(block: NSObject)
    @_native("dispatch.wait") func _submitAndWait<T>(_ function: String, _ work: () throws -> T) rethrows -> T

    public func async(group: DispatchGroup? = nil, qos: DispatchQoS? = nil, flags: DispatchWorkItemFlags? = nil, execute work: @escaping @Sendable () -> Void) {
        let barrier = flags?._isBarrier ?? false
        if let group {
            if barrier { group._async(self, block: _makeBlock(1, work)) } else { group._async(self, work) }
        } else if barrier {
            _barrierAsync(work)
        } else {
            _async(work)
        }
    }
    public func async(execute workItem: DispatchWorkItem) { _async(block: workItem._block) }
    public func async(group: DispatchGroup, execute workItem: DispatchWorkItem) { group._async(self, block: workItem._block) }
    public func sync<T>(flags: DispatchWorkItemFlags? = nil, execute work: () throws -> T) rethrows -> T {
        try _submitAndWait(flags?._isBarrier ?? false ? "dispatch_barrier_sync" : "dispatch_sync", work)
    }
    public func sync(execute workItem: DispatchWorkItem) { _sync(block: workItem._block) }
    public func asyncAndWait<T>(flags: DispatchWorkItemFlags? = nil, execute work: () throws -> T) rethrows -> T {
        try _submitAndWait(flags?._isBarrier ?? false ? "dispatch_barrier_async_and_wait" : "dispatch_async_and_wait", work)
    }
    public func asyncAndWait(execute workItem: DispatchWorkItem) { _asyncAndWait(block: workItem._block) }
    public func asyncAfter(deadline: DispatchTime, qos: DispatchQoS? = nil, flags: DispatchWorkItemFlags? = nil, execute work: @escaping @Sendable () -> Void) {
        if flags?._isBarrier ?? false { _after(deadline.rawValue, self, block: _makeBlock(1, work)) } else { _after(deadline.rawValue, self, work) }
    }
    public func asyncAfter(wallDeadline: DispatchWallTime, qos: DispatchQoS? = nil, flags: DispatchWorkItemFlags? = nil, execute work: @escaping @Sendable () -> Void) {
        asyncAfter(deadline: wallDeadline, qos: qos, flags: flags, execute: work)
    }
    public func asyncAfter(deadline: DispatchTime, execute workItem: DispatchWorkItem) { _after(deadline.rawValue, self, block: workItem._block) }
    public func asyncAfter(wallDeadline: DispatchWallTime, execute workItem: DispatchWorkItem) { asyncAfter(deadline: wallDeadline, execute: workItem) }

    @_native("c:dispatch_queue_set_specific") func _setSpecific(_ key: AnyObject, _ context: _Handle?, _ destructor: _Handle)
    @_native("c:dispatch_queue_get_specific") func _getSpecific(_ key: AnyObject) -> Any?
    public func setSpecific<T>(key: DispatchSpecificKey<T>, value: T?) { _setSpecific(key, value.map { _retained($0) }, _function("CFRelease")) }
    public func getSpecific<T>(key: DispatchSpecificKey<T>) -> T? { _getSpecific(key).map { $0 as! T } }
    public static func getSpecific<T>(key: DispatchSpecificKey<T>) -> T? { _currentSpecific(key).map { $0 as! T } }
}

public typealias DispatchSerialQueue = DispatchQueue

public final class DispatchSpecificKey<T> {
    public init() {}
}

@_native("c.function") func _function(_ name: String) -> _Handle
@_native("c:CFRetain") func _retained(_ value: Any) -> _Handle
@_native("c:dispatch_get_specific") func _currentSpecific(_ key: AnyObject) -> Any?

public enum DispatchPredicate {
    case onQueue(DispatchQueue), onQueueAsBarrier(DispatchQueue), notOnQueue(DispatchQueue)
}

@_native("c:dispatch_assert_queue") func _assertQueue(_ queue: DispatchQueue)
@_native("c:dispatch_assert_queue_barrier") func _assertBarrier(_ queue: DispatchQueue)
@_native("c:dispatch_assert_queue_not") func _assertNotQueue(_ queue: DispatchQueue)

public func dispatchPrecondition(condition: DispatchPredicate) {
    switch condition {
    case .onQueue(let queue): _assertQueue(queue)
    case .onQueueAsBarrier(let queue): _assertBarrier(queue)
    case .notOnQueue(let queue): _assertNotQueue(queue)
    }
}
