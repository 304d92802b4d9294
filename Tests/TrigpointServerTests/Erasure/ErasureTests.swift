import Cryptography
import Database
import Foundation
import TestPictures
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointOperations
@testable import TrigpointStore

struct ErasureTests {
    @Test func emptyingTheBinRemovesTheFilesThatNoOtherReportUses() async throws {
        try await Site.with { site in
            let (owner, shared) = (site.owner, try photo(1))
            let gone = try await owner.submit(
                ReportDraft(title: "Unmentionable", latitude: 52, longitude: 4), [photo(2), shared])
            _ = try await owner.send("PUT", "\(gone.path)/voice-note", body: TestRecording.webM(seconds: 1))
            let kept = try await owner.submit(nil, [shared])
            try await site.finishJobs()
            try await owner.moveToBin(gone)
            #expect(try await site.server.files(in: "originals").count == 3)

            #expect(try await owner.emptyBin() == [1, 0])
            try await site.finishJobs()
            #expect(try await site.server.files(in: "originals") == [shared])
            #expect(try await site.server.files(in: "pictures").count == 2)
            #expect(try await owner.original(of: kept) == shared)
            #expect(try await owner.get(gone.path).status == 404)
            #expect(try await owner.call("POST", "\(gone.path)/restore").status == 404)
            #expect(try await site.administration.check().faults == [])
            try await site.store.pool.saveCopy(at: site.scratchPath("rows"))
            let rows = try Data(contentsOf: URL(filePath: site.scratchPath("rows")))
            #expect(!rows.containsText("nmentionable") && rows.containsText("owner@example.org"))
        }
    }

    @Test func aPhoneThatSendsAnErasedReportAgainGetsItsReceiptButBringsNothingBack() async throws {
        try await Site.with { site in
            let draft = ReportDraft(id: Report.ID(), title: "Gate")
            let report = try await site.owner.submit(draft)
            try await site.owner.moveToBin(report)
            try await site.owner.emptyBin()

            let receipt = try await site.owner.submit(draft)
            #expect(receipt.id == report.id && receipt.photos.map(\.sha256) == report.photos.map(\.sha256))
            try await site.finishJobs()
            #expect(try await site.owner.reports().isEmpty)
            #expect(try await site.server.files(in: "originals").isEmpty)
        }
    }

    @Test func contributorsEmptyOnlyTheirOwnAndEvidenceForATaskStays() async throws {
        try await Site.with { site in
            try await site.edit(ProjectEdit(features: ["keeps_records": false]))
            let farmer = try await site.addMember(.contributor, named: "farmer")
            let task = try await site.owner.assign(to: "farmer")
            let (evidence, own, others) = try await (
                farmer.submit(nil, [photo(1)]), farmer.submit(nil, [photo(2)]), site.owner.submit(nil, [photo(3)])
            )
            _ = try await farmer.step("provide", on: task, with: [evidence])
            try await site.owner.moveToBin(evidence, others)
            try await farmer.moveToBin(own)

            #expect(try await farmer.emptyBin().first == 1)
            #expect(try await site.owner.emptyBin() == [1, 1])
            try await site.finishJobs()
            #expect(try await site.server.files(in: "originals") == [photo(1)])
            #expect(try await farmer.call("DELETE", "\(project)/bin/\(evidence.id)").status == 403)
            #expect(try await site.owner.call("DELETE", "\(project)/bin/\(evidence.id)").status == 204)
            #expect(try await site.server.files(in: "originals") == [])
        }
    }

    @Test func aDeletedAccountTakesItsFilesWithItButNotThoseOfATaskOrOfOthers() async throws {
        try await Site.with { site in
            try await site.edit(ProjectEdit(features: ["keeps_records": false]))
            let farmer = try await site.addMember(.contributor, named: "farmer")
            let evidence = try await farmer.submit(nil, [photo(1)])
            _ = try await farmer.step("provide", on: site.owner.assign(to: "farmer"), with: [evidence])
            try await farmer.submit(nil, [photo(2), photo(3)])
            try await site.owner.submit(nil, [photo(3)])
            _ = try await farmer.upload(photo(4))

            #expect(
                try await farmer.send(API.deleteAccount, AccountDeletion(password: TestServer.password)).status == 204)
            try await site.finishJobs()
            #expect(try await Set(site.server.files(in: "originals")) == [photo(1), photo(3)])
            #expect(try await site.server.files(in: "uploads") == [])
            #expect(try await site.administration.check().faults == [])
        }
    }

    @Test func bytesThatArriveWhileTheirLastReportIsErasedAreKept() async throws {
        try await Site.with { site in
            let (owner, bytes) = (site.owner, try photo())
            var last = try await owner.submit(nil, [bytes])
            for _ in 0..<15 {
                try await owner.moveToBin(last)
                async let next = owner.submit(nil, [bytes])
                try await owner.emptyBin()
                last = try await next
                #expect(try await owner.original(of: last) == bytes)
            }
            try await site.finishJobs()
            #expect(try await owner.original(of: last) == bytes)
            #expect(try await owner.get(last.photos[0].thumbnailURL).status == 200)
        }
    }

    @Test func aFullProjectRefusesPhotosUntilThereIsRoom() async throws {
        try await Site.with { site in
            let (owner, admin) = (site.owner, try await site.server.addUser("admin", isAdmin: true))
            let photos = try (0..<3).map { try photo($0).padded(to: 10_000) }
            try await admin.call("PUT", "\(project)/quota", #"{"quota_bytes":20000}"#)
            let draft = ReportDraft(id: Report.ID())
            let first = try await owner.submit(draft, [photos[0], photos[1]])

            #expect(try await owner.post(nil, [photos[2]]).outcome == "507 quota_exceeded")
            #expect(try await owner.submit(draft, [photos[0], photos[1]]).id == first.id)
            try await site.finishJobs()
            #expect(try await site.server.files(in: "originals").count == 2)
            #expect(try await admin.browser.get("/storage").text.contains("Full"))

            try await owner.moveToBin(first)
            #expect(try await owner.post(nil, [photos[2]]).status == 507)
            try await owner.emptyBin()
            try await owner.submit(nil, [photos[2]])
            let storage: ProjectStorage = try await owner.get("\(project)/storage").decoded()
            #expect((storage.storedBytes, storage.quotaBytes) == (10_000, 20_000))
            #expect(
                try await admin.call("PUT", "\(project)/quota", #"{"quota_bytes":-1}"#).outcome
                    == "422 invalid_field quota_bytes")
            #expect(try await admin.browser.postForm("/storage/fields", "gigabytes=1e400").status == 422)
        }
    }
}
