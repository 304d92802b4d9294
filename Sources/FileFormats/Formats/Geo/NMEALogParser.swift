import TrigpointCore

/// Reads an NMEA log as one line, with a vertex for each distinct time that has a valid fix.
struct NMEALogParser: GeoParser {
    /// How many bytes to read without finding a sentence before deciding that the file is not NMEA.
    private static let patience = 1_000_000

    let format: GeoFileReader.Format? = .nmea
    private let limits: GeoFeature.Limits
    private var reader = NMEAReader()
    private var byteCount = 0
    private var line: [GeoFeature.Vertex] = []
    private var times = Set<Timestamp>()

    init(limits: GeoFeature.Limits) { self.limits = limits }

    mutating func read(_ bytes: [UInt8]) throws(FormatError) -> [GeoFeature] {
        try add(reader.read(bytes))
        byteCount += bytes.count
        guard reader.sentenceCount > 0 || byteCount < Self.patience else { throw .unknownFormat }
        return []
    }

    mutating func finish() throws(FormatError) -> [GeoFeature] {
        guard reader.sentenceCount > 0 else { throw .unknownFormat }
        try add(reader.finish())
        return [GeoFeature(lines: [line])]
    }

    /// Adds fixes to the line. Fixes without a date are used only if the log has none with a date.
    private mutating func add(_ fixes: [ReceiverFix]) throws(FormatError) {
        for fix in fixes {
            if let time = fix.time, times.isEmpty {
                (line, times) = ([.init(position: fix.position, time: time)], [time])
            }
            guard fix.time.map({ times.insert($0).inserted }) ?? times.isEmpty else { continue }
            guard line.count < limits.positions else { throw limits.tooManyPositions.at("The log") }
            line.append(GeoFeature.Vertex(position: fix.position, time: fix.time))
        }
    }
}
