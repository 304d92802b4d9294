import Foundation
import TestServer
import Testing
import TrigpointAPI

private let fields = Argument(.project, "fields")

extension TestClient {
    @discardableResult
    func addJob(_ number: String, _ change: (inout JobDraft) -> Void = { _ in }) async throws -> SiteJob {
        var draft = JobDraft(number: number)
        change(&draft)
        return try await send(API.putSiteJob, draft, fields, Argument(.siteJob, SiteJob.ID())).decoded()
    }

    func jobs(_ query: String = "") async throws -> [SiteJob] {
        try await items(SiteJob.self, at: "\(project)/jobs?\(query)")
    }

    func addCrew(_ name: String, of members: String...) async throws -> Crew {
        try await send(API.putCrew, CrewDraft(name: name, members: members), fields, Argument(.crew, Crew.ID()))
            .decoded()
    }

    @discardableResult
    func submit(inJob number: String, _ change: (inout ReportDraft) -> Void = { _ in }) async throws -> Report {
        var draft = ReportDraft(latitude: 52.37, longitude: 4.89, fields: ["job_number": .text(number)])
        change(&draft)
        return try await submit(draft)
    }

    func approve(_ reports: Report...) async throws {
        for report in reports {
            try #require(
                await send(API.reviewReport, ReviewDraft(action: .approve), fields, Argument(.report, report.id)).status
                    < 300)
        }
    }

    func addGallery(_ filter: String, _ change: (inout GalleryDraft) -> Void = { _ in }) async throws -> ClientGallery {
        var draft = GalleryDraft(name: "For the client", filter: filter)
        change(&draft)
        return try await send(API.createGallery, draft, fields).decoded()
    }
}

extension ClientGallery {
    var path: String { "/gallery/\(secret(of: url))" }
}

extension SiteJob {
    var path: String { "\(project)/jobs/\(id)" }
}
