import Database
import TrigpointAPI
import TrigpointStore

/// What came of an attempt to hand a mail or an event to another server.
enum DeliveryOutcome: Sendable {
    case sent
    case failed(String)
    case postponed(String, by: Duration)

    /// Tells the job queue to come back.
    struct Postponement: Error, CustomStringConvertible {
        let description: String
    }

    /// A failure that may pass, unless this was the last attempt.
    static func temporaryFailure(_ cause: String, in attempt: JobAttempt) -> Self {
        attempt.retryDelay.map { .postponed(cause, by: $0) } ?? .failed(cause)
    }

    /// For the `UPDATE` of a row that has the columns of `DeliveryProgress`.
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
        try self.init(state: row.next(), attempts: row.next(), error: row.next(), nextAttemptAt: row.next())
    }

    package var isPending: Bool { state == .waiting || state == .retrying }
}
