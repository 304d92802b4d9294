extension Outbox.SendOptions {
    /// Retries a call after transient failures, with the same delays and patience as for items.
    package func retrying<Value>(
        _ call: () async throws -> Value, onFirstFailure: (any Error) -> Void = { _ in }
    ) async throws -> Value {
        let start = ContinuousClock.now
        var setbacks = 0
        while true {
            do {
                return try await call()
            } catch let error where FailureKind(error).isTransient {
                setbacks += 1
                let wait = delay(afterSetbacks: setbacks)
                if let patience, .now + wait - start > patience { throw error }
                if setbacks == 1 { onFirstFailure(error) }
                try await Task.sleep(for: wait)
            }
        }
    }
}
