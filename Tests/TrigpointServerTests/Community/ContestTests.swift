import Database
import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointOperations
@testable import TrigpointServices
@testable import TrigpointStore

struct ContestTests {
    private let closing = #"{"community":{"closes_on":"2001-01-01"}}"#

    private func publish(_ draft: ResultDraft, on site: Site) async throws -> TestClient.Reply {
        try await site.owner.send(API.publishResult, draft, Argument(.project, "fields"))
    }

    private func preview(_ basis: String, places: Int = 3, on site: Site) async throws -> ContestResult {
        try await site.owner.call(
            "POST", "\(project)/result/preview", #"{"basis":"\#(basis)","winning_places":\#(places)}"#
        ).decoded()
    }

    private func lines(on site: Site) async throws -> [String] {
        try await site.server.stranger.get("\(project)/result").decoded(as: ContestResult.self).entries.map {
            "\($0.isTied ? "=" : "")\($0.place) \($0.report?.title ?? "withdrawn") \($0.netVotes) \($0.realName ?? "-")"
        }
    }

    @Test func ownVotesDoNotCountAndTiesShareAPlace() async throws {
        try await Site.with(preset: "campaign") { site in
            let (ada, bo, cy) = try await (site.join("ada"), site.join("bo"), site.join("cy"))
            let posts = try await [ada.publish("A"), bo.publish("B"), cy.publish("C")]
            for voter in [ada, bo, cy] { for post in posts.prefix(2) { try await voter.vote(1, on: post) } }
            try await ada.vote(1, on: posts[2])
            let board: Leaderboard = try await ada.get("\(project)/leaderboard").decoded()
            #expect(board.posts.map(\.reactions?.upVotes) == [2, 2, 1])
            #expect(board.places == [1, 1, 3] && board.people.map(\.place) == [1, 1, 3])
        }
    }

