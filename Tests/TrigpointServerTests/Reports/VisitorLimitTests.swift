import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices

struct VisitorLimitTests {
    private func withSmallLimits(_ body: (Site) async throws -> Void) async throws {
        try await Site.with(
            preset: "litter",
            {
                ($0.visitorLimits.maxPhotoBytes, $0.visitorLimits.maxPhotosPerReport) = (10_000, 2)
                $0.visitorLimits.maxDailyBytes = 35_000
            }, body: body)
    }

    @Test func aHugeRequestIsRefusedBeforeItsBody() async throws {
        try await Site.litter { site in
            for (path, status) in ["\(project)/reports": 413, "/open311/fields/v2/requests.json": 400] {
                let connection = try site.server.connect()
                try await connection.sendHead(
                    "POST", path, ["Content-Type": "multipart/form-data; boundary=edge", "Content-Length": "297000000"])
                #expect(try await connection.reply()?.status == status)
            }
            let resident = try await site.joinAnonymously()
            #expect(try await resident.createUpload(length: 25_000_001).outcome == "413 photo_too_large")
            #expect(try await resident.get("\(api)/about").decoded(as: About.self).limits.maxPhotosPerReport == 10)
        }
    }

    @Test func photosAreLimitedForThoseWithNoRoleInTheProject() async throws {
        try await withSmallLimits { site in
            let outsider = try await site.server.addUser("outsider")
            try await outsider.createProject("elsewhere")
            let cases: [(photos: [Data], outcome: String)] = try [
                ([photo(1).padded(to: 10_000)], "201"), ([photo(2).padded(to: 10_001)], "413 photo_too_large"),
                ([photo(3), photo(4), photo(5)], "413 too_many_photos"),
            ]
            for (photos, outcome) in cases {
                for client in [site.server.stranger, try await site.joinAnonymously(), outsider] {
                    #expect(try await client.post(nil, photos).outcome == outcome)
                }
                var uploads: [String] = []
                for bytes in photos { uploads.append(try await outsider.upload(bytes)) }
                #expect(try await outsider.put(Report.ID(), uploads: uploads).outcome == outcome)
                #expect(try await site.owner.post(nil, photos).status == 201)
            }
            let portrait = try photo().padded(to: 10_001)
            #expect(
                try await site.joinAnonymously().send("PUT", "\(api)/account/picture", body: portrait).status == 413)
        }
    }

    @Test func everyWayOfSendingCountsOnceTowardsADay() async throws {
        try await withSmallLimits { site in
            let (resident, bytes) = (try await site.joinAnonymously(), try photo().padded(to: 10_000))
            #expect(try await resident.post(nil, [bytes]).status == 201)
            #expect(try await resident.put(Report.ID(), uploads: [resident.upload(bytes)]).status == 201)
            _ = try await resident.beginUpload(length: 10_000)
            let refusals = try await [
                resident.createUpload(length: 10_000), resident.post(nil, [bytes]),
                resident.send("PUT", "\(api)/account/picture", body: bytes),
            ]
            #expect(refusals.allSatisfy { $0.outcome == "429 rate_limited" && $0["Retry-After"] != nil })

            // Each post creates a new account, but their shared IP address has only 110,000 bytes left.
            var statuses: [Int] = []
            for _ in 1...11 { statuses.append(try await site.server.stranger.post(nil, [bytes]).status) }
            #expect(statuses == Array(repeating: 201, count: 10) + [429])
            site.server.advanceClock(by: .days(1))
            #expect(try await resident.post(nil, [bytes]).status == 201)
        }
    }

    @Test func unfinishedUploadsCountTowardsAQuota() async throws {
        try await Site.with { site in
            let (owner, admin) = (site.owner, try await site.server.addUser("admin", isAdmin: true))
            try await admin.call("PUT", "\(project)/quota", #"{"quota_bytes":20000}"#)
            let bytes = try photo().padded(to: 10_000)
            let (finished, abandoned) = try await (owner.upload(bytes), owner.beginUpload(length: 10_000))

            #expect(try await owner.createUpload(length: 1).outcome == "507 quota_exceeded")
            #expect(try await owner.post(nil, [photo(1)]).outcome == "507 quota_exceeded")
            #expect(try await owner.put(Report.ID(), uploads: [finished]).status == 201)
            #expect(try await owner.tus("DELETE", abandoned).status == 204)
            #expect(try await owner.post(nil, [bytes]).status == 201)
        }
    }
}
