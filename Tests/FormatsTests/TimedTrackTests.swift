import Formats
import Testing
import TrigpointCore

struct TimedTrackTests {
    @Test func aTrackPlacesOnlyWhereItKnows() throws {
        func time(_ minutes: Double) -> Timestamp { Timestamp(milliseconds: Int64(minutes * 60_000)) }
        let fixes = [(0.0, 179.99), (4, -179.99), (64, -179.99), (124, -170)].map { minutes, longitude in
            "<trkpt lat='0' lon='\(longitude)'><time>\(time(minutes))</time></trkpt>"
        }
        var reader = GeoFileReader()
        let features =
            try reader.read(Array("<gpx><trk><trkseg>\(fixes.joined())</trkseg></trk></gpx>".utf8)) + reader.finish()
        let track = try #require(TimedTrack(features.flatMap { $0.lines.joined() }))
        let found = [-2, -0.5, 1, 3, 30, 90, 123.5, 126].map { track.position(at: time($0))?.longitude.fixed(3) }
        #expect(found == [nil, "179.990", "179.995", "-179.995", "-179.990", nil, "-170.000", nil])
    }
}
