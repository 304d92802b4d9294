import TrigpointCore

/// One thing in a file of places, tracks or parcels.
public struct GeoFeature: Hashable, Sendable {
    public struct Vertex: Hashable, Sendable {
        public let position: Coordinate
        public var time: Timestamp?
    }

    /// So many positions fit in memory with ease.
    public static let maxVertices = 2_000_000

    public var id: String?
    public var name: String?
    public var properties: [String: String] = [:]
    public var points: [Vertex] = []
    public var lines: [[Vertex]] = []
    /// Each is an outer ring and its holes.
    public var polygons: [[Ring]] = []

    /// Why nothing else is known of it, worded to follow its name. Only a lenient reader gives such features.
    public var fault: String?

    public var outline: Outline? { Outline(polygons: polygons) }
}

public struct GeoFileError: Error, Hashable, CustomStringConvertible {
    /// A sentence that names the place and the cause.
    public let description: String

    init(_ description: String) { self.description = description }

    public static let unknownFormat = GeoFileError("The file is not GeoJSON, KML, KMZ, GPX or an NMEA log.")
}

/// Worded to follow the place in the file where it was found.
struct GeoComplaint: Error {
    let text: String

    init(_ text: String) { self.text = text }

    static let tooManyVertices = GeoComplaint("has more than \(GeoFeature.maxVertices) positions in one feature")
    static let shortRing = GeoComplaint("has a ring with fewer than three corners")

    func at(_ place: String) -> GeoFileError { GeoFileError("\(place) \(text).") }
}

extension Coordinate {
    init(checkingLatitude latitude: Double, longitude: Double) throws(GeoComplaint) {
        guard let position = Coordinate(latitude: latitude, longitude: longitude) else {
            throw GeoComplaint(
                "has longitude \(longitude) and latitude \(latitude), which is not on the globe. "
                    + "Save the file in WGS 84 (EPSG:4326)")
        }
        self = position
    }

    init(latitudeText: String?, longitudeText: String?) throws(GeoComplaint) {
        func number(_ text: String?, _ name: String) throws(GeoComplaint) -> Double {
            guard let number = text.flatMap({ Double($0.withoutOuterSpace) }) else {
                throw GeoComplaint("has no \(name) that is a number with a decimal point")
            }
            return number
        }
        try self.init(checkingLatitude: number(latitudeText, "latitude"), longitude: number(longitudeText, "longitude"))
    }
}

extension Timestamp {
    /// GPX and KML mean UTC where they name no zone.
    init?(xmlText: String) {
        let text = xmlText.withoutOuterSpace
        guard let time = Timestamp(text) ?? Timestamp(text + "Z") else { return nil }
        self = time
    }
}

extension String {
    var withoutOuterSpace: String {
        var bytes = utf8.drop { $0 <= 0x20 }
        while let last = bytes.last, last <= 0x20 { bytes = bytes.dropLast() }
        return String(Substring(bytes))
    }
}
