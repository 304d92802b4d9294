/// Splits GeoJSON into its features as they arrive, without decoding them.
struct GeoJSONSplitter {
    struct Piece {
        let text: [UInt8]
        /// Whether it is a member of the `features` array. Otherwise it is a top-level object, with that array emptied.
        let isMember: Bool
    }

    /// What a piece holds so far. Decoding costs memory for each value, however short it is.
    private struct Tally {
        var (values, texts, positions) = (0, 0, 0)
    }

    private static let maxDepth = 64
    /// The most values for each position: itself, two degrees, a height and a measure.
    private static let valuesInPosition = 5
    private static let featuresKey = Array(#""features":"#.utf8)

    private let encoding: TextEncoding
    private let limits: GeoFeature.Limits
    private var tallies = (frame: Tally(), feature: Tally())
    private var followsBracket = false
    /// The text outside the `features` array, without white space.
    private var frame: [UInt8] = []
    private var feature: [UInt8] = []
    private var (featureCount, line) = (0, 1)
    private var (depth, isInFeatures, isInString, isEscaped) = (0, false, false, false)
    /// The latest run of bytes beyond ASCII. Each run must be UTF-8 by itself.
    private var nonASCII: [UInt8] = []

    init(_ options: GeoFileReader.Options) { (encoding, limits) = (options.encoding, options.limits) }

    mutating func read(_ bytes: [UInt8]) throws(FormatError) -> [Piece] {
        var pieces: [Piece] = []
        for byte in bytes {
            try check(byte)
            if isInString {
                isInString = isEscaped || byte != UInt8(ascii: "\"")
                isEscaped = !isEscaped && byte == UInt8(ascii: "\\")
                keep(byte)
            } else if byte > 0x20 && (depth > 0 || byte < 0x80) {
                try take(byte, into: &pieces)
            } else if let last = isInFeatures ? feature.last : nil, last >= UInt8(ascii: "-"), last <= UInt8(ascii: "9")
            {
                // Keep the space, or two numbers would merge into one.
                feature.append(UInt8(ascii: " "))
            }
        }
        try checkSize()
        return pieces
    }

    mutating func finish() throws(FormatError) {
        try check(UInt8(ascii: " "))
        guard depth == 0, !isInString else { throw GeoParseError("is cut short").at(place) }
    }

    private var place: String { isInFeatures || featureCount == 0 ? "Feature \(featureCount + 1)" : "The file" }

    private func checkSize() throws(FormatError) {
        let tally = isInFeatures ? tallies.feature : tallies.frame
        guard tally.positions <= limits.positions else { throw limits.tooManyPositions.at(place) }
        guard max(frame.count, feature.count, nonASCII.count) <= limits.bytes else { throw limits.tooLarge.at(place) }
        guard tally.texts <= GeoFeature.Limits.texts, tally.values <= Self.valuesInPosition * limits.positions else {
            throw GeoParseError.tooManyValues.at(place)
        }
    }

    /// Counts a byte that is not part of a string.
    private mutating func count(_ byte: UInt8) {
        let opens = byte == UInt8(ascii: "[")
        var tally = isInFeatures ? tallies.feature : tallies.frame
        if opens || byte == UInt8(ascii: ",") { tally.values += 1 }
        if byte == UInt8(ascii: "\"") { tally.texts += 1 }
        if followsBracket, byte >= UInt8(ascii: "-"), byte <= UInt8(ascii: "9") { tally.positions += 1 }
        if isInFeatures { tallies.feature = tally } else { tallies.frame = tally }
        followsBracket = opens
    }

    private mutating func check(_ byte: UInt8) throws(FormatError) {
        guard byte < 0x80 else { return nonASCII.append(byte) }
        guard byte != 0, nonASCII.isEmpty || String(validating: nonASCII, as: UTF8.self) != nil else {
            throw .badText(at: "Line \(line)", in: encoding)
        }
        if !nonASCII.isEmpty { nonASCII.removeAll(keepingCapacity: true) }
        if byte == UInt8(ascii: "\n") { line += 1 }
    }

    private mutating func keep(_ byte: UInt8) { if isInFeatures { feature.append(byte) } else { frame.append(byte) } }

    private mutating func take(_ byte: UInt8, into pieces: inout [Piece]) throws(FormatError) {
        let closes = byte == UInt8(ascii: "]") || byte == UInt8(ascii: "}")
        if isInFeatures, depth == 2, closes || byte == UInt8(ascii: ",") {
            if !feature.isEmpty {
                try checkSize()
                pieces.append(Piece(text: feature, isMember: true))
                (feature, tallies.feature, featureCount) = ([], Tally(), featureCount + 1)
            }
            guard closes else { return }
            isInFeatures = false
        }
        let opensFeatures =
            depth == 1 && byte == UInt8(ascii: "[")
            && frame.suffix(Self.featuresKey.count).elementsEqual(Self.featuresKey)
        keep(byte)
        count(byte)
        isInFeatures = isInFeatures || opensFeatures
        isInString = byte == UInt8(ascii: "\"")
        depth += closes ? -1 : byte == UInt8(ascii: "[") || byte == UInt8(ascii: "{") ? 1 : 0
        guard depth <= Self.maxDepth else { throw GeoParseError("is nested more than 64 levels deep").at(place) }
        // A file may also hold a bare feature or geometry, or one on each line.
        if depth <= 0 {
            try checkSize()
            pieces.append(Piece(text: frame, isMember: false))
            (frame, tallies.frame) = ([], Tally())
        }
    }
}
