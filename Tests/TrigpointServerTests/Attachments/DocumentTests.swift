import Foundation
import TestServer
import Testing
import TrigpointAPI

struct DocumentTests {
    @Test func aDocumentIsStoredOnceShownAsPicturesAndFoundByItsText() async throws {
        try await Site.with { site in
            let (report, bytes) = (try await site.owner.submit(), pdf("Delivery note", "12 pallets of Zanzibar"))
            _ = try await site.owner.submit(nil, [photo(2)])
            let path = "\(report.path)/documents?upload=\(secret(of: try await site.owner.upload(bytes)))"
            let document: ReportDocument = try await site.owner.send("POST", path).decoded()
            #expect(
                try await [site.owner.send("POST", path).status, site.owner.addDocument(bytes, to: report.path).status]
                    == [200, 200])
            #expect(try await site.owner.refetch(report).documents == [document] && document.pageCount == 2)
            #expect(try await site.owner.reports("q=pallets+zanzibar").map(\.id) == [report.id])

            let download = try await site.owner.get(document.url)
            #expect(download.body == bytes && download["Content-Disposition"]?.hasPrefix("attachment") == true)
            #expect(
                download["Content-Security-Policy"]?.hasPrefix("sandbox") == true
                    && download["X-Content-Type-Options"] == "nosniff")
            #expect(try await JPEGHeader(site.owner.get(document.thumbnailURL).body).height == 400)
            #expect(try await JPEGHeader(site.owner.get(document.pagesURL + "/2").body).height == 2400)
            for page in [0, 3] { #expect(try await site.owner.get("\(document.pagesURL)/\(page)").status == 404) }

            #expect(try await site.owner.call("DELETE", document.url).status == 204)
            #expect(try await site.owner.reports("q=zanzibar").isEmpty)
            #expect(try await !site.server.files(in: "originals").contains(bytes))
        }
    }

    @Test func whatIsNoWholePDFIsRefusedWithItsCause() async throws {
        try await Site.with { site in
            let report = try await site.owner.submit()
            for (bytes, cause) in [(try photo(), "not a PDF"), (pdf("Note").prefix(200), "damaged")] {
                let reply = try await site.owner.addDocument(bytes, to: report.path)
                #expect(reply.outcome == "415 not_a_document" && reply.text.contains(cause))
            }
            try await site.patch(#"{"features":{"attachments":false}}"#)
            #expect(try await site.owner.addDocument(pdf("Note"), to: report.path).outcome == "409 feature_off")
        }
    }

    @Test func anApprovedRecordKeepsItsDocuments() async throws {
        try await Site.with(preset: "site") { site in
            let (author, reviewer) = try await (site.addMember(.contributor), site.addMember(.reviewer))
            let report = try await author.submit(inJob: "1")
            let document: ReportDocument = try await author.addDocument(pdf("Note"), to: report.path).decoded()
            try await site.owner.approve(report)
            #expect(try await author.addDocument(pdf("Other"), to: report.path).outcome == "409 locked")
            for (member, status) in [(author, 409), (reviewer, 403), (site.owner, 204)] {
                #expect(try await member.call("DELETE", document.url).status == status)
            }
        }
    }

    @Test func aJobsDocumentsAreItsCrewsAndFollowItIntoAMerger() async throws {
        try await Site.with(preset: "site") { site in
            let (crew, other) = try await (site.addMember(.contributor), site.addMember(.contributor, named: "other"))
            let north = try await site.owner.addCrew("North", of: "contributor")
            let (job, twin) = try await (site.owner.addJob("1") { $0.crew = north.id }, site.owner.addJob("2"))
            try await site.patch(#"{"features":{"own_jobs_only":true}}"#)
            let plan: ReportDocument = try await site.owner.addDocument(
                pdf("Roof plan"), to: "\(project)/jobs/\(job.id)"
            ).decoded()
            for text in ["Roof plan", "Permit"] {
                try await site.owner.addDocument(pdf(text), to: "\(project)/jobs/\(twin.id)")
            }
            #expect(try await crew.jobs("q=roof").map(\.documents) == [[plan]])
            #expect(try await [crew.get(plan.url).status, other.get(plan.url).status] == [200, 404])

            try await site.owner.call("POST", "\(project)/jobs/\(twin.id)/merger", #"{"into":"\#(job.id)"}"#)
            #expect(try await site.owner.jobs().map(\.documents?.count) == [2])
            try await site.owner.call("DELETE", "\(project)/jobs/\(job.id)")
            try await site.finishJobs()
            #expect(try await site.server.files(in: "originals").isEmpty)
            #expect(try await site.count("projects WHERE stored_bytes = 0") == 1)
        }
    }
}
