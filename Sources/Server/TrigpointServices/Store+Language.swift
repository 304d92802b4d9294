import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension Language: DatabaseValueConvertible {}

extension Store {
    /// Runs `body` in the language of a user's browser. Someone who has never signed in gets that of the project's owner.
    func inLanguage<Value>(of user: User.ID, in project: Int64? = nil, _ body: () async throws -> Value) async throws
        -> Value
    {
        let language: Language? = try await read { db in
            try db.value("SELECT language FROM users WHERE id = \(user) AND language IS NOT NULL")
                ?? db.value(
                    """
                    SELECT language FROM members JOIN users ON id = user_id
                    WHERE project_key = \(project) AND role = \(Role.owner) AND language IS NOT NULL ORDER BY id LIMIT 1
                    """)
        }
        return try await Language.$current.withValue(language ?? .english, operation: body)
    }

    /// Writes with the present language. Use it only to word a message, and store nothing that was worded.
    func writeInPresentLanguage<Value: Sendable>(
        _ body: @escaping @Sendable (Connection, Timestamp) throws -> Value
    ) async throws -> Value {
        try await write { [language = Language.current] db, now in
            try Language.$current.withValue(language) { try body(db, now) }
        }
    }

    /// Reads with the present language, which the database's threads do not otherwise see.
    func readInPresentLanguage<Value: Sendable>(
        _ body: @escaping @Sendable (Connection) throws -> Value
    ) async throws -> Value {
        try await read { [language = Language.current] db in try Language.$current.withValue(language) { try body(db) }
        }
    }
}

/// A job that sends a message to one user.
protocol MessageJob: Job {
    var user: User.ID { get }
    /// The project whose language serves if the user has none yet.
    var fallbackProject: Int64? { get }
}

extension MessageJob {
    var fallbackProject: Int64? { nil }
}

extension JobHandler {
    /// Creates a handler that words its message in the recipient's language.
    init<Work: MessageJob>(
        _ type: Work.Type, in store: Store, wording perform: @escaping @Sendable (Work, JobAttempt) async throws -> Void
    ) {
        self.init(
            type,
            attempting: { job, attempt in
                try await store.inLanguage(of: job.user, in: job.fallbackProject) { try await perform(job, attempt) }
            })
    }
}
