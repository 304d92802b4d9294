/// The time of day, which unlike Swift's clocks means the same after a restart.
protocol WallClock: Sendable {
    var now: Timestamp { get }
    func sleep(for duration: Duration) async throws
}

struct SystemClock: WallClock {
    var now: Timestamp { .now }

    func sleep(for duration: Duration) async throws { try await Task.sleep(for: duration) }
}
