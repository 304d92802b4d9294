import Testing

@testable import Database

final class ReadQueueTests {
    private var queue = ReadQueue(quickCount: 4, hasSlots: true)

    @Test func visitorsTogetherLeaveAConnectionForMembersAndSigningIn() {
        for number in 0..<10 { add("stranger \(number)") }
        #expect(startAll() == ["stranger 0", "stranger 1", "stranger 2"])
        let signIn = add("stranger 0", purpose: .changing)
        #expect(startAll() == ["stranger 0"])
        add("member")
        queue.finish(signIn)
        #expect(startAll() == ["member"])
    }

    @Test func thePartyThatRunsTheLeastGoesFirst() {
        for name in ["member a", "member a", "member a", "member a", "member b", "member b"] { add(name) }
        #expect(startAll() == ["member a", "member b", "member a", "member b"])
    }

    @Test func visitorsCannotTakeTheMembersSlots() {
        for name in ["stranger a", "stranger a", "stranger b", "stranger c"] { add(name, asSlow: true) }
        #expect(startAll() == ["stranger a", "stranger b"])
        for name in ["member a", "member a", "member a"] { add(name, asSlow: true) }
        #expect(startAll() == ["member a", "member a"])
        for name in ["member b", "member c"] { add(name, asSlow: true) }
        #expect(startAll() == ["member b"])
    }

    @Test func aReadThatMovesToASlotFreesItsQuickConnection() {
        let first = add("stranger a")
        for name in ["stranger b", "stranger c", "stranger d"] { add(name) }
        #expect(startAll() == ["stranger a", "stranger b", "stranger c"])
        let hasMoved = queue.moveToSlot(first)
        #expect(hasMoved)
        #expect(startAll() == ["stranger d"])
    }

    @Test func aPartyPastItsAllowanceIsRefusedOnlyWhatIsSlow() {
        let slow = (0..<8).map { _ in add("stranger", topic: "/map", asSlow: true) }
        let attempts = [
            (read("stranger", topic: "/list"), true), (read("stranger", topic: "/map"), false),
            (read("stranger", topic: "/list"), false), (read("stranger b", topic: "/map"), true),
        ]
        #expect(attempts.map { queue.add($0, asSlow: $1) } == [false, false, true, true])

        _ = startAll()
        queue.finish(slow[0])
        let isAccepted = queue.add(read("stranger", topic: "/map"), asSlow: false)
        #expect(isAccepted)
    }

    @Test func anExportWaitsInsteadOfBeingRefused() {
        for number in 0..<32 { add("stranger \(number)", asSlow: true) }
        let attempts = [read("stranger"), read("stranger", purpose: .exporting), read("member")]
        #expect(attempts.map { queue.add($0, asSlow: true) } == [false, true, true])
    }

    private func read(_ name: String, topic: String = "/", purpose: ReadTicket.Purpose = .viewing) -> ReadQueue.Read {
        let party = ReadTicket.Party(name, isVisitor: name.hasPrefix("stranger"), purpose: purpose)
        let ticket = ReadTicket(for: party, topic: topic, limits: ReadLimits()) { false }
        return ReadQueue.Read(for: ticket, run: { _, _ in {} }, fail: { _ in })
    }

    @discardableResult
    private func add(
        _ name: String, topic: String = "/", purpose: ReadTicket.Purpose = .viewing, asSlow isSlow: Bool = false
    ) -> ReadQueue.Read {
        let read = read(name, topic: topic, purpose: purpose)
        let isAccepted = queue.add(read, asSlow: isSlow)
        #expect(isAccepted)
        return read
    }

    private func startAll() -> [String] {
        var names: [String] = []
        while let read = queue.startNext() { names.append(read.ticket?.party.name ?? "") }
        return names
    }
}
