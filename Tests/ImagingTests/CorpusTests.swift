import Foundation
import TestPictures
import Testing

@testable import Imaging

@Suite(.enabled(if: Corpus.isPresent, "the photo corpus is not beside the repository"))
struct CorpusTests {
    private static let names = (try? Corpus.expectedPhotos().keys.sorted()) ?? []

    @Test func hasItsPhotos() throws {
        #expect(try Corpus.expectedPhotos().count >= 35)
    }

    @Test(arguments: names)
    func agreesWithExifTool(name: String) async throws {
        let expected = try #require(Corpus.expectedPhotos()[name])
        let path = Corpus.photosFolder.appending(path: name).path
        let bench = try Workbench()
        let facts = try await bench.workers.inspect(path, maxPixels: 200_000_000)
        let metadata = facts.metadata
        #expect(name.hasSuffix(facts.format.fileExtension))
        #expect(facts.width == expected.uprightWidth && facts.height == expected.uprightHeight)
        #expect(isClose(metadata.latitude, expected.hasPosition ? expected.latitude : nil))
        #expect(isClose(metadata.longitude, expected.hasPosition ? expected.longitude : nil))
        #expect(isClose(metadata.altitude, expected.altitude))
        #expect(isClose(metadata.heading, expected.heading))
        // The expectations know only DateTimeOriginal, and a picture without one may have a CreateDate.
        #expect(
            expected.takenLocal == nil
                || (metadata.takenLocal, metadata.utcOffset) == (expected.takenLocal, expected.utcOffset))
        #expect(metadata.gpsTime == expected.gpsTime)
        #expect(metadata.make == expected.make && metadata.model == expected.model)

        let (preview, thumbnail) = try await bench.render(path: path)
        let longSide = max(facts.width, facts.height)
        #expect((min(longSide, 1400)...min(longSide, 2048)).contains(preview.size.longSide))
        #expect(thumbnail.size.longSide == min(longSide, 400))
        for rendering in [preview, thumbnail] {
            let shape = PixelSize(width: facts.width, height: facts.height).scaled(toLongSide: rendering.size.longSide)
            #expect(abs(rendering.size.width - shape.width) + abs(rendering.size.height - shape.height) <= 1)
            #expect(!rendering.hasMetadata)
        }
    }
}
