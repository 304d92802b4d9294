import Imaging
import TrigpointAPI
import TrigpointCommon

extension CaptureRecord {
    /// Creates a record from a photo's own metadata.
    package init(metadata: PictureMetadata, project: ProjectRecord, author: User?) {
        self.init(
            projectID: project.id, authorID: author?.id, latitude: metadata.latitude, longitude: metadata.longitude,
            accuracyM: metadata.accuracy, altitude: metadata.altitude, heading: metadata.heading,
            takenLocal: metadata.takenLocal.flatMap(LocalTime.init), gpsTime: metadata.gpsTime.flatMap(Timestamp.init),
            cameraMake: metadata.make, cameraModel: metadata.model)
        if position != nil { positionSource = .exif }
        if altitude != nil { altitudeDatum = .seaLevel }
        if heading != nil { headingReference = metadata.headingIsMagnetic ? .magneticNorth : .trueNorth }

        guard let takenLocal else { return }
        timeSource = .exif
        if let recorded = metadata.utcOffset.flatMap(UTCOffset.init) {
            (utcOffset, utcOffsetSource) = (recorded, .recorded)
        } else if let gpsTime, let derived = UTCOffset(reconciling: takenLocal, withSatelliteTime: gpsTime) {
            (utcOffset, utcOffsetSource) = (derived, .gps)
        } else {
            (utcOffset, utcOffsetSource) = (project.zone.offset(whenClocksShow: takenLocal), .assumed)
        }
    }

    package var position: Coordinate? {
        guard let latitude, let longitude else { return nil }
        return Coordinate(latitude: latitude, longitude: longitude)
    }

    package var takenAt: Timestamp? { utcOffset.flatMap { takenLocal?.moment(at: $0) } }
}
