import Geospatial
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

    /// How to read a file. Formats other than GeoJSON are always on WGS 84, and declare their encoding.
    public struct Options: Sendable {
        /// The encoding that the bytes have been converted from.
        var encoding = TextEncoding.utf8
        /// The coordinate system of features that declare none. Nil stands for WGS 84.
        var system: CoordinateSystem?
        /// Whether to return a broken feature with its `fault`, instead of throwing.
        public var isLenient = false
        let limits: GeoFeature.Limits

        public init(limits: GeoFeature.Limits = .shared) { self.limits = limits }

        /// Finds the options for a GeoJSON file. This blocks the thread.
        ///
        /// - Parameter crs: A coordinate system to use instead of the one that the file declares.
        public init(for file: File, encoding: TextEncoding, crs: String?, limits: GeoFeature.Limits = .shared) throws {
            (self.encoding, self.limits) = (encoding, limits)
            guard let name = try crs ?? GeoJSONParser.declaredSystem(of: file, self) else { return }
            do { system = try CoordinateSystem.named(name) } catch {
                throw FormatError(
                    "The file’s crs “\(name.prefix(60))” \(error). Choose its coordinate system.", needs: .crs)
            }
        }
    }

    private static let sampleSize = 512
    /// The size limit of all that is read from a ZIP, which guards against ZIP bombs.
    private static let maxUnpackedBytes = 500_000_000

    private var sample: [UInt8] = []
    private var parser: (any GeoParser)?

    private let options: Options

    public init(options: Options = Options()) { self.options = options }

    /// The detected format. It is known after `finish()`.
    public var format: Format? { parser?.format }

    /// Reads the next bytes, and returns the features that they complete.
    public mutating func read(_ bytes: [UInt8]) throws(FormatError) -> [GeoFeature] {
        guard parser == nil else { return try parser?.read(bytes) ?? [] }
        sample += bytes
        return sample.count < Self.sampleSize ? [] : try begin()
    }

    public mutating func finish() throws(FormatError) -> [GeoFeature] {
        try (parser == nil ? begin() : []) + (parser?.finish() ?? [])
    }

    /// Whether the file begins like JSON, or like XML. This blocks the thread.
    public static func markup(of file: File) throws -> (isJSON: Bool, isXML: Bool) {
        let start = try file.read(upTo: sampleSize)
        guard !start.starts(with: ZIPReader.signature), !mentionsNMEA(start) else { return (false, false) }
        return (firstPrintable(in: start) == UInt8(ascii: "{"), firstPrintable(in: start) == UInt8(ascii: "<"))
    }

    /// Reads a whole file, which may also be KMZ. Blocks the calling thread.
    ///
    /// - Parameter crs: The coordinate system of GeoJSON, instead of the one that it declares.
    @discardableResult
    public static func read(
        _ file: File, encoding: TextEncoding = .utf8, crs: String? = nil, limits: GeoFeature.Limits = .shared,
        _ visit: (GeoFeature) throws -> Void
    ) throws -> Format {
        if try file.read(upTo: ZIPReader.signature.count) == ZIPReader.signature {
            try readKMZ(at: file.path, limits: limits, visit)
            return .kml
        }
        let isJSON = try markup(of: file).isJSON
        var reader = GeoFileReader(
            options: isJSON
                ? try Options(for: file, encoding: encoding, crs: crs, limits: limits) : Options(limits: limits))
        let text = TextChunks(file, encoding: isJSON ? encoding : .utf8)
        while let bytes = try text.next() { try reader.read(bytes).forEach(visit) }
        try reader.finish().forEach(visit)
        guard let format = reader.format else { throw FormatError.unknownFormat }
        return format
    }

    /// Reads every KML file in the archive, because the first may only link to the others.
    private static func readKMZ(at path: String, limits: GeoFeature.Limits, _ visit: (GeoFeature) throws -> Void) throws
    {
        var size = 0
        do {
            let archive = try ZIPReader(path: path)
            while let entry = try archive.nextEntry() {
                guard entry.name.lowercased().hasSuffix(".kml"), !entry.name.hasPrefix("__MACOSX/") else { continue }
                var reader = GeoFileReader(options: Options(limits: limits))
                while let bytes = try archive.nextChunk() {
                    size += bytes.count
                    guard size <= maxUnpackedBytes else { throw FormatError("The KMZ unpacks to more than 500 MB.") }
                    try reader.read(bytes).forEach(visit)
                }
                try reader.finish().forEach(visit)
            }
        } catch let error as ZIPError {
            throw FormatError(error, damage: "The archive is damaged")
        }
        guard size > 0 else { throw FormatError("The archive holds no KML file. Save its content as GeoJSON or KML.") }
    }

    private mutating func begin() throws(FormatError) -> [GeoFeature] {
        switch Self.firstPrintable(in: sample) {
        case UInt8(ascii: "{") where !Self.mentionsNMEA(sample): parser = GeoJSONParser(options)
        case UInt8(ascii: "<") where !Self.mentionsNMEA(sample): parser = XMLGeoParser(limits: options.limits)
        default: parser = NMEALogParser(limits: options.limits)
        }
        defer { sample = [] }
        return try parser?.read(sample) ?? []
    }

    /// Returns the first printable ASCII byte, which comes after any byte-order mark.
    private static func firstPrintable(in sample: [UInt8]) -> UInt8? {
        sample.prefix(sampleSize).first { (0x21..<0x7F).contains($0) }
    }

    /// Whether the sample has NMEA sentences. A log can begin in the middle of binary data, and so with any byte.
    private static func mentionsNMEA(_ sample: [UInt8]) -> Bool {
        var trial = NMEAReader()
        _ = trial.read(sample.prefix(4096))
        return trial.sentenceCount > 1
    }
}

protocol GeoParser {
    var format: GeoFileReader.Format? { get }
    mutating func read(_ bytes: [UInt8]) throws(FormatError) -> [GeoFeature]
    mutating func finish() throws(FormatError) -> [GeoFeature]
}
