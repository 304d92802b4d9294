import Foundation
import SystemSupport
import TestPictures
import TestRandom
import Testing

@testable import Imaging

/// Whatever the bytes, the readers neither trap nor give a value out of range.
struct MutationTests {
    @Test func exif() throws {
        try mutate(TestPicture.tagged().exif, using: Array(0...255)) { ExifBlock($0).map { PictureMetadata(exif: $0) } }
    }

    @Test func tiffDirectoriesAndHEIFBoxes() throws {
        var picture = TestPicture.tagged(.dng)
        (picture.width, picture.height) = (8, 8)
        let (bench, heic) = (try Workbench(), try TestPicture(format: .avif).data())
        try mutate(Array(picture.data()), using: Array(0...255)) { bytes in
            guard let tiff = try? TIFFFile(File(reading: bench.store(Data(bytes)))) else { return nil }
            _ = (try? tiff.embeddedJPEG(), tiff.xmp, tiff.isRaw)
            return PictureMetadata(exif: tiff)
        }
        try mutate(Array(heic), using: Array(0...255)) { bytes in
            _ = try? HEIFBoxes(file: File(reading: bench.store(Data(bytes)))).colourNumbers()
            return PictureMetadata()
        }
    }

    @Test func xmp() throws {
        try mutate(Array(XMPTests.packet.utf8), using: Array("0123456789-+,./:eNZ<&\0".utf8)) {
            XMPPacket($0).map { PictureMetadata($0) }
        }
    }

    private func mutate(_ original: [UInt8], using alphabet: [UInt8], read: ([UInt8]) -> PictureMetadata?) throws {
        var generator = SeededRandom(seed: 1)
        var readable = 0
        for round in 0..<3000 {
            var bytes = original
            for _ in 0...round % 4 {
                bytes[.random(in: bytes.indices, using: &generator)] = alphabet.randomElement(using: &generator) ?? 0
            }
            if round.isMultiple(of: 10) { bytes.removeLast(.random(in: bytes.indices, using: &generator)) }
            guard let metadata = read(bytes) else { continue }
            readable += 1
            try #require((metadata.latitude == nil) == (metadata.longitude == nil))
            try #require(abs(metadata.latitude ?? 0) <= 90 && abs(metadata.longitude ?? 0) <= 180)
            try #require((0..<360).contains(metadata.heading ?? 0))
            try #require((metadata.altitude ?? 0).isFinite && (metadata.accuracy ?? 0).isFinite)
            try #require((metadata.takenLocal?.count ?? 19) == 19 && (metadata.gpsTime?.count ?? 20) == 20)
        }
        #expect(readable > 100)
    }
}
