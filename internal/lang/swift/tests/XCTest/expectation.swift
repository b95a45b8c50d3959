/// How many seconds XCTest gives a test.
let _allowance: TimeInterval = 600

// These return the raw value of an XCTWaiter.Result. Reports says that any but a completed one fails the test.
@_native("test.wait") func _wait(_ expectations: [XCTestExpectation], _ seconds: TimeInterval, ordered: Bool, reports: Bool) -> Int
@_native("test.await") func _await(_ expectations: [XCTestExpectation], _ seconds: TimeInterval, ordered: Bool, reports: Bool) async -> Int
@_native("test.waitForAll") func _waitForAll(_ seconds: TimeInterval) -> Int

open class XCTestExpectation: CustomStringConvertible {
    public init(description: String = "no description provided") { _begin(description) }

    @_native("expectation.begin") final func _begin(_ description: String)
    @_native("expectation.adopt") final func _adopt()
    @_native("expectation.fulfill") open func fulfill()
    @_native("expectation.text") public final var expectationDescription: String { get set }
    @_native("expectation.inverted") public final var isInverted: Bool { get set }
    @_native("expectation.strict") public final var assertForOverFulfill: Bool { get set }
    @_native("expectation.needed") public final var expectedFulfillmentCount: Int { get set }
    open var description: String { expectationDescription }
}

open class XCTNSNotificationExpectation: XCTestExpectation {
    public typealias Handler = @Sendable (Notification) -> Bool

    public var handler: Handler?
    let _center: NotificationCenter
    var _observer: Any?

    public init(name: Notification.Name, object: Any? = nil, notificationCenter: NotificationCenter = .default) {
        _center = notificationCenter
        super.init(description: "Expect notification '\(name.rawValue)'")
        _observer = notificationCenter.addObserver(forName: name, object: object, queue: nil) { [weak self] notification in
            if let self, self.handler?(notification) ?? true { self.fulfill() }
        }
    }

    deinit { _center.removeObserver(_observer!) }
}

public struct XCTestError: Error, Equatable {
    public enum Code: Int { case timeoutWhileWaiting, failureWhileWaiting }

    public let code: Code
}

extension XCTestCase {
    @discardableResult
    public func expectation(description: String) -> XCTestExpectation {
        let made = XCTestExpectation(description: description)
        made.assertForOverFulfill = true
        made._adopt()
        return made
    }

    @discardableResult
    public func expectation(
        forNotification name: Notification.Name, object: Any?, notificationCenter: NotificationCenter = .default, handler: XCTNSNotificationExpectation.Handler? = nil
    ) -> XCTestExpectation {
        let made = XCTNSNotificationExpectation(name: name, object: object, notificationCenter: notificationCenter)
        made.handler = handler
        made._adopt()
        return made
    }

    public func wait(for expectations: [XCTestExpectation], timeout: TimeInterval = _allowance, enforceOrder: Bool = false) {
        _ = _wait(expectations, timeout, ordered: enforceOrder, reports: true)
    }

    nonisolated(nonsending) public func fulfillment(of expectations: [XCTestExpectation], timeout: TimeInterval = _allowance, enforceOrder: Bool = false) async {
        _ = await _await(expectations, timeout, ordered: enforceOrder, reports: true)
    }

    @MainActor public func waitForExpectations(timeout: TimeInterval, handler: (((any Error)?) -> Void)? = nil) {
        switch XCTWaiter.Result(rawValue: _waitForAll(timeout))! {
        case .completed: handler?(nil)
        case .timedOut: handler?(XCTestError(code: .timeoutWhileWaiting))
        default: handler?(XCTestError(code: .failureWhileWaiting))
        }
    }
}

open class XCTWaiter {
    public enum Result: Int { case completed = 1, timedOut, incorrectOrder, invertedFulfillment, interrupted }

    public init() {}

    @discardableResult
    public static func wait(for expectations: [XCTestExpectation], timeout: TimeInterval = _allowance, enforceOrder: Bool = false) -> Result {
        Result(rawValue: _wait(expectations, timeout, ordered: enforceOrder, reports: false))!
    }

    @discardableResult
    public func wait(for expectations: [XCTestExpectation], timeout: TimeInterval = _allowance, enforceOrder: Bool = false) -> Result {
        XCTWaiter.wait(for: expectations, timeout: timeout, enforceOrder: enforceOrder)
    }

    @discardableResult
    nonisolated(nonsending) public static func fulfillment(of expectations: [XCTestExpectation], timeout: TimeInterval = _allowance, enforceOrder: Bool = false) async -> Result {
        Result(rawValue: await _await(expectations, timeout, ordered: enforceOrder, reports: false))!
    }

    @discardableResult
    nonisolated(nonsending) public func fulfillment(of expectations: [XCTestExpectation], timeout: TimeInterval = _allowance, enforceOrder: Bool = false) async -> Result {
        await XCTWaiter.fulfillment(of: expectations, timeout: timeout, enforceOrder: enforceOrder)
    }
}

public typealias XCWaitCompletionHandler = ((any Error)?) -> Void
