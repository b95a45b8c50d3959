public var EXIT_SUCCESS: Int32 { 0 }
public var EXIT_FAILURE: Int32 { 1 }
public var NSEC_PER_SEC: UInt64 { 1_000_000_000 }
public var NSEC_PER_MSEC: UInt64 { 1_000_000 }
public var NSEC_PER_USEC: UInt64 { 1_000 }
public var USEC_PER_SEC: UInt64 { 1_000_000 }
public typealias useconds_t = UInt32

@_native("c:exit") public func exit(_ status: Int32) -> Never
@_native("c:abort") public func abort() -> Never
@discardableResult @_native("c:sleep") public func sleep(_ seconds: UInt32) -> UInt32
@discardableResult @_native("c:usleep") public func usleep(_ microseconds: UInt32) -> Int32
@discardableResult @_native("c:sched_yield") public func sched_yield() -> Int32
@_native("c:getpid") public func getpid() -> Int32
@_native("c:pthread_main_np") public func pthread_main_np() -> Int32
@_native("c:pthread_self") func _currentPthread() -> _Handle
@_native("c:pthread_mach_thread_np") func _portOf(_ thread: _Handle) -> UInt32
@_native("c:mach_absolute_time") public func mach_absolute_time() -> UInt64
@_native("c:arc4random") func _arc4random() -> UInt32
@_native("c:arc4random_uniform") func _arc4random(below bound: UInt32) -> UInt32
@_native("c:drand48") func _drand48() -> Double
@_native("random.shown") func _shownRandom<T>(_ number: T) -> T
public func arc4random() -> UInt32 { _shownRandom(_arc4random()) }
public func arc4random_uniform(_ bound: UInt32) -> UInt32 { _shownRandom(_arc4random(below: bound)) }
public func drand48() -> Double { _shownRandom(_drand48()) }

/// Standard output and standard error, which a run prints as one.
public struct _File {}
public var stdout: _File { _File() }
public var stderr: _File { _File() }
@discardableResult public func fflush(_ file: _File?) -> Int32 { 0 }
public func setbuf(_ file: _File, _ buffer: Never?) {}
@discardableResult public func fputs(_ text: String, _ file: _File) -> Int32 {
    print(text, terminator: "")
    return 0
}

/// A thread, by a number that no other has.
public typealias pthread_t = UInt32
public func pthread_self() -> pthread_t { _portOf(_currentPthread()) }
public func pthread_mach_thread_np(_ thread: pthread_t) -> UInt32 { thread }
public func pthread_equal(_ a: pthread_t?, _ b: pthread_t?) -> Int32 { a == b ? 1 : 0 }
