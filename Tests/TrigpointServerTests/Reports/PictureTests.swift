import Foundation
import TestServer
import Testing
import TrigpointAPI

@Suite(.serialized) struct PictureTests {
    @Test func thePublicGetsNothingThatComesFromTheFileOrTheAccount() async throws {
        try await Site.with(preset: "litter") { site in
            let bytes = try photo { ($0.make, $0.latitude, $0.longitude, $0.altitude) = ("Acme", 52.125, 4.875, 12) }
            let report = try await site.owner.submit(ReportDraft(latitude: 50, longitude: 5), [bytes])
            let photo = report.photos[0]
            let paths = [
                project, report.path, "\(project)/reports", "\(project)/clusters", photo.thumbnailURL, photo.previewURL,
            ]
            let hidden = [
                "Acme", "Exif", "camera_make", "signature", "52.125", "photo-1", "example.org", "original",
                photo.sha256 ?? "",
            ]
            for client in [site.server.stranger, try await site.server.addUser("outsider")] {
                for path in paths {
                    let reply = try await client.get(path)
                    let seen = reply.body + Data("\(reply["ETag"] ?? "") \(reply["Content-Disposition"] ?? "")".utf8)
                    #expect(reply.status == 200 && hidden.filter(seen.containsText) == [], "\(path)")
                }
                #expect(try await client.reports().map(\.photos[0].capture) == [nil])
                #expect(try await client.reports("q=acme").isEmpty)
                #expect(try await client.reports("q=photo-1").isEmpty)
                #expect(try await site.owner.reports("q=PHOTO-1").count == 1)
            }
        }
    }

    @Test func aReportCannotBeReadThroughAnotherProject() async throws {
        try await Site.with { site in
            let (report, outsider) = try await (site.owner.submit(), site.server.addUser("outsider"))
            try await outsider.createProject("other")
            for path in [report.path, report.photos[0].previewURL, report.photos[0].originalURL ?? ""] {
                #expect(try await outsider.get(path.replacing("fields", with: "other")).status == 404)
            }
        }
    }

    @Test func onlyPublicPicturesAreCachedWithoutRevalidation() async throws {
        try await Site.with(preset: "litter") { site in
            let report = try await site.owner.submit()
            try await site.owner.release(report)
            let photo = report.photos[0]
            let (thumbnail, original) = try await (
                site.owner.get(photo.thumbnailURL), site.owner.get(photo.originalURL ?? "")
            )
            #expect(
                thumbnail["Cache-Control"] == "public, max-age=60" && original["Cache-Control"] == "private, no-cache")
            #expect(original["Content-Disposition"]?.hasSuffix("''photo-1.jpg") == true)
            #expect(original["X-Content-Type-Options"] == "nosniff")
            #expect(try await site.owner.get(project)["Cache-Control"] == "no-store")

            let held = ["If-None-Match": "\"other\", W/\(try #require(thumbnail["ETag"]))"]
            #expect(try await site.server.stranger.send("GET", photo.thumbnailURL, headers: held).status == 304)
            #expect(try await site.server.stranger.send("GET", photo.previewURL, headers: held).status == 200)

            try await site.owner.call("PATCH", project, #"{"is_public":false}"#)
            #expect(try await site.server.stranger.send("GET", photo.thumbnailURL, headers: held).status == 404)
            #expect(try await site.owner.get(photo.thumbnailURL)["Cache-Control"] == "private, no-cache")
        }
    }
}
