import Foundation
import Geospatial
import TrigpointCore

/// Reads a position from two cells or from one, in degrees on WGS 84 or in another coordinate system.
public struct PositionParser: Sendable {
    public enum Axis: Sendable {
        /// The latitude or the northing.
        case north
        /// The longitude or the easting.
        case east
    }

    /// Why a position cannot be read.
    public struct Failure: Error {
        /// The cell that is at fault.
        public let axis: Axis
        public let cause: CellError
    }

    private static let unreadable = CellError("is not a position, such as 52.0907, 5.1214 or POINT (5.1214 52.0907)")

    /// Nil stands for WGS 84.
    public let system: CoordinateSystem?

    public init(system: CoordinateSystem? = nil) { self.system = system }

    /// Reads two cells. Returns nil for 0, 0, which programs write when they have no position.
    public func position(north: String, east: String) throws(Failure) -> Coordinate? {
        let (y, x) = try (number(north, along: .north), number(east, along: .east))
        guard x != 0 || y != 0 else { return nil }
        guard let system else { return Coordinate(latitude: y, longitude: x) }
        guard !system.isProjected || abs(x) > 180 || abs(y) > 90 else {
            throw Failure(axis: .north, cause: CellError("looks like degrees, which \(system.name) does not use"))
        }
        guard let position = system.position(x: x, y: y) else {
            throw Failure(axis: .north, cause: CellError("lies far outside the area of \(system.name)"))
        }
        return position
    }

    /// Reads one cell.
    ///
    /// - Parameter isEastFirst: Whether a plain pair has its longitude first. Eastings always come first.
    public func position(in text: String, isEastFirst: Bool = false) throws(CellError) -> Coordinate? {
        guard let (north, east) = Self.split(text, isEastFirst: isEastFirst || system?.isProjected == true) else {
            if text.uppercased().hasSuffix("EMPTY") { return nil }
            throw Self.unreadable
        }
        let prefix = text.prefix { $0 != ";" }.uppercased()
        if prefix.hasPrefix("SRID="), case let named = "EPSG:\(prefix.dropFirst(5).prefix(9))",
            named != system?.name ?? "EPSG:4326"
        {
            throw CellError("is in \(named). Choose that coordinate system")
        }
        do { return try position(north: north, east: east) } catch { throw error.cause }
    }

    /// Whether a cell is a geometry in WKT or GeoJSON, and so is a position whatever its heading says.
    public static func isGeometry(_ text: String) -> Bool { geometryNumbers(in: text) != nil }

    /// Splits a cell into the texts of its two coordinates. An altitude and an accuracy after them are dropped.
    public static func split(_ text: String, isEastFirst: Bool = false) -> (north: String, east: String)? {
        guard text.utf8.count <= 300 else { return nil }
        if let numbers = geometryNumbers(in: text) { return (numbers[1], numbers[0]) }
        let isURI = text.lowercased().hasPrefix("geo:")
        let inner = (isURI ? text.dropFirst(4).prefix { $0 != ";" && $0 != "?" } : text[...])
            .trimmingCharacters(in: CharacterSet(charactersIn: "()[] ")).uppercased()
        if let halves = splitAtHemisphere(inner) { return halves }
        // With a decimal point anywhere, commas separate. Otherwise they may be decimal commas.
        let separators: [Character] =
            inner.contains(";") ? [";"] : inner.contains(".") || !inner.contains(" ") ? [",", " "] : [" "]
        let parts = inner.split(whereSeparator: separators.contains).map {
            $0.trimmingCharacters(in: CharacterSet(charactersIn: ", "))
        }
        // "52,09" is one number with a decimal comma, and "52 5 26" one in degrees, minutes and seconds.
        let hasFractions = parts.prefix(2).contains { $0.contains(".") || $0.contains(",") || $0.count > 3 }
        guard (2...4).contains(parts.count), hasFractions || parts.count == 2 && inner.contains(" "),
            inner.contains(".") || separators != [",", " "] || parts.count == 2 && parts[0].count > 4,
            parts.allSatisfy({ Double($0.replacing(",", with: ".").replacing("°", with: "")) != nil })
        else { return nil }
        return isEastFirst ? (parts[1], parts[0]) : (parts[0], parts[1])
    }

    /// Splits `52°05'N 5°07'E` or `N 52 05.4, E 5 07.3`, in either order.
    private static func splitAtHemisphere(_ text: String) -> (north: String, east: String)? {
        let letters = text.indices.filter { text[$0].isLetter && text[$0] != "º" }
        guard letters.count == 2, letters.count(where: { "NS".contains(text[$0]) }) == 1,
            letters.contains(where: { "EW".contains(text[$0]) })
        else { return nil }
        let cut = letters[0] == text.startIndex ? letters[1] : text.index(after: letters[0])
        let halves = [text[..<cut], text[cut...]].map { $0.trimmingCharacters(in: CharacterSet(charactersIn: ",;/ ")) }
        return "NS".contains(text[letters[0]]) ? (halves[0], halves[1]) : (halves[1], halves[0])
    }

    /// Returns the numbers of a single point in WKT or GeoJSON, with the longitude or easting first.
    private static func geometryNumbers(in text: String) -> [String]? {
        let isJSON = text.hasPrefix("{") && text.contains(#""Point""#)
        let name = text.prefix { $0 != "(" }.split(separator: ";").last?.uppercased().filter(\.isLetter) ?? ""
        guard isJSON || name.hasPrefix("POINT") || name.hasPrefix("MULTIPOINT") else { return nil }
        let (opening, closing): (Character, Character) = isJSON ? ("[", "]") : ("(", ")")
        let inner = text.drop { $0 != opening }.drop { $0 == opening || $0 == " " }.prefix { $0 != closing }
        let numbers = inner.split { $0.isWhitespace || isJSON && $0 == "," }.map(String.init)
        guard isJSON || !text.contains(","), (2...4).contains(numbers.count), numbers.allSatisfy({ Double($0) != nil })
        else { return nil }
        return numbers
    }

    private func number(_ text: String, along axis: Axis) throws(Failure) -> Double {
        guard system?.isProjected == true else {
            do { return try (axis == .north ? DegreesParser.latitude : .longitude).read(text) } catch {
                throw Failure(axis: axis, cause: error)
            }
        }
        guard let number = Double(text) ?? (try? Double(typed: text)), number.isFinite else {
            throw Failure(axis: axis, cause: CellError("is not a plain number, such as 430000.5"))
        }
        return number
    }
}
