import CommandLineSupport
import Formats
import Foundation
import Imaging
import Media
import SystemSupport
import TrigpointKit

/// Finds a position for photos that have none, by looking up their time in a GPS track.
struct TrackGeotagger {
    private let track: TimedTrack
    /// How far the camera's clock was ahead.
    private let clockOffset: Duration
    private let workers = ImagingWorkers(command: Trigpoint.imagingWorkerCommand)

    /// Returns nil if no track is given.
    init?(_ invocation: Invocation) async throws {
        let offset = try invocation.value(
            .clockOffset, mustBe: "seconds, or hours and minutes such as +1:00 or -0:02:30", Duration.init(clockOffset:)
        )
        guard let path = invocation[.track] else {
            if offset != nil { throw invocation.usageError("--clock-offset needs --track") }
            return nil
        }
        clockOffset = offset ?? .zero
        do {
            track = try await onDiskThread {
                guard try FileKind(path) == .file else { throw Failure("it is not an ordinary file") }
                return try TimedTrack(File(reading: path))
            }
        } catch {
            throw Failure("\(path): \(error)")
        }
    }

    /// Returns the track's position at the time of the photo, or nil if the photo has its own.
    ///
    /// - Throws: If the track has no position for it. Once sent without a position, a second run could not add one.
    func position(of photo: HashedFile, _ video: VideoInfo?, in project: Project) async throws -> Coordinate? {
        let metadata =
            if let video { video.metadata } else { try await workers.inspect(photo.path, maxPixels: .max).metadata }
        guard metadata.latitude == nil else { return nil }
        guard
            let clock = metadata.takenLocal.flatMap({ LocalTime($0) })
                ?? video?.startedAt.map({ LocalTime($0, at: .utc) })
        else {
            throw Failure("it does not say when it was taken, so the track cannot place it")
        }
        let zone =
            metadata.utcOffset.flatMap { UTCOffset($0) } ?? video?.startedAt.map { _ in UTCOffset.utc }
            ?? (TimeZone(identifier: project.timeZone) ?? .gmt).offset(whenClocksShow: clock)
        let moment = clock.moment(at: zone) + (.zero - clockOffset)
        guard let position = track.position(at: moment) else {
            let (start, end) = (track.span.lowerBound, track.span.upperBound)
            throw Failure(
                "it was taken at \(moment), reading its clock at \(zone), but the track "
                    + (track.span.contains(moment) ? "has a gap then" : "runs from \(start) to \(end)")
                    + ". Check --clock-offset, or send it without --track")
        }
        return position
    }

    func stop() async { await workers.stop() }
}

extension Duration {
    fileprivate init?(clockOffset text: String) {
        guard let match = text.wholeMatch(of: /([+-]?)(?:([0-9]{1,9})|([0-9]{1,5}):([0-5][0-9])(?::([0-5][0-9]))?)/)
        else { return nil }
        let parts = [match.2, match.3, match.4, match.5].map { $0.flatMap { Int($0) } ?? 0 }
        self = .seconds((match.1 == "-" ? -1 : 1) * (parts[0] + parts[1] * 3600 + parts[2] * 60 + parts[3]))
    }
}

extension Option {
    static let track = Option(
        "track", value: "FILE", "A GPX or NMEA log, which places the photos that have no position by their times.")
    static let clockOffset = Option(
        "clock-offset", value: "OFFSET",
        "How far the camera's clock was ahead: seconds, or hours and minutes such as -1:00.")
}
