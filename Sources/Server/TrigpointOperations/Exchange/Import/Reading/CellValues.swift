import Foundation
import TrigpointAPI

extension FieldValue {
    /// Reads a cell as a number if that loses nothing but trailing decimal zeros. Otherwise it stays text.
    static func ofCell(_ text: String, hasDecimalCommas: Bool) -> FieldValue {
        let digits = text.utf8.drop { $0 == UInt8(ascii: "-") }
        let mark = UInt8(ascii: hasDecimalCommas ? "," : ".")
        func isDigit(_ byte: UInt8?) -> Bool { (0x30...0x39).contains(byte ?? 0) }
        // Accept thousands separators only together with a decimal mark, where they are unambiguous.
        if digits.contains(mark), isDigit(digits.first), digits.count <= 20,
            !digits.allSatisfy({ isDigit($0) || $0 == mark }),
            let number = try? Double(typed: text)
        {
            return .number(number)
        }
        guard digits.count <= 16, isDigit(digits.first), isDigit(digits.last),
            digits.allSatisfy({ isDigit($0) || $0 == mark }),
            digits.count(where: { isDigit($0) }) <= 15,
            digits.first != UInt8(ascii: "0") || !isDigit(digits.dropFirst().first),
            let number = Double(hasDecimalCommas ? text.replacing(",", with: ".") : text)
        else { return .text(text) }
        return .number(number)
    }
}

extension String {
    private static let pictureTypes: Set<Substring> = [
        "jpg", "jpeg", "png", "heic", "heif", "avif", "webp", "tif", "tiff", "dng",
    ]
    static let maxPhotoNames = 20

    /// A time of day such as `14.30` or `14h30`, with a colon.
    var asClockTime: String {
        guard !utf8.contains(UInt8(ascii: ":")), let parts = wholeMatch(of: /(\d\d?)[.h](\d\d)(?:\.(\d\d))?/) else {
            return self
        }
        return "\(parts.1):\(parts.2):\(parts.3 ?? "00")"
    }

    /// The picture file names in a cell, or nil if it holds anything else. URLs are never fetched.
    var photoNames: [String]? {
        func isPicture(_ name: String) -> Bool {
            !name.contains("://")
                && Self.pictureTypes.contains(name.lowercased().split(separator: ".").dropFirst().last ?? "")
        }
        let lists = [";|\n,", ";|\n"].map { separators in
            split(whereSeparator: separators.contains).map { $0.trimmingCharacters(in: .whitespaces) }
        }
        return lists.first { (1...Self.maxPhotoNames).contains($0.count) && $0.allSatisfy(isPicture) }
    }
}
