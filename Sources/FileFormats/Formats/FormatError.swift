import ZIP

/// Why a file cannot be read.
public struct FormatError: Error, Hashable, CustomStringConvertible {
    /// An option with which the file might be read after all. The raw values are the API's names for them.
    public enum Option: String, Sendable {
        case encoding, sheet, crs
    }

    /// A sentence that names the place and the cause.
    public let description: String
    public let needs: Option?

    init(_ description: String, needs: Option? = nil) { (self.description, self.needs) = (description, needs) }

    /// - Parameter damage: What to say if the archive is damaged.
    init(_ error: ZIPError, damage: String) {
        self.init("\(error.isOverLimit ? "The file cannot be unpacked" : damage): \(error).")
    }

    public static let unknownFormat = FormatError("The file is not GeoJSON, KML, KMZ, GPX or an NMEA log.")

    /// Returns the error for bytes that are not text in the encoding. `place` is such as "Line 3".
    public static func badText(at place: String, in encoding: TextEncoding) -> FormatError {
        FormatError(
            "\(place) is not \(encoding) text. Save the file as UTF-8, or choose the encoding that it has, "
                + "such as windows-1252 or UTF-16.", needs: .encoding)
    }
}
