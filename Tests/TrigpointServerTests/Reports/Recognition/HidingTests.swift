import Database
import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices
@testable import TrigpointStore

@Suite(.enabled(if: TestModels.arePresent, "needs make test-models"), .serialized)
struct HidingTests {
    private func send(_ text: String = "RK 755-AJ", as author: TestClient) async throws -> Report {
        try await author.submit(ReportDraft(title: "Van", latitude: 52.37, longitude: 4.89), [plate(text)])
    }

    private func shown(_ report: Report, at site: Site) async throws -> String {
        try await site.server.stranger.look(at: report.photos[0].previewURL)
    }

    @discardableResult
    private func save(_ retouch: Retouch, on report: Report, replacing: Bool?, as client: TestClient) async throws
        -> Photo
    {
        let arguments = [
            Argument(.project, "fields"), Argument(.photo, report.photos[0].id), Argument(.replacesFound, replacing),
        ]
        let json = String(decoding: try JSONEncoder().encode(retouch), as: UTF8.self)
        return try await client.call("PUT", API.retouch.path.filled(with: arguments), json).decoded(as: Report.self)
            .photos[0]
    }

    @Test func aPhotoIsPublicOnceItIsCoveredAndItsTextStillWaits() async throws {
        try await Site.with(preset: "litter", TestModels.look) { site in
            let (report, stranger) = (try await send(as: site.joinAnonymously()), site.server.stranger)
            #expect(try await shown(report, at: site) == "blurred")
            try await site.installModels()
            try await site.finishDetecting()

            let seen = try await stranger.refetch(report)
            #expect(seen.title == "" && seen.awaitsRelease == true && seen.photos[0].publicCopy == nil)
            for url in [seen.photos[0].thumbnailURL, seen.photos[0].previewURL, seen.photos[0].cardURL ?? ""] {
                #expect(try await stranger.look(at: url) == "covered" && !url.contains("blurred"))
            }
            #expect(try await shown(report, at: site) == "covered")
            #expect(try await site.owner.look(at: report.photos[0].previewURL) == "plain")

            try await site.edit(ProjectEdit(features: ["hide_faces": false]))
            #expect(try await shown(report, at: site) == "blurred")
            try await site.edit(ProjectEdit(features: ["hide_faces": true, "approval": true]))
            let pending = try await send("AB 123", as: site.joinAnonymously())
            try await site.finishDetecting()
            #expect(try await shown(pending, at: site) == "404")
        }
    }

    @Test func whatAnAuthorUncoversWaitsForAReviewer() async throws {
        try await Site.with(preset: "litter", TestModels.look) { site in
            try await site.installModels()
            let author = try await site.joinAnonymously()
            let (report, other) = (try await send(as: author), try await send("AB 123", as: author))
            try await site.finishDetecting()
            let found = try #require(try await author.refetch(report).photos[0].publicCopy?.retouch.blackouts)

            // This editor was opened before the boxes were found.
            let own = Region(x: 0, y: 0, width: 0.1, height: 0.1)
            let kept = try await save(Retouch(blackouts: [own]), on: report, replacing: nil, as: author)
            #expect(kept.publicCopy?.retouch.blackouts == [own] + found && kept.hiding == .automatic)
            #expect(try await shown(report, at: site) == "covered")

            #expect(try await save(Retouch(), on: report, replacing: true, as: author).hiding == .manual)
            #expect(try await shown(report, at: site) == "blurred")
            try await site.owner.release(author.refetch(report))
            #expect(try await shown(report, at: site) == "plain")

            #expect(try await save(Retouch(), on: other, replacing: true, as: site.owner).publicCopy == nil)
            #expect(try await shown(other, at: site) == "plain")
        }
    }

    @Test func rejectingTakesAPhotoBackAndAMoveUncoversNone() async throws {
        try await Site.with(preset: "litter", TestModels.look) { site in
            try await site.installModels()
            let author = try await site.joinAnonymously()
            let (report, other) = (try await send(as: author), try await send("AB 123", as: author))
            try await site.finishDetecting()
            #expect(try await site.owner.triage(.reject, report).status < 300)
            #expect(try await [shown(report, at: site), shown(other, at: site)] == ["blurred", "covered"])

            #expect(try await site.owner.call("POST", "\(project)/copies", #"{"slug":"next"}"#).status == 201)
            for (hides, isMoved) in [(false, false), (true, true)] {
                let edit = #"{"is_public":true,"features":{"hide_faces":\#(hides)}}"#
                #expect(try await site.owner.call("PATCH", "\(api)/projects/next", edit).status == 200)
                let reply = try await site.owner.send(
                    API.moveReports, ReportMove(reports: [other.id], toProject: "next"), Argument(.project, "fields"))
                #expect((reply.status == 204) == isMoved)
            }
        }
    }

