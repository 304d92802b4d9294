import Database
import TrigpointAPI
import TrigpointStore

/// Carries a dry run's outcome out of its transaction, which is thereby rolled back.
private struct DryRun: Error {
    let outcome: ImportOutcome
}

extension Store {
    /// Runs an import in one transaction. A dry run does all the same work, and stores none of it.
    func importing(
        _ options: FileOptions, _ body: @escaping @Sendable (Connection, Timestamp) throws -> ImportOutcome
    ) async throws -> ImportOutcome {
        do {
            return try await write { db, now in
                let outcome = try body(db, now)
                guard !options.isDryRun else { throw DryRun(outcome: outcome) }
                return outcome
            }
        } catch let run as DryRun {
            return run.outcome
        }
    }
}
