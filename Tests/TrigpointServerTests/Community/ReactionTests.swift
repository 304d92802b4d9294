import TestServer
import Testing
import TrigpointAPI

struct ReactionTests {
    @Test func concurrentVotesAddUp() async throws {
        try await Site.nearby { site in
            let post = try await site.owner.publish()
            var voters: [TestClient] = []
            for number in 0..<12 { voters.append(try await site.join("voter\(number)")) }
            try await withThrowingDiscardingTaskGroup { group in
                for (number, voter) in voters.enumerated() {
                    group.addTask {
                        _ = try await concurrently(3) { try await voter.vote(.random(in: -1...1), on: post).status }
                        _ = try await concurrently(2) {
                            try await voter.vote([1, 1, -1, 0][number % 4], on: post).status
                        }
                    }
                }
            }
            let reactions = try await voters[2].refetch(post).reactions
            #expect((reactions?.upVotes, reactions?.downVotes, reactions?.ownVote) == (6, 3, -1))
            #expect(try await voters[0].vote(2, on: post).outcome == "422 invalid_field value")
        }
    }

    @Test func commentsRepeatSafelyAndOnlyTheirAuthorDeletesThem() async throws {
        try await Site.nearby { site in
            let (ada, post, id) = try await (site.join("ada"), site.owner.publish(), ReportComment.ID())
            #expect(
                try await [ada.comment("First", on: post, id: id), ada.comment("First", on: post, id: id)].map(\.status)
                    == [201, 200])
            #expect(try await ada.comment("Other", on: post, id: id).outcome == "409 id_reused")
            #expect(try await ada.comment(" ", on: post).outcome == "422 invalid_field text")
            try await site.owner.comment("Second", on: post)
            #expect(try await site.server.stranger.comments(on: post) == ["First", "Second"])

            #expect(try await site.owner.call("DELETE", "\(post.path)/comments/\(id)").status == 403)
            try await ada.call("DELETE", "\(post.path)/comments/\(id)")
            try await ada.comment("First", on: post, id: id)
            #expect(try await ada.comments(on: post) == ["Second"])
            #expect(try await ada.refetch(post).reactions?.commentCount == 1)
        }
    }

    @Test func aReaderIsCountedOnceADayAndOwnersSeeTheDays() async throws {
        try await Site.nearby { site in
            let (ada, post) = try await (site.join("ada"), site.owner.publish())
            for reader in [ada, ada, site.owner, site.server.stranger] {
                try await reader.call("POST", "\(project)/views", #"{"reports":["\#(post.id)"]}"#)
            }
            site.server.advanceClock(by: .days(1))
            _ = try await ada.browser.get("/projects/fields/reports/\(post.id)")
            let days: Page<DayCount> = try await site.owner.get("\(project)/statistics").decoded()
            #expect(days.items.prefix(2).map { [$0.posts, $0.people, $0.views] } == [[0, 0, 1], [1, 2, 2]])
            #expect(try await ada.refetch(post).reactions?.viewCount == 3)
        }
    }
}
