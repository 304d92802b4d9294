package struct WaitTimedOut: Error {
    package let file: String
    package let line: Int
}

/// Polls until `condition` is true. It throws after 60 seconds, so that a bug fails a test instead of hanging it.
package func waitUntil(file: String = #fileID, line: Int = #line, _ condition: () async throws -> Bool) async throws {
    let deadline = ContinuousClock.now + .seconds(60)
    while try await !condition() {
        guard .now < deadline else { throw WaitTimedOut(file: file, line: line) }
        try await Task.sleep(for: .milliseconds(10))
    }
}
