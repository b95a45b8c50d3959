import Darwin

public protocol NSObjectProtocol: AnyObject {}

@_native("objc:NSObject")
open class NSObject: NSObjectProtocol, Hashable, CustomStringConvertible, CustomDebugStringConvertible {
    public init() {}
    @_native("objc:isEqual:") open func isEqual(_ object: Any?) -> Bool
    @_native("objc:hash") open var hash: Int { get }
    @_native("objc:description") open var description: String { get }
    open var debugDescription: String { description }
    @_native("objc:respondsToSelector:") open func responds(to selector: Selector) -> Bool
    @_native("objc:performSelector:") public func perform(_ selector: Selector)
    @_native("objc:performSelector:withObject:") public func perform(_ selector: Selector, with object: Any?)
    public func isKind<T>(of type: T.Type) -> Bool { Swift.type(of: self) is T.Type }
    public func isMember(of type: AnyClass) -> Bool { Swift.type(of: self) == type }
    public static func == (lhs: NSObject, rhs: NSObject) -> Bool { lhs.isEqual(rhs) }
    public func hash(into hasher: inout Hasher) { hasher.combine(hash) }

    /// The Swift value that a cast gets from this object, if it stands for one.
    func _unbridged<To>(as type: To.Type) -> To? {
        let contents: Any = _bridge(self)
        return Swift.type(of: contents) is NSObject.Type ? nil : contents as? To
    }
}

/// Converts a value to Objective-C's form of it, and that to another type.
@_native("bridge:") func _bridge<From, To>(_ value: From) -> To

func _hashOfBoxed(_ value: Any) -> Int { (value as? AnyHashable).map { _hashOf($0) } ?? 0 }
func _areEqualBoxed(_ a: Any, _ b: Any) -> Bool {
    guard let a = a as? AnyHashable, let b = b as? AnyHashable else { return false }
    return a == b
}

@_native("c:sel_registerName") func _registerSelector(_ name: String) -> _Handle
@_native("c:sel_getName") func _nameOfSelector(_ selector: _Handle) -> String

/// A method of Swift's is known by its base name, whatever its labels.
public struct Selector: Hashable, CustomStringConvertible, ExpressibleByStringLiteral, _Bridged {
    public let description: String

    public init(_ name: String) { description = name }
    public init(stringLiteral name: String) { description = name }
    public init(_carried: _Handle) { description = _nameOfSelector(_carried) }
    public var _carried: _Handle { _registerSelector(String(description.prefix { $0 != ":" })) }
}

public func NSSelectorFromString(_ name: String) -> Selector { Selector(name) }
@discardableResult @_native("c:objc_sync_enter") public func objc_sync_enter(_ object: Any) -> Int32
@discardableResult @_native("c:objc_sync_exit") public func objc_sync_exit(_ object: Any) -> Int32
@_native("c:_objc_autoreleasePoolPrint") public func _objc_autoreleasePoolPrint()
