import Cryptography
import FaultyProxy
import Foundation
import TestPictures
import TestServer
import Testing
import TrigpointKit

@Suite struct UploadTests {
    private struct Fixture {
        let shell: Shell
        let proxy: FaultyProxy
        let client: Client

        func reports() async throws -> [Report] {
            try await client.reports(in: "demo").reduce(into: []) { $0.append($1) }
        }

        func upload(_ arguments: String...) async throws -> Shell.Result {
            try await shell.start(["upload", "--project", "demo"] + arguments).result()
        }
    }

    private func withFixture(preset: String = "inspection", _ body: (Fixture) async throws -> Void) async throws {
        try await TestServer.with { server in
            let user = try await server.addUser("surveyor")
            try await user.createProject("demo", preset: preset)
            let fixture = try Fixture(
                shell: Shell(), proxy: FaultyProxy(to: server.url),
                client: Client(server: server.url, token: user.token))
            fixture.shell.use(server: fixture.proxy.url, token: user.token)
            try await body(fixture)
        }
    }

    @Test func aSecondRunSendsNothingEvenWithoutItsOutboxAndAfterEdits() async throws {
        try await withFixture { fixture in
            for seed in 1...3 { try fixture.shell.writePhoto(seed, to: "walk/day \(seed)/photo") }
            try fixture.shell.writePhoto(1, to: "walk/copy.jpg")
            try fixture.shell.write(Data("{}".utf8), to: "walk/notes.json")
            try FileManager.default.createSymbolicLink(
                atPath: "\(fixture.shell.home.path)/walk/day 1/loop", withDestinationPath: "..")

            let first = try await fixture.upload("walk")
            #expect(first.status == 0 && first.errors.isEmpty)
            #expect(first.output == "3 photos uploaded, 1 already there, 1 skipped (not a photo).\n")

            let (reports, project) = (try await fixture.reports(), Argument(.project, "demo"))
            try await fixture.client.call(API.deleteReport, project, Argument(.report, reports[0].id))
            try await fixture.client.call(
                API.editReport, project, Argument(.report, reports[1].id), body: ReportEdit(title: "Edited"))
            for home in [fixture.shell.home.path, nil, "\(fixture.shell.home.path)/walk/notes.json"] {
                fixture.shell.export("HOME", home)
                let again = try await fixture.upload("walk", "--field", "weather=rain")
                #expect(again.status == 0 && again.output.hasPrefix("0 photos uploaded, 4 already there"))
            }
            #expect(fixture.proxy.requests("POST").count == 3)
            #expect(try await fixture.reports().count == 2)
        }
    }

    @Test func sendsAgainWhenTheServersDataHasBeenReplaced() async throws {
        try await withFixture { fixture in
            try fixture.shell.writePhoto(1, to: "wall.jpg")
            #expect(try await fixture.upload("wall.jpg").output == "1 photo uploaded.\n")
            try await withFixture { replacement in
                fixture.proxy.redirect(to: replacement.client.server)
                fixture.shell.use(server: fixture.proxy.url, token: replacement.client.token)
                let (again, reports) = try await (fixture.upload("wall.jpg"), replacement.reports())
                #expect(again.output == "1 photo uploaded.\n" && reports.count == 1)
            }
        }
    }

    @Test func badFilesAreNamedAndTheOthersStillGo() async throws {
        try await withFixture { fixture in
            try fixture.shell.writePhoto(1, to: "batch/good.jpg")
            try fixture.shell.write(Data("text".utf8), to: "batch/\u{1B}[31mfake.jpg")
            try fixture.shell.write(TestPicture.claiming(width: 50_000, height: 50_000), to: "batch/huge.png")
            try fixture.shell.write(Data("text".utf8), to: "notes.txt")

            let result = try await fixture.upload("batch", "notes.txt", "missing.jpg", "--json")
            #expect(result.status == 1)
            let statuses = try result.jsonLines().compactMap { $0["status"] as? String }
            #expect(statuses.sorted() == ["failed", "failed", "failed", "failed", "uploaded"])
            for cause in ["fake.jpg: the file is not a JPEG", "notes.txt: the file is not", "megapixels", "No such"] {
                #expect(result.errors.contains(cause))
            }
            #expect(!result.errors.contains("\u{1B}") && !result.output.contains("\u{1B}"))
            #expect(try await fixture.reports().count == 1)
        }
    }

    @Test func continuesInTheMiddleOfAPhotoAfterGivingUpOrBeingKilled() async throws {
        try await withFixture { fixture in
            let photo = try fixture.shell.writePhoto(1, padding: 900_000, to: "large.jpg")
            fixture.proxy.treat("PATCH", .cut(after: 300_000))
            let first = try await fixture.upload("large.jpg", "--patience", "0")
            #expect(first.status == 1 && first.errors.contains("Run it again"))

            let (arrivals, arrive) = AsyncStream.makeStream(of: Void.self)
            fixture.proxy.setRule { request in
                guard request.method == "PATCH" else { return .forward }
                if request.uploadOffset == 300_000 { return .cut(after: 300_000) }
                arrive.finish()
                return .answer(503)
            }
            let second = try fixture.shell.start(["upload", "large.jpg", "--project", "demo"])
            Task {
                await second.result()
                arrive.finish()
            }
            for await _ in arrivals {}
            second.send(SIGKILL)
            await second.result()

            fixture.proxy.forwardAll()
            #expect(try await fixture.upload("large.jpg").output == "1 photo uploaded.\n")
            #expect(fixture.proxy.uploadedBytes == photo.count)
            let original = try #require(try await fixture.reports().first?.photos.first?.originalURL)
            #expect(try await fixture.client.picture(at: original) == photo)
        }
    }

