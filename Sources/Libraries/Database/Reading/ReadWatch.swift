/// Tells a running read when to stop. It is used only on the read's thread, and is cheap enough to ask for each row.
package final class ReadWatch {
    /// How often the watch looks for a reason to stop.
    package static let intervalInMilliseconds: Int32 = 10

    /// Why the read has been told to stop. Once set, it never changes.
    private(set) var reason: ReadStopped?
    private let findReason: (_ now: ContinuousClock.Instant) -> ReadStopped?
    private var nextLook = ContinuousClock.now + .milliseconds(intervalInMilliseconds)

    init(_ findReason: @escaping (_ now: ContinuousClock.Instant) -> ReadStopped?) { self.findReason = findReason }

    package func shouldStop() -> Bool {
        if reason == nil, case let now = ContinuousClock.now, now >= nextLook {
            nextLook = now + .milliseconds(Self.intervalInMilliseconds)
            reason = findReason(now)
        }
        return reason != nil
    }
}

extension Connection {
    /// Throws `ReadStopped` if this read must stop. Statements check by themselves, so call it in long loops that run
    /// none. It costs one look at the clock, and never throws in a write.
    public func checkCancellation() throws {
        if let watch = driver.watch, watch.shouldStop(), let reason = watch.reason { throw reason }
    }

    /// Runs `body` under a watch. A stopped read always throws, even if `body` has caught its statement's error.
    func watched<Value>(by watch: ReadWatch?, _ body: (Connection) throws -> Value) throws -> Value {
        guard let watch else { return try body(self) }
        driver.watch = watch
        let result = Result { try body(self) }
        driver.watch = nil
        if let reason = watch.reason { throw reason }
        return try result.get()
    }
}
