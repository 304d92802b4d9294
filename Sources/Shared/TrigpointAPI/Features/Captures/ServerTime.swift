/// A time that the server vouches for. A capture that contains the token cannot be from before it.
public struct ServerTime: Codable, Hashable, Sendable {
    public var time: Timestamp
    /// The value for `DeviceCapture.timeToken`.
    public var token: String

    package init(time: Timestamp, token: String) { (self.time, self.token) = (time, token) }
}

extension API {
    public static let serverTime = Endpoint<NoBody, ServerTime>(
        "getServerTime", .get, "\(prefix: root)/time",
        "The server's time, with a token for a device to sign into its captures.")
}
