import Foundation
import TrigpointAPI

/// Finds the local day of many moments. It asks the time zone about each day once, unless the clocks changed on it.
struct LocalDays {
    /// A day in milliseconds.
    static let length: Int64 = 86_400_000

    private let zone: TimeZone
    /// For recently seen UTC days, the offset that held all day. Nil if it changed.
    private var offsets = [(day: Int64, offset: Int64?)](repeating: (.min, nil), count: 1 << 13)

    init(in zone: TimeZone) { self.zone = zone }

    /// Returns the number of local days since 1970.
    @inline(__always) mutating func day(of milliseconds: Int64) -> Int64 {
        let utcDay = Self.day(of: milliseconds)
        let index = Int(utcDay) & (offsets.count - 1)
        if offsets[index].day != utcDay {
            let (first, last) = (offset(at: utcDay * Self.length), offset(at: (utcDay + 1) * Self.length - 1000))
            offsets[index] = (utcDay, first == last ? first : nil)
        }
        return Self.day(of: milliseconds + (offsets[index].offset ?? offset(at: milliseconds)))
    }

    static func date(ofDay number: Int64) -> CalendarDate {
        LocalTime(Timestamp(milliseconds: number * length), at: .utc).date
    }

    private func offset(at milliseconds: Int64) -> Int64 {
        Int64(zone.secondsFromGMT(for: Timestamp(milliseconds: milliseconds).date)) * 1000
    }

    private static func day(of milliseconds: Int64) -> Int64 {
        milliseconds / length - (milliseconds % length < 0 ? 1 : 0)
    }
}
