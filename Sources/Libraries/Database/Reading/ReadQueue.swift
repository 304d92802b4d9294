/// Decides which waiting read gets a connection next.
///
/// Every read starts as a quick one. One that outlasts a moment moves to one of a few slots, so that quick reads never
/// wait for long. No party can take all the quick connections or all the slots, and neither can all visitors together.
struct ReadQueue {
    // Unchecked because its variables are used only under the lock that guards the queue.
    final class Read: @unchecked Sendable {
        let ticket: ReadTicket?
        let asked = ContinuousClock.now
        /// Runs the read, and returns a closure that delivers its result.
        let run: @Sendable (Connection, ReadWatch?) throws -> () -> Void
        let fail: @Sendable (any Error) -> Void
        fileprivate var isSlow = false
        fileprivate var usage: Usage?

        init(
            for ticket: ReadTicket?, run: @escaping @Sendable (Connection, ReadWatch?) throws -> () -> Void,
            fail: @escaping @Sendable (any Error) -> Void
        ) {
            (self.ticket, self.run, self.fail) = (ticket, run, fail)
        }
    }

    /// What one party has in the queue.
    fileprivate final class Usage {
        var readCount = 0
        var runningQuick = 0
        var runningSlow = 0
        /// The topic of each slow read, whether it runs or waits.
        var slowTopics: [String] = []
    }

    /// The slots of all members, or of all visitors.
    private struct Slots {
        let count, perParty: Int
        var running = 0
        var waiting = 0
    }

    private static let memberSlots = Slots(count: 3, perParty: 2)
    private static let visitorSlots = Slots(count: 2, perParty: 1)
    static let slotCount = memberSlots.count + visitorSlots.count
    private static let maxSlowReadsPerParty = 8
    private static let maxWaitingForSlots = 32

    private let quickCount: Int
    /// The most quick connections that one party, or all visitors, may use.
    private let quickShare: Int
    private var runningQuick = (all: 0, ofVisitors: 0)
    private var slots: (members: Slots, visitors: Slots)
    private var usages: [ReadTicket.Party: Usage] = [:]
    private var waiting: [Read] = []
    private let hasSlots: Bool

    /// - Parameter hasSlots: Whether there are `slotCount` more connections. If not, slow reads run as quick ones do.
    init(quickCount: Int, hasSlots: Bool) {
        (self.quickCount, self.hasSlots, quickShare) = (quickCount, hasSlots, max(quickCount * 3 / 4, 1))
        slots = (Self.memberSlots, Self.visitorSlots)
    }

    var hasWaiting: Bool { !waiting.isEmpty }

    /// Adds a read to those that wait, and returns false instead if it is refused.
    mutating func add(_ read: Read, asSlow isSlow: Bool) -> Bool {
        read.isSlow = isSlow
        if let ticket = read.ticket {
            let usage = usages[ticket.party] ?? Usage()
            read.usage = usage
            guard !isRefused(read) else { return false }
            if usage.readCount == 0 { usages[ticket.party] = usage }
            usage.readCount += 1
            if isSlow {
                usage.slowTopics.append(ticket.topic)
                self[slotsOf: ticket].waiting += 1
            }
        }
        waiting.append(read)
        return true
    }

    /// Returns the read that should start now, and counts it as running. The party that runs the least goes first.
    mutating func startNext() -> Read? {
        var best: (index: Int, rank: Int)?
        for (index, read) in waiting.enumerated() where mayStart(read) {
            let rank = read.isSlow ? 2 * (read.usage?.runningSlow ?? 0) : rankAsQuick(read)
            if rank < best?.rank ?? .max { best = (index, rank) }
            if rank == 0 { break }
        }
        guard let best else { return nil }
        let read = waiting.remove(at: best.index)
        if read.isSlow, let ticket = read.ticket { self[slotsOf: ticket].waiting -= 1 }
        count(1, running: read)
        return read
    }

