import Database
import Foundation
import TestPictures
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointOperations

struct RecordRetentionTests {
    private static let password = AccountDeletion(password: TestServer.password)

    private func approvedReport(by worker: TestClient, on site: Site, seed: Int = 0) async throws -> Report {
        let draft = ReportDraft(title: "Loose scaffold", fields: ["job_number": .text("2041")])
        let report = try await worker.submit(draft, [photo(seed)])
        try #require(try await site.owner.review(report, ReviewDraft(action: .approve)).status < 300)
        return report
    }

    @Test func anApprovedReportIsLockedForItsAuthor() async throws {
        try await Site.with(preset: "site") { site in
            let worker = try await site.addMember(.contributor, named: "worker")
            let report = try await approvedReport(by: worker, on: site)
            let bulk = BulkEdit(reports: [.init(id: report.id)], set: ["job_number": .text("1")])
            let attempts = try await [
                worker.call("PATCH", report.path, #"{"title":"All fine"}"#), worker.call("DELETE", report.path),
                worker.send(API.editReports, bulk, Argument(.project, "fields")),
                worker.send("PUT", "\(report.path)/voice-note", body: TestRecording.webM(seconds: 1)),
            ]
            #expect(attempts.map(\.outcome) == Array(repeating: "409 locked", count: 4))
            #expect(try await worker.review(report, ReviewDraft(action: .reopen)).status >= 400)
            #expect(try await (worker.refetch(report).locked, site.owner.refetch(report).locked) == (true, nil))
            #expect(try await !worker.page(of: report).contains("/edit"))

            let version = try await site.owner.refetch(report).version
            try await site.owner.review(report, ReviewDraft(action: .reopen, version: version))
            #expect(try await worker.call("PATCH", report.path, #"{"title":"Loose board"}"#).status == 200)
        }
    }

    @Test func onlyAnOwnerErases() async throws {
        try await Site.with { site in
            for member in [try await site.addMember(.contributor), try await site.addMember(.reviewer)] {
                let report = try await member.submit()
                try await member.moveToBin(report)
                #expect(try await member.call("DELETE", "\(project)/bin").status == 403)
                #expect(try await member.call("DELETE", "\(project)/bin/\(report.id)").status == 403)
                #expect(try await !member.browser.get("/projects/fields/bin").text.contains("Erase"))
            }
            #expect(try await site.owner.emptyBin() == [2, 0])
        }
    }

    @Test func deletingAnAccountKeepsItsRecordsAndErasesItsOtherPosts() async throws {
        try await Site.with(preset: "site") { site in
            let worker = try await site.addMember(.contributor, named: "worker")
            let record = try await approvedReport(by: worker, on: site)
            try await site.owner.createProject("street", preset: "nearby")
            let post: Report = try await worker.postReport(ReportDraft(title: "Cat"), photos: [photo(1)], to: "street")
                .decoded()
            try await site.owner.call("DELETE", "\(project)/members/worker")

            let preview: KeptRecords = try await worker.get("\(api)/account/deletion").decoded()
            #expect(preview.kept.map { "\($0.slug) \($0.reports)" } == ["fields 1"])
            #expect(try await worker.browser.get("/account/delete").text.contains("stays, with your name on it"))
            #expect(try await worker.send(API.deleteAccount, Self.password).status == 204)

            #expect(try await site.owner.refetch(record).author?.name == "worker")
            #expect(try await site.owner.original(of: record) == photo())
            #expect(try await site.owner.reports("author=worker").map(\.id) == [record.id])
            #expect(try await site.owner.get("\(api)/projects/street/reports/\(post.id)").status == 404)
            #expect(try await !site.owner.get("\(api)/projects/street/events").text.contains("worker"))
            #expect(try await site.store.columns(holding: ["worker@"]) == [])
            #expect(try await worker.get("\(api)/session").status == 401)
            func join() async throws -> Int {
                try await site.server.stranger.call(
                    "POST", "\(api)/projects/street/participants", #"{"nickname":"worker"}"#
                ).status
            }
            #expect(try await join() == 409)

            let erased = try await site.owner.call("POST", "\(project)/people/worker/erasure")
            #expect(try erased.decoded(as: ErasedContributions.self).reports == 1)
            #expect(try await site.traces(of: ["worker", "scaffold"]) == [])
            #expect(try await join() < 300)
        }
    }

    @Test func aFarmersNameStaysOnAnAcceptedTaskUntilAnAdminErasesTheRecords() async throws {
        try await Site.with { site in
            let farmer = try await site.addMember(.contributor, named: "farmer")
            let task = try await site.owner.assign(to: "farmer")
            try await farmer.step("provide", on: task, with: [farmer.submit()])
            try await site.owner.step("accept", on: task)
            _ = try await farmer.addPath()
            #expect(try await farmer.send(API.deleteAccount, Self.password).status == 204)
            #expect(try await site.owner.tasks().map { "\($0.assignee.name) \($0.photoCount)" } == ["farmer 1"])
            #expect(try await site.count("paths") == 1)

            #expect(try await site.administration.eraseUser("farmer", includingRecords: false).kept.count == 1)
            #expect(try await site.administration.eraseUser("farmer", includingRecords: true).kept == [])
            #expect(
                try await site.owner.tasks().map { "\($0.assignee.name) \($0.photoCount)" } == ["Deleted account 0"])
            #expect(try await site.traces(of: ["farmer"]) == [])
            #expect(try await site.administration.check().faults == [])
        }
    }

