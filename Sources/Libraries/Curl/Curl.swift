import Synchronization
import SystemSupport

/// Makes outgoing connections with libcurl, each on a thread of its own. Cancelling a task ends its transfer within
/// about a second. Except by `download`, no proxy is used, whatever the environment says, and no redirect is
/// followed.
public struct Curl: Sendable {
    private let threads: BlockingPool<Handle?>

    /// Creates a client with its own threads.
    ///
    /// - Parameter width: How many transfers can be under way at once.
    /// - Parameter keepsConnections: Whether to reuse connections, for many requests to one host.
    public init(label: String, width: Int, keepsConnections: Bool = false) {
        threads = BlockingPool(label: label, resources: (0..<width).map { _ in keepsConnections ? Handle() : nil })
    }

    func run<Value: Sendable>(_ work: @escaping @Sendable (Transfer) throws -> Value) async throws -> Value {
        let cancellation = Cancellation()
        return try await withTaskCancellationHandler {
            try await threads.run { try work(Transfer(reusing: $0, cancellation: cancellation)) }
        } onCancel: {
            cancellation.request()
        }
    }
}

public enum CurlError: Error, Equatable, CustomStringConvertible {
    /// The caller's `mayConnect` allowed none of the host's addresses.
    case addressNotAllowed
    /// A mail server refused, with a reply such as `550 No such user`.
    case refused(reply: String)
    /// A mail server has announced a size limit that the message exceeds, so it was not sent.
    case overSizeLimit(Int)
    /// A web server answered with another status than 200.
    case status(Int)
    case failed(String)

    public var description: String {
        switch self {
        case .addressNotAllowed: "The host's address is not allowed"
        case .overSizeLimit(let limit): "It takes at most \(limit) bytes"
        case .status(let status): "The answer had status \(status)"
        case .refused(let text), .failed(let text): text
        }
    }
}

final class Cancellation: Sendable {
    private let flag = Atomic(false)

    var isRequested: Bool { flag.load(ordering: .relaxed) }

    func request() { flag.store(true, ordering: .relaxed) }
}
