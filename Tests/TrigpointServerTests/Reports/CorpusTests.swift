import Foundation
import TestPictures
import TestServer
import Testing
import TrigpointAPI

@Suite(.enabled(if: Corpus.isPresent, "the photo corpus is not beside the repository"))
struct CorpusTests {
    @Test func everyPhotoAgreesWithExifTool() async throws {
        try await Site.with { site in
            var sent: [(name: String, report: Report, expected: ExpectedPhoto)] = []
            for (name, expected) in try Corpus.expectedPhotos() {
                let bytes = try Data(contentsOf: Corpus.photosFolder.appending(path: name))
                sent.append((name, try await site.owner.submit(nil, [bytes]), expected))
            }
            #expect(sent.count >= 35)
            for (name, report, expected) in sent {
                try check(report, against: expected, "\(name)")
                try await checkPictures(of: report.photos[0], as: site.owner, "\(name)")
            }
        }
    }

    private func check(_ report: Report, against expected: ExpectedPhoto, _ name: Comment) throws {
        let photo = try #require(report.photos.first, name)
        let capture = try #require(photo.capture, name)
        #expect(photo.sha256 == expected.sha256, name)
        #expect((photo.width, photo.height) == (expected.uprightWidth, expected.uprightHeight), name)
        #expect(isClose(report.position?.latitude, expected.hasPosition ? expected.latitude : nil), name)
        #expect(isClose(report.position?.longitude, expected.hasPosition ? expected.longitude : nil), name)
        #expect(isClose(capture.altitude, expected.altitude) && isClose(capture.heading, expected.heading), name)
        // The expectations know only DateTimeOriginal, and a picture without one may have a CreateDate.
        if expected.takenLocal != nil {
            #expect(report.takenLocal?.description == expected.takenLocal, name)
            #expect(
                (report.utcOffsetSource == .recorded ? report.utcOffset?.description : nil) == expected.utcOffset, name)
        }
        #expect(capture.gpsTime == expected.gpsTime.flatMap { Timestamp($0) }, name)
        #expect(capture.cameraMake == expected.make && capture.cameraModel == expected.model, name)
    }

    private func checkPictures(of photo: Photo, as client: TestClient, _ name: Comment) async throws {
        let preview = try JPEGHeader(await client.get(photo.previewURL).body)
        let thumbnail = try JPEGHeader(await client.get(photo.thumbnailURL).body)
        let longSide = max(photo.width, photo.height)
        #expect((min(longSide, 1400)...min(longSide, 2048)).contains(preview.longSide), name)
        #expect(thumbnail.longSide == min(longSide, 400), name)
        for picture in [preview, thumbnail] {
            #expect((picture.width > picture.height) == (photo.width > photo.height) && !picture.hasMetadata, name)
        }
    }

    private func isClose(_ actual: Double?, _ expected: Double?) -> Bool {
        guard let actual, let expected else { return actual == expected }
        return abs(actual - expected) < 1e-6
    }
}
