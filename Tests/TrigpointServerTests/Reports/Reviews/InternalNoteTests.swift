import TestServer
import Testing
import TrigpointAPI

struct InternalNoteTests {
    @Test func anInternalNoteReachesNobodyButReviewers() async throws {
        try await Site.litter { site in
            let (author, viewer) = try await (site.addMember(.contributor), site.addMember(.viewer))
            let report = try await author.publish()
            _ = try await site.addWebhook()
            try await site.owner.review(report, ReviewDraft(action: .note, text: "Thanks", internalNote: "Hush one"))
            let (events, deliveries) = try await (site.count("events"), site.count("webhook_deliveries"))
            try await site.owner.review(report, ReviewDraft(action: .internalNote, text: "Hush two"))
            let bulk = BulkReviewDraft(action: .internalNote, text: "Hush three", reports: [SeenReport(id: report.id)])
            #expect(try await site.owner.review(bulk).decoded(as: BulkReviewOutcome.self).reviewed == [report.id])

            #expect(try await [site.count("events"), site.count("webhook_deliveries")] == [events, deliveries])
            #expect(try await author.inbox().items.map(\.text) == ["owner sent you a message about “Gate”."])
            #expect(try await author.reviews(of: report).map(\.text) == ["Thanks"])
            #expect(
                try await site.owner.reviews(of: report).map(\.text) == [
                    "Hush three", "Hush two", "Hush one", "Thanks",
                ])
            #expect(try await site.owner.page(of: report).contains("Hush two"))

            // Exports and webhooks include the report, so not even an owner's copy may contain the note.
            #expect(try await site.owner.refetch(report).review?.text == "Thanks")
            let link = try await site.mail(report, from: site.owner).link
            let endpoints = [
                report.path, "\(report.path)/reviews", "\(project)/reports", "\(project)/events?report=\(report.id)",
                "\(project)/export?format=csv", "\(project)/export?format=geojson", "\(api)/notifications",
                "/open311/fields/v2/requests.json", "/open311/fields/v2/servicerequestupdates.json",
                "/ogc/collections/fields/items", "/projects/fields/reports/\(report.id)", "/inbox", link,
            ]
            for client in [author, viewer, site.server.stranger] {
                for endpoint in endpoints {
                    let reply = try await (endpoint.hasPrefix(api) ? client : client.browser).get(endpoint)
                    #expect(reply.status != 404 && !reply.text.contains("Hush"), "\(endpoint)")
                }
                #expect(try await client.reports("q=hush") == [])
            }
        }
    }

    @Test func aNoteGoesWithADecisionOnceAndOnlyFromAReviewer() async throws {
        try await Site.with { site in
            let author = try await site.addMember(.contributor)
            let report = try await author.submit()
            var draft = ReviewDraft(action: .reject, text: "Too dark", internalNote: "Third time")
            for _ in 1...2 { #expect(try await site.owner.review(report, draft).status == 200) }
            draft.internalNote = "Fourth time"
            #expect(try await site.owner.review(report, draft).outcome == "409 review_id_reused")
            for own in [
                ReviewDraft(action: .internalNote, text: "Mine"),
                ReviewDraft(action: .reopen, internalNote: "Mine", version: 2),
            ] {
                #expect(try await author.review(report, own).status == 403)
            }
            #expect(try await site.owner.reviews(of: report).map(\.action) == [.internalNote, .reject])
            #expect(try await author.refetch(report).review?.text == "Too dark")
        }
    }

    @Test func theConsoleStartsWithTheNoteAndNeverSendsItInPlaceOfAMessage() async throws {
        try await Site.with { site in
            let author = try await site.addMember(.contributor)
            let report = try await author.submit()
            let page = try await site.owner.page(of: report)
            let boxes = ["internal_note", "text"].compactMap { page.firstRange(of: #"name="\#($0)""#)?.lowerBound }
            #expect(boxes.count == 2 && boxes == boxes.sorted())

            func press(_ form: String) async throws -> Int {
                try await site.owner.browser.postForm("/projects/fields/reports/\(report.id)/review", form).status
            }
            #expect(try await press("verdict=reject&internal_note=Hush&text=") == 422)
            #expect(try await press("verdict=note&internal_note=Hush&text=") == 422)
            #expect(try await press("verdict=internal_note&internal_note=Hush&text=Hello") == 422)
            #expect(try await site.count("reviews") == 0)
            #expect(try await press("verdict=internal_note&internal_note=Hush&text=") == 303)
            #expect(try await press("verdict=approve&internal_note=Hush+again&text=") == 303)
            #expect(try await author.reviews(of: report).map(\.text) == [""])
            #expect(try await site.owner.reviews(of: report).map(\.text) == ["Hush again", "", "Hush"])
        }
    }

    @Test func aMailedLinkShowsNothingThatReviewersWroteOrDrew() async throws {
        try await Site.with { site in
            try await site.publish(FormField("cost", isPrivate: true))
            let report = try await site.owner.submitTitled("Gate", ["cost": .text("Hush cost")])
            try await site.owner.review(report, ReviewDraft(action: .reject, text: "Hush reason"))
            let marks = #"{"version":0,"marks":[{"kind":"text","colour":"red","at":{"x":0,"y":0},"text":"Hush mark"}]}"#
            let drawn = try await site.owner.call("PUT", "\(project)/photos/\(report.photos[0].id)/annotations", marks)
            let page = try await site.server.stranger.get(site.mail(report, from: site.owner).link).text
            #expect(drawn.status == 200 && page.contains("Gate") && !page.contains("Hush"))
        }
    }
}
