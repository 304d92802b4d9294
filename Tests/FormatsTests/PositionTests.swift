import Formats
import Geospatial
import TestRandom
import Testing
import TrigpointCore

struct PositionTests {
    private func isNear(_ position: Coordinate?, _ latitude: Double, _ longitude: Double, within metres: Double = 0.5)
        -> Bool
    {
        Coordinate(latitude: latitude, longitude: longitude).flatMap { position?.distance(to: $0) } ?? .infinity
            <= metres
    }

    @Test(arguments: [
        "48.5, -2.25", "48.5,-2.25", "48.5 -2.25 31.0 4.5", "(48.5, -2.25)", "48,5; -2,25", "48,5 -2,25", "48,5, -2,25",
        "geo:48.5,-2.25;u=10", "POINT (-2.25 48.5)", "Point Z(-2.25 48.5 3)", "SRID=4326;POINT(-2.25 48.5)",
        "MULTIPOINT ((-2.25 48.5))", #"{"type":"Point","coordinates":[-2.25, 48.5]}"#, "48°30'N 2°15'W",
        "W 2 15, N 48 30",
        "48.5, 357.75",
    ])
    func readsOneCellHoweverItIsWritten(text: String) throws {
        #expect(isNear(try PositionParser().position(in: text), 48.5, -2.25))
    }

    @Test(arguments: [
        "48,5", "48 30 15", "High Street 12", "LINESTRING (1 2, 3 4)", "MULTIPOINT (1 2, 3 4)",
        "SRID=27700;POINT(1.5 2.5)", "95.5, 2.5",
    ])
    func refusesWhatIsNoPosition(text: String) {
        #expect(throws: CellError.self) { try PositionParser().position(in: text) }
    }

    @Test func noiseIsReadOrRefused() {
        var random = SeededRandom(seed: 1)
        let words = ["POINT", "(", ")", ",", ";", "N", "E", "°", "nan", "1e999", "SRID=", "geo:", "[", "º", "ß"]
        var readCount = 0
        for _ in 0..<3000 {
            let original = random.pick(["48.5, -2.25", "POINT (1.5 2.5)", "48°30'N 2°15'W"])
            let text = String(decoding: random.mutated(Array(original.utf8), with: words), as: UTF8.self)
            if (try? PositionParser().position(in: text)) != nil { readCount += 1 }
        }
        #expect(readCount > 50)
    }

    /// The British values are the Ordnance Survey's own example, the tower at Caister.
    @Test func convertsEastingsAndNorthings() throws {
        let british = PositionParser(system: try CoordinateSystem.named("epsg:27700"))
        #expect(isNear(try british.position(north: "313177,270", east: "651409.903"), 52.657979, 1.716052, within: 5))
        #expect(isNear(try british.position(in: "651409.903, 313177.270"), 52.657979, 1.716052, within: 5))
        #expect(
            #expect(throws: CellError.self) { try british.position(in: "52.5, 1.7") }?.description.contains(
                "like degrees") == true)
        let utm = PositionParser(system: try CoordinateSystem.named("urn:ogc:def:crs:EPSG::25832"))
        #expect(
            #expect(throws: CellError.self) { try utm.position(in: "5706496 395884") }?.description.contains(
                "far outside") == true)
        for name in ["EPSG:99999", "+proj=utm +zone=32", "/etc/hostname", "EPSG:5701"] {
            #expect(throws: CoordinateSystem.Failure.self) { try CoordinateSystem.named(name) }
        }
    }

    @Test func geoJSONsCRSCountsWhereverItStands() throws {
        let (crs, point) = (
            #""crs":{"type":"name","properties":{"name":"EPSG:25832"}}"#,
            #""type":"Point","coordinates":[500000,5538630.7]"#
        )
        let feature = #"{"type":"Feature","geometry":{\#(point)}}"#
        let files = [
            #"{"type":"FeatureCollection",\#(crs),"features":[\#(feature)]}"#,
            #"{"type":"FeatureCollection","features":[\#(feature)],\#(crs)}"#,
            #"{"type":"FeatureCollection","features":[{"type":"Feature","geometry":{\#(point),\#(crs)}}]}"#,
        ]
        for text in files {
            var found: [Coordinate] = []
            _ = try withFile(text.utf8) { try GeoFileReader.read($0) { found += $0.points.map(\.position) } }
            #expect(found.count == 1 && isNear(found.first, 50, 9))
        }
        let unknown = #expect(throws: FormatError.self) {
            try withFile(files[0].replacing("25832", with: "1").utf8) { try GeoFileReader.read($0) { _ in } }
        }
        #expect(unknown?.needs == .crs)
    }

    @Test(arguments: [7.5, 179.9995]) func geosRepairsABowTieAndLeavesASquareAlone(west: Double) throws {
        func outline(_ corners: [(Double, Double)]) throws -> Outline {
            Outline(
                try #require(
                    Ring(corners.compactMap { Coordinate(latitude: 51.5 + $1 / 1000, longitude: west + $0 / 1000) })))
        }
        let square = try outline([(0, 0), (1, 0), (1, 1), (0, 1)])
        #expect(ShapeChecker().flaw(in: square) == nil)
        let flaw = try #require(ShapeChecker().flaw(in: outline([(0, 0), (1, 1), (1, 0), (0, 1)])))
        #expect(flaw.reason == "self-intersection" && abs((flaw.repaired?.area ?? 0) - square.area / 2) < 1)
        #expect(try #require(ShapeChecker().flaw(in: outline([(0, 0), (1, 0), (2, 0)]))).repaired == nil)
    }

    @Test(arguments: [
        "6. Mai 2025", "6 mai 2025", "6 de mayo de 2025", "6 maja 2025", "06-mei-2025", "6 maggio 2025 00:00 Uhr",
    ])
    func readsMonthsInOtherLanguages(text: String) throws { #expect(try ParsedTime(text) == ParsedTime("2025-05-06")) }
}
