import Foundation
import Imaging
import TrigpointAPI
import TrigpointCommon

extension CaptureRecord {
    /// Creates a record from a photo's own metadata. Its sidecar, and then its file name, fill only what that lacks.
    package init(
        of photo: AcceptedPhoto, sidecar: SidecarFacts? = nil, project: ProjectRecord, author: User?, towns: Gazetteer,
        at now: Timestamp
    ) {
        let metadata = photo.facts.metadata
        self.init(
            projectID: project.id, authorID: author?.id, latitude: metadata.latitude, longitude: metadata.longitude,
            accuracyM: metadata.accuracy, altitude: metadata.altitude, heading: metadata.heading,
            gpsTime: metadata.gpsTime.flatMap(Timestamp.init), cameraMake: metadata.make, cameraModel: metadata.model)
        if position != nil { positionSource = .exif }
        if heading != nil { headingReference = metadata.headingIsMagnetic ? .magneticNorth : .trueNorth }
        if let caption = metadata.caption { (self.caption, captionSource) = (caption, .exif) }
        if let sidecar { fillGaps(from: sidecar) }
        if altitude != nil { altitudeDatum = .seaLevel }

        let zone = { [position] in
            position.flatMap(towns.timeZone).map { ($0, OffsetSource.position) } ?? (project.zone, .assumed)
        }
        if let local = metadata.takenLocal.flatMap(LocalTime.init) {
            setTime(local, at: metadata.utcOffset.flatMap { UTCOffset($0) }, from: .exif, zone: zone)
        } else if let moment = photo.video?.info.startedAt {
            setTime(moment, from: .exif, zone: zone())
        } else if let local = sidecar?.takenLocal {
            setTime(local, at: sidecar?.utcOffset, from: .sidecar, zone: zone)
        } else if let moment = sidecar?.takenAt {
            setTime(moment, from: .sidecar, zone: zone())
        } else if let name = photo.incoming.fileName {
            switch FileNameTime(name, notAfter: now) {
            case .moment(let moment): setTime(moment, from: .fileName, zone: zone())
            case .local(let local): setTime(local, at: nil, from: .fileName, zone: zone)
            case .day(let midnight): (takenLocal, timeSource, utcOffsetSource) = (midnight, .fileName, .dateOnly)
            case nil: break
            }
        }
    }

    package var position: Coordinate? {
        guard let latitude, let longitude else { return nil }
        return Coordinate(latitude: latitude, longitude: longitude)
    }

    package var takenAt: Timestamp? { utcOffset.flatMap { takenLocal?.moment(at: $0) } }

    /// Returns the heading from true north, to a tenth of a degree. A magnetic one stays as it is if no position is
    /// known.
    ///
    /// - Parameter fallback: Where the photo is thought to be from, if it does not say.
    package func trueHeading(near fallback: Coordinate? = nil) -> Double? {
        guard let heading, headingReference == .magneticNorth, let place = position ?? fallback else { return heading }
        let tenths = (MagneticModel.trueHeading(magnetic: heading, at: place, on: takenAt) * 10).rounded()
        return tenths.truncatingRemainder(dividingBy: 3600) / 10
    }

    private mutating func fillGaps(from sidecar: SidecarFacts) {
        if position == nil, sidecar.latitude != nil {
            (latitude, longitude, positionSource) = (sidecar.latitude, sidecar.longitude, .sidecar)
            altitude = altitude ?? sidecar.altitude
        }
        if heading == nil, sidecar.heading != nil {
            (heading, headingReference, headingSource) = (
                sidecar.heading, sidecar.headingReference ?? .trueNorth, .sidecar
            )
        }
        if caption == nil, sidecar.caption != nil { (caption, captionSource) = (sidecar.caption, .sidecar) }
    }

    private mutating func setTime(
        _ local: LocalTime, at recorded: UTCOffset?, from source: Source, zone: () -> (TimeZone, OffsetSource)
    ) {
        (takenLocal, timeSource) = (local, source)
        if let recorded {
            (utcOffset, utcOffsetSource) = (recorded, .recorded)
        } else if let gpsTime, let derived = UTCOffset(reconciling: local, withSatelliteTime: gpsTime) {
            (utcOffset, utcOffsetSource) = (derived, .gps)
        } else {
            let (zone, origin) = zone()
            (utcOffset, utcOffsetSource) = (zone.offset(whenClocksShow: local), origin)
        }
    }

    private mutating func setTime(
        _ moment: Timestamp, from source: Source, zone: (zone: TimeZone, origin: OffsetSource)
    ) {
        let offset = zone.zone.offset(at: moment)
        (takenLocal, timeSource, utcOffset, utcOffsetSource) = (
            LocalTime(moment, at: offset), source, offset, zone.origin
        )
    }
}

extension SidecarFacts {
    /// Returns the facts tidied. Throws if one is out of range.
    func validated() throws(Problem) -> SidecarFacts {
        var facts = self
        let position = try Coordinate(givenLatitude: latitude, longitude: longitude)
        (facts.latitude, facts.longitude) = (position?.latitude, position?.longitude)
        facts.caption = try caption?.validText("sidecars.caption", maxLength: TextLimit.text).nonEmpty
        guard (0..<360).contains(heading ?? 0), [nil, .trueNorth, .magneticNorth].contains(headingReference) else {
            throw .invalid("sidecars.heading", "must be from 0 to below 360, from true_north or magnetic_north")
        }
        guard (-12_000...100_000).contains(altitude ?? 0) else {
            throw .invalid("sidecars.altitude", .mustBe(from: -12_000, upTo: 100_000))
        }
        guard (1800...9000).contains(takenLocal?.date.year ?? takenAt.map { LocalTime($0, at: .utc).date.year } ?? 2000)
        else {
            throw .invalid("sidecars", "must have times from 1800 to 9000")
        }
        return facts
    }
}