    @Test func aPrivateLinkCorrectsTheBoxesOfItsOwnReportAlone() async throws {
        try await Site.with(preset: "litter", TestModels.look) { site in
            try await site.installModels()
            let author = try await site.joinAnonymously()
            let (report, other) = (try await send(as: author), try await send("AB 123", as: author))
            try await site.finishDetecting()
            let link = try await site.services.following.makeLink(to: report.id, in: "fields", as: site.caller(author))
            let (holder, photos) = (site.server.stranger.browser, "/follow/\(secret(of: link.url))/photos")
            #expect(try await holder.look(at: "\(photos)/\(report.photos[0].id)") == "plain")
            #expect(try await holder.look(at: "\(photos)/\(other.photos[0].id)") == "404")
            for (target, status) in [(report, 204), (other, 404)] {
                #expect(
                    try await holder.call("POST", "\(photos)/\(target.photos[0].id)?replaces_found=true", "{}").status
                        == status)
            }
            #expect(try await [shown(report, at: site), shown(other, at: site)] == ["blurred", "covered"])
        }
    }

    @Test func damagedModelsLeavePhotosToReviewers() async throws {
        try await Site.with(preset: "litter", TestModels.look) { site in
            try await site.installModels(damaging: "PP-OCRv6_det_small.onnx")
            let report = try await send(as: site.joinAnonymously())
            let after = try await site.owner.submit(ReportDraft.after(report), [plate("AB 123")])
            try await waitUntil { try await site.owner.refetch(report).photos[0].hiding == .manual }
            #expect(try await [shown(report, at: site), shown(after, at: site)] == ["blurred", "blurred"])
            let admin = try await site.server.addUser("admin", isAdmin: true)
            #expect(try await admin.browser.get("/recognition").text.contains("PP-OCRv6_det_small.onnx is damaged"))

            try await site.owner.release(site.owner.refetch(report))
            #expect(try await shown(report, at: site) == "plain")
            try await site.installModels()
            try await site.finishDetecting()
            #expect(try await [shown(report, at: site), shown(after, at: site)] == ["covered", "covered"])
        }
    }

    @Test func aCrashingWorkerPublishesNothing() async throws {
        try await Site.with(preset: "litter") {
            $0.recognition = (["sh", "-c", "read request; kill -SEGV $$"], TestModels.folder)
        } body: { site in
            let report = try await send(as: site.joinAnonymously())
            try await waitUntil { try await site.count("photos_to_recognise WHERE last_error IS NOT NULL") == 1 }
            #expect(try await shown(report, at: site) == "blurred")
            try await site.owner.release(report)
            #expect(try await shown(report, at: site) == "plain")
        }
    }

    @Test func aClientGetsNoPhotoThatHasNotBeenChecked() async throws {
        try await Site.with(preset: "site", TestModels.look) { site in
            let draft = ReportDraft(fields: ["job_number": .text("7")])
            let reports = try await [site.owner.submit(draft, [plate("RK 755")]), site.owner.submit(draft, [photo()])]
            try await site.owner.approve(reports[0], reports[1])
            let gallery = try await site.owner.addGallery("")
            func seen() async throws -> [String] {
                let urls = reports.map { "\(gallery.path)/photos/\($0.photos[0].id)/preview" }
                return try await [site.server.stranger.look(at: urls[0]), site.server.stranger.look(at: urls[1])]
            }
            #expect(try await seen() == ["plain", "plain"])
            try await site.edit(ProjectEdit(features: ["hide_faces": true]))
            #expect(try await seen() == ["blurred", "blurred"])
            try await save(Retouch(), on: reports[1], replacing: nil, as: site.owner)
            #expect(try await seen() == ["blurred", "plain"])
            try await site.installModels()
            try await site.finishDetecting()
            #expect(try await seen()[0] == "covered")
        }
    }

    @Test func thePressGetsNoPhotoThatHasNotBeenChecked() async throws {
        try await Site.with(preset: "campaign", TestModels.look) { site in
            try await site.edit(ProjectEdit(features: ["hide_faces": true]))
            let report = try await site.owner.submit(
                ReportDraft(title: "Van", licence: Licence.free[0]), [plate("RK 755")])
            let url = API.pressCopy.path.filled(
                with: Argument(.project, "fields"), Argument(.photo, report.photos[0].id))
            #expect(try await site.server.stranger.get(url).status == 404)
            try await site.installModels()
            try await site.finishDetecting()
            #expect(try await site.server.stranger.get(url).status == 200)
        }
    }

    @Test func writingIsForMembersAndFollowsItsReport() async throws {
        try await Site.with(preset: "litter", TestModels.look) { site in
            try await site.installModels()
            let (author, viewer) = (try await site.joinAnonymously(), try await site.addMember(.viewer))
            let report = try await send("QUOKKA 755-AJ", as: author)
            try await site.finishDetecting()
            try await site.owner.release(report)
            for word in ["quokka", "755-aj", "quokka755aj"] {
                #expect(try await viewer.reports("q=\(word)").map(\.id) == [report.id])
                for outsider in [site.server.stranger, author] {
                    #expect(try await outsider.reports("q=\(word)") == [])
                }
            }
            let page = "/projects/fields/reports/\(report.id)"
            #expect(try await viewer.browser.get(page).text.contains("QUOKKA"))
            #expect(try await !site.server.stranger.get(page).text.contains("QUOKKA"))

            let archive = try await site.owner.get("\(project)/export?format=archive").body
            try await TestServer.with { other in
                let admin = try await other.addUser("admin", isAdmin: true)
                #expect(try await admin.send("POST", "\(api)/archives", body: archive).status < 300)
                try await waitUntil { (try? await admin.reports("q=quokka").count) == 1 }
                #expect(try await other.stranger.look(at: report.photos[0].previewURL) == "covered")
            }

            try await site.owner.moveToBin(report)
            _ = try await site.owner.emptyBin()
            #expect(try await site.traces(of: ["QUOKKA", "quokka"]) == [])
            #expect(try await site.count("photos_to_recognise") == 0)
        }
    }
}

extension ReportDraft {
    fileprivate static func after(_ report: Report) -> ReportDraft {
        var draft = ReportDraft()
        draft.after = report.id
        return draft
    }
}
