import Database
import Foundation
import TestServer
import Testing
import TrigpointAPI

struct JoiningTests {
    @Test func aNicknameIsEnoughToPostAndGivesNothingMore() async throws {
        try await Site.nearby { site in
            let (ada, others) = try await (site.join("Adä7"), site.owner.publish())
            let own = try await ada.publish()
            #expect(own.author?.name == "Adä7" && own.photos[0].sha256 != nil)
            #expect(try await ada.get(#require(own.photos[0].originalURL)).body == photo())
            #expect(try await ada.refetch(others).photos[0].sha256 == nil)
            #expect(try await ada.get(#require(others.photos[0].originalURL)).status == 404)
            #expect(try await ada.call("DELETE", others.path).status == 403)
            #expect(try await ada.get("\(project)/members").status == 403)
            #expect(try await ada.call("POST", "\(api)/projects", #"{"slug":"mine","preset":"nearby"}"#).status == 403)
            #expect(try await ada.post(nil, [photo()]).outcome == "422 invalid_field title")

            try await site.edit(ProjectEdit(features: ["open_joining": false]))
            #expect(try await ada.post(ReportDraft(title: "More"), [photo()]).status == 403)
            #expect(try await ada.call("DELETE", own.path).status == 204)
        }
    }

    @Test func nicknamesAreLettersAndDigitsAndUniqueWhateverTheirCase() async throws {
        try await Site.nearby { site in
            _ = try await site.join("Ada")
            for (name, complaint) in [
                ("ADA", "already in use"), ("a b", "letters and digits"), ("x", "at least 2"), ("Bo", nil),
            ] {
                let check: NicknameCheck = try await site.server.stranger
                    .send(API.checkNickname, Argument(.project, "fields"), Argument(.nickname, name)).decoded()
                #expect(complaint.map { check.complaint?.contains($0) == true } ?? (check.complaint == nil), "\(name)")
            }
            let joins = try await concurrently(4) {
                try await site.server.stranger.call("POST", "\(project)/participants", #"{"nickname":"Twin"}"#).status
            }
            #expect(joins.sorted() == [200, 409, 409, 409])
        }
    }

    @Test func aGuestKeepsTheAccountByAddingAPassword() async throws {
        try await Site.nearby { site in
            let ada = try await site.join("ada")
            let signIn = #"{"login":"ada","password":"long enough"}"#
            #expect(try await site.server.stranger.call("POST", "\(api)/session", signIn).status == 401)
            site.server.advanceClock(by: .days(200))
            let change = PasswordChange(currentPassword: "", newPassword: "long enough")
            #expect(try await ada.send(API.changePassword, change).status == 204)
            #expect(try await site.server.stranger.call("POST", "\(api)/session", signIn).status == 201)
            #expect(try await ada.send(API.changePassword, change).outcome == "403 wrong_password current_password")
        }
    }

    @Test func guestsAreLimitedAndOwnersAreNot() async throws {
        try await Site.nearby { site in
            let ada = try await site.join("ada")
            for _ in 0..<30 { try await ada.publish() }
            let refusal = try await ada.post(ReportDraft(title: "More"), [photo()])
            #expect(refusal.outcome == "429 rate_limited" && refusal["Retry-After"] != nil)
            for _ in 0..<31 { try await site.owner.publish() }
            for number in 1..<30 { _ = try await site.join("guest\(number)") }
            #expect(try await ada.call("POST", "\(project)/participants", #"{"nickname":"late"}"#).status == 429)
        }
    }

    @Test func aProfileIsSeenWhereItsOwnerHasPosted() async throws {
        try await Site.nearby { site in
            let (ada, stranger) = (try await site.join("ada"), site.server.stranger)
            _ = try await ada.send(API.editProfile, ProfileEdit(displayName: "Ada L.", bio: "Walks a lot."))
            let portrait = try photo { ($0.width, $0.height, $0.latitude, $0.longitude) = (900, 600, 1, 2) }
            #expect(try await ada.send("PUT", "\(api)/account/picture", body: portrait).status == 200)
            #expect(
                try await ada.send("PUT", "\(api)/account/picture", body: Data("text".utf8)).outcome
                    == "415 not_a_picture")
            #expect(try await stranger.get("\(project)/people/ada").status == 404)

            try await ada.publish()
            let profile: Profile = try await stranger.get("\(project)/people/ADA").decoded()
            let header = try await JPEGHeader(stranger.get(#require(profile.pictureURL)).body)
            #expect(
                profile.bio == "Walks a lot." && (header.width, header.height, header.hasMetadata) == (256, 256, false))
        }
    }

    @Test func aDeletedAccountLeavesNothingPublicAndFreesItsName() async throws {
        try await Site.nearby { site in
            let (ada, others) = try await (site.join("ada"), site.owner.publish())
            let own = try await ada.publish()
            try await ada.vote(1, on: others)
            try await ada.comment("Mine", on: others)
            _ = try await ada.send("PUT", "\(api)/account/picture", body: photo())
            #expect(try await ada.send(API.deleteAccount, AccountDeletion()).status == 204)

            #expect(try await ada.get("\(api)/session").status == 401)
            #expect(try await site.server.stranger.get(own.path).status == 404)
            #expect(try await site.server.files(in: "portraits").isEmpty)
            let reactions = try await site.owner.refetch(others).reactions
            #expect(
                try await (reactions?.upVotes, reactions?.commentCount, site.count("comments WHERE text <> ''")) == (
                    0, 0, 0
                ))
            #expect(try await !site.owner.get("\(project)/events").text.contains(#""ada""#))
            #expect(
                try await site.join("ada").get("\(project)/own-posts").decoded(as: FeatureCollection<Report>.self)
                    .features == [])

            #expect(try await site.owner.send(API.deleteAccount, AccountDeletion()).status == 403)
            let last = try await site.owner.send(API.deleteAccount, AccountDeletion(password: TestServer.password))
            #expect(last.outcome == "409 last_owner")
            #expect(try await site.server.stranger.get(others.path).status == 200)
        }
    }
}
