import TrigpointAPI

extension Submission {
    /// The distance in metres by which two parsers of the same EXIF data may differ through rounding.
    private static let exifTolerance = 0.5

    /// Returns the report's position and its source, given the capture records of its photos.
    func position(among records: [CaptureRecord]) -> (Coordinate, Source?)? {
        guard !isWithoutPosition else { return nil }
        let own = records.compactMap { record in record.position.map { ($0, record.positionSource) } }
        var given = content.position.map { ($0, content.positionSource) }
        if let claimed = content.position, content.positionSource == .exif {
            let match = own.first { $1 == .exif && Geodesic(from: $0, to: claimed).length <= Self.exifTolerance }
            given = match ?? (claimed, .manual)
        }
        var choice = PositionChoice(given: given, prefersPhotos: prefersPhotoPosition)
        for position in own { choice.consider(photo: position) }
        return choice.chosen
    }
}
