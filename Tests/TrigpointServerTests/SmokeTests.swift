import Cryptography
import Foundation
import TestPictures
import TestServer
import Testing
import TrigpointAPI

@Suite struct SmokeTests {
    @Test func aPhotoIsStoredIntactAndAppearsOnTheMap() async throws {
        try await TestServer.with { server in
            let owner = try await server.addUser("owner")
            try await owner.createProject("fields")
            var picture = TestPicture(width: 800, height: 600)
            (picture.latitude, picture.longitude, picture.orientation) = (52.375, 4.875, 6)
            let bytes = try picture.data()

            let reply = try await owner.postReport(ReportDraft(title: "Gate"), photos: [bytes], to: "fields")
            let report: Report = try reply.decoded()
            let photo = try #require(report.photos.first)
            #expect(reply.status == 201)
            #expect(report.position == Coordinate(latitude: 52.375, longitude: 4.875))
            #expect(report.town?.name == "Amsterdam")
            #expect((photo.width, photo.height) == (600, 800))
            #expect(photo.sha256 == SHA256Digest(of: bytes).description)
            #expect(try await owner.get(#require(photo.originalURL)).body == bytes)
            #expect(try await owner.get(photo.thumbnailURL)["Content-Type"] == "image/jpeg")

            let map: FeatureCollection<ClusterFeature> =
                try await owner.send(API.clusters, Argument(.project, "fields"), Argument(.zoom, 3)).decoded()
            #expect(map.features.map(\.properties.reportID) == [report.id])
        }
    }
}
