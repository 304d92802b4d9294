import TestServer
import Testing
import TrigpointAPI

struct ModerationTests {
    private func flag(_ post: Report, by people: [TestClient], comment: ReportComment.ID? = nil) async throws {
        for person in people {
            let reply = try await person.send(
                API.flag, FlagDraft(comment: comment, reason: "Rude"), Argument(.project, "fields"),
                Argument(.report, post.id))
            #expect(reply.status == 204)
        }
    }

    private func cases(in site: Site) async throws -> [ModerationCase] {
        try await site.owner.items(ModerationCase.self, at: "\(project)/moderation")
    }

    /// Returns the public paths that reveal the post.
    private func traces(of post: Report, in site: Site) async throws -> [String] {
        var found: [String] = []
        let lists = ["feed", "feed?order=newest", "reports", "reports?q=gate", "clusters", "press", "leaderboard"].map {
            "\(project)/\($0)"
        }
        for path in lists + ["/", "/projects/fields", "/projects/fields/gallery", "/projects/fields/feed.atom"] {
            let text = try await site.server.stranger.get(path).text
            if text.contains(post.id.description) || text.contains(post.photos[0].id.description) { found.append(path) }
        }
        let photo = post.photos[0]
        for path in [post.path, "\(post.path)/comments", photo.thumbnailURL, photo.previewURL, photo.cardURL ?? ""]
        where try await site.server.stranger.get(path).status == 200 { found.append(path) }
        return found
    }

    @Test func onlyItsAuthorRestoresAPostThatTheyTookBack() async throws {
        try await Site.with(preset: "nearby") { site in
            let author = try await site.addMember(.contributor)
            let post = try await author.publish(at: 52, 5)
            try await author.call("DELETE", post.path)
            #expect(try await site.owner.call("POST", "\(post.path)/restore").status == 403)
            #expect(try await author.call("POST", "\(post.path)/restore").status == 200)
        }
    }

