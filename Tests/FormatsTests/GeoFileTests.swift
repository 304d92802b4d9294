import Formats
import Foundation
import TestRandom
import Testing
import TrigpointCore

struct GeoFileTests {
    private static let geoJSON = """
        {"name": "features", "features": [
          {"type": "Feature", "id": 7, "properties": {"name": "A \\"}], é", "ha": 1.5, "no": null},
           "geometry": {"type": "GeometryCollection", "geometries": [{"type": "Point", "coordinates": [4, 52, 9]},
             {"type": "Polygon", "coordinates": [[[4, 52], [4.1, 52], [4.1, 52.1], [4, 52]]]}]}},
          {"type": "Feature", "properties": null, "geometry": null}
        ], "type": "FeatureCollection"}
        """
    private static let kml = """

        <?xml version="1.0"?><k:kml xmlns:k="urn:k" xmlns:gx="urn:gx"><k:Placemark><k:name><![CDATA[A & é]]></k:name>
        <ExtendedData><Data name="a&amp;b"><value>1</value></Data></ExtendedData>
        <Polygon><innerBoundaryIs><LinearRing><coordinates>4.08,52.01 4.09,52.01 4.09,52.02</coordinates></LinearRing></innerBoundaryIs>
        <outerBoundaryIs><LinearRing><coordinates>4, 52, 0 4.1 ,52
        4.1,52.1 4,52</coordinates></LinearRing></outerBoundaryIs></Polygon>
        <gx:Track><when>2026-05-31T14:30:00</when><gx:coord>4 52 1</gx:coord></gx:Track></k:Placemark></k:kml>
        """
    private static let gpx = """
        <gpx><wpt lat="1" lon="2"/><trk><name>A</name><trkseg/><trkseg><trkpt lon=" 4" lat="52"><name>no</name>
        <time>2026-05-31T16:30:00+02:00</time></trkpt><trkpt lat="52.1" lon="4"/></trkseg></trk></gpx>
        """

    private func features(in pieces: [[UInt8]]) throws(FormatError) -> [GeoFeature] {
        var (reader, features) = (GeoFileReader(), [GeoFeature]())
        for piece in pieces { features += try reader.read(piece) }
        return features + (try reader.finish())
    }

    private func features(in text: String) throws(FormatError) -> [GeoFeature] { try features(in: [Array(text.utf8)]) }

    @Test func eachFormatGivesItsNamesPropertiesAndShapes() throws {
        let (json, kml, gpx) = try (features(in: Self.geoJSON), features(in: Self.kml), features(in: Self.gpx))
        #expect(json.map(\.id) == ["7", nil] && json[0].properties == ["name": "A \"}], é", "ha": "1.5"])
        #expect(kml.map(\.name) == ["A & é"] && kml[0].properties == ["a&b": "1"])
        #expect(kml[0].polygons[0].count == 2 && kml[0].polygons[0][0] == json[0].polygons[0][0])
        #expect(
            gpx.map(\.name) == [nil, "A"] && gpx[1].lines.map(\.count) == [2]
                && gpx[1].lines[0][0] == kml[0].lines[0][0])
    }

    @Test(arguments: [geoJSON, kml, gpx]) func neitherCutsNorEncodingsChangeWhatIsRead(text: String) throws {
        var random = SeededRandom(seed: 1)
        let padded = text.trimmingCharacters(in: .newlines) + String(repeating: " ", count: 600)
        let encodings =
            [
                Array(padded.utf8), [0xEF, 0xBB, 0xBF] + padded.utf8,
            ]
            // XML declares its own encoding.
            + (text == Self.geoJSON ? [] : [Array(try #require(padded.data(using: .utf16)))])
        for bytes in encodings + encodings { #expect(try features(in: random.pieces(of: bytes)) == features(in: text)) }
    }

    @Test func refusalsNameThePlaceAndTheCause() {
        let entity =
            #"<!DOCTYPE gpx [<!ENTITY a "1"><!ENTITY b SYSTEM "file:///nowhere">]><gpx><wpt lat="&a;" lon="2"/></gpx>"#
        let refusals = [
            entity: "Line 1 has a DOCTYPE", #"<gpx><wpt lat="&a;" lon="2"/></gpx>"#: "not well-formed",
            "<gpx>\n<wpt lat='52,1' lon='4'/></gpx>": "Line 2 has no latitude",
            String(Self.gpx.dropLast(9)): "not well-formed",
            "<kml>" + String(repeating: "<a>", count: 9999): "nested more than", "<html/>": "is not GeoJSON",
            Self.geoJSON.replacing("4.1, 52]", with: "155000, 463000]"): "Feature 1 has longitude 155000.0",
            Self.geoJSON.replacing("[4.1, 52], [4.1, 52.1], ", with: ""): "fewer than three corners",
            Self.geoJSON.replacing("52.1]", with: "5 2]"): "Feature 1 is not valid JSON",
            String(Self.geoJSON.dropLast(60)): "Feature 2 is cut short", #"{"a": 1}"#: "not GeoJSON",
            "{\"a\":" + String(repeating: "[", count: 9999): "nested more than", "": "is not GeoJSON",
        ]
        for (text, cause) in refusals {
            let error = #expect(throws: FormatError.self) { try features(in: text) }
            #expect(error?.description.contains(cause) == true, "\(cause): \(String(describing: error))")
        }
    }

    @Test(arguments: [geoJSON, kml, gpx]) func damagedFilesAreRefusedOrMeasureFinitely(text: String) {
        var (random, readCount) = (SeededRandom(seed: 2), 0)
        let words = [
            "nan", "inf", "1e999", "-", ",", "]", "}", "<Polygon>", "</Placemark>", "<trkpt/>", "&a;", "0x1p9", "9",
        ]
        for _ in 0..<1500 {
            guard let features = try? features(in: [random.mutated(Array(text.utf8), with: words)]) else { continue }
            readCount += 1
            for feature in features {
                #expect(
                    (feature.outline?.area ?? 0).isFinite
                        && feature.lines.joined().map(\.position).geodesicLength.isFinite)
            }
        }
        #expect(readCount > 5)
    }

    @Test(arguments: PathFile.allCases) func aSavedPathReadsBack(format: PathFile) throws {
        let points = try [(0.0, -0.5), (0, 0.5), (1, 0.5), (1, -0.5)].enumerated().map { index, place in
            PathPoint(
                position: try #require(Coordinate(latitude: place.0, longitude: place.1)),
                time: Timestamp(milliseconds: Int64(index)), followsGap: index == 2)
        }
        let read = try features(in: format.text(of: points, named: "é 中 & <b>\n=1\u{1}"))
        #expect(read[0].name == "é 中 & <b>\n=1" && read[0].lines.map(\.count) == [2, 2])
        #expect(read[0].lines.joined().map(\.position) == points.map(\.position))
        #expect(read.compactMap(\.outline).count == (format == .kml ? 1 : 0))
    }
}
