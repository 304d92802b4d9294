import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices

extension Site {
    static func nearby(_ configure: (inout ServerOptions) -> Void = { _ in }, body: (Site) async throws -> Void)
        async throws
    {
        try await with(preset: "nearby", configure, body: body)
    }

    /// Joins the project as a guest with this nickname, and returns a client for the guest.
    func join(_ nickname: String) async throws -> TestClient {
        let joined: Joined = try await server.stranger.call(
            "POST", "\(project)/participants", #"{"nickname":"\#(nickname)"}"#
        ).decoded()
        return owner.using(token: joined.session?.token)
    }

    func edit(_ edit: ProjectEdit) async throws {
        let _: Project = try await owner.send(API.editProject, edit, Argument(.project, "fields")).decoded()
    }
}

extension TestClient {
    @discardableResult
    func publish(
        _ title: String = "Gate", at latitude: Double = 52.37, _ longitude: Double = 4.89,
        _ change: (inout ReportDraft) -> Void = { _ in }
    )
        async throws -> Report
    {
        var draft = ReportDraft(title: title, latitude: latitude, longitude: longitude)
        change(&draft)
        return try await submit(draft)
    }

    func feed(_ query: String = "") async throws -> FeatureCollection<Report> {
        try await get("\(project)/feed?\(query)").decoded()
    }

    @discardableResult
    func vote(_ value: Int, on report: Report) async throws -> Reply {
        try await call("PUT", "\(report.path)/vote", #"{"value":\#(value)}"#)
    }

    @discardableResult
    func comment(_ text: String, on report: Report, id: ReportComment.ID = .init()) async throws -> Reply {
        try await send(
            API.putComment, CommentDraft(text: text), Argument(.project, "fields"), Argument(.report, report.id),
            Argument(.comment, id))
    }

    func comments(on report: Report) async throws -> [String] {
        try await items(ReportComment.self, at: "\(report.path)/comments").map(\.text)
    }

    func addPlace(_ name: String, at latitude: Double = 52.37, _ longitude: Double = 4.89) async throws -> Place {
        try await send(
            API.putPlace, PlaceDraft(name: name, latitude: latitude, longitude: longitude),
            Argument(.project, "fields"),
            Argument(.place, Place.ID())
        ).decoded()
    }

    func inbox() async throws -> Inbox { try await get("\(api)/notifications").decoded() }
}
