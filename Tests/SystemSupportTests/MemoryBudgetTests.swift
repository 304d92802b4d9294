import SystemSupport
import TestServer
import Testing

@Suite(.timeLimit(.minutes(2))) struct MemoryBudgetTests {
    private let budget = MemoryBudget(capacity: 100)

    private func waiting(for bytes: Int) async throws -> Task<MemoryBudget.Reservation, any Error> {
        let before = budget.waitingCount
        let task = Task { [budget] in try await budget.reserve(bytes) }
        try await waitUntil { budget.waitingCount == before + 1 }
        return task
    }

    @Test func smallWorkPassesLargeWorkOnlyWhileThatDelaysNothing() async throws {
        let running = try await budget.reserve(50)
        let large = try await waiting(for: 70)
        let passing = try await budget.reserve(30)
        let late = try await waiting(for: 10)
        running.release()
        let admitted = try await large.value
        #expect(budget.waitingCount == 1)
        passing.release()
        #expect(try await late.value.bytes + admitted.bytes == 80)
    }

    @Test func cancelledWorkLeavesTheLine() async throws {
        let running = try await budget.reserve(50)
        let (large, behind) = try await (waiting(for: 1000), waiting(for: 50))
        large.cancel()
        await #expect(throws: CancellationError.self) { try await large.value }
        #expect(try await behind.value.bytes + running.bytes == 100)
    }
}
