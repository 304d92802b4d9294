import SystemSupport
import TrigpointCore

/// A track with times, for finding where a photo was taken from its time.
public struct TimedTrack: Sendable {
    /// The longest gap between fixes to interpolate across, unless they are within `standingStillM` of each other.
    public static let longestGap = Duration.minutes(10)
    /// How close in time to a fix a photo must be to get its position without interpolation.
    public static let tolerance = Duration.minutes(1)
    private static let standingStillM = 50.0

    public let span: ClosedRange<Timestamp>
    private let fixes: [(time: Timestamp, position: Coordinate)]

    /// Creates a track from the vertices that have a time. Fails if none has.
    public init?(_ vertices: [GeoFeature.Vertex]) {
        fixes = vertices.compactMap { vertex in vertex.time.map { ($0, vertex.position) } }.sorted { $0.time < $1.time }
        guard let first = fixes.first, let last = fixes.last else { return nil }
        span = first.time...last.time
    }

    /// Reads the tracks of a file, blocking the calling thread. Waypoints are left out: their times tell when they were
    /// made, which may have been at a desk.
    public init(_ file: File) throws {
        var vertices: [GeoFeature.Vertex] = []
        try GeoFileReader.read(file, limits: .local) { vertices += $0.lines.joined() }
        guard let track = Self(vertices) else { throw FormatError("The file has no track with dates and times.") }
        self = track
    }

    public func position(at time: Timestamp) -> Coordinate? {
        var (low, high) = (0, fixes.count)
        while low < high {
            let middle = (low + high) / 2
            if fixes[middle].time <= time { low = middle + 1 } else { high = middle }
        }
        let (before, after) = (fixes[max(low - 1, 0)], fixes[min(low, fixes.count - 1)])
        let gap = after.time - before.time
        if gap > .zero, gap <= Self.longestGap || before.position.distance(to: after.position) <= Self.standingStillM {
            let (share, from, to) = ((time - before.time) / gap, before.position, after.position)
            return Coordinate(
                latitude: from.latitude + share * (to.latitude - from.latitude),
                longitude: from.longitude + share * (to.longitude - from.longitude).remainder(dividingBy: 360))
        }
        return [before, after].first { max($0.time, time) - min($0.time, time) <= Self.tolerance }?.position
    }
}
