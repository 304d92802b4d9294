import Database
import Foundation
import TestPictures
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices
@testable import TrigpointStore

@Suite(.serialized) struct LimitTests {
    private func withSmallLimits(_ body: (Site) async throws -> Void) async throws {
        let limits = Limits(
            maxPhotoBytes: 5000, maxPhotoPixels: 64 * 48, maxPhotosPerReport: 2, maxJSONBytes: 300, maxJSONDepth: 4)
        try await Site.with({ $0.limits = limits }, body: body)
    }

    @Test func photosAreAcceptedAtEachLimitAndRefusedJustPastIt() async throws {
        try await withSmallLimits { site in
            let cases: [(photos: [Data], outcome: String)] = try [
                ([photo(1).padded(to: 5000), photo(2).padded(to: 5000)], "201"),
                ([photo(3), photo(4), photo(5)], "413 too_many_photos"),
                ([photo(6), photo { $0.width += 1 }], "413 too_many_pixels"),
                ([TestPicture.claiming(width: 60_000, height: 60_000)], "413 too_many_pixels"),
                ([photo(7), Data("text".utf8)], "415 not_a_picture"),
            ]
            for (photos, outcome) in cases {
                #expect(try await site.owner.post(nil, photos).outcome == outcome)
                var uploads: [String] = []
                for bytes in photos { uploads.append(try await site.owner.upload(bytes)) }
                #expect(try await site.owner.put(Report.ID(), uploads: uploads).outcome == outcome)
            }
            let tooLarge = try await site.owner.post(nil, [photo().padded(to: 5001)])
            #expect(tooLarge.outcome == "413 photo_too_large" && tooLarge.text.contains("photo-1.jpg"))
            #expect(try await site.owner.createUpload(length: 5001).outcome == "413 photo_too_large")
            #expect(try await site.server.files(in: "originals").count == 2)
            try await waitUntil { try await site.server.files(in: "incoming").isEmpty }
        }
    }

    @Test func jsonIsAcceptedAtEachLimitAndRefusedJustPastIt() async throws {
        try await withSmallLimits { site in
            let report = try await site.owner.submit()
            let cases = [
                "{}" + String(repeating: " ", count: 298): nil,
                "{}" + String(repeating: " ", count: 299): "body_too_large",
                #"{"a":[[[]]]}"#: nil, #"{"a":[[[[]]]]}"#: "json_too_deep",
            ]
            for (json, code) in cases {
                let parts = [("name=\"photo\"", try photo()), ("name=\"report\"", Data(json.utf8))]
                for reply in try await [
                    site.owner.call("PATCH", report.path, json), site.owner.postParts(parts, to: "fields"),
                ] {
                    #expect(reply.problem?.code.description == code)
                }
            }
        }
    }

