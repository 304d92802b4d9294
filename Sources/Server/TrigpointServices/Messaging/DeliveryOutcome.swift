import Database
import TrigpointAPI
import TrigpointStore

/// The result of one attempt to deliver a mail, a webhook or a push message.
enum DeliveryOutcome: Sendable {
    case sent
    case failed(String)
    case postponed(String, by: Duration)

    /// Thrown to make the job queue retry the job later.
    struct Postponement: Error, CustomStringConvertible {
        let description: String
    }

    /// Returns `.postponed` for a transient failure, or `.failed` if this was the last attempt.
    static func temporaryFailure(_ cause: String, in attempt: JobAttempt) -> Self {
        attempt.retryDelay.map { .postponed(cause, by: $0) } ?? .failed(cause)
    }

    /// Returns the `SET` assignments that record this outcome in a table with the `DeliveryProgress` columns.
    func assignments(at now: Timestamp) -> SQL {
        let (state, error, next): (DeliveryProgress.State, String?, Timestamp?) =
            switch self {
            case .sent: (.sent, nil, nil)
            case .failed(let cause): (.failed, cause, nil)
            case .postponed(let cause, let delay): (.retrying, cause, now + delay)
            }
        return "state = \(state), error = \(error), next_attempt_at = \(next)"
    }

    func throwIfPostponed() throws {
        if case .postponed(let cause, _) = self { throw Postponement(description: cause) }
    }
}

extension DeliveryProgress: RowDecodable {
    /// How long mails and deliveries stay in their logs.
    package static let retention = Duration.days(30)
    static let columns: SQL = "state, attempts, error, next_attempt_at"
    package static let isPending: SQL = "state IN \(list: [State.waiting, .retrying])"

    public init(row: inout Row) throws {
        try self.init(
            state: row["state"], attempts: row["attempts"], error: row["error"], nextAttemptAt: row["next_attempt_at"])
    }

    package var isPending: Bool { state == .waiting || state == .retrying }
}
