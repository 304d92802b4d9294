/// How far a local clock is ahead of UTC, written `+02:00`.
public struct UTCOffset: Hashable, Sendable, LosslessStringConvertible {
    public static let utc = UTCOffset(uncheckedMinutes: 0)

    /// The offsets of real zones in minutes: every whole hour in use, and those that are or recently were off the hour.
    private static let civilZones =
        (-12...14).map { $0 * 60 } + [-570, -270, -210, -150, 210, 270, 330, 345, 390, 510, 525, 570, 630, 765, 825]
    /// How far a camera's clock may be from a zone's time. A camera's clock drifts and its last fix may be a little
    /// old, but zones can be as close as 15 minutes.
    private static let clockToleranceSeconds: Int64 = 5 * 60

    public let minutes: Int

    public init?(minutes: Int) {
        guard (-1439...1439).contains(minutes) else { return nil }
        self.minutes = minutes
    }

    private init(uncheckedMinutes: Int) { minutes = uncheckedMinutes }

    public init?(_ text: String) {
        var scanner = TextScanner(text)
        guard let offset = UTCOffset(from: &scanner), scanner.isAtEnd else { return nil }
        self = offset
    }

    init?(from scanner: inout TextScanner) {
        if scanner.skip(oneOf: "Zz") {
            self = .utc
            return
        }
        let sign = scanner.skip(oneOf: "-") ? -1 : scanner.skip(oneOf: "+") ? 1 : 0
        guard sign != 0, let hours = scanner.number(digits: 2), scanner.skip(oneOf: ":"),
            let minutes = scanner.number(digits: 2), minutes < 60
        else { return nil }
        self.init(minutes: sign * (hours * 60 + minutes))
    }

    /// The zone in which a camera's clock agrees with satellite time. Nil when no real zone explains the difference.
    public init?(reconciling clock: LocalTime, withSatelliteTime satellite: Timestamp) {
        let ahead = clock.moment(at: .utc).milliseconds / 1000 - satellite.milliseconds / 1000
        guard let zone = Self.civilZones.first(where: { abs(ahead - Int64($0) * 60) <= Self.clockToleranceSeconds })
        else { return nil }
        minutes = zone
    }

    public var description: String {
        "\(minutes < 0 ? "-" : "+")\((abs(minutes) / 60).padded(to: 2)):\((abs(minutes) % 60).padded(to: 2))"
    }
}
