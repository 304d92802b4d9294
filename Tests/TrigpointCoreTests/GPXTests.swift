import Testing
import TrigpointCore

struct GPXTests {
    @Test(arguments: [180, 179.999_999_999, -180] as [Double])
    func theAntimeridianIsWrittenAsMinus180(longitude: Double) throws {
        let position = try #require(Coordinate(latitude: -16.8, longitude: longitude))
        let point = PathPoint(position: position, time: Timestamp(milliseconds: 0))
        let path = PathFile.gpx.text(of: [point], named: "Taveuni")
        let round = Tour.gpx(of: [Tour.Waypoint(position: position, name: "1", note: "")], named: "Taveuni")
        let attributes = #"lat="-16.80000000" lon="-180.00000000""#

        #expect(path.contains("<trkpt \(attributes)>"))
        #expect(round.contains("<rtept \(attributes)>"))
    }
}
