import TrigpointCore

extension Coordinate {
    init(checkingLatitude latitude: Double, longitude: Double) throws(GeoParseError) {
        guard let position = Coordinate(latitude: latitude, longitude: longitude) else {
            throw GeoParseError(
                "has longitude \(longitude) and latitude \(latitude), which is not on the globe. "
                    + "Choose the file’s coordinate system, or save it in WGS 84 (EPSG:4326)")
        }
        self = position
    }

    init(latitudeText: String?, longitudeText: String?) throws(GeoParseError) {
        func number(_ text: String?, _ name: String) throws(GeoParseError) -> Double {
            guard let number = text.flatMap({ Double($0.trimmingWhitespace) }) else {
                throw GeoParseError("has no \(name) that is a number with a decimal point")
            }
            return number
        }
        try self.init(checkingLatitude: number(latitudeText, "latitude"), longitude: number(longitudeText, "longitude"))
    }
}

extension Timestamp {
    /// Parses a time of GPX or KML, which is in UTC if it names no zone.
    init?(xmlText: String) {
        let text = xmlText.trimmingWhitespace
        guard let time = Timestamp(text) ?? Timestamp(text + "Z") else { return nil }
        self = time
    }
}
