import CommandLineSupport
import Formats
import SystemSupport
import TrigpointAPI
import TrigpointCommon

/// The output of `inspect` for a track or for areas. Scripts rely on the JSON keys.
struct InspectedGeoFile: InspectionResult {
    struct End: Codable, Hashable {
        let latitude, longitude: Double
        @Nullable var time: Timestamp?

        fileprivate init(_ vertex: GeoFeature.Vertex) {
            (latitude, longitude) = (vertex.position.latitude, vertex.position.longitude)
            time = vertex.time
        }

        fileprivate var text: String {
            "\(latitude.fixed(6)), \(longitude.fixed(6))" + (time.map { " at \($0)" } ?? "")
        }
    }

    let file: String
    private var kind = "track"
    private var format = ""
    private var points = 0
    private var waypoints = 0
    private var lengthM = 0.0
    @Nullable private var areaM2: Double?
    @Nullable private var first: End?
    @Nullable private var last: End?

    /// Reads the file. This blocks the thread.
    init(path: String) throws {
        file = path
        let format = try GeoFileReader.read(File(reading: path), limits: .local) { add($0) }
        self.format = format.rawValue
        if areaM2 != nil { (kind, first, last) = ("areas", nil, nil) }
    }

    private mutating func add(_ feature: GeoFeature) {
        waypoints += feature.points.count
        for line in feature.lines {
            points += line.count
            lengthM += line.map(\.position).geodesicLength
            (first, last) = (first ?? line.first.map(End.init), line.last.map(End.init) ?? last)
        }
        guard let outline = feature.outline else { return }
        points += outline.rings.reduce(0) { $0 + $1.points.count }
        lengthM += outline.perimeter
        areaM2 = (areaM2 ?? 0) + outline.area
    }

    var text: String {
        let lines: [String?] = [
            file,
            "  \(areaM2 == nil ? "Track" : "Areas")     \(format), \(points.counting("point"))"
                + (waypoints > 0 ? ", and \(waypoints.counting("waypoint"))" : ""),
            "  Length    \(lengthM.fixed(1)) m",
            areaM2.map { "  Area      \($0.fixed(1)) m² (\(($0 / 10_000).fixed(4)) ha)" },
            first.map { "  First     \($0.text)" },
            last.map { "  Last      \($0.text)" },
        ]
        return lines.compactMap { $0?.printable }.joined(separator: "\n")
    }
}
