import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices

@Suite(.serialized) struct AnnotationTests {
    private let arrow = Mark(.arrow, at: PicturePoint(x: 0, y: 0), to: PicturePoint(x: 1, y: 0.5))
    private let words = Mark(.text, colour: .yellow, at: PicturePoint(x: 0.5, y: 0.5), text: "<Crack>")

    @Test func membersSeeMarksThatLeaveThePhotoAndItsReportAsTheyWere() async throws {
        try await Site.with(preset: "litter") { site in
            let report = try await site.owner.submit()
            for _ in 0..<2 {
                #expect(try await save([arrow, words], over: 0, on: report, by: site.owner).status == 200)
            }

            let viewer = try await site.addMember(.viewer)
            var seen = try await viewer.refetch(report)
            let annotations = seen.properties.photos[0].annotations.take()
            #expect(annotations?.marks == [arrow, words] && annotations?.version == 1 && seen == report)
            #expect(try await viewer.page(of: report).contains("&lt;Crack&gt;</text>"))
            #expect(try await viewer.events(about: report).map(\.action) == [.reportAnnotated, .reportCreated])
            #expect(try await site.server.stranger.refetch(report).photos[0].annotations == nil)
            #expect(try await !site.server.stranger.page(of: report).contains("Crack"))
        }
    }

    @Test func aStaleEditIsRefused() async throws {
        try await Site.with { site in
            let report = try await site.owner.submit()
            _ = try await save([arrow], over: 0, on: report, by: site.addMember(.reviewer, named: "ada"))
            let late = try await save([words], over: 0, on: report, by: site.owner)
            #expect(late.outcome == "409 edit_conflict" && late.text.contains("ada changed"))
            let cleared: Annotations = try await save([], over: 1, on: report, by: site.owner).decoded()
            #expect(cleared.marks.isEmpty && cleared.version == 2 && cleared.editor?.name == "owner")
        }
    }

    @Test func marksAreCheckedAndLimited() async throws {
        try await Site.with { site in
            let (report, at) = (try await site.owner.submit(), arrow.at)
            let faults = [
                ("marks", Array(repeating: arrow, count: 101)), ("marks.0.kind", [Mark("circle", at: at, to: at)]),
                ("marks.1.colour", [arrow, Mark(.box, colour: "url(#x)", at: at, to: at)]),
                ("marks.0.to", [Mark(.box, at: at)]), ("marks.0.text", [Mark(.text, at: at, text: " ")]),
                ("marks.0.at", [Mark(.box, at: PicturePoint(x: 1e308, y: 0), to: at)]),
                ("marks.0.text", [Mark(.text, at: at, text: String(repeating: "x", count: 61))]),
            ]
            for (field, marks) in faults {
                let reply = try await save(marks, over: 0, on: report, by: site.owner)
                #expect(reply.outcome == "422 invalid_field \(field)")
            }
            #expect(throws: Problem.self) { try [Mark(.box, at: at, to: PicturePoint(x: 0, y: .nan))].validated() }
        }
    }

    private func save(_ marks: [Mark], over version: Int, on report: Report, by client: TestClient) async throws
        -> TestClient.Reply
    {
        try await client.send(
            API.editAnnotations, AnnotationsEdit(marks: marks, version: version), Argument(.project, "fields"),
            Argument(.photo, report.photos[0].id))
    }
}
