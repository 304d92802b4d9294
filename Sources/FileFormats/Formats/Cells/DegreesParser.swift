import Foundation
import TrigpointCore

/// Reads latitudes and longitudes as people write them: `-4.5`, `4,5 W`, `4°30'00"W` or `W 4 30.0`.
public enum DegreesParser: Sendable {
    case latitude, longitude

    private static let unreadable = CellError("is not in degrees, such as 42.2869 or 42°17′13″")

    public func read(_ text: String) throws(CellError) -> Double {
        guard text.utf8.count <= 300 else { throw Self.unreadable }
        let isPlain = text.utf8.allSatisfy { (0x2D...0x39).contains($0) }
        let degrees = if isPlain, let number = Double(text) { number } else { try readSpelledOut(text) }
        let limit = self == .latitude ? 90 : 180
        // A web map that was dragged round the globe gives longitudes beyond 180, which `Coordinate` folds.
        guard abs(degrees) <= (self == .latitude ? 90 : Coordinate.acceptedLongitudes.upperBound) else {
            throw CellError("must be from -\(limit) to \(limit) degrees on WGS 84")
        }
        return degrees
    }

    private func readSpelledOut(_ text: String) throws(CellError) -> Double {
        var rest = Substring(text.uppercased().replacing(",", with: ".").replacing("−", with: "-").trimmingWhitespace)
        if rest.contains("E+") || rest.dropFirst().contains("E-"), let number = Double(rest) { return number }
        let letter = [rest.first, rest.last].compactMap(\.self).first { "NSEW".contains($0) }
        if let letter {
            guard "NS".contains(letter) == (self == .latitude) else {
                throw CellError(
                    "is a \(self == .latitude ? "longitude" : "latitude"), so the columns may be swapped")
            }
            rest = rest.first == letter ? rest.dropFirst().drop(while: \.isWhitespace) : rest.dropLast()
        }
        let hasMinus = rest.first == "-"
        guard !hasMinus || letter == nil else { throw CellError("has both a minus sign and a hemisphere") }
        if hasMinus || rest.first == "+" { rest.removeFirst() }

        let words = rest.split { $0.isWhitespace || "°º˚'′’\"″”:".contains($0) }
        let parts = words.compactMap { $0.utf8.allSatisfy { (0x2E...0x39).contains($0) } ? Double($0) : nil }
        guard (1...3).contains(words.count), parts.count == words.count, !words.dropLast().joined().contains(".")
        else { throw Self.unreadable }
        guard parts.dropFirst().allSatisfy({ $0 < 60 }) else {
            throw CellError("has 60 or more minutes or seconds")
        }
        let degrees = parts.reversed().reduce(0) { $1 + $0 / 60 }
        return hasMinus || letter == "S" || letter == "W" ? -degrees : degrees
    }
}
