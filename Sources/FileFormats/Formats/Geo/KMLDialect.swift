import TrigpointCore

/// Reads the elements of KML. Each placemark is a feature.
struct KMLDialect: XMLDialect {
    private let limits: GeoFeature.Limits
    private var feature = GeoFeature()
    private var (vertexCount, propertyBytes) = (0, 0)
    private var dataName: String?
    private var outerRings: [Ring] = []
    private var holes: [Ring] = []
    /// The `gx:Track` being read, which lists its times separately from its positions. An empty position stands
    /// for a moment without one.
    private var track: (times: [Timestamp?], positions: [Coordinate?]) = ([], [])

    init(limits: GeoFeature.Limits) { self.limits = limits }

    mutating func start(_ name: String, attributes: [String: String]) {
        switch name {
        case "Placemark":
            self = KMLDialect(limits: limits)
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
            if let dataName { try addProperty(dataName, text.trimmingWhitespace) }
        case ("Point", "coordinates"): feature.points += try positions(in: text).map { .init(position: $0) }
        case ("LinearRing", "coordinates") where path.contains("Polygon"):
            guard let ring = Ring(try positions(in: text)) else { throw .shortRing }
            if path.contains("innerBoundaryIs") { holes.append(ring) } else { outerRings.append(ring) }
        case ("LineString", "coordinates"), ("LinearRing", "coordinates"):
            feature.lines.append(try positions(in: text).map { .init(position: $0) })
            if feature.lines.count > limits.positions { throw .tooManyValues }
        case (_, "Polygon"):
            guard outerRings.count == 1 else { throw GeoParseError("has a polygon without one outer boundary") }
            feature.polygons.append(outerRings + holes)
            (outerRings, holes) = ([], [])
        case ("Track", "when") where track.times.count < limits.positions:
            track.times.append(Timestamp(xmlText: text))
        case ("Track", "coord"):
            let numbers = text.utf8.split(maxSplits: 3) { $0 <= 0x20 }.filter { $0.contains { $0 > 0x20 } }
            let isGap = numbers.isEmpty && track.positions.count < track.times.count
            track.positions.append(isGap ? nil : try position(numbers))
        case (_, "Track"):
            let times = track.times.count == track.positions.count ? track.times : track.positions.map { _ in nil }
            let line = zip(track.positions, times).compactMap { position, time in
                position.map { GeoFeature.Vertex(position: $0, time: time) }
            }
            if !line.isEmpty { feature.lines.append(line) }
            track = ([], [])
        default: break
        }
        return nil
    }

    private mutating func addProperty(_ name: String, _ value: String) throws(GeoParseError) {
        guard !value.isEmpty else { return }
        feature.properties[name] = value
        propertyBytes += name.utf8.count + value.utf8.count
        guard propertyBytes <= limits.bytes else { throw limits.tooLarge }
        guard feature.properties.count <= GeoFeature.Limits.texts / 2 else { throw .tooManyValues }
    }

    /// Parses a `coordinates` element. Spaces separate tuples and commas their numbers, but spaces beside commas are
    /// tolerated.
    private mutating func positions(in text: String) throws(GeoParseError) -> [Coordinate] {
        let bytes = text.utf8
        var (found, numbers, followsComma) = ([Coordinate](), [Substring.UTF8View](), false)
        var start = bytes.startIndex
        while start < bytes.endIndex {
            let byte = bytes[start]
            guard byte > 0x20, byte != UInt8(ascii: ",") else {
                followsComma = followsComma || byte > 0x20
                bytes.formIndex(after: &start)
                continue
            }
            // A fourth number is refused at once, so that a tuple cannot grow.
            if !numbers.isEmpty, !followsComma || numbers.count > 3 {
                found.append(try position(numbers))
                numbers.removeAll(keepingCapacity: true)
            }
            let number = bytes[start...].prefix { $0 > 0x20 && $0 != UInt8(ascii: ",") }
            numbers.append(number)
            (start, followsComma) = (number.endIndex, false)
        }
        if !numbers.isEmpty { found.append(try position(numbers)) }
        return found
    }

    private mutating func position(_ numbers: [Substring.UTF8View]) throws(GeoParseError) -> Coordinate {
        vertexCount += 1
        guard vertexCount <= limits.positions else { throw limits.tooManyPositions }
        guard (2...3).contains(numbers.count) else {
            throw GeoParseError("has a position that is not longitude,latitude or longitude,latitude,altitude")
        }
        return try Coordinate(latitudeText: String(numbers[1]), longitudeText: String(numbers[0]))
    }
}