    @Test func theHistoryShowsOldAndNewValuesButPrivateOnesOnlyToThoseWhoSeeThem() async throws {
        try await Site.with(preset: "site") { site in
            try await site.publish(FormField("job_number"), FormField("price", isPrivate: true))
            let (worker, viewer) = try await (site.addMember(.contributor), site.addMember(.viewer))
            let report = try await worker.submit(
                ReportDraft(title: "Old <b>", fields: ["job_number": .text("1"), "price": .text("900")]))
            try await worker.call("PATCH", report.path, #"{"title":"New","fields":{"price":"700"}}"#)
            func changes(for reader: TestClient) async throws -> [String] {
                try await reader.events(about: report).flatMap { $0.changes ?? [] }
                    .map { "\($0.name): \($0.old?.description ?? "-") > \($0.new?.description ?? "-")" }
            }

            let open = ["title: Old <b> > New", "fields.job_number: 1 > -"]
            #expect(try await changes(for: viewer) == open)
            for reader in [worker, site.owner] {
                #expect(try await changes(for: reader) == open + ["fields.price: 900 > 700"])
            }
            #expect(try await viewer.page(of: report).contains("<del>Old &lt;b&gt;</del>"))
        }
    }

    @Test func anOwnerErasesWhatAnAnonymousReporterSent() async throws {
        try await Site.litter { site in
            let (first, second) = try await (site.joinAnonymously(), site.joinAnonymously())
            let (own, kept) = try await (first.publish(), second.publish())
            try await first.publish("Another")
            let id = try #require(try await site.owner.refetch(own).author?.id)
            #expect(try await site.owner.page(of: own).contains("erase-person?user=\(id)"))
            #expect(
                try await site.owner.browser.get("/projects/fields/erase-person?user=\(id)").text.contains("2 reports"))
            #expect(try await site.owner.browser.postForm("/projects/fields/erase-person", "user=\(id)").status == 303)
            #expect(try await site.owner.reports().map(\.id) == [kept.id])
        }
    }