    @Test func theLimitOfEntriesAlsoHoldsForTheBin() async throws {
        try await Site.with(preset: "campaign") { site in
            try await site.patch(#"{"community":{"entry_limit":1}}"#)
            let ada = try await site.join("ada")
            let first = try await ada.publish()
            #expect(try await ada.post(ReportDraft(title: "Two"), [photo()]).problem?.reason == "too_many_entries")
            try await ada.moveToBin(first)
            try await ada.publish("Two")
            #expect(try await ada.call("POST", "\(first.path)/restore").problem?.reason == "too_many_entries")
        }
    }

    @Test func theJuryScoresBlindAndItsShortlistDecides() async throws {
        try await Site.with(preset: "campaign") { site in
            let (ada, juror) = try await (site.join("Quokka"), site.addMember(.viewer))
            let posts = try await [ada.publish("A"), ada.publish("B"), ada.publish("C"), site.owner.publish("Own")]
            for (post, score) in zip(
                posts, [#"{"score":10}"#, #"{"score":6,"is_shortlisted":true}"#, #"{"score":7,"is_shortlisted":true}"#])
            {
                try await juror.call("PUT", "\(post.path)/score", score)
            }
            try await site.owner.call("PUT", "\(posts[1].path)/score", #"{"score":9}"#)
            #expect(try await site.owner.call("PUT", "\(posts[3].path)/score", #"{"score":9}"#).status == 403)
            #expect(try await juror.call("PUT", "\(posts[0].path)/score", #"{"score":11}"#).status == 422)
            #expect(try await juror.items(JuryEntry.self, at: "\(project)/jury").map(\.title) == ["Own"])
            for text in try await [
                juror.get("\(project)/jury?list=all").text, juror.browser.get("/projects/fields/jury?list=all").text,
            ] {
                #expect(text.contains("photos/") && !text.contains("Quokka"))
            }
            let preview: ContestResult = try await site.owner.call(
                "POST", "\(project)/result/preview", #"{"basis":"jury"}"#
            ).decoded()
            #expect(preview.entries.map(\.meanScore) == [7.5, 7])

            #expect(try await publish(ResultDraft(basis: .jury), on: site).text.contains("still open"))
            try await site.patch(closing)
            try await juror.call("PUT", "\(posts[2].path)/score", #"{"score":8,"is_shortlisted":true}"#)
            #expect(
                try await publish(ResultDraft(basis: .jury, fingerprint: preview.fingerprint), on: site).status == 409)
            #expect(try await publish(ResultDraft(basis: .jury), on: site).text.contains("not on the shortlist"))
            let unlisted = try await self.preview("scores", on: site)
            #expect(unlisted.entries.map(\.meanScore) == [10, 8, 7.5])
            #expect(!unlisted.warnings.contains { $0.contains("shortlist") })
            let seen = try await self.preview("jury", on: site)
            #expect(seen.warnings.contains("Entries in this ranking that owner has not scored: 1."))
            #expect(
                try await publish(ResultDraft(basis: .votes, fingerprint: seen.fingerprint), on: site).status == 409)
            #expect(try await publish(ResultDraft(basis: .jury, fingerprint: seen.fingerprint), on: site).status == 200)
            #expect(try await lines(on: site) == ["1 C 0 -", "2 B 0 -"])
        }
    }

    @Test func aJurorWithNoRoleSeesOnlyWhatIsPublicAndScoresEndWithAChange() async throws {
        try await Site.with(preset: "campaign") { site in
            let (ada, juror) = try await (site.join("ada"), site.join("jo"))
            let post = try await ada.publish("A")
            let owner = site.owner.browser
            #expect(try await juror.get("\(project)/jury").status == 403)
            #expect(try await owner.postForm("/projects/fields/jurors", "user=jo").status == 303)
            try await juror.call("PUT", "\(post.path)/score", #"{"score":9}"#)
            #expect(try await juror.get("\(project)/photos/\(post.photos[0].id)/original").status == 404)
            #expect(try await preview("jury", on: site).entries.map(\.meanScore) == [9])

            try await ada.call("PUT", "\(project)/photos/\(post.photos[0].id)/retouch", #"{"quarter_turns":1}"#)
            #expect(try await juror.items(JuryEntry.self, at: "\(project)/jury").map(\.title) == ["A"])
            try await juror.call("PUT", "\(post.path)/score", #"{"score":9}"#)
            #expect(try await owner.postForm("/projects/fields/jurors", "user=jo&action=remove").status == 303)
            #expect(try await preview("jury", on: site).entries == [])
            #expect(try await juror.get("\(project)/jury").status == 403)
        }
    }

    @Test func blockingWithdrawsVotesAndAWinnerStaysAsItWon() async throws {
        try await Site.with(preset: "campaign") { site in
            let (ada, bo, fake) = try await (site.join("ada"), site.join("bo"), site.join("fake"))
            let post = try await ada.publish("A")
            let (entrant, picture) = ("\(project)/entrant", "\(project)/photos/\(post.photos[0].id)")
            #expect(
                try await ada.call("PUT", entrant, #"{"real_name":"Ada","contact":"ada.example.org"}"#).status == 422)
            try await ada.call("PUT", entrant, #"{"real_name":"Ada","contact":"0123"}"#)
            for voter in [bo, fake] { try await voter.vote(1, on: post) }
            try await site.owner.call("PUT", "\(project)/blocks/fake")
            try await site.patch(closing)
            #expect(try await ada.call("PUT", entrant, #"{"real_name":"Other","contact":"0123"}"#).status == 409)
            #expect(try await site.owner.get("\(picture)/press").status == 404)
            #expect(try await publish(ResultDraft(basis: .votes), on: site).status == 200)
            #expect(try await lines(on: site) == ["1 A 1 Ada"])

            let blackout = #"{"blackouts":[{"x":0,"y":0,"width":0.1,"height":0.1}]}"#
            #expect(try await site.owner.call("PUT", "\(picture)/retouch", #"{"quarter_turns":1}"#).status == 409)
            #expect(try await site.owner.call("PUT", "\(picture)/retouch", blackout).status == 200)
            #expect(
                try await [site.owner.get("\(picture)/press"), bo.get("\(picture)/press")].map(\.status) == [200, 404])
            try await ada.moveToBin(post)
            #expect(
                try await site.owner.get("\(project)/contest-export?table=votes&format=csv").text.contains(
                    post.id.description))
        }
    }

    @Test func aPublishedResultSurvivesWhateverPeopleDoAndAnArchive() async throws {
        try await Site.with(preset: "campaign") { site in
            let (ada, bo, cy, voter) = try await (
                site.join("ada"), site.join("bo"), site.join("cy"), site.join("Quokka")
            )
            for (client, name) in [(ada, "Ada L"), (bo, "Zanzibar"), (cy, "Cy D")] {
                try await client.call("PUT", "\(project)/entrant", #"{"real_name":"\#(name)","contact":"0123"}"#)
            }
            let posts = try await [ada.publish("A"), bo.publish("B"), cy.publish("C")]
            for post in posts { try await voter.vote(1, on: post) }
            for post in posts.prefix(2) { try await cy.vote(1, on: post) }
            try await site.patch(closing)
            #expect(
                try await ada.call("PATCH", posts[0].path, #"{"title":"Late"}"#).problem?.reason == "entries_closed")
            let seen = try await preview("votes", places: 1, on: site)
            #expect(seen.warnings == ["Has the same file as another entry: “A”, “B”, “C”."])
            let draft = ResultDraft(basis: .votes, winningPlaces: 1, fingerprint: seen.fingerprint)
            #expect(try await publish(draft, on: site).status == 200)
            #expect(try await lines(on: site) == ["=1 A 2 Ada L", "=1 B 2 Zanzibar", "3 C 1 -"])
            #expect(try await ada.inbox().items.map(\.text) == ["Congratulations: “A” has won place 1 in fields."])
            #expect(try await cy.inbox().items == [])

            try await site.patch(#"{"community":{"closes_on":null},"features":{"contest":false}}"#)
            try await site.patch(#"{"features":{"contest":true}}"#)
            let attempts = try await [
                ada.vote(1, on: posts[2]), cy.vote(0, on: posts[0]),
                site.owner.call("PATCH", posts[0].path, #"{"title":"X"}"#),
                ada.call("PUT", "\(project)/photos/\(posts[0].photos[0].id)/retouch", #"{"quarter_turns":1}"#),
                ada.call("PUT", "\(project)/entrant", #"{"real_name":"Rude","contact":"0123"}"#),
                site.owner.call("PUT", "\(posts[2].path)/score", #"{"score":9}"#),
                site.owner.post(ReportDraft(title: "Late"), [photo()]),
                publish(ResultDraft(basis: .votes), on: site),
            ]
            #expect(attempts.map(\.status) == Array(repeating: 409, count: 8))
            for leaver in [voter, bo] {
                #expect(try await leaver.send(API.deleteAccount, AccountDeletion(password: nil)).status < 300)
            }

            let expected = ["=1 A 2 Ada L", "=1 withdrawn 2 -", "3 C 1 -"]
            #expect(try await lines(on: site) == expected)
            #expect(try await ada.refetch(posts[0]).reactions?.upVotes == 2)
            #expect(try await site.traces(of: ["Quokka", "Zanzibar"]) == [])
            #expect(try await site.administration.check().faults == [])

            let archive = try await site.owner.get("\(project)/export?format=archive").body
            try await TestServer.with { other in
                let admin = try await other.addUser("admin", isAdmin: true)
                #expect(try await admin.send("POST", API.importArchive.path.filled(), body: archive).status < 300)
                let copied = try await lines(on: Site(server: other, owner: admin))
                #expect(copied == expected)
            }
        }
    }

    @Test func mutingHidesAPersonFromTheMuterAlone() async throws {
        try await Site.nearby { site in
            let (ada, bo) = try await (site.join("ada"), site.join("bo"))
            let post = try await ada.publish("Own")
            try await bo.publish("Noise")
            try await bo.comment("Noise", on: post)
            #expect(try await ada.call("PUT", "\(api)/account/mutes/BO").status == 204)
            for query in ["", "order=newest", "latitude=52&longitude=4"] {
                #expect(try await ada.feed(query).features.map(\.title) == ["Own"])
            }
            #expect(try await ada.comments(on: post) == [])
            #expect(try await ada.inbox().items == [])
            #expect(try await bo.feed().features.count == 2)
            #expect(try await ada.call("PUT", "\(api)/account/mutes/owner").status == 404)
            try await ada.call("DELETE", "\(api)/account/mutes/bo")
            #expect(try await ada.comments(on: post) == ["Noise"])
        }
    }
}
