/// A position from an external receiver, with its time and quality.
public struct ReceiverFix: Hashable, Sendable {
    /// The kind of fix, in the order of GGA's quality numbers, from 1.
    public enum Quality: String, CaseIterable, Sendable {
        case standalone, differential, precise
        case rtkFixed = "rtk_fixed"
        case rtkFloat = "rtk_float"
        case estimated, manual, simulated

        /// The usual error in metres at an HDOP of 1.
        fileprivate var rangeError: Double {
            switch self {
            case .rtkFixed: 0.05
            case .rtkFloat: 0.5
            case .differential: 2
            case .standalone, .precise: 4
            case .estimated, .manual, .simulated: 100
            }
        }
    }

    public let position: Coordinate
    /// Milliseconds since midnight UTC.
    public let timeOfDay: Int
    /// The date, which only an RMC sentence gives.
    public let date: CalendarDate?
    /// The altitude in metres above sea level.
    public let altitude: Double?
    public let quality: Quality?
    public let satellitesUsed: Int?
    public let hdop: Double?
    /// The receiver's own estimate from GST, as a radius in metres.
    let reportedError: Double?

    /// The accuracy, as a radius in metres: the receiver's own estimate, or else what its kind of fix and its HDOP
    /// suggest.
    public var accuracy: Double { reportedError ?? (quality ?? .standalone).rangeError * (hdop ?? 2) }

    public var time: Timestamp? {
        date.map { Timestamp(milliseconds: Int64($0.daysSince1970) * 86_400_000 + Int64(timeOfDay)) }
    }

    /// The fix's time. If it has no date, it is taken to be within twelve hours of `reference`.
    public func time(near reference: Timestamp) -> Timestamp {
        let day = (reference.milliseconds - Int64(timeOfDay) + 43_200_000).floorDivided(by: 86_400_000)
        return time ?? Timestamp(milliseconds: day * 86_400_000 + Int64(timeOfDay))
    }
}
