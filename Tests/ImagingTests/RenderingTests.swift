import CVips
import TestPictures
import Testing

@testable import Imaging

struct RenderingTests {
    /// For EXIF orientations 1 to 8, which stored quarter is seen in each place.
    private static let arrangements = [
        [0, 1, 2, 3], [1, 0, 3, 2], [3, 2, 1, 0], [2, 3, 0, 1], [0, 2, 1, 3], [2, 0, 3, 1], [3, 1, 2, 0], [1, 3, 0, 2],
    ]

    private func expectUpright(_ picture: TestPicture, orientation: Int) async throws {
        let bench = try Workbench()
        let stored = PixelSize(width: picture.width, height: picture.height)
        let size = orientation >= 5 ? stored.transposed : stored
        let facts = try await bench.inspect(picture)
        #expect(PixelSize(width: facts.width, height: facts.height) == size)
        let (preview, thumbnail) = try await bench.render(picture)
        #expect(preview.size == size)
        #expect(thumbnail.size == size.scaled(toLongSide: 400))
        let colours = Self.arrangements[orientation - 1].map { TestPicture.quarters[$0] }
        #expect(preview.shows(colours) && thumbnail.shows(colours), "\(preview.quarters)")
    }

    @Test("Every EXIF orientation is undone", arguments: 1...8, [PictureFormat.jpeg, .png, .webp])
    func turnsUpright(orientation: Int, format: PictureFormat) async throws {
        var picture = TestPicture(width: 480, height: 120, format: format)
        picture.orientation = orientation
        try await expectUpright(picture, orientation: orientation)
    }

    @Test("A HEIC with a rotation in both its container and its EXIF is turned once")
    func turnsHEICOnce() async throws {
        var picture = TestPicture(width: 480, height: 120, format: .heic)
        (picture.orientation, picture.containerTurns) = (6, 3)
        try await expectUpright(picture, orientation: 6)
    }

    @Test(arguments: PictureFormat.allCases)
    func rendersEveryFormatWithoutMetadata(format: PictureFormat) async throws {
        var picture = TestPicture.tagged(format)
        (picture.width, picture.xmp) = (480, XMPTests.packet)
        let (preview, thumbnail) = try await Workbench().render(picture)
        #expect(preview.shows(TestPicture.quarters) && thumbnail.shows(TestPicture.quarters))
        #expect(!preview.hasMetadata && !thumbnail.hasMetadata)
    }

    @Test(
        arguments: [
            (1, 1, 1), (400, 30, 400), (401, 30, 401), (2048, 30, 2048), (2049, 30, 1600), (2800, 30, 1400),
            (4032, 30, 2016), (30, 4160, 1600), (20000, 1, 1600), (1, 20000, 1600), (20000, 9, 1600),
        ])
    func choosesSizes(width: Int, height: Int, previewSide: Int) async throws {
        let (preview, thumbnail) = try await Workbench().render(TestPicture(width: width, height: height))
        #expect(preview.size.longSide == previewSide)
        #expect(thumbnail.size.longSide == min(previewSide, 400))
    }

    @Test(
        arguments: [
            (.displayP3, .jpeg, 6), (.displayP3, .heic, 6), (.sixteenBit, .png, 6),
            // Inks cannot make so strong a blue.
            (.cmyk, .jpeg, 80),
        ] as [(TestPicture.Colours, PictureFormat, Int)])
    func convertsToSRGB(colours: TestPicture.Colours, format: PictureFormat, tolerance: Int) async throws {
        var picture = TestPicture(format: format)
        picture.colours = colours
        let preview = try await Workbench().render(picture).preview
        #expect(preview.shows(TestPicture.quarters, within: tolerance), "\(preview.quarters)")
        #expect(!preview.hasMetadata)
    }

    @Test(arguments: [PictureFormat.jpeg, .png])
    func keepsGreyGrey(format: PictureFormat) async throws {
        var picture = TestPicture(format: format)
        picture.colours = .grey
        let quarters = try await Workbench().render(picture).preview.quarters
        #expect(quarters.allSatisfy { Set($0).count == 1 } && Set(quarters).count == 4)
    }

    @Test func flattensOnWhite() async throws {
        var picture = TestPicture(format: .png)
        picture.colours = .transparent
        #expect(try await Workbench().render(picture).preview.shows([[255, 255, 255]] + TestPicture.quarters[1...]))
    }

    @Test(arguments: [TestPicture.Colours.sRGB, .cmyk, .grey])
    func ignoresABrokenProfile(colours: TestPicture.Colours) async throws {
        var picture = TestPicture()
        (picture.colours, picture.profile) = (colours, [])
        let expected = try await Workbench().render(picture).preview.quarters
        picture.profile = Array(repeating: 7, count: 500)
        #expect(try await Workbench().render(picture).preview.shows(expected, within: 25))
    }

    @Test func displayP3ShortcutAgreesWithTheProfile() throws {
        try Vips.start()
        let samples = (0..<3000).map { UInt8(truncatingIfNeeded: $0 * $0 / 7) }
        let original = try Raster(samples: samples, size: PixelSize(width: 1000, height: 1))
        let wide = try Raster { picture_apply_profile(original.image, $0, "p3") }.inMemory()
        let general = try Raster { picture_apply_profile(wide.image, $0, "srgb") }.samples()
        let shortcut = try wide.changingSamples(DisplayP3.convertToSRGB).samples()
        #expect(zip(general, shortcut).map { abs(Int($0) - Int($1)) }.max() ?? 0 <= 3)
    }
}
