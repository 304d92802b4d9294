import Foundation
import TestPictures
import TestServer
import Testing
import TrigpointKit

@Suite struct ImportTests {
    /// A user with the project `demo`, a key that is enrolled there, and a shell.
    private struct Fixture {
        let user: TestClient
        let client: Client
        let project: Project
        let key: TestKey
        let shell: Shell

        init(_ server: TestServer) async throws {
            user = try await server.addUser("surveyor")
            (client, key, shell) = try (Client(server: server.url, token: user.token), TestKey(), Shell())
            project = try await user.createProject("demo")
            try await client.call(
                API.enrolDevice, Argument(.project, "demo"),
                body: DeviceEnrolment(name: key.name, publicKey: key.publicKey))
            shell.use(server: server.url, token: user.token)
        }

        func outbox(reports: Int, photosEach: Int = 1) async throws -> SavedOutbox {
            var outbox = SavedOutbox(user: try await client.currentUser().id)
            for _ in 0..<reports { try outbox.addReport(photoCount: photosEach, to: project, signedWith: key) }
            return outbox
        }

        func run(_ file: Data, into slug: String = "demo", _ arguments: String...) async throws -> Shell.Result {
            try shell.write(file, to: "saved")
            return try await shell.start(["import", "saved", "--project", slug] + arguments).result()
        }

        func addMember(_ name: String, role: String, on server: TestServer) async throws -> TestClient {
            let member = try await server.addUser(name)
            let reply = try await user.send(
                "PUT", "/api/v1/projects/demo/members/\(name)", headers: ["Content-Type": "application/json"],
                body: Data(#"{"role":"\#(role)"}"#.utf8))
            #expect(reply.problem == nil)
            return member
        }

        func reports(in slug: String = "demo") async throws -> [Report] {
            try await client.reports(in: slug).reduce(into: []) { $0.insert($1, at: 0) }
        }
    }

    private func withFixture(_ body: (Fixture) async throws -> Void) async throws {
        try await TestServer.with { try await body(Fixture($0)) }
    }

    @Test func signedRecordsSurviveImportAnywhereAndAreValidOnTheOriginalServer() async throws {
        try await withFixture { home in
            var outbox = try await home.outbox(reports: 50, photosEach: 2)
            outbox.entries[1].draft.sentAt = .now
            let file = try outbox.bytes()
            try await withFixture { away in
                try await away.user.createProject("rescue")
                let result = try await away.run(file, into: "rescue")
                #expect(result.status == 0 && result.output == "50 reports imported.\nSignatures: 100 unrecognised.\n")
                #expect(result.errors.contains("saved by surveyor, under another account"))
                let reports = try await away.reports(in: "rescue")
                #expect(reports.map(\.id) == outbox.entries.map(\.draft.id))
                let photos = reports.flatMap(\.photos)
                let sent = outbox.entries.flatMap { $0.draft.captures ?? [] }
                #expect(
                    photos.map { $0.signature?.record.map { Array($0.utf8) } } == sent.map { Array($0.record.utf8) })
                #expect(photos.map(\.signature?.signature) == sent.map(\.signature))
                #expect(photos.allSatisfy { $0.capture?.clockErrorS == nil })
                #expect(try await away.client.call(API.devices, Argument(.project, "rescue")).items.isEmpty)
            }

            _ = try await home.user.postReport(outbox.entries[0].draft, photos: outbox.entries[0].photos, to: "demo")
            let first = try await home.run(file)
            #expect(first.output == "49 reports imported, 1 already there.\nSignatures: 100 valid.\n")
            #expect(first.status == 0 && first.errors.isEmpty)
            #expect(try await home.run(file).output.hasPrefix("0 reports imported, 50 already there."))
            #expect(try await home.reports().count == 50)
        }
    }

