import Formats
import TestRandom
import Testing
import TrigpointCore

struct ExportTests {
    @Test func anyTextSurvivesCSVAndNoneIsAFormula() throws {
        var random = SeededRandom(seed: 8)
        for usesSemicolons in [false, true] {
            let writer = CSVWriter(columns: ["a", "b"], usesSemicolons: usesSemicolons)
            for _ in 0..<300 {
                let text = String((0..<5).compactMap { _ in "=+-@ \t\n\",;é中a".randomElement(using: &random) })
                let row = FlatFeature(id: "", name: "", shape: nil, values: [("b", .text(text)), ("a", .number(-1.5))])
                var reader = CSVReader(separator: usesSemicolons ? .semicolon : .comma)
                let cells = try (reader.read(Array(writer.opening.utf8) + writer.bytes(of: [row])) + reader.finish())[1]
                    .cells
                let isRisky = text.first { !$0.isWhitespace }.map("=+-@".contains) == true
                #expect(cells == [usesSemicolons ? "-1,5" : "-1.5", isRisky ? "'" + text : text])
            }
        }
    }

    @Test func outerRingsGoAnticlockwise() throws {
        for longitudes in [[0.0, 0, 1], [179.5, 179.5, -179.5]] {
            let ring = try #require(Ring(zip([0.0, 1, 1], longitudes).compactMap(Coordinate.init)))
            let json = GeoJSONWriter.json(
                of: FlatFeature(id: "", name: "", shape: .polygons(Outline(ring)), values: []))
            #expect(String(decoding: json, as: UTF8.self).contains("[[[[\(longitudes[0]),0.0],[\(longitudes[2]),1.0],"))
        }
    }
}
