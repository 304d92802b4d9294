import Foundation
import TrigpointAPI

// How values are written on pages.

extension CalendarDate {
    package var readable: String {
        let months = [
            localized("Jan"), localized("Feb"), localized("Mar"), localized("Apr"), localized("May"), localized("Jun"),
            localized("Jul"), localized("Aug"), localized("Sep"), localized("Oct"), localized("Nov"), localized("Dec"),
        ]
        return localized("\(day) \(months[month - 1]) \(year)")
    }
}

extension LocalTime {
    package var readable: String { "\(date.readable), " + String(format: "%02d:%02d", hour, minute) }
}

extension Timestamp {
    package func readable(in project: some ProjectDetails) -> String { project.zone.localTime(at: self).readable }

    package var readableDate: String { LocalTime(self, at: .utc).date.readable }
}

extension Coordinate {
    package var readable: String {
        let north = String(format: "%.5f", abs(latitude)) + (latitude < 0 ? "° S" : "° N")
        return north + ", " + String(format: "%.5f", abs(longitude)) + (longitude < 0 ? "° W" : "° E")
    }
}

extension NearestTown {
    /// The list holds only the centres of larger towns, so a place is never said to be in one.
    package var readable: String {
        let kilometres = (distanceM + 500) / 1000
        return kilometres <= 25
            ? localized("Near \(name), \(country)") : localized("\(kilometres) km from \(name), \(country)")
    }
}

extension FormField {
    package var shownTitle: String { title.translatedWord }
}

extension Person {
    /// The name for a page: the real one, where the reader may know it.
    package var shownName: String { realName ?? name }
}

extension Role {
    package var label: String { rawValue.asLabel.translatedWord }

    package var summary: String {
        switch self {
        case .viewer: localized("sees reports and originals")
        case .contributor: localized("also adds reports and edits their own")
        case .reviewer: localized("also edits and deletes any report")
        case .owner: localized("also manages members and settings")
        }
    }
}

extension String {
    /// `job_number` becomes `Job number`.
    package var asLabel: String { prefix(1).uppercased() + dropFirst().replacing("_", with: " ") }
}

extension Double {
    /// Of metres.
    package var asDistance: String {
        self < 1000 ? "\(readable(self < 10 ? 1 : 0)) m" : "\((self / 1000).readable(self < 10_000 ? 2 : 0)) km"
    }

    /// Of square metres.
    package var asArea: String {
        self < 1000 ? "\(fixed(0)) m²" : "\((self / 10_000).readable(self < 9995 ? 3 : 2)) ha"
    }

    /// The number with the present language's decimal mark.
    package func readable(_ decimals: Int) -> String {
        let parts = fixed(decimals).split(separator: ".")
        return parts.count == 2 ? localized("\(parts[0]).\(parts[1])") : fixed(decimals)
    }
}

extension Duration {
    /// Its length, as in `2 hours 5 minutes`.
    package var readable: String {
        let seconds = abs(Int(clamping: components.seconds))
        guard seconds >= 60 else { return seconds.counting("second") }
        let minutes = (seconds + 30) / 60
        let parts = [(minutes / 1440, "day"), (minutes / 60 % 24, "hour"), (minutes % 60, "minute")]
        return parts.filter { $0.0 > 0 }.prefix(2).map { $0.counting($1) }.joined(separator: " ")
    }
}

extension Int {
    package func counting(_ noun: String) -> String { "\(grouped) \((self == 1 ? noun : noun + "s").translatedWord)" }

    package var grouped: String {
        guard self >= 1000 else { return String(self) }
        let rest = String(format: "%03d", self % 1000)
        return localized("\((self / 1000).grouped),\(rest)")
    }
}
