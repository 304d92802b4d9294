import Imaging
import TestPictures
import Testing

struct PictureFormatTests {
    @Test(arguments: PictureFormat.allCases)
    func recognisesEachFormatByItsFirstBytes(format: PictureFormat) throws {
        let start = try TestPicture(format: format).data().prefix(PictureFormat.signatureLength)
        #expect(PictureFormat(leadingBytes: Array(start)) == (format == .dng ? .tiff : format))
    }

    @Test(arguments: [
        "", "RIFF", "GIF89a", "II*\0", "%PDF-1.7", "<svg/>", "RIFF\0\0\0\0WAVE", "\0\0\0\0ftypheic",
        "\0\0\0\u{18}ftypmp42\0\0\0\0isommp42heic", "\0\0\0\u{14}ftypqt  \0\0\0\0qt  ",
    ])
    func refusesEverythingElse(start: String) {
        #expect(PictureFormat(leadingBytes: Array(start.utf8)) == nil)
    }

    @Test(arguments: PictureFormat.allCases)
    func testPicturesDependOnlyOnTheirSeed(format: PictureFormat) throws {
        let files = try [1, 1, 2].map { try TestPicture(format: format, seed: $0).data() }
        #expect(files[0] == files[1])
        #expect(files[0] != files[2])
    }
}
