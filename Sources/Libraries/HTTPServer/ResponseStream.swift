/// Where the body of a streamed response is written.
public struct ResponseStream: Sendable {
    public struct ClientGone: Error {}

    private let send: @Sendable ([UInt8]) async -> Bool

    /// - Parameter send: Returns false once the client has gone.
    public init(send: @escaping @Sendable ([UInt8]) async -> Bool) { self.send = send }

    /// Waits while the client is behind.
    public func write(_ bytes: [UInt8]) async throws(ClientGone) {
        guard await send(bytes) else { throw ClientGone() }
    }
}