    @Test func textAndNumbersAreAcceptedAtEachLimitAndRefusedJustPastIt() async throws {
        try await Site.with { site in
            let (owner, report) = (site.owner, try await site.owner.submit())
            func text(_ length: Int) -> String { "\"\(String(repeating: "é", count: length))\"" }
            func fields(_ count: Int) -> String { (1...count).map { "\"f\($0)\":1" }.joined(separator: ",") }
            func check(_ field: String, _ limit: Int, _ request: (Int) async throws -> TestClient.Reply) async throws {
                #expect(try await request(limit).problem == nil, "\(field)")
                #expect(try await request(limit + 1).outcome == "422 invalid_field \(field)")
            }
            try await check("title", 200) { try await owner.call("PATCH", report.path, #"{"title":\#(text($0))}"#) }
            try await check("description", 10_000) {
                try await owner.call("PATCH", report.path, #"{"description":\#(text($0))}"#)
            }
            try await check("fields", 100) {
                try await owner.call("PATCH", report.path, #"{"fields":{\#(fields($0))}}"#)
            }
            try await check("fields", 64) {
                try await owner.call("PATCH", report.path, #"{"fields":{\#(text($0)):1}}"#)
            }
            try await check("name", 200) { try await owner.call("PATCH", project, #"{"name":\#(text($0))}"#) }
            try await check("uses", 1000) {
                try await owner.call("POST", "\(project)/invitations", #"{"role":"viewer","uses":\#($0)}"#)
            }
            try await check("limit", 1000) { try await owner.get("\(project)/reports?limit=\($0)") }
            try await check("zoom", 24) { try await owner.get("\(project)/clusters?zoom=\($0)") }
            try await check("q", 10) {
                try await owner.get("\(project)/reports?q=\(String(repeating: "a+", count: $0))")
            }
        }
    }

    @Test func aPasswordHasFrom8To256Characters() async throws {
        try await Site.with { site in
            let invitation = try await site.invite(.viewer, uses: 2)
            for (length, status) in [(7, 422), (257, 422), (8, 200), (256, 200)] {
                let account = NewAccount(name: "viewer\(length)", password: String(repeating: "é", count: length))
                let reply = try await site.server.stranger.send(
                    API.join, JoinRequest(secret: invitation, account: account))
                #expect(reply.status == status)
            }
        }
    }

    @Test func tokensInvitationsUploadsAndSegmentsAreLimitedInNumber() async throws {
        try await Site.with { site in
            let (owner, upload) = (site.owner, try await site.owner.beginUpload(length: 3))
            _ = try await site.invite(.viewer)
            try await owner.append(Data([1]), to: upload, at: 0)
            // Each table has one row. Copy it until the table is one row below its limit.
            try await site.store.write { db, _ in
                let copies: [(Int, SQL)] = [
                    (9998, "INSERT INTO upload_segments SELECT upload_id, -n, sha256 FROM upload_segments"),
                    (998, "INSERT INTO uploads SELECT id || n, user_id, 1, 0, NULL, expires_at, NULL FROM uploads"),
                    (
                        998,
                        "INSERT INTO credentials SELECT id || n, user_id, kind, name, id || n, 0, 0 FROM credentials"
                    ),
                    (
                        998,
                        "INSERT INTO invitations SELECT id || n, 1, role, id || n, 1, created_by, expires_at, 0, NULL FROM invitations"
                    ),
                ]
                for (count, copy) in copies {
                    try db.run(
                        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION SELECT n + 1 FROM numbers WHERE n < \(count)) \(copy), numbers"
                    )
                }
            }
            for (offset, code) in [(1, nil), (2, Problem.Code.limitReached)] {
                let replies = try await [
                    owner.append(Data([1]), to: upload, at: offset), owner.createUpload(length: 1),
                    owner.call("POST", "\(api)/tokens", #"{"name":"Script"}"#),
                    owner.call("POST", "\(project)/invitations", #"{"role":"viewer"}"#),
                ]
                #expect(replies.map(\.problem?.code) == Array(repeating: code, count: 4))
                #expect(replies.compactMap(\.problem?.mayRetry) == (code == nil ? [] : [true, true, false, false]))
            }
        }
    }

    @Test func theDefaultsAreThoseStated() async throws {
        let limits = try await TestServer.with {
            try await $0.stranger.get("\(api)/about").decoded(as: About.self).limits
        }
        #expect(limits.maxPhotoBytes == 100_000_000 && limits.maxPhotoPixels == 200_000_000)
        #expect(limits.maxPhotosPerReport == 50 && limits.maxJSONBytes == 1_000_000 && limits.maxJSONDepth == 64)
    }

    @Test func anEmptyPhotoIsRefusedAndADamagedOneIsNot() async throws {
        try await Site.with { site in
            let part = #"name="photo"; filename="image.jpg""#
            for contents in try [[Data()], [Data(), photo()], [photo(), Data()]] {
                #expect(
                    try await site.owner.postParts(contents.map { (part, $0) }, to: "fields").outcome
                        == "415 not_a_picture")
            }
            let damaged = try photo { ($0.width, $0.height) = (640, 480) }.dropLast(200)
            let preview = try await site.owner.submit(nil, [damaged]).photos[0].previewURL
            #expect(try await site.owner.get(preview).status == 200)
        }
    }
}
