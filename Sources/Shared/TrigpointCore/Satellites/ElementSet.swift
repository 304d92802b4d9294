/// A satellite's orbit at one moment, as a two-line element set (TLE) gives it.
public struct ElementSet: Hashable, Sendable {
    public struct Failure: Error, Hashable, CustomStringConvertible {
        public let description: String

        fileprivate init(line: Int, _ complaint: String) { description = "Line \(line) \(complaint)." }
    }

    /// The catalogue number. One above 339,999 does not fit into `text`.
    public var noradID: Int
    /// The satellite's name, or its catalogue number if the file has no names.
    public let name: String
    public let epoch: Timestamp
    /// The name and the two lines, as a file would hold them.
    public let text: String

    // The orbit's angles, in radians.
    let inclination, ascendingNode, argumentOfPerigee, meanAnomaly: Double
    let eccentricity, revolutionsPerDay: Double

    /// Reads sets of two or three lines. Empty lines and those that start with `#` are skipped.
    public static func all(in file: [UInt8]) throws(Failure) -> [ElementSet] {
        let content = file.dropFirst(file.starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0)
        let lineEnd = UInt8(ascii: content.contains(UInt8(ascii: "\n")) ? "\n" : "\r")
        var lines = content.split(separator: lineEnd, omittingEmptySubsequences: false).enumerated()
            .map { Line(number: $0.offset + 1, bytes: Array($0.element.trimmingSpaces)) }
            .filter { !$0.bytes.isEmpty && $0.bytes[0] != UInt8(ascii: "#") }[...]
        var sets: [ElementSet] = []
        while let opening = lines.popFirst() {
            let name = opening.bytes.starts(with: "1 ".utf8) ? nil : opening
            guard let first = name == nil ? opening : lines.popFirst(), first.bytes.starts(with: "1 ".utf8),
                let second = lines.popFirst(), second.bytes.starts(with: "2 ".utf8)
            else { throw Failure(line: opening.number, "does not begin a two-line element set (TLE)") }
            sets.append(try ElementSet(name: name, first, second))
        }
        return sets
    }

    private init(name line: Line?, _ first: Line, _ second: Line) throws(Failure) {
        noradID = try first.checkedCatalogueNumber()
        guard try second.checkedCatalogueNumber() == noradID else {
            throw Failure(line: second.number, "is about another satellite than the line before it")
        }
        let given = line.map { $0.bytes.dropFirst($0.bytes.starts(with: "0 ".utf8) ? 2 : 0).prefix(80) }
        name = given.map { String(decoding: $0.filter { $0 >= 0x20 }, as: UTF8.self) } ?? String(noradID)
        text = ["0 " + name, first.text, second.text, ""].joined(separator: "\n")

        let year = Int(try first.number(18..<20, "year", in: 0...99))
        let newYear = CalendarDate(year: year + (year < 57 ? 2000 : 1900), month: 1, day: 1)?.daysSince1970 ?? 0
        let days = Double(newYear - 1) + (try first.number(20..<32, "day", in: 0...367))
        epoch = Timestamp(milliseconds: Int64((days * 86_400_000).rounded()))
        inclination = try second.number(8..<16, "inclination", in: 0...180).radians
        ascendingNode = try second.number(17..<25, "ascending node", in: 0...360).radians
        eccentricity = try second.number(26..<33, "eccentricity", in: 0...9_999_999) / 1e7
        argumentOfPerigee = try second.number(34..<42, "argument of perigee", in: 0...360).radians
        meanAnomaly = try second.number(43..<51, "mean anomaly", in: 0...360).radians
        revolutionsPerDay = try second.number(52..<63, "mean motion", in: 0.001...20)
    }

    /// The satellite's navigation system, or nil if it has none. It is recognised by name and period, or by period
    /// alone if there is no name.
    public var constellation: Constellation? {
        let families: [(Constellation, names: [String], revolutions: [Double])] = [
            (.gps, ["GPS", "NAVSTAR"], [2.006]), (.glonass, ["COSMOS", "GLONASS"], [2.131]),
            (.beidou, ["BEIDOU"], [1.862, 1.003]), (.galileo, ["GSAT0", "GALILEO"], [1.705, 1.855]),
        ]
        let isNameless = Int(name) != nil
        let capitals = name.utf8.map { (0x61...0x7A).contains($0) ? $0 - 0x20 : $0 }
        return families.first { family in
            let offsets = family.revolutions.map { abs($0 - revolutionsPerDay) }
            if isNameless { return revolutionsPerDay > 1.5 && offsets.contains { $0 < 0.003 } }
            return offsets.contains { $0 < 0.1 } && family.names.contains { capitals.starts(with: $0.utf8) }
        }?.0
    }
}

private struct Line {
    let number: Int
    let bytes: [UInt8]

    var text: String { String(decoding: bytes, as: UTF8.self) }

    /// Checks the line's length and checksum, and returns its catalogue number. Call it before `number`.
    func checkedCatalogueNumber() throws(ElementSet.Failure) -> Int {
        guard bytes.count == 69 else { throw .init(line: number, "has \(bytes.count) characters instead of 69") }
        let sum = bytes.dropLast().reduce(0) { $0 + (Unicode.Scalar($1).digit ?? ($1 == UInt8(ascii: "-") ? 1 : 0)) }
        guard sum % 10 == Unicode.Scalar(bytes[68]).digit else { throw .init(line: number, "fails its checksum") }
        // From 100,000 on, a letter stands for the first two digits.
        guard let letter = Array("ABCDEFGHJKLMNPQRSTUVWXYZ".utf8).firstIndex(of: bytes[2]) else {
            return Int(try number(2..<7, "catalogue number", in: 0...99_999))
        }
        return (letter + 10) * 10_000 + Int(try number(3..<7, "catalogue number", in: 0...9999))
    }

    func number(_ columns: Range<Int>, _ name: String, in range: ClosedRange<Double>) throws(ElementSet.Failure)
        -> Double
    {
        guard let value = bytes[columns].decimal, range.contains(value) else {
            throw .init(line: number, "has no valid \(name)")
        }
        return value
    }
}
