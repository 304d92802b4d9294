import Formats
import TestRandom
import Testing
import TrigpointCore

struct MapFormatTests {
    private static let wms = """
        <?xml version="1.0" encoding="ISO-8859-1"?>
        <!DOCTYPE WMT_MS_Capabilities SYSTEM "capabilities.dtd" [ <!ELEMENT VendorSpecificCapabilities EMPTY> ]>
        <WMT_MS_Capabilities version="1.1.1"><Capability><Layer>
          <SRS>EPSG:4326 epsg:900913</SRS><LatLonBoundingBox minx="3" miny="50" maxx="8" maxy="54"/>
          <Layer><Name> parcels </Name></Layer>
        </Layer><Layer><Name>national</Name><SRS>EPSG:28992</SRS></Layer></Capability></WMT_MS_Capabilities>
        """

    private static func matrix(_ name: String, scale: Double, side: Int = 256) -> String {
        """
        <TileMatrix><Identifier>\(name)</Identifier><ScaleDenominator>\(scale)</ScaleDenominator>
        <TopLeftCorner>-20037508.34 20037508.34</TopLeftCorner><TileWidth>\(side)</TileWidth><TileHeight>\(side)</TileHeight></TileMatrix>
        """
    }

    private static let wmts = """
        <Capabilities><Contents><Layer><Identifier>photo</Identifier>
        <Style><Identifier>grey</Identifier></Style><Style isDefault="true"><Identifier>colour</Identifier></Style>
        <Dimension><Identifier>Time</Identifier><Default>2026</Default></Dimension>
        <TileMatrixSetLink><TileMatrixSet>PM</TileMatrixSet></TileMatrixSetLink></Layer>
        <TileMatrixSet><Identifier>PM</Identifier><SupportedCRS>urn:ogc:def:crs:EPSG:6.18:3:3857</SupportedCRS>
        \(matrix("PM:05", scale: 17_471_320.75))\(matrix("large", scale: 4_367_830.19, side: 512))\(matrix("odd", scale: 3e6))
        </TileMatrixSet></Contents></Capabilities>
        """

    @Test func aLayerInheritsItsProjectionAndBounds() throws {
        let offer = try WMSCapabilities(Array(Self.wms.utf8))
        #expect(offer.version == "1.1.1" && offer.layers.map(\.name) == ["parcels", "national"])
        #expect(offer.layers.map(\.webMercator) == ["EPSG:900913", nil])
        #expect(offer.layers[0].bounds == BoundingBox(west: 3, south: 50, east: 8, north: 54))
    }

    @Test func matricesAreKnownByTheirScaleAndNotByTheirName() throws {
        let layer = try #require(WMTSCapabilities(Array(Self.wmts.utf8)).layers.first)
        #expect(layer.grid?.matrices == [5: "PM:05", 6: "large"])
        #expect(layer.style == "colour" && layer.dimensions == ["Time": "2026"])
    }

    @Test func entitiesAreRefused() {
        let document = Self.wms.replacing("<!ELEMENT", with: #"<!ENTITY name "parcels"> <!ELEMENT"#)
        #expect(throws: FormatError.self) { try WMSCapabilities(Array(document.utf8)) }
    }

    @Test func shapesAreReadAndEveryShortenedOneIsRefused() {
        let polygon: [UInt8] = [3, 0, 2, 2, 2, 3, 0xD8, 0x04, 0, 1, 1, 1]
        #expect(twkbLines(in: polygon)?.map { $0.map { [$0.x, $0.y] } } == [[[1, -2], [301, -2]], [[300, -3]]])
        for length in polygon.indices { #expect(twkbLines(in: Array(polygon.prefix(length))) == nil) }
    }

    @Test func damagedCapabilitiesNeverInventALayer() {
        var random = SeededRandom(seed: 25)
        for _ in 0..<500 {
            var (wms, wmts) = (Array(Self.wms.utf8), Array(Self.wmts.utf8))
            wms[.random(in: wms.indices, using: &random)] = .random(in: 32...126, using: &random)
            wmts[.random(in: wmts.indices, using: &random)] = .random(in: 32...126, using: &random)
            #expect((try? WMSCapabilities(wms))?.layers.count ?? 0 <= 2)
            #expect((try? WMTSCapabilities(wmts))?.layers.count ?? 0 <= 1)
        }
    }
}
