import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices
@testable import TrigpointStore

struct ReleaseTests {
    @Test func strangersGetABlurredPictureAtEveryAddressUntilTheRelease() async throws {
        try await Site.litter { site in
            let (author, stranger) = (try await site.joinAnonymously(), site.server.stranger)
            let report = try await author.publish()
            let (own, shown) = (report.photos[0], try await stranger.refetch(report).photos[0])
            let (blurred, sharp) = try await (stranger.get(shown.previewURL), author.get(own.previewURL))
            #expect(blurred.status == 200 && blurred.body != sharp.body && blurred["ETag"] != sharp["ETag"])
            #expect(blurred["Cache-Control"] == "private, no-cache" && sharp["Cache-Control"] == "private, no-cache")
            for url in [own.previewURL, own.thumbnailURL, try #require(own.cardURL), own.previewURL + "?copy=x"] {
                #expect(try await stranger.get(url).body == blurred.body)
            }

            try await site.owner.release(report)
            let after = try await stranger.send(
                "GET", own.previewURL, headers: ["If-None-Match": blurred["ETag"] ?? ""])
            #expect(after.body == sharp.body && after["Cache-Control"] == "public, max-age=60")
        }
    }

    @Test func anAuthorsEditIsNotReleasedUnseenAndIsHeldAgain() async throws {
        try await Site.litter { site in
            let (author, stranger) = (try await site.joinAnonymously(), site.server.stranger)
            let (first, other) = try await (author.publish(), site.owner.publish())
            #expect(try await site.owner.awaitingRelease() == [other.id, first.id])
            #expect(try await site.owner.inbox().items.map(\.kind) == [.moderation])

            let edited: Report = try await author.call("PATCH", first.path, #"{"title":"No 14"}"#).decoded()
            #expect(try await site.owner.release(other, first).outcome == "409 edit_conflict")
            #expect(try await site.owner.awaitingRelease().count == 2)
            let copy: MapChanges = try await stranger.get("\(project)/changes").decoded()
            #expect(copy.reports.allSatisfy { $0.title.isEmpty && $0.awaitsRelease == true })

            try await site.owner.release(edited)
            let news: MapChanges = try await stranger.get("\(project)/changes?cursor=\(copy.cursor)").decoded()
            #expect(news.reports.map(\.title) == ["No 14"] && news.reports[0].awaitsRelease == false)
            #expect(
                try await site.owner.get("\(project)/changes?cursor=\(copy.cursor)").decoded(as: MapChanges.self)
                    .startsAfresh)
            #expect(try await site.owner.release(edited).decoded(as: ReleaseOutcome.self).released == 0)

            try await site.owner.call("PATCH", first.path, #"{"title":"Bags"}"#)
            #expect(try await stranger.refetch(first).title == "Bags")
            try await author.call("PATCH", first.path, #"{"title":"Call me"}"#)
            #expect(try await stranger.refetch(first).title == "")

            // Held reports stay held when the feature is switched off, because their authors were promised a check.
            try await site.edit(ProjectEdit(features: ["hold_for_release": false]))
            #expect(try await stranger.refetch(first).title == "")
            #expect(try await stranger.refetch(author.publish("New")).title == "New")
        }
    }

    @Test func releasingAllLeavesWhatCameLater() async throws {
        try await Site.litter { site in
            let rows = (0..<2100).map { "42.\($0),20,Heap \($0)" }
            try await site.owner.import((["lat,lon,title"] + rows).joined(separator: "\n"))
            let before = site.store.clock()
            site.server.advanceClock(by: .seconds(1))
            let later = try await site.joinAnonymously().publish()
            let outcome: ReleaseOutcome = try await site.owner.send(
                API.release, Release(before: before), Argument(.project, "fields")
            ).decoded()
            #expect(outcome.released == 2100)
            #expect(try await site.owner.awaitingRelease() == [later.id])
            #expect(try await site.server.stranger.allReports("q=heap").count == 2100)
            #expect(
                try await site.owner.call("POST", "\(project)/releases", "{}").outcome == "422 invalid_field reports")
        }
    }

    @Test func approvalReleasesAndOnlyACrewsAfterPhotosWait() async throws {
        try await Site.litter { site in
            let stranger = site.server.stranger
            try await site.edit(ProjectEdit(features: ["approval": true]))
            let report = try await site.joinAnonymously().publish()
            try await site.owner.call("POST", "\(report.path)/ruling", #"{"action":"restore"}"#)
            #expect(try await stranger.refetch(report).title == "Gate")

            let crew = try await site.addMember(.contributor, named: "crew")
            _ = try await site.owner.assignRound("crew", to: [report])
            let task = try await crew.items(FieldTask.self, at: "\(project)/tasks")[0]
            let photos = try await crew.publish { $0.after = report.id }
            try await crew.step("provide", on: task, with: [photos])
            try await site.owner.publish { $0.after = report.id }
            #expect(try await site.owner.awaitingRelease() == [photos.id])
            var tags: [Bool] = []
            for photo in try await stranger.refetch(report).afterPhotos ?? [] {
                tags.append(try await stranger.get(photo.previewURL)["ETag"]?.contains("blurred") == true)
            }
            #expect(tags == [false, true])
        }
    }

    @Test func anImportSaysWhoSeesEachColumnAndKeepsToIt() async throws {
        try await Site.litter { site in
            let file = "ref,lat,lon,title,kind,E-mail\nA1,42,20,Tyres,furniture,ada@example.org"
            let stranger = site.server.stranger
            let check = try await site.owner.import(file, ImportOptions(isDryRun: true))
            #expect(
                check.columns.map(\.visibility) == [
                    .reviewers, .everyone, .everyone, .afterRelease, .everyone, .reviewers,
                ])
            let page = try await site.owner.browser.get("/projects/fields/imports/\(check.id)").text
            #expect(page.contains("Public once released") && page.contains("ref, E-mail"))

            try await site.owner.import(file)
            let published = try await site.owner.import(file.replacing("A1", with: "A2"), ImportOptions(publish: true))
            #expect(published.columns[3].visibility == .everyone)
            let shown = try await stranger.reports()
            #expect(shown.map(\.title) == ["Tyres", ""])
            #expect(shown.allSatisfy { $0.fields == ["kind": .text("furniture")] })
            #expect(try await site.owner.reports("q=ada@example.org").count == 2)
        }
    }
}
