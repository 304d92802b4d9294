import Foundation
import TrigpointCore

/// A date and time, to the second, as in EXIF (`2023:12:30 23:04:21`) or XMP (`2023-12-30T23:04:21.5+02:00`).
struct ExifDateTime {
    /// Seconds since 1970, treating the clock as UTC.
    private let reading: Int
    let offset: UTCOffset?

    init?(_ text: String) {
        let zoneStart = text.dropFirst("2023-12-30".count).firstIndex(where: "Z+-".contains) ?? text.endIndex
        let parts = text[..<zoneStart].prefix { $0 != "." }.split(whereSeparator: ":-/T ".contains)
        var fields = parts.compactMap { UInt16($0).map(Int32.init) }
        guard fields.count == parts.count else { return nil }
        // XMP may leave out the seconds.
        if fields.count == 5 { fields.append(0) }
        guard fields.count == 6, (1800...9998).contains(fields[0]) else { return nil }

        var time = tm()
        (time.tm_year, time.tm_mon, time.tm_mday) = (fields[0] - 1900, fields[1] - 1, fields[2])
        (time.tm_hour, time.tm_min, time.tm_sec) = (fields[3], fields[4], fields[5])
        reading = timegm(&time)
        // timegm carries over, so a date such as 30 February comes back changed.
        guard Self.fields(at: reading) == fields else { return nil }
        offset = UTCOffset(recorded: String(text[zoneStart...]))
    }

    var local: String { Self.text(at: reading) }

    /// The time in UTC, as text. A reading without an offset is taken to be in UTC already.
    var utc: String { Self.text(at: reading - (offset?.minutes ?? 0) * 60) + "Z" }

    private static func fields(at seconds: Int) -> [Int32] {
        var (seconds, time) = (seconds, tm())
        gmtime_r(&seconds, &time)
        return [time.tm_year + 1900, time.tm_mon + 1, time.tm_mday, time.tm_hour, time.tm_min, time.tm_sec]
    }

    private static func text(at seconds: Int) -> String {
        String(format: "%04d-%02d-%02dT%02d:%02d:%02d", arguments: fields(at: seconds))
    }
}

extension UTCOffset {
    /// Parses an offset as cameras write it: `+02:00`, `+2:00` or `Z`. Fails outside the range of real zones.
    package init?(recorded text: String) {
        let text = text == "Z" ? "+00:00" : text.trimmingCharacters(in: .whitespaces)
        let parts = text.dropFirst().split(separator: ":")
        guard text.first == "+" || text.first == "-", parts.count == 2,
            let hours = UInt8(parts[0]), let minutes = UInt8(parts[1]), minutes < 60
        else { return nil }
        let ahead = (Int(hours) * 60 + Int(minutes)) * (text.first == "-" ? -1 : 1)
        guard (-12 * 60...14 * 60).contains(ahead) else { return nil }
        self.init(minutes: ahead)
    }
}