    @Test func theSignerStaysVisibleWhenSomeoneElseImports() async throws {
        try await TestServer.with { server in
            let fixture = try await Fixture(server)
            fixture.shell.use(server: server.url, token: try await server.addUser("admin", isAdmin: true).token)
            #expect(
                try await fixture.run(fixture.outbox(reports: 1).bytes()).errors.contains(
                    "You, admin, become the author"))
            let report = try #require(await fixture.reports().first)
            #expect(report.author?.name == "admin" && report.photos[0].signature?.signer?.name == "surveyor")
            #expect(report.photos[0].signature?.status == .valid)
        }
    }

    @Test func importContinuesAfterBadReportsAndReportsTruncation() async throws {
        try await withFixture { fixture in
            var outbox = try await fixture.outbox(reports: 7)
            outbox.entries[0].photos = [Data("no picture".utf8)]
            var parts = try outbox.entries.map { try $0.bytes() }
            parts[1][parts[1].count - 5] ^= 1
            parts[3][0] = 0
            let result = try await fixture.run(outbox.header + parts[..<6].joined().dropLast(9), "--json")
            #expect(
                try result.jsonLines().map { $0["status"] as? String } == [
                    "refused", "damaged", "imported", "damaged", "imported", "damaged",
                ])
            for words in ["0.jpg does not match its hash", "cut short in 0.jpg", "it lacks 1 report"] {
                #expect(result.errors.contains(words))
            }
            #expect(result.status == 1)
            #expect(try await fixture.reports().map(\.id) == [2, 4].map { outbox.entries[$0].draft.id })
        }
    }

    @Test func onlyOneProjectIsImportedFromAFileWithSeveral() async throws {
        try await withFixture { fixture in
            var outbox = try await fixture.outbox(reports: 2)
            try outbox.addReport(to: await fixture.user.createProject("north"), signedWith: fixture.key)
            try await fixture.user.createProject("works", preset: "site")
            let file = try outbox.bytes()
            #expect(try await fixture.run(file).output.contains("Left 1 report of the project north"))
            #expect(try await fixture.reports().count == 2)

            #expect(try await fixture.run(file, into: "works").errors.contains("--from: demo, north"))
            #expect(
                try await fixture.run(file, into: "works", "--from", "north").errors.contains("Give it with --field"))
            #expect(
                try await fixture.run(file, into: "works", "--from", "north", "--field", "job_number=7").status == 0)
            #expect(try await fixture.reports(in: "works").map(\.fields) == [["job_number": .text("7")]])
        }
    }

    @Test func anAnswerThatCannotBeGivenIsPrintedAndItsPathArrives() async throws {
        try await TestServer.with { server in
            let fixture = try await Fixture(server)
            _ = try await fixture.addMember("farmer", role: "contributor", on: server)
            let task = try await fixture.client.call(
                API.createTask, Argument(.project, "demo"), body: TaskDraft(name: "Gate", assignee: "farmer"))
            var outbox = SavedOutbox(user: User.ID())
            let path = outbox.addPath()
            outbox.addAnswer(to: task.id, note: "All sown")
            let others = try await fixture.run(outbox.bytes())
            #expect(others.status == 0 && others.output == "1 path imported, 1 left.\n")
            #expect(
                others.errors.contains("cannot answer the task for surveyor. For “Gate” it has the note “All sown”."))
            #expect(
                try await fixture.client.call(API.path, Argument(.project, "demo"), Argument(.path, path)).pointCount
                    == 3)

            outbox.addAnswer(to: FieldTask.ID(), note: "Flooded")
            let unknown = try await fixture.run(outbox.bytes(), "--json")
            #expect(unknown.status == 1 && unknown.errors.contains("Flooded"))
            #expect(unknown.errors.contains("1 answer could not be imported") && unknown.output.contains("path_id"))

            let cut = try await fixture.run(outbox.header + outbox.paths[0])
            #expect(cut.status == 1 && cut.errors.contains("it lacks 2 answers"))
        }
    }

    @Test func onlyAReviewerWithThePhonesPermitForThatVeryEntryHandsItInAsItsUser() async throws {
        try await TestServer.with { server in
            let fixture = try await Fixture(server)
            let officer = try await fixture.addMember("officer", role: "reviewer", on: server)
            let neighbour = try await fixture.addMember("neighbour", role: "contributor", on: server)
            func author(sender: TestClient, key: TestKey? = nil, slug: String = "demo", isForAnother: Bool = false)
                async throws -> String?
            {
                var outbox = try await fixture.outbox(reports: 1)
                let (id, key) = (try #require(outbox.entries[0].draft.id), key ?? fixture.key)
                let text = HandInPermit.Subject.report(isForAnother ? Report.ID() : id).text(inProject: slug)
                outbox.entries[0].permit = try
                    "\(key.publicKey) \(key.signature(of: Data(text.utf8)).base64EncodedString())"
                fixture.shell.use(server: server.url, token: sender.token)
                let result = try await fixture.run(outbox.bytes())
                let name = try await fixture.client.report(id, in: "demo").author?.name
                #expect(result.status == 0 && result.errors.contains("become the author") == (name != "surveyor"))
                return name
            }
            let authors = try await [
                author(sender: officer), author(sender: neighbour), author(sender: officer, key: TestKey()),
                author(sender: officer, slug: "other"), author(sender: officer, isForAnother: true),
            ]
            #expect(authors == ["surveyor", "neighbour", "officer", "officer", "officer"])

            let device = try #require(
                try await fixture.client.call(API.devices, Argument(.project, "demo")).items.first)
            let owner = try await fixture.addMember("second", role: "owner", on: server)
            _ = try await owner.send(API.revokeDevice, Argument(.project, "demo"), Argument(.device, device.id))
            var outbox = SavedOutbox(user: User.ID())
            try outbox.addReport(to: fixture.project, signedWith: fixture.key)
            let id = try #require(outbox.entries[0].draft.id)
            let text = Data(HandInPermit.Subject.report(id).text(inProject: "demo").utf8)
            outbox.entries[0].permit = try
                "\(fixture.key.publicKey) \(fixture.key.signature(of: text).base64EncodedString())"
            #expect(try await fixture.run(outbox.bytes()).errors.contains("become the author"))
        }
    }

    @Test func unsupportedFilesAndVersionsAreRefusedWithTheReason() async throws {
        try await withFixture { fixture in
            let newer = try await fixture.run(SavedOutbox(user: User.ID(), version: 4).bytes())
            #expect(newer.status == 1 && newer.errors.contains("version 4"))
            for (file, cause) in ["": "is empty", "name,latitude\n": "no headings", "{}\n": "not GeoJSON"] {
                #expect(try await fixture.run(Data(file.utf8)).errors.contains(cause))
            }
        }
    }

    @Test func voiceNotesFollowAndFormVersionsCountOnlyInTheirOwnProject() async throws {
        try await TestServer.with { server in
            let fixture = try await Fixture(server)
            var outbox = try await fixture.outbox(reports: 2, photosEach: 2)
            outbox.entries[0].voiceNote = TestRecording.webM(seconds: 4)
            for index in outbox.entries.indices { outbox.entries[index].draft.formVersion = 1 }
            try await fixture.user.createProject("other")
            for slug in ["demo", "other"] {
                try await fixture.client.call(
                    API.editProject, Argument(.project, slug), body: ProjectEdit(requiredFields: ["permit"]))
            }
            for _ in 0..<2 { #expect(try await fixture.run(outbox.bytes()).status == 0) }
            let reports = try await fixture.reports()
            #expect(reports.map(\.voiceNote?.durationS) == [4, nil])
            #expect(
                try await fixture.client.recording(of: #require(reports[0].voiceNote)) == outbox.entries[0].voiceNote)
            #expect(try await fixture.run(outbox.bytes(), into: "other").errors.contains("fields.permit is required"))

            outbox.entries[1].voiceNote = Data("noise".utf8)
            let result = try await fixture.run(outbox.bytes())
            #expect(result.status == 1 && result.errors.contains("not its voice note"))
        }
    }
}
