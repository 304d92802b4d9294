public enum OutboxError: Error, Hashable, Sendable, CustomStringConvertible {
    /// Another `Outbox`, perhaps in another process, has the folder open.
    case alreadyOpen
    /// The outbox holds a different report with this id.
    case idInUse(Report.ID)

    public var description: String {
        switch self {
        case .alreadyOpen: "the outbox is already open"
        case .idInUse(let id): "the outbox holds a different report with the id \(id)"
        }
    }
}
