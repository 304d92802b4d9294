import TrigpointCore

/// Reads the elements of KML. Each placemark is a feature.
struct KMLDialect: XMLDialect {
    private var feature = GeoFeature()
    private var vertexCount = 0
    private var dataName: String?
    private var outerRings: [Ring] = []
    private var holes: [Ring] = []
    /// The `gx:Track` being read, which lists its times separately from its positions.
    private var track: (times: [Timestamp?], positions: [Coordinate]) = ([], [])

    mutating func start(_ name: String, attributes: [String: String]) {
        switch name {
        case "Placemark":
            self = KMLDialect()
            feature.id = attributes["id"]
        case "Data", "SimpleData": dataName = attributes["name"]
        default: break
        }
    }

    mutating func end(_ name: String, in path: [String], text: String) throws(GeoParseError) -> GeoFeature? {
        switch (path.last, name) {
        case (_, "Placemark"): return feature
        case ("Placemark", "name"): feature.name = text.trimmingWhitespace
        case ("Placemark", "description"): feature.properties[name] = text.trimmingWhitespace
        case ("Data", "value"), (_, "SimpleData"):
            if let dataName, !text.trimmingWhitespace.isEmpty { feature.properties[dataName] = text.trimmingWhitespace }
        case ("Point", "coordinates"): feature.points += try positions(in: text).map { .init(position: $0) }
        case ("LinearRing", "coordinates") where path.contains("Polygon"):
            guard let ring = Ring(try positions(in: text)) else { throw .shortRing }
            if path.contains("innerBoundaryIs") { holes.append(ring) } else { outerRings.append(ring) }
        case ("LineString", "coordinates"), ("LinearRing", "coordinates"):
            feature.lines.append(try positions(in: text).map { .init(position: $0) })
        case (_, "Polygon"):
            guard outerRings.count == 1 else { throw GeoParseError("has a polygon without one outer boundary") }
            feature.polygons.append(outerRings + holes)
            (outerRings, holes) = ([], [])
        case ("Track", "when") where track.times.count < GeoFeature.maxVertices:
            track.times.append(Timestamp(xmlText: text))
        case ("Track", "coord"):
            let numbers = text.utf8.split { $0 <= 0x20 }
            // An empty one stands for a moment without a position.
            if numbers.isEmpty, track.positions.count < track.times.count {
                track.times.remove(at: track.positions.count)
            } else {
                track.positions.append(try position(numbers))
            }
        case (_, "Track"):
            let times = track.times.count == track.positions.count ? track.times : track.positions.map { _ in nil }
            if !times.isEmpty { feature.lines.append(zip(track.positions, times).map(GeoFeature.Vertex.init)) }
            track = ([], [])
        default: break
        }
        return nil
    }

    /// Parses a `coordinates` element. Spaces separate tuples and commas their numbers, but spaces beside commas are
    /// tolerated.
    private mutating func positions(in text: String) throws(GeoParseError) -> [Coordinate] {
        let comma = UInt8(ascii: ",")
        var tuples: [[Substring.UTF8View]] = []
        var goesOn = false
        for word in text.utf8.split(whereSeparator: { $0 <= 0x20 }) {
            if tuples.isEmpty || !(goesOn || word.first == comma) { tuples.append([]) }
            tuples[tuples.count - 1] += word.split(separator: comma)
            goesOn = word.last == comma
            guard tuples.count <= GeoFeature.maxVertices else { throw .tooManyVertices }
        }
        return try tuples.map { numbers throws(GeoParseError) in try position(numbers) }
    }

    private mutating func position(_ numbers: [Substring.UTF8View]) throws(GeoParseError) -> Coordinate {
        vertexCount += 1
        guard vertexCount <= GeoFeature.maxVertices else { throw .tooManyVertices }
        guard (2...3).contains(numbers.count) else {
            throw GeoParseError("has a position that is not longitude,latitude or longitude,latitude,altitude")
        }
        return try Coordinate(latitudeText: String(numbers[1]), longitudeText: String(numbers[0]))
    }
}