    /// Moves a running quick read to a slot. Returns false if none is free for it.
    mutating func moveToSlot(_ read: Read) -> Bool {
        guard hasSlots, !read.isSlow, let ticket = read.ticket else { return true }
        guard hasFreeSlot(for: read) else { return false }
        count(-1, running: read)
        read.isSlow = true
        read.usage?.slowTopics.append(ticket.topic)
        count(1, running: read)
        return true
    }

    mutating func finish(_ read: Read) {
        count(-1, running: read)
        forget(read)
    }

    /// Removes the waiting reads that must not start any more.
    mutating func removeStopped() -> [(read: Read, reason: ReadStopped)] {
        let now = ContinuousClock.now
        var stopped: [(read: Read, reason: ReadStopped)] = []
        waiting = waiting.filter { read in
            let reason = read.ticket?.reasonToStop(asked: read.asked, now: now)
            guard let reason = reason ?? (!read.isSlow && isRefused(read) ? .noSlot : nil) else { return true }
            stopped.append((read, reason))
            return false
        }
        for (read, _) in stopped {
            if read.isSlow, let ticket = read.ticket { self[slotsOf: ticket].waiting -= 1 }
            forget(read)
        }
        return stopped
    }

    /// A party that has used up its allowance is also refused reads that are likely to be slow, without a try.
    private func isRefused(_ read: Read) -> Bool {
        guard let ticket = read.ticket, let usage = read.usage, ticket.mayBeRefused else { return false }
        let isUsedUp = usage.slowTopics.count >= Self.maxSlowReadsPerParty
        guard read.isSlow else { return isUsedUp && isLikelySlow(read) }
        return isUsedUp || self[slotsOf: ticket].waiting >= Self.maxWaitingForSlots
    }

    private func mayStart(_ read: Read) -> Bool {
        guard !read.isSlow else { return hasFreeSlot(for: read) }
        guard runningQuick.all < quickCount else { return false }
        guard let party = read.ticket?.party, let usage = read.usage else { return true }
        guard usage.runningQuick < quickShare else { return false }
        if party.usesVisitorsShare, runningQuick.ofVisitors >= quickShare { return false }
        // Costly work goes one read at a time, which leaves the processor to others.
        let isCostly = party.isVisitor && party.purpose == .exporting || isLikelySlow(read)
        return isCostly ? usage.runningQuick == 0 : usage.slowTopics.isEmpty || usage.runningQuick < 2
    }

    private func rankAsQuick(_ read: Read) -> Int { 2 * (read.usage?.runningQuick ?? 0) + (isLikelySlow(read) ? 1 : 0) }

    private func isLikelySlow(_ read: Read) -> Bool {
        guard let ticket = read.ticket, let usage = read.usage else { return false }
        return usage.slowTopics.contains(ticket.topic)
    }

    private func hasFreeSlot(for read: Read) -> Bool {
        guard let ticket = read.ticket, let usage = read.usage else { return false }
        let slots = self[slotsOf: ticket]
        return slots.running < slots.count && usage.runningSlow < slots.perParty
    }

    private mutating func count(_ change: Int, running read: Read) {
        if read.isSlow, let ticket = read.ticket {
            self[slotsOf: ticket].running += change
            read.usage?.runningSlow += change
        } else {
            runningQuick.all += change
            if read.ticket?.party.usesVisitorsShare == true { runningQuick.ofVisitors += change }
            read.usage?.runningQuick += change
        }
    }

    private mutating func forget(_ read: Read) {
        guard let ticket = read.ticket, let usage = read.usage else { return }
        if read.isSlow, let index = usage.slowTopics.firstIndex(of: ticket.topic) { usage.slowTopics.remove(at: index) }
        usage.readCount -= 1
        if usage.readCount == 0 { usages[ticket.party] = nil }
    }

    private subscript(slotsOf ticket: ReadTicket) -> Slots {
        get { ticket.party.isVisitor ? slots.visitors : slots.members }
        set { if ticket.party.isVisitor { slots.visitors = newValue } else { slots.members = newValue } }
    }
}

extension ReadTicket.Party {
    /// Whoever signs in is still a visitor, and must not wait for other visitors' reads.
    fileprivate var usesVisitorsShare: Bool { isVisitor && purpose != .changing }
}