    @Test func aDeactivatedUserLosesAllAccessUntilReactivated() async throws {
        try await Site.with { site in
            let (ada, admin) = try await (
                site.addMember(.reviewer, named: "ada"), site.server.addUser("admin", isAdmin: true)
            )
            let link = try await site.mail(ada.submit(), from: ada).link
            func statuses() async throws -> [Int] {
                let signIn = SignInRequest(login: "ada", password: TestServer.password)
                return try await [
                    ada.get(project), site.server.stranger.send(API.signIn, signIn), site.server.stranger.get(link),
                ].map(\.status)
            }

            #expect(try await admin.browser.postForm("/users/ada", "is_deactivated=true").status == 303)
            #expect(try await statuses() == [401, 403, 410])
            #expect(try await site.owner.reports().map(\.author?.name) == ["ada"])
            try await site.administration.setDeactivated(false, user: "ada")
            #expect(try await statuses() == [200, 201, 200])
            let last = try await admin.call("PATCH", "\(api)/users/admin", #"{"is_deactivated":true}"#)
            #expect(last.outcome == "409 last_owner")
        }
    }

    @Test func aRemovedOrDeactivatedUserCannotRejoinByAnOlderInvitation() async throws {
        try await Site.with { site in
            let (ada, bo) = try await (site.addMember(.contributor, named: "ada"), site.server.addUser("bo"))
            let (older, shared) = try await (site.invite(.contributor), site.invite(.contributor, uses: 5))
            #expect(try await bo.send(API.join, JoinRequest(secret: shared)).status < 300)
            try await site.administration.setDeactivated(true, user: "bo")
            let secondAccount = NewAccount(name: "bo2", password: TestServer.password)
            #expect(
                try await site.server.stranger.send(API.join, JoinRequest(secret: shared, account: secondAccount))
                    .status
                    == 410)

            try await site.owner.call("DELETE", "\(project)/members/ada")
            try await site.owner.call("POST", "\(project)/people/ada/erasure")
            #expect(try await ada.send(API.join, JoinRequest(secret: older)).status == 410)
        }
    }

    @Test func anAdminExportsAPersonButCannotEraseAProjectsOnlyOwner() async throws {
        try await Site.with { site in
            let admin = try await site.server.addUser("admin", isAdmin: true)
            let report = try await site.owner.submit()
            try await site.administration.exportUser("owner", to: site.scratchPath("owner.zip"))
            let saved = try Data(contentsOf: URL(filePath: site.scratchPath("owner.zip")))
            for zip in [saved, try await admin.get("\(api)/users/owner/data").body] {
                #expect(zip.containsText("reports/fields/\(report.id)/photo-1.jpeg") && zip.containsText("roles.jsonl"))
            }
            let refusal = try await admin.call("POST", "\(api)/users/owner/erasure", #"{"including_records":true}"#)
            #expect(refusal.outcome == "409 last_owner")
            #expect(try await site.owner.reports().count == 1)
        }
    }

    @Test func aDeletedProjectIsClosedToEveryoneAndComesBackWhole() async throws {
        try await Site.litter { site in
            let (viewer, report) = try await (site.addMember(.viewer), site.owner.publish())
            let link = try await site.mail(report, from: site.owner).link
            let before = try await site.owner.refetch(report)
            #expect(try await site.owner.browser.postForm("/projects/fields/delete", "slug=field").status == 422)
            #expect(try await site.owner.browser.postForm("/projects/fields/delete", "slug=fields").status == 303)

            let endpoints = [project, report.path, before.photos[0].thumbnailURL, "/ogc/collections/fields", link]
            for endpoint in endpoints {
                #expect(try await [404, 410].contains(site.owner.get(endpoint).status), "\(endpoint)")
            }
            #expect(try await site.owner.post(nil, [photo(1)]).status == 404)
            #expect(try await site.owner.items(Project.self, at: "\(api)/projects") == [])
            #expect(try await viewer.items(Project.self, at: "\(api)/deleted-projects") == [])
            #expect(try await viewer.call("POST", "\(project)/restore").status == 404)
            #expect(try await site.owner.browser.get("/").text.contains("Will be erased for good on"))

            #expect(try await site.owner.call("POST", "\(project)/restore").status == 200)
            #expect(try await site.owner.refetch(report) == before)
            #expect(try await viewer.reports().count == 1)
        }
    }
}
