import Synchronization

/// Says whom the current task reads for, so that `DatabasePool` can share its readers fairly and stop a read that
/// nobody waits for. A read without a ticket, such as a job's, always runs to its end.
public final class ReadTicket: Sendable {
    public enum Purpose: Sendable {
        /// The reads have a deadline and stop when the client leaves. A slow one waits for a slot, or is refused.
        case viewing
        /// The reads stop when the client leaves. A slow one waits for a slot, for as long as that takes.
        case exporting
        /// The reads lead up to a write, so only their deadline stops them.
        case changing
    }

    /// A person or an address, whose reads for one purpose share an allowance.
    public struct Party: Hashable, Sendable {
        let name: String
        /// Whether anyone can become such a party. All visitors together get a share, and the rest is for members.
        let isVisitor: Bool
        let purpose: Purpose

        public init(_ name: String, isVisitor: Bool, purpose: Purpose) {
            (self.name, self.isVisitor, self.purpose) = (name, isVisitor, purpose)
        }
    }

    /// Set it to nil for work that others also wait for, because a new task inherits it.
    @TaskLocal public static var current: ReadTicket?

    let party: Party
    let topic: String
    let limits: ReadLimits
    private let hasClientLeft: @Sendable () -> Bool
    private let issued = ContinuousClock.now
    private let hasWritten = Atomic(false)

    /// - Parameter topic: What is asked for, such as a path. Reads on a topic that has proved slow wait behind others.
    public init(for party: Party, topic: String, limits: ReadLimits, hasClientLeft: @escaping @Sendable () -> Bool) {
        (self.party, self.topic, self.limits, self.hasClientLeft) = (party, topic, limits, hasClientLeft)
    }

    /// Whether the client has left, for work outside the database.
    public var isAbandoned: Bool { reasonToStop(asked: .now, now: .now) == .abandoned }

    /// Lets all later reads run to their end, so that a change of several steps is never left half done.
    func noteWrite() { hasWritten.store(true, ordering: .relaxed) }

    /// Lets an export's reads stop again, once its request's own writes are done and only its download is left.
    public func beginDownload() { if party.purpose == .exporting { hasWritten.store(false, ordering: .relaxed) } }

    /// Whether a slow read that finds no free slot stops, to start again when it has one.
    var waitsForSlot: Bool { party.purpose != .changing && mayStop }
    var mayBeRefused: Bool { party.purpose == .viewing && mayStop }

    /// Returns why a read that was asked for at `asked` must not go on, or nil if it may.
    func reasonToStop(asked: ContinuousClock.Instant, now: ContinuousClock.Instant) -> ReadStopped? {
        guard mayStop else { return nil }
        if party.purpose != .exporting, now - asked >= limits.deadline { return .timedOut(after: limits.deadline) }
        // A client that has only finished sending looks as if it had left, so a quick answer is always given.
        return party.purpose != .changing && now - issued >= limits.moment && hasClientLeft() ? .abandoned : nil
    }

    private var mayStop: Bool { !hasWritten.load(ordering: .relaxed) }
}

/// The times after which a read under a `ReadTicket` is slow, and is stopped.
public struct ReadLimits: Sendable {
    /// How long a read may run before it counts as slow, and needs a slot.
    public var moment = Duration.milliseconds(250)
    /// How long a read may take, including its wait for a connection.
    public var deadline = Duration.seconds(30)

    public init() {}
}

/// The error of a read that was stopped before its end.
public enum ReadStopped: Error, Equatable {
    /// The read is slow, and the allowance for slow reads is used up.
    case noSlot
    case timedOut(after: Duration)
    /// The client has left.
    case abandoned
}
