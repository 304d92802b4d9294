import TrigpointAPI

extension Int {
    /// The number as a size in decimal units, such as `100 MB`.
    package var asByteCount: String {
        if self >= 1_000_000_000_000 { return "\((self / 1_000_000).inMillions) TB" }
        if self >= 1_000_000_000 { return "\((self / 1000).inMillions) GB" }
        return self >= 1_000_000 ? "\(inMillions) MB" : self >= 10_000 ? "\(self / 1000) kB" : "\(self) bytes"
    }

    var inMillions: String {
        let tenths = (Double(self) / 100_000).rounded()
        return FieldValue.number(self < 100_000 ? Double(self) / 1e6 : tenths / 10).description
    }
}
