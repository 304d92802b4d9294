/// A photo's file no longer holds what was enqueued.
struct PhotoUnavailable: Error, CustomStringConvertible {
    let description: String
}

/// The kind of a failure, which decides what happens to the item.
enum FailureKind {
    /// A permanent failure: the item cannot be sent as it is.
    case refusal
    /// A transient failure that may affect only this item.
    case transient
    /// A transient failure that probably affects every item.
    case outage
    /// Sending has to stop, through no fault of the item's.
    case interruption

    var isTransient: Bool { self == .transient || self == .outage }

    init(_ error: any Error) {
        switch error {
        case let problem as Problem: self.init(problem)
        case is PhotoUnavailable: self = .refusal
        case ClientError.unexpectedReply(_, status: 500, _): self = .transient
        case is ClientError: self = .outage
        default: self = .interruption
        }
    }

    private init(_ problem: Problem) {
        switch (problem.status, problem.code) {
        case (401, _): self = .interruption
        case _ where !problem.mayRetry: self = .refusal
        case (_, .limitReached), (408, _), (429, _), (502...504, _), (507, _): self = .outage
        default: self = .transient
        }
    }
}
