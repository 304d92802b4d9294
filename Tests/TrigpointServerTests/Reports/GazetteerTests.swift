import Formats
import Foundation
import SystemSupport
import TestRandom
import Testing
import TrigpointAPI

@testable import TrigpointServices

struct GazetteerTests {
    @Test func agreesWithASearchOfEveryTown() throws {
        var random = SeededRandom(seed: 1)
        let rows = (0..<500).map {
            "0\t\($0)\t\t\t\(random.number(in: -90...90))\t\(random.number(in: -180...180))\tP\tPPL\tXX\t\t\t\t\t\t\($0)\n"
        }
        let file = FileManager.default.temporaryDirectory.appending(path: "towns-\(UUID())")
        try Data(rows.joined().utf8).write(to: file)
        defer { try? FileManager.default.removeItem(at: file) }
        let towns = try GeoName.read(from: File(reading: file.path))
        let gazetteer = Gazetteer(towns: towns)

        for _ in 0..<300 {
            let (latitude, longitude) = (random.numberOrEnd(in: -90...90), random.numberOrEnd(in: -180...180))
            let point = try #require(Coordinate(latitude: latitude, longitude: longitude))
            let nearest = towns.min { point.distance(to: $0.position) < point.distance(to: $1.position) }
            try #require(gazetteer.nearest(to: point)?.name == nearest?.name)
            try #require(Gazetteer(towns: []).nearest(to: point) == nil)

            let box = try #require(BoundingBox(west: longitude, south: latitude, east: longitude + 70, north: 90))
            let largest = towns.filter { box.contains($0.position) }.suffix(5).reversed()
            try #require(gazetteer.largest(in: box, limit: 5).map(\.properties.name) == largest.map(\.name))
        }
    }
}
