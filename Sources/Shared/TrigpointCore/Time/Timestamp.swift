/// A moment, to the millisecond, written as in RFC 3339.
public struct Timestamp: Hashable, Comparable, Sendable, LosslessStringConvertible {
    /// Milliseconds since the start of 1970 in UTC.
    public let milliseconds: Int64

    public init(milliseconds: Int64) { self.milliseconds = milliseconds }

    public init?(_ text: String) {
        var scanner = TextScanner(text)
        guard let local = LocalTime(from: &scanner) else { return nil }
        var fraction = 0
        if scanner.skip(oneOf: ".") {
            guard let tenths = scanner.digit() else { return nil }
            fraction = tenths * 100 + (scanner.digit() ?? 0) * 10 + (scanner.digit() ?? 0)
            while scanner.digit() != nil {}
        }
        guard let offset = UTCOffset(from: &scanner), scanner.isAtEnd else { return nil }
        milliseconds = local.moment(at: offset).milliseconds + Int64(fraction)
    }

    /// The time in UTC, always with three decimals, so that the text sorts in time order.
    public var description: String {
        let fraction = Int((milliseconds % 1000 + 1000) % 1000)
        var text = LocalTime(self, at: .utc).digits
        text.append(".", fraction, width: 3)
        text.append(UInt8(ascii: "Z"))
        return String(decoding: text, as: UTF8.self)
    }

    public static func < (left: Self, right: Self) -> Bool { left.milliseconds < right.milliseconds }

    public static func + (moment: Self, duration: Duration) -> Self {
        let (seconds, attoseconds) = duration.components
        return Timestamp(milliseconds: moment.milliseconds + seconds * 1000 + attoseconds / 1_000_000_000_000_000)
    }

    public static func - (later: Self, earlier: Self) -> Duration {
        .milliseconds(later.milliseconds - earlier.milliseconds)
    }
}

extension Duration {
    public static func minutes(_ count: Int) -> Duration { .seconds(Int64(count) * 60) }
    public static func hours(_ count: Int) -> Duration { .seconds(Int64(count) * 3600) }
    public static func days(_ count: Int) -> Duration { .seconds(Int64(count) * 86_400) }
}
