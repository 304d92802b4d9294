import TestServer
import TrigpointAPI

extension TestClient {
    @discardableResult
    func review(_ report: Report, _ draft: ReviewDraft) async throws -> Reply {
        try await send(API.reviewReport, draft, Argument(.project, "fields"), Argument(.report, report.id))
    }

    func review(_ draft: BulkReviewDraft) async throws -> Reply {
        try await send(API.reviewReports, draft, Argument(.project, "fields"))
    }

    func workList(_ query: String = "") async throws -> WorkList {
        try await get("\(project)/work-list?\(query)").decoded()
    }

    func reviews(of report: Report) async throws -> [Review] {
        try await items(Review.self, at: "\(report.path)/reviews")
    }

    func events(about report: Report) async throws -> [Event] {
        try await items(Event.self, at: "\(project)/events?report=\(report.id)")
    }

    func page(of report: Report) async throws -> String {
        try await browser.get("/projects/fields/reports/\(report.id)").text
    }
}
