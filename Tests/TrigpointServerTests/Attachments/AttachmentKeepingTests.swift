import Evidence
import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointOperations
@testable import TrigpointServices

/// Videos and documents go wherever their report goes, and end with it.
struct AttachmentKeepingTests {
    private let note = pdf("Zanzibar note")
    private let plan = pdf("Plan")

    private func withAttachments(_ body: (Site, Phone, Report, _ video: Data) async throws -> Void) async throws {
        let bytes = try await video(as: "webm")
        try await Site.with(preset: "site") { site in
            let phone = try await Phone(at: site)
            let report = try await phone.send(bytes, phone.sign(bytes), ReportDraft(fields: ["job_number": .text("1")]))
            let document: ReportDocument = try await phone.user.addDocument(note, to: report.path).decoded()
            try await site.owner.addDocument(plan, to: "\(project)/jobs/\(try #require(report.job).id)")
            _ = try await site.owner.get(document.thumbnailURL)
            try await site.finishJobs()
            try await body(site, phone, report, bytes)
            #expect(
                try await site.store.read { try $0.integrity.wrongCounts() + $0.integrity.erasureLeftovers() } == [])
        }
    }

    @Test func erasingAReportLeavesOnlyItsJobsDocument() async throws {
        try await withAttachments { site, _, report, _ in
            try await site.owner.moveToBin(report)
            try await site.owner.emptyBin()
            try await site.finishJobs()
            #expect(try await site.server.files(in: "originals") == [plan])
            #expect(try await site.server.files(in: "pictures").isEmpty)
            #expect(try await site.count("videos") + site.count("report_documents") + site.count("report_values") == 0)
        }
    }

    @Test func erasingAProjectLeavesNothing() async throws {
        try await withAttachments { site, _, _, _ in
            try await site.store.write { try $0.projects.beginErasing(projectsWhere: "TRUE", at: $1) }
            try await ProjectErasure(store: site.store).eraseMarked()
            try await site.finishJobs()
            #expect(try await site.server.files(in: "originals").isEmpty)
            #expect(try await site.server.files(in: "pictures").isEmpty)
        }
    }

    @Test func exportsHoldTheOriginalsAndTheBundleVerifies() async throws {
        try await withAttachments { site, phone, report, bytes in
            let bundle = try await site.owner.get("\(project)/export?format=evidence").body
            try await withFolder { folder in
                try bundle.write(to: URL(filePath: "\(folder)/bundle.zip"))
                let verification = try Verification(bundleAt: "\(folder)/bundle.zip")
                #expect(verification.isIntact && verification.photos.map(\.signature) == [.valid])
                #expect(verification.photos.map(\.file) == ["photos/\(report.photos[0].id)/original.webm"])
            }
            for zip in try await [
                bundle, site.owner.get("\(project)/export?format=zip").body, phone.user.get("\(api)/account/data").body,
            ] {
                #expect(try await examine(zip, with: "unzip -p FILE *.webm").output == bytes)
                #expect(try await examine(zip, with: "unzip -p FILE *.pdf").output.starts(with: note))
            }
            for query in ["format=evidence", "format=zip", "format=zip&field.job_number=1"] {
                let zip = try await site.owner.get("\(project)/export?\(query)").body
                #expect(try await examine(zip, with: "unzip -p FILE *.pdf").output == note + plan)
            }
        }
    }

    @Test func aBackupNeedsEveryFile() async throws {
        try await withAttachments { site, _, _, _ in
            let needed = try await site.store.read { db in try FileBatch.all.flatMap { try $0.needed(by: db) } }
            #expect(try await Set(needed.map(\.file)) == Set(site.store.files.list("originals/")) && needed.count == 4)
            for file in needed {
                #expect(
                    try await site.store.read { try $0.storedFiles.describe(.missing, in: file) }?.contains(
                        "in fields") == true)
            }
        }
    }

    @Test func anArchiveAndAMoveKeepThem() async throws {
        try await withAttachments { old, _, report, bytes in
            let archive = try await old.owner.get("\(project)/export?format=archive").body
            try await TestServer.with { server in
                let admin = try await server.addUser("admin", isAdmin: true)
                #expect(try await admin.send("POST", "\(api)/archives", body: archive).status < 300)
                let found = try #require(await admin.reports("q=zanzibar").first)
                #expect(found.photos[0].signature?.status == .valid)
                #expect(try await admin.get(found.photos[0].video?.url ?? "").body == bytes)
                #expect(try await admin.get(admin.jobs()[0].documents?[0].url ?? "").body == plan)
            }
            try await old.owner.createProject("other", preset: "site")
            try await old.owner.call(
                "POST", "\(project)/report-moves", #"{"reports":["\#(report.id)"],"to_project":"other"}"#)
            let moved: FeatureCollection<Report> = try await old.owner.get("\(api)/projects/other/reports?q=zanzibar")
                .decoded()
            #expect(try await old.owner.get(moved.features.first?.documents?[0].url ?? "").body == note)
            #expect(try await old.owner.get(moved.features.first?.photos[0].video?.url ?? "").body == bytes)
        }
    }
}
