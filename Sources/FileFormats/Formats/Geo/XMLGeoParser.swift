/// Parses GPX or KML, by passing the elements to the dialect that the root element names.
struct XMLGeoParser: GeoParser {
    private(set) var format: GeoFileReader.Format?
    private let limits: GeoFeature.Limits
    private let stream: XMLStream
    private var dialect: (any XMLDialect)?
    /// The open elements, outermost first.
    private var path: [String] = []

    init(limits: GeoFeature.Limits) { (self.limits, stream) = (limits, XMLStream(maxTextBytes: limits.bytes)) }

    mutating func read(_ bytes: [UInt8]) throws(FormatError) -> [GeoFeature] { try features(in: stream.read(bytes)) }

    mutating func finish() throws(FormatError) -> [GeoFeature] { try features(in: stream.read(nil)) }

    private mutating func features(in events: [(line: Int, event: XMLStream.Event)]) throws(FormatError)
        -> [GeoFeature]
    {
        var features: [GeoFeature] = []
        for (line, event) in events {
            if case .start(let root, _) = event, dialect == nil { try begin(root) }
            do {
                switch event {
                case .start(let name, let attributes):
                    try dialect?.start(name, attributes: attributes)
                    path.append(name)
                case .end(let name, let text):
                    _ = path.popLast()
                    if let feature = try dialect?.end(name, in: path, text: text) { features.append(feature) }
                }
            } catch {
                throw error.at("Line \(line)")
            }
        }
        return features
    }

    private mutating func begin(_ root: String) throws(FormatError) {
        switch root {
        case "gpx": (format, dialect) = (.gpx, GPXDialect(limits: limits))
        case "kml", "Document", "Folder", "Placemark": (format, dialect) = (.kml, KMLDialect(limits: limits))
        default: throw .unknownFormat
        }
    }
}

protocol XMLDialect {
    mutating func start(_ name: String, attributes: [String: String]) throws(GeoParseError)
    /// Handles an end tag, and returns the feature that it completes, if any.
    mutating func end(_ name: String, in path: [String], text: String) throws(GeoParseError) -> GeoFeature?
}
