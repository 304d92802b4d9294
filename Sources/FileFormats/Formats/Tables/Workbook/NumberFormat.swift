import Foundation
import TrigpointCore

/// What a number in a worksheet stands for, as its format shows.
enum NumberFormat: Equatable {
    case number
    /// A code such as `00123`, whose leading zeros only the format holds.
    case padded(digits: Int)
    /// Days since the workbook's epoch, with the time of day as the fraction.
    case dateOrTime

    /// The serial number of 1 January 1970. It counts from 1900, which Excel takes for a leap year.
    static let serialOf1970 = 25_569.0
    private static let daysFrom1900To1904 = 1462.0

    init(builtIn id: Int) {
        self = [14...22, 27...36, 45...47, 50...58].contains { $0.contains(id) } ? .dateOrTime : .number
    }

    init(code: String) {
        guard code.utf8.count <= 255 else {
            self = .number
            return
        }
        // Quoted text, escaped letters, and colours or locales in brackets say nothing about the value.
        let symbols = code.replacing(/"[^"]*"|[\\_*].|\[[^\]]*\]/, with: "").lowercased()
        let isDuration = code.lowercased().contains(/\[[hms]+\]/)
        if !isDuration, symbols.replacing("general", with: "").contains(where: "dmyhs".contains) {
            self = .dateOrTime
        } else {
            self = symbols.count > 1 && symbols.allSatisfy { $0 == "0" } ? .padded(digits: symbols.count) : .number
        }
    }

    /// Returns a stored number as a clean CSV file would have it.
    func text(of stored: String, countsFrom1904: Bool) -> String {
        guard let number = Double(stored), number.isFinite else { return stored }
        switch self {
        case .dateOrTime where (0..<2_900_000).contains(number):
            let days = number + (countsFrom1904 ? Self.daysFrom1900To1904 : 0) - Self.serialOf1970
            let time = LocalTime(Timestamp(milliseconds: Int64((days * 86_400).rounded()) * 1000), at: .utc)
            if number < 1 { return String(time.description.suffix(8)) }
            return number == number.rounded() ? time.date.description : time.description
        case .padded(let digits) where stored.utf8.allSatisfy({ $0 &- 0x30 < 10 }):
            return String(repeating: "0", count: max(digits - stored.utf8.count, 0)) + stored
        default:
            // Excel stores 17 digits and shows 15, which hides the binary rounding of 52.090699999999998.
            let isExact =
                stored.utf8.count <= 15 && !stored.hasSuffix(".0") || stored.utf8.allSatisfy { $0 &- 0x30 < 10 }
            return isExact && !stored.contains("E") ? stored : String(format: "%.15g", number)
        }
    }
}
