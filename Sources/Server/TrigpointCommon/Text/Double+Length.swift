extension Double {
    /// The length of a recording that lasts this many seconds, such as `1:05`. It is at least a second.
    package var asMinutesAndSeconds: String {
        let seconds = max(Int(exactly: rounded()) ?? 0, 1)
        return "\(seconds / 60):\(seconds % 60 < 10 ? "0" : "")\(seconds % 60)"
    }
}
