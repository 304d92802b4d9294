import Foundation
import TestPictures
import Testing

@testable import Imaging

/// What drones, scanners and editing programs write, where phones write something else.
struct OtherTagsTests {
    private func metadata(_ change: (inout TestPicture) -> Void) async throws -> PictureMetadata {
        var picture = TestPicture()
        change(&picture)
        return try await Workbench().inspect(picture).metadata
    }

    @Test func aDronesHeadingIsItsCamerasAndAPanoramasItsMiddles() async throws {
        let drone = #"xmlns:d="http://www.dji.com/drone-dji/1.0/" d:FlightYawDegree="+10.0""#
        #expect(
            try await metadata { $0.xmp = xmpPacket(attributes: drone + #" d:GimbalYawDegree="-90.5""#) }.heading
                == 269.5)
        #expect(try await metadata { $0.xmp = xmpPacket(attributes: drone) }.heading == nil)
        let panorama = xmpPacket(
            attributes: #"xmlns:p="http://ns.google.com/photos/1.0/panorama/" p:PoseHeadingDegrees="12""#)
        #expect(try await metadata { $0.xmp = panorama }.heading == 12)
        #expect(try await metadata { ($0.xmp, $0.heading) = (panorama, 5) }.heading == 5)
    }

    @Test func theCreationDateCountsOnlyWithoutATimeOfTaking() async throws {
        #expect(try await metadata { $0.createdLocal = "2024:01:02 03:04:05" }.takenLocal == "2024-01-02T03:04:05")
        let taken = xmpPacket(attributes: #"e:DateTimeOriginal="2020-01-01T10:00:00""#)
        #expect(
            try await metadata { ($0.createdLocal, $0.xmp) = ("2024:01:02 03:04:05", taken) }.takenLocal
                == "2020-01-01T10:00:00")
    }

    @Test func aCaptionIsReadUnlessTheCameraWroteIt() async throws {
        let packet = xmpPacket(
            attributes: #"xmlns:dc="http://purl.org/dc/elements/1.1/""#,
            elements:
                "<dc:description> <rdf:Alt> <rdf:li>Zaun beschädigt</rdf:li><rdf:li>Other</rdf:li></rdf:Alt></dc:description>"
        )
        #expect(
            try await metadata { ($0.caption, $0.xmp) = ("OLYMPUS DIGITAL CAMERA   ", packet) }.caption
                == "Zaun beschädigt")
        #expect(try await metadata { $0.caption = " Gate 2 " }.caption == "Gate 2")
        for filler in ["   ", "dav", "SONY DSC", #"DCIM\100MEDIA\DJI_0001.JPG"#, "oplus_32", "default"] {
            #expect(try await metadata { $0.caption = filler }.caption == nil)
        }
    }

    /// The colours follow from Adobe RGB (1998)'s primaries and gamma.
    @Test func adobeRGBIsConvertedThoughNoProfileSaysSo() async throws {
        var picture = TestPicture()
        picture.declaresAdobeRGB = true
        #expect(
            try await Workbench().render(picture).preview.shows([
                [255, 36, 36], [0, 181, 45], [22, 58, 225], [241, 241, 241],
            ]))
    }

    /// The signals are those of ITU-R BT.2408 for a grey card and for white.
    @Test(arguments: [(16, 0.38, 0.58), (18, 0.38, 0.75)]) func hdrsWhiteIsWhite(
        transfer: Int, grey: Double, white: Double
    ) throws {
        try Vips.start()
        let signals = [0, grey, white, 1].flatMap { repeatElement(UInt8(($0 * 255).rounded()), count: 3) }
        let space = try #require(ColourSpace(primaries: 9, transfer: transfer))
        let shown = try space.sRGB(Raster(samples: signals, size: PixelSize(width: 4, height: 1))).samples()
        #expect(shown[0] == 0 && (95...105).contains(shown[3]) && (240...250).contains(shown[6]) && shown[9] > shown[6])
    }

    @Test func aHEIFsDeclaredColoursAreFound() async throws {
        var bytes = Array(try TestPicture(format: .avif).data())
        let numbers = try #require(bytes.firstRange(of: Array("colrnclx".utf8))).upperBound
        bytes.replaceSubrange(numbers..<numbers + 4, with: [0, 9, 0, 16])
        let bench = try Workbench()
        // As PQ, the muted white is far brighter than white, and the red's green next to nothing.
        let quarters = try await bench.render(path: bench.store(Data(bytes))).preview.quarters
        #expect(quarters[3].allSatisfy { $0 > 250 } && quarters[0][1] < 15)
    }
}
