import Foundation
import Imaging
import TrigpointAPI

extension CaptureRecord {
    /// What a photo says about itself.
    init(metadata: PictureMetadata, project: Project, author: User?) {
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

    var position: Coordinate? {
        guard let latitude, let longitude else { return nil }
        return Coordinate(latitude: latitude, longitude: longitude)
    }
}

extension TimeZone {
    func offset(at moment: Timestamp) -> UTCOffset { UTCOffset(minutes: secondsFromGMT(for: moment.date) / 60) ?? .utc }

    func localTime(at moment: Timestamp) -> LocalTime { LocalTime(moment, at: offset(at: moment)) }

    /// The first guess may fall on the wrong side of a change of the clocks; the second corrects it.
    func offset(whenClocksShow time: LocalTime) -> UTCOffset {
        offset(at: time.moment(at: offset(at: time.moment(at: .utc))))
    }
}
