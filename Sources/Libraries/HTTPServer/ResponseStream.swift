/// A writer for the body of a streamed response.
public struct ResponseStream: Sendable {
    public struct ClientGone: Error {}

    private let send: @Sendable ([UInt8]) async -> Bool

    /// - Parameter send: Returns false once the client has disconnected.
    public init(send: @escaping @Sendable ([UInt8]) async -> Bool) { self.send = send }

    /// Sends bytes to the client. It waits while the send buffer is full.
    public func write(_ bytes: [UInt8]) async throws(ClientGone) {
        guard await send(bytes) else { throw ClientGone() }
    }
}
