/// Where the body of a streamed response is written.
public struct ResponseStream: Sendable {
    public struct ClientGone: Error {}

    let exchange: Exchange

    /// Waits while the client is behind.
    public func write(_ bytes: [UInt8]) async throws(ClientGone) {
        guard await exchange.send(bytes) else { throw ClientGone() }
    }
}
