/// One sentence of NMEA 0183 with a correct checksum.
struct NMEASentence {
    /// The comma-separated fields. The first is the address: two letters for the talker and three for the kind.
    private let fields: [ArraySlice<UInt8>]

    fileprivate init?(_ content: [UInt8]) {
        fields = content.split(separator: UInt8(ascii: ","), omittingEmptySubsequences: false)
        guard fields[0].count == 5 else { return nil }
    }

    var talker: ArraySlice<UInt8> { fields[0].prefix(2) }
    var fieldCount: Int { fields.count }

    /// Whether the sentence is of this kind. Proprietary sentences, whose address starts with P, never are.
    func isKind(_ kind: String) -> Bool { fields[0].suffix(3).equals(kind) && fields[0].first != UInt8(ascii: "P") }

    /// The field at an index, which is empty past the end.
    subscript(index: Int) -> ArraySlice<UInt8> { index < fields.count ? fields[index] : [] }

    /// Milliseconds since midnight UTC, from the first field.
    var timeOfDay: Int? {
        guard let hour = self[1].prefix(2).wholeNumber, let minute = self[1].dropFirst(2).prefix(2).wholeNumber,
            let second = self[1].dropFirst(4).decimal, hour < 24, minute < 60, (0..<61).contains(second)
        else { return nil }
        return (hour * 60 + minute) * 60_000 + Int((second * 1000).rounded())
    }

    func date(at index: Int) -> CalendarDate? {
        guard self[index].count == 6, let digits = self[index].wholeNumber else { return nil }
        let year = digits % 100
        return CalendarDate(year: year + (year < 80 ? 2000 : 1900), month: digits / 100 % 100, day: digits / 10_000)
    }

    /// Parses a position from four fields, as in `4807.038,N,01131.000,E`. It is nil for the zeros of a receiver with
    /// no fix.
    func position(at index: Int) -> Coordinate? {
        guard let latitude = angle(at: index, "N", "S"), let longitude = angle(at: index + 2, "E", "W"),
            abs(longitude) <= 180, latitude != 0 || longitude != 0
        else { return nil }
        return Coordinate(latitude: latitude, longitude: longitude)
    }

    private func angle(at index: Int, _ positive: String, _ negative: String) -> Double? {
        guard let number = self[index].decimal, number >= 0 else { return nil }
        let (degrees, side) = ((number / 100).rounded(.down), self[index + 1])
        guard number - degrees * 100 < 60, side.equals(positive) || side.equals(negative) else { return nil }
        return (degrees + (number - degrees * 100) / 60) * (side.equals(negative) ? -1 : 1)
    }
}

/// Finds sentences in bytes that may be cut anywhere and mixed with anything. It needs no line ends.
struct NMEAFramer: Sendable {
    /// The length limit of a sentence. The standard says 82, but precise receivers exceed that.
    private static let maxLength = 250

    /// The bytes since the last `$`, or nil between sentences.
    private var pending: [UInt8]?

    mutating func consume(_ byte: UInt8) -> NMEASentence? {
        if byte == UInt8(ascii: "$") {
            pending = []
        } else if (0x20..<0x7F).contains(byte), pending?.count ?? .max < Self.maxLength {
            pending?.append(byte)
        } else {
            pending = nil
        }
        guard let bytes = pending, bytes.count >= 3, bytes[bytes.count - 3] == UInt8(ascii: "*") else { return nil }
        pending = nil
        let content = Array(bytes.dropLast(3))
        guard UInt8(String(decoding: bytes.suffix(2), as: UTF8.self), radix: 16) == content.reduce(0, ^) else {
            return nil
        }
        return NMEASentence(content)
    }
}
