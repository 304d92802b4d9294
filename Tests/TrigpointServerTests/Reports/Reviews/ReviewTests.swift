import TestServer
import Testing
import TrigpointAPI

@Suite(.serialized) struct ReviewTests {
    @Test func theWorkListHoldsWhatWaitsOldestFirst() async throws {
        try await Site.with { site in
            var reports: [Report] = []
            for _ in 0..<5 { reports.append(try await site.owner.submit()) }
            try await site.owner.review(reports[1], ReviewDraft(action: .approve))
            try await site.owner.review(reports[2], ReviewDraft(action: .note, text: "Later"))
            try await site.owner.call("DELETE", reports[3].path)

            let first = try await site.owner.workList("limit=2")
            #expect(first.count == 3 && first.items.map(\.id) == [reports[0].id, reports[2].id])
            try await site.owner.review(reports[0], ReviewDraft(action: .approve))
            let rest = try await site.owner.workList("limit=2&cursor=\(first.nextCursor ?? "")")
            #expect(rest.count == 2 && rest.items.map(\.id) == [reports[4].id] && rest.nextCursor == nil)
        }
    }

    @Test func aRejectedReportIsCorrectedSentAgainAndApproved() async throws {
        try await Site.with { site in
            let author = try await site.addMember(.contributor)
            let report = try await author.submit()
            #expect(try await author.review(report, ReviewDraft(action: .reopen, version: 1)).status == 403)
            try await site.owner.review(report, ReviewDraft(action: .reject, text: " Too dark "))
            let rejected = try await author.refetch(report)
            #expect(rejected.status == "declined" && rejected.review?.text == "Too dark")
            #expect(try await author.review(report, ReviewDraft(action: .approve, version: 2)).status == 403)

            try await author.call("PATCH", report.path, #"{"title":"At dusk"}"#)
            let again: Report = try await author.review(report, ReviewDraft(action: .reopen, version: 3)).decoded()
            #expect(try await site.owner.workList().items == [again] && again.review == nil)
            try await site.owner.review(report, ReviewDraft(action: .approve, version: again.version))
            #expect(try await author.review(report, ReviewDraft(action: .reopen, version: 5)).status == 403)

            let reviews = try await author.reviews(of: report)
            #expect(reviews.map(\.action) == [.approve, .reopen, .reject])
            let events = try await author.events(about: report).filter { $0.details.first?.count == 36 }
            #expect(events.map(\.action) == [.reportApproved, .reportReopened, .reportRejected])
            #expect(events.flatMap(\.details) == reviews.map(\.id.description))

            try await site.owner.call("PATCH", report.path, #"{"status":"declined"}"#)
            #expect(try await author.refetch(report).review == nil)
        }
    }

    @Test func ofReviewersWhoActAtOnceOneDecidesAndAllNotesAreKept() async throws {
        try await Site.with { site in
            let (report, other) = try await (site.owner.submit(), site.addMember(.reviewer, named: "ada"))
            let outcomes = try await concurrently(6) {
                try await other.review(report, ReviewDraft(action: .note, text: "Seen", version: 1))
                return try await other.review(report, ReviewDraft(action: .approve, version: 1)).outcome
            }
            #expect(outcomes.sorted() == ["200"] + Array(repeating: "409 edit_conflict", count: 5))
            #expect(try await other.reviews(of: report).count == 7)

            for version in [nil, 1, 3, Int.min, Int.max] {
                let late = try await site.owner.review(
                    report, ReviewDraft(action: .reject, text: "No", version: version))
                #expect(late.status == 409 && late.text.contains("ada approved this report"))
            }
            let overruling = ReviewDraft(action: .reject, text: "No", version: 2)
            #expect(try await site.owner.review(report, overruling).decoded(as: Report.self).status == "declined")
        }
    }

    @Test func aRepeatSucceedsAndUndoesNothing() async throws {
        try await Site.with { site in
            let report = try await site.owner.submit()
            var draft = ReviewDraft(action: .approve, version: 1)
            try await site.owner.review(report, draft)
            try await site.owner.review(report, ReviewDraft(action: .reopen, version: 2))
            #expect(try await site.owner.review(report, draft).decoded(as: Report.self).status == "submitted")
            #expect(try await site.owner.events(about: report).count == 3)
            #expect(try await site.addMember(.reviewer).review(report, draft).outcome == "409 review_id_reused")
            draft.text = "Other words"
            #expect(try await site.owner.review(report, draft).outcome == "409 review_id_reused")
        }
    }

    @Test func aBulkReviewSaysWhatItSkippedAndWhy() async throws {
        try await Site.with { site in
            let owner = site.owner
            let (fresh, edited, decided, binned) = try await (
                owner.submit(), owner.submit(), owner.submit(), owner.submit()
            )
            try await owner.call("PATCH", edited.path, #"{"title":"Gate"}"#)
            try await owner.review(decided, ReviewDraft(action: .approve))
            try await owner.call("DELETE", binned.path)
            let seen =
                [edited, fresh].map { SeenReport(id: $0.id, version: 1) }
                + [decided.id, binned.id, Report.ID()].map { SeenReport(id: $0) }
            let draft = BulkReviewDraft(action: .reject, text: "Wrong job", reports: seen)

            let outcome: BulkReviewOutcome = try await owner.review(draft).decoded()
            #expect(outcome.reviewed == [fresh.id])
            #expect(outcome.skipped.map(\.id) == seen.map(\.id).filter { $0 != fresh.id })
            for (skipped, cause) in zip(outcome.skipped, ["changed the title", "approved", "bin", "never existed"]) {
                #expect(skipped.problem.detail.contains(cause))
            }
            #expect(try await owner.review(draft).decoded(as: BulkReviewOutcome.self) == outcome)
            #expect(try await site.count("reviews") == 2)

            for reports in [[], [seen[0], seen[0]], (0...200).map { _ in SeenReport(id: Report.ID()) }] {
                let reply = try await owner.review(BulkReviewDraft(action: .approve, reports: reports))
                #expect(reply.outcome == "422 invalid_field reports")
            }
        }
    }

    @Test func invalidReviewsAreRefused() async throws {
        try await Site.with { site in
            let report = try await site.owner.submit()
            let faults = [
                (ReviewDraft(action: .reject, text: " \n"), "422 invalid_field text"),
                (ReviewDraft(action: .note), "422 invalid_field text"),
                (ReviewDraft(action: .note, text: String(repeating: "x", count: 10_001)), "422 invalid_field text"),
                (ReviewDraft(action: "praise"), "422 invalid_field action"),
                (ReviewDraft(action: .reopen), "409 edit_conflict"),
            ]
            for (draft, outcome) in faults { #expect(try await site.owner.review(report, draft).outcome == outcome) }
            #expect(try await site.owner.refetch(report) == report)
        }
    }

    @Test func aProjectWithoutReviewTakesNotesWhichOnlyAuthorAndReviewersRead() async throws {
        try await Site.with(preset: "litter") { site in
            let author = try await site.addMember(.contributor, named: "author")
            let report = try await author.submit()
            #expect(try await site.owner.get("\(project)/work-list").outcome == "409 not_reviewed")
            #expect(try await site.owner.review(report, ReviewDraft(action: .approve)).outcome == "409 not_reviewed")
            try await site.owner.review(report, ReviewDraft(action: .note, text: "<b>Between us"))

            let others = try await [site.addMember(.viewer), site.addMember(.contributor), site.server.stranger]
            for (client, sees) in [(author, true), (site.owner, true)] + others.map({ ($0, false) }) {
                #expect(try await client.get("\(project)/reports").text.contains("Between us") == sees)
                #expect(try await client.page(of: report).contains("&lt;b&gt;Between us") == sees)
                #expect(try await !client.get("\(project)/events?report=\(report.id)").text.contains("Between us"))
            }
            #expect(try await site.owner.browser.get("/projects/fields/history").text.contains("Between us"))
        }
    }
}
