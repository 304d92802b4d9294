import SystemSupport
import TrigpointCore
import ZIP

/// Reads GeoJSON, KML, GPX or an NMEA log, whichever its content shows it to be, in pieces of any size.
///
/// It holds one feature at a time. After a failure it cannot be reused.
public struct GeoFileReader {
    public enum Format: String, Sendable {
        case geoJSON = "GeoJSON"
        case kml = "KML"
        case gpx = "GPX"
        case nmea = "NMEA"
    }

    private static let sampleSize = 512
    /// The size limit of the KML in a KMZ, which guards against ZIP bombs.
    private static let maxUnpackedBytes = 500_000_000

    private var sample: [UInt8] = []
    private var parser: (any GeoParser)?

    private let isLenient: Bool

    /// Creates a reader.
    ///
    /// - Parameter isLenient: Whether to return a broken GeoJSON feature with its `fault`, instead of throwing.
    public init(isLenient: Bool = false) { self.isLenient = isLenient }

    /// The detected format. It is known after `finish()`.
    public var format: Format? { parser?.format }

    /// Reads the next bytes, and returns the features that they complete.
    public mutating func read(_ bytes: [UInt8]) throws(GeoFileError) -> [GeoFeature] {
        guard parser == nil else { return try parser?.read(bytes) ?? [] }
        sample += bytes
        return sample.count < Self.sampleSize ? [] : try begin()
    }

    public mutating func finish() throws(GeoFileError) -> [GeoFeature] {
        try (parser == nil ? begin() : []) + (parser?.finish() ?? [])
    }

    /// Reads a whole file, which may also be KMZ. Blocks the calling thread.
    @discardableResult
    public static func read(_ file: File, _ visit: (GeoFeature) throws -> Void) throws -> Format {
        var reader = GeoFileReader()
        if try file.read(upTo: ZIPReader.signature.count) == ZIPReader.signature {
            try unpackKML(at: file.path) { try reader.read($0).forEach(visit) }
        } else {
            try file.forEachChunk { try reader.read($0).forEach(visit) }
        }
        try reader.finish().forEach(visit)
        guard let format = reader.format else { throw GeoFileError.unknownFormat }
        return format
    }

    private static func unpackKML(at path: String, _ visit: ([UInt8]) throws -> Void) throws {
        do {
            let archive = try ZIPReader(path: path)
            while let entry = try archive.nextEntry() {
                guard entry.name.lowercased().hasSuffix(".kml") else { continue }
                var size = 0
                while let bytes = try archive.nextChunk() {
                    size += bytes.count
                    guard size <= maxUnpackedBytes else { throw GeoFileError("The KMZ unpacks to more than 500 MB.") }
                    try visit(bytes)
                }
                return
            }
        } catch let error as ZIPError {
            throw GeoFileError("The archive is damaged: \(error).")
        }
        throw GeoFileError("The archive holds no KML file. Save its content as GeoJSON or KML.")
    }

    private mutating func begin() throws(GeoFileError) -> [GeoFeature] {
        // Go by the first printable ASCII byte, which skips byte-order marks and the zeros of UTF-16.
        switch sample.prefix(Self.sampleSize).first(where: { (0x21..<0x7F).contains($0) }) {
        case UInt8(ascii: "{") where !mentionsNMEA: parser = GeoJSONParser(recognising: sample, isLenient: isLenient)
        case UInt8(ascii: "<") where !mentionsNMEA: parser = XMLGeoParser()
        default: parser = NMEALogParser()
        }
        defer { sample = [] }
        return try parser?.read(sample) ?? []
    }

    /// Whether the sample has NMEA sentences. A log can begin in the middle of binary data, and so with any byte.
    private var mentionsNMEA: Bool {
        var trial = NMEAReader()
        _ = trial.read(sample.prefix(4096))
        return trial.sentenceCount > 1
    }
}

protocol GeoParser {
    var format: GeoFileReader.Format? { get }
    mutating func read(_ bytes: [UInt8]) throws(GeoFileError) -> [GeoFeature]
    mutating func finish() throws(GeoFileError) -> [GeoFeature]
}