    @Test func enoughOldAccountsHideAPostUntilItIsRestoredForGood() async throws {
        try await Site.with(preset: "campaign") { site in
            let author = try await site.join("author")
            let post = try await author.publish { $0.licence = .publicDomain }
            try await site.owner.vote(1, on: post)
            var (old, new) = ([TestClient](), [TestClient]())
            for number in 0..<6 { old.append(try await site.join("old\(number)")) }
            site.server.advanceClock(by: .hours(25))
            for number in 0..<3 { new.append(try await site.join("new\(number)")) }

            try await flag(post, by: new + [old[0], old[0], old[1]])
            #expect(try await traces(of: post, in: site).count == 16)
            #expect(try await cases(in: site).map(\.flags.count) == [5])
            #expect(try await site.owner.inbox().items.map(\.kind) == [.moderation])
            try await flag(post, by: [old[2]])
            #expect(try await traces(of: post, in: site) == [])
            #expect(try await author.refetch(post).withheld == .flagged)
            #expect(try await old[0].vote(1, on: post).status == 404)
            #expect(try await author.get(post.photos[0].previewURL)["Cache-Control"] == "private, no-cache")

            try await site.owner.call("POST", "\(post.path)/ruling", #"{"action":"restore"}"#)
            #expect(try await cases(in: site) == [])
            try await flag(post, by: old)
            #expect(try await traces(of: post, in: site).count == 16)
        }
    }

    @Test func aFlaggedCommentGoesAndComesBack() async throws {
        try await Site.nearby { site in
            try await site.edit(ProjectEdit(community: CommunityEdit(flagThreshold: 1)))
            let (ada, bo, post, id) = try await (
                site.join("ada"), site.join("bo"), site.owner.publish(), ReportComment.ID()
            )
            try await ada.comment("Rude", on: post, id: id)
            site.server.advanceClock(by: .days(2))
            try await flag(post, by: [bo], comment: id)
            #expect(try await bo.comments(on: post) == [])
            #expect(try await bo.refetch(post).reactions?.commentCount == 0)
            #expect(try await cases(in: site).map(\.comment?.text) == ["Rude"])
            try await site.owner.call("POST", "\(post.path)/ruling", #"{"action":"restore","comment":"\#(id)"}"#)
            #expect(try await bo.comments(on: post) == ["Rude"])
        }
    }

    @Test func underApprovalAPostAndEachEditOfItWait() async throws {
        try await Site.nearby { site in
            try await site.edit(ProjectEdit(features: ["approval": true]))
            let ada = try await site.join("ada")
            let place = try await ada.addPlace("Unseen")
            let post = try await ada.publish { $0.place = place.id }
            #expect(try await !site.server.stranger.get("\(project)/places").text.contains("Unseen"))
            #expect(post.withheld == .pending)
            #expect(try await traces(of: post, in: site) == [])
            try await site.owner.call("POST", "\(post.path)/ruling", #"{"action":"restore"}"#)
            #expect(try await ada.feed().features.count == 1)
            #expect(try await site.server.stranger.get("\(project)/places").text.contains("Unseen"))
            try await ada.call("PATCH", post.path, #"{"title":"Something else"}"#)
            #expect(try await traces(of: post, in: site) == [])
            #expect(try await cases(in: site).count == 1)
        }
    }

    @Test func someoneBlockedCanOnlyReadAndDelete() async throws {
        try await Site.nearby { site in
            let ada = try await site.join("ada")
            let post = try await ada.publish()
            try await site.owner.call("PUT", "\(project)/blocks/ada")
            try await ada.call("POST", "\(project)/participants", "{}")
            let attempts = try await [
                ada.post(ReportDraft(title: "More"), [photo()]), ada.vote(1, on: post), ada.comment("Hi", on: post),
                ada.call("POST", "\(post.path)/flags", "{}"), ada.call("PATCH", post.path, #"{"title":"New"}"#),
            ]
            #expect(Set(attempts.map(\.outcome)) == ["403 blocked"])
            _ = try await ada.send(API.editProfile, ProfileEdit(bio: "Rude"))
            #expect(try await site.server.stranger.get("\(project)/people/ada").decoded(as: Profile.self).bio == "")
            #expect(try await ada.call("DELETE", post.path).status == 204)
            #expect(try await site.owner.call("PUT", "\(project)/blocks/owner").outcome == "422 invalid_field user")
            try await site.owner.call("DELETE", "\(project)/blocks/ada")
            try await ada.publish()
        }
    }

    @Test func thePublicGetsOnlyTheCopyAndAReviewersBlackoutStays() async throws {
        try await Site.nearby { site in
            let (ada, stranger) = (try await site.join("ada"), site.server.stranger)
            let half = Retouch(crop: Region(x: 0, y: 0, width: 0.5, height: 1), quarterTurns: 1, look: "noir")
            let post = try await ada.publish { $0.retouches = [half] }
            let (plain, shown) = (post.photos[0], try await stranger.refetch(post).photos[0])
            #expect((shown.width, shown.height, shown.publicCopy) == (48, 32, nil))
            for url in [plain.previewURL, plain.thumbnailURL, shown.previewURL, try #require(plain.cardURL)] {
                #expect(try await JPEGHeader(stranger.get(url).body).width == 48)
            }
            let own = try await ada.get(plain.previewURL)
            #expect(try JPEGHeader(own.body).width == 64 && own["Cache-Control"] == "private, no-cache")

            func retouch(_ retouch: Retouch, as client: TestClient) async throws -> String {
                try await client.send(API.retouch, retouch, Argument(.project, "fields"), Argument(.photo, plain.id))
                    .outcome
            }
            let face = Region(x: 0.1, y: 0.1, width: 0.3, height: 0.3)
            #expect(try await retouch(Retouch(blackouts: [face]), as: site.owner) == "200")
            #expect(try await JPEGHeader(stranger.get(shown.previewURL).body).width == 64)
            #expect(try await retouch(half, as: ada) == "403 forbidden")
            #expect(try await retouch(Retouch(blackouts: [face], look: "sepia"), as: ada) == "200")
            let outside = Region(x: 0.9, y: 0, width: 1e300, height: 1)
            for bad in [Retouch(look: "lomo"), Retouch(quarterTurns: -1), Retouch(crop: outside)] {
                #expect(try await retouch(bad, as: ada) == "422 invalid_field retouch")
            }
            #expect(try await ada.get(#require(plain.originalURL)).body == photo())

            try await site.edit(ProjectEdit(features: ["findings": true]))
            #expect(try await ada.publish { $0.retouches = [Retouch(look: "noir")] }.photos[0].publicCopy == nil)
        }
    }
}
