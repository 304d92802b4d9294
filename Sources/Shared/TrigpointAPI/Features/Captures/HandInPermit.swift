/// A phone's signed permission for a reviewer to hand in one piece of its saved outbox under its user's name.
public struct HandInPermit: Hashable, Sendable {
    public enum Subject: Sendable {
        case report(Report.ID)
        case path(WalkedPath.ID)
        case answer(TaskStep.ID, to: FieldTask.ID)

        /// The text that is signed.
        public func text(inProject slug: String) -> String {
            switch self {
            case .report(let id): "hand in \(slug) report \(id)"
            case .path(let id): "hand in \(slug) path \(id)"
            case .answer(let id, let task): "hand in \(slug) answer \(id) to \(task)"
            }
        }
    }

    public static let header = "Trigpoint-Hand-In"

    /// In the formats of `SignedCapture`.
    public var publicKey: String
    public var signature: String

    public init?(headerValue: String) {
        let parts = headerValue.split(separator: " ")
        guard parts.count == 2, headerValue.utf8.allSatisfy({ $0 >= 32 && $0 < 127 }) else { return nil }
        (publicKey, signature) = (String(parts[0]), String(parts[1]))
    }

    public var headerValue: String { "\(publicKey) \(signature)" }
}

extension Event.Action {
    public static let handedIn: Self = "outbox.handed_in"
}