    @Test func twoRunsAtOnceAddEachPhotoOnce() async throws {
        try await withFixture { fixture in
            for seed in 1...8 { try fixture.shell.writePhoto(seed, to: "walk/\(seed).jpg") }
            let jobs = try ["A", "B"].map {
                try fixture.shell.start(["upload", "walk", "--project=demo", "--title", $0])
            }
            for job in jobs { #expect(await job.result().status == 0) }
            #expect(try await fixture.reports().count == 8)
        }
    }

    @Test func aMissingFieldStopsItBeforeAnythingIsSent() async throws {
        try await withFixture(preset: "site") { fixture in
            try fixture.shell.writePhoto(1, to: "wall.jpg")
            let result = try await fixture.upload("wall.jpg")
            #expect(result.status == 1 && result.errors.contains("--field job_number=VALUE"))
            #expect(fixture.proxy.requests.allSatisfy { $0.method == "GET" })

            #expect(try await fixture.upload("wall.jpg", "--field", "job_number=47=11").status == 0)
            #expect(try await fixture.reports().map(\.fields) == [["job_number": .text("47=11")]])
        }
    }

    @Test func aFolderThatTheFirstReleaseSentAddsNothing() async throws {
        try await withFixture(preset: "campaign") { fixture in
            let photo = try fixture.shell.writePhoto(1, to: "walk/Sunrise.jpg")
            // The first release sent the file name as the title, not as the fallback title.
            let (project, user) = try await (fixture.client.project("demo"), fixture.client.currentUser())
            let id = Report.ID(project: project.id, user: user.id, photo: SHA256Digest(of: photo))
            let sender = TestClient(server: fixture.client.server, token: fixture.client.token)
            #expect(
                try await sender.postReport(ReportDraft(id: id, title: "Sunrise.jpg"), photos: [photo], to: "demo")
                    .status == 201)

            #expect(try await fixture.upload("walk").status == 0)
            #expect(try await fixture.reports().map(\.id) == [id])
        }
    }

    @Test func theFileNameIsTheTitleWhereOneIsNeeded() async throws {
        try await withFixture(preset: "campaign") { fixture in
            try fixture.shell.writePhoto(1, to: "Sunrise.jpg")
            try fixture.shell.writePhoto(2, to: "two\nlines.jpg")
            #expect(try await fixture.upload("Sunrise.jpg", "two\nlines.jpg").status == 0)
            #expect(try await fixture.reports().map(\.title).sorted() == ["Sunrise.jpg", #"two\u{a}lines.jpg"#])
        }
    }

    @Test(.enabled(if: Corpus.isPresent, "The corpus of real photos is not beside the repository."))
    func sendsTheCorpus() async throws {
        try await withFixture { fixture in
            let result = try await fixture.upload(Corpus.photosFolder.path)
            #expect(result.status == 0, "\(result.errors)")
            let hashes = try await fixture.reports().flatMap(\.photos).compactMap(\.sha256)
            #expect(try hashes.sorted() == Corpus.expectedPhotos().values.map(\.sha256).sorted())
        }
    }

    @Test func fieldsAreReadAsMeantOrRefusedBeforeAnyPhotoIsSent() async throws {
        try await withFixture(preset: "site") { fixture in
            let fields = [
                FormField("depth", .number), FormField("category", .choice, choices: ["safety"]),
                FormField("due", .date, label: "Due on"),
            ]
            let forms =
                try await fixture.client.forms(of: "demo").forms + [ReportForm(key: "pit", name: "Pit", fields: fields)]
            try await fixture.client.call(API.editForms, Argument(.project, "demo"), body: FormsEdit(forms: forms))
            for seed in 0..<2 { try fixture.shell.writePhoto(seed, to: "batch/\(seed).jpg") }

            let refused = try await fixture.upload("batch", "--form", "pit", "--field", "due=03/04/2026")
            #expect(refused.status == 1 && refused.errors.contains("due is ambiguous: “03/04/2026” can mean 3 April"))
            #expect(try await fixture.upload("batch", "--form", "pot").errors.contains("must be one of report, pit"))
            #expect(try await fixture.reports() == [])

            let result = try await fixture.upload(
                "batch", "--form", "pit", "--field", "depth=12,5", "--field", "Category= SAFETY ", "--field",
                "due on=31.12.2026", "--field", "dept=x")
            #expect(result.status == 0 && result.errors.contains("no field dept"))
            let values: [String: FieldValue] = [
                "depth": .number(12.5), "category": .text("safety"), "due": .text("2026-12-31"), "dept": .text("x"),
            ]
            #expect(try await fixture.reports().map(\.fields) == [values, values])
        }
    }
}
