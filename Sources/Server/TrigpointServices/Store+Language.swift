import Database
import TrigpointCommon
import TrigpointStore

extension Store {
    /// Reads with the present language, which the database's threads do not otherwise see.
    func readInPresentLanguage<Value: Sendable>(
        _ body: @escaping @Sendable (Connection) throws -> Value
    ) async throws -> Value {
        try await read { [language = Language.current] db in try Language.$current.withValue(language) { try body(db) }
        }
    }
}
