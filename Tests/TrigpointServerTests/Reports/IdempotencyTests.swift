import Foundation
import TestServer
import Testing
import TrigpointAPI

@Suite(.serialized) struct IdempotencyTests {
    private let id = Report.ID()

    @Test func aRetryAfterALostReplyMakesNoSecondReport() async throws {
        try await Site.with { site in
            let upload = try await site.owner.upload(photo())
            let body = #"{"uploads":["\#(upload)"]}"#
            let connection = try site.server.connect()
            try await connection.sendHead(
                "PUT", "\(project)/reports/\(id)",
                ["Authorization": "Bearer \(site.owner.token ?? "")", "Content-Length": "\(body.utf8.count)"])
            try await connection.send(body.utf8)
            try await waitUntil { try await site.count("uploads") == 0 }
            connection.hangUp()

            #expect(try await site.owner.put(id, uploads: [upload]).outcome == "200")
            #expect(try await site.owner.put(id, uploads: [site.owner.upload(photo())]).outcome == "200")
            #expect(try await site.owner.post(ReportDraft(id: id), [photo()]).outcome == "200")
            #expect(try await site.owner.reports().map(\.id) == [id])
        }
    }

    @Test(arguments: ["POST", "PUT"])
    func concurrentIdenticalRequestsAllSucceedAndCreateOneReport(method: String) async throws {
        try await Site.with { site in
            for round in 1...5 {
                let (id, bytes) = (Report.ID(), try photo(round))
                let upload = try await site.owner.upload(bytes)
                let replies = try await concurrently(6) {
                    if method == "PUT" { return try await site.owner.put(id, uploads: [upload]) }
                    return try await site.owner.post(ReportDraft(id: id), [bytes])
                }
                #expect(replies.map(\.outcome).sorted() == ["200", "200", "200", "200", "200", "201"])
                #expect(try Set(replies.map { try $0.decoded(as: Report.self) }).count == 1)
                #expect(try await site.count("photos") == round)
            }
        }
    }

    @Test func aRepeatUndoesNeitherAnEditNorADeletion() async throws {
        try await Site.with { site in
            let (author, draft) = (try await site.addMember(.contributor), ReportDraft(id: id, title: "First"))
            let report = try await author.submit(draft)
            try await author.call("PATCH", report.path, #"{"title":"Second"}"#)
            try await site.owner.call("PATCH", project, #"{"required_fields":["added_later"]}"#)
            #expect(try await author.submit(draft).title == "Second")

            try await site.owner.call("DELETE", report.path)
            let receipt = try await author.submit(draft)
            #expect(receipt.deletedAt != nil && receipt.photos == report.photos)
            #expect(try await author.reports().isEmpty)
        }
    }

    @Test func anythingElseUnderAUsedIDIsAConflict() async throws {
        try await Site.with { site in
            let (other, photos) = (try await site.addMember(.contributor), try [photo(1), photo(2)])
            let report = try await site.owner.submit(ReportDraft(id: id), photos)
            let replies = try await [
                site.owner.post(ReportDraft(id: id, title: "Other"), photos),
                site.owner.post(ReportDraft(id: id), photos.reversed()),
                site.owner.post(ReportDraft(id: id), [photo(3)]),
                site.owner.put(id, uploads: [site.owner.upload(photo(4))]), other.post(ReportDraft(id: id), photos),
            ]
            #expect(Set(replies.map(\.outcome)) == ["409 report_id_reused"])
            #expect(try await site.owner.reports() == [report])
            #expect(try await site.server.files(in: "originals").count == 2)
        }
    }

    @Test func theSameBytesShareAFileAndPhotosOfOneSecondDoNot() async throws {
        try await Site.with { site in
            let burst = try [1, 2].map { try photo($0) { $0.takenLocal = "2023:12:30 23:04:21" } }
            for bytes in [burst[0], burst[0], burst[1]] {
                #expect(try await site.owner.post(nil, [bytes]).status == 201)
            }
            #expect(try await site.owner.reports().count == 3)
            #expect(try await Set(site.server.files(in: "originals")) == Set(burst))
        }
    }

    @Test func ofThreePhotosOnlyTheOneThatFailedIsSentAgain() async throws {
        try await Site.with { site in
            let (owner, photos) = (site.owner, try [photo(1), photo(2), photo(3)])
            let uploads = try await [
                owner.upload(photos[0]), owner.beginUpload(length: photos[1].count), owner.upload(photos[2]),
            ]
            let refusal = try await owner.put(id, uploads: uploads)
            #expect(
                refusal.outcome == "422 upload_unavailable uploads" && refusal.text.contains(secret(of: uploads[1])))

            try await owner.append(photos[1], to: uploads[1], at: 0)
            let report: Report = try await owner.put(id, uploads: uploads).decoded()
            #expect(report.photos.count == 3)
            for (photo, bytes) in zip(report.photos, photos) {
                #expect(try await owner.get(photo.originalURL ?? "").body == bytes)
            }
        }
    }
}
