import Cryptography
import FaultyProxy
import Foundation
import TestPictures
import TestServer
import Testing
import TrigpointKit

@Suite struct UploadTests {
    private struct Desk {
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

    private func withDesk(preset: String = "inspection", _ body: (Desk) async throws -> Void) async throws {
        try await TestServer.with { server in
            let user = try await server.addUser("surveyor")
            try await user.createProject("demo", preset: preset)
            let desk = try Desk(
                shell: Shell(), proxy: FaultyProxy(to: server.url),
                client: Client(server: server.url, token: user.token))
            desk.shell.use(server: desk.proxy.url, token: user.token)
            try await body(desk)
        }
    }

    @Test func aSecondRunSendsNothingEvenWithoutItsOutboxAndAfterEdits() async throws {
        try await withDesk { desk in
            for seed in 1...3 { try desk.shell.writePhoto(seed, to: "walk/day \(seed)/photo") }
            try desk.shell.writePhoto(1, to: "walk/copy.jpg")
            try desk.shell.write(Data("{}".utf8), to: "walk/notes.json")
            try FileManager.default.createSymbolicLink(
                atPath: "\(desk.shell.home.path)/walk/day 1/loop", withDestinationPath: "..")

            let first = try await desk.upload("walk")
            #expect(first.status == 0 && first.errors.isEmpty)
            #expect(first.output == "3 photos uploaded, 1 already there, 1 skipped (not a photo).\n")

            let (reports, project) = (try await desk.reports(), Argument(.project, "demo"))
            try await desk.client.call(API.deleteReport, project, Argument(.report, reports[0].id))
            try await desk.client.call(
                API.editReport, project, Argument(.report, reports[1].id), body: ReportEdit(title: "Edited"))
            for home in [desk.shell.home.path, nil, "\(desk.shell.home.path)/walk/notes.json"] {
                desk.shell.export("HOME", home)
                let again = try await desk.upload("walk", "--field", "weather=rain")
                #expect(again.status == 0 && again.output.hasPrefix("0 photos uploaded, 4 already there"))
            }
            #expect(desk.proxy.requests("POST").count == 3)
            #expect(try await desk.reports().count == 2)
        }
    }

    @Test func sendsAgainWhenTheServersDataHasBeenReplaced() async throws {
        try await withDesk { desk in
            try desk.shell.writePhoto(1, to: "wall.jpg")
            #expect(try await desk.upload("wall.jpg").output == "1 photo uploaded.\n")
            try await withDesk { replacement in
                desk.proxy.redirect(to: replacement.client.server)
                desk.shell.use(server: desk.proxy.url, token: replacement.client.token)
                let (again, reports) = try await (desk.upload("wall.jpg"), replacement.reports())
                #expect(again.output == "1 photo uploaded.\n" && reports.count == 1)
            }
        }
    }

    @Test func badFilesAreNamedAndTheOthersStillGo() async throws {
        try await withDesk { desk in
            try desk.shell.writePhoto(1, to: "batch/good.jpg")
            try desk.shell.write(Data("text".utf8), to: "batch/\u{1B}[31mfake.jpg")
            try desk.shell.write(TestPicture.claiming(width: 50_000, height: 50_000), to: "batch/huge.png")
            try desk.shell.write(Data("text".utf8), to: "notes.txt")

            let result = try await desk.upload("batch", "notes.txt", "missing.jpg", "--json")
            #expect(result.status == 1)
            let statuses = try result.objects().compactMap { $0["status"] as? String }
            #expect(statuses.sorted() == ["failed", "failed", "failed", "failed", "uploaded"])
            for cause in ["fake.jpg: the file is not a JPEG", "notes.txt: the file is not", "megapixels", "No such"] {
                #expect(result.errors.contains(cause))
            }
            #expect(!result.errors.contains("\u{1B}") && !result.output.contains("\u{1B}"))
            #expect(try await desk.reports().count == 1)
        }
    }

    @Test func continuesInTheMiddleOfAPhotoAfterGivingUpOrBeingKilled() async throws {
        try await withDesk { desk in
            let photo = try desk.shell.writePhoto(1, padding: 900_000, to: "large.jpg")
            desk.proxy.treat("PATCH", .cut(after: 300_000))
            let first = try await desk.upload("large.jpg", "--patience", "0")
            #expect(first.status == 1 && first.errors.contains("Run it again"))

            let (arrivals, arrive) = AsyncStream.makeStream(of: Void.self)
            desk.proxy.follow { request in
                guard request.method == "PATCH" else { return .forward }
                if request.uploadOffset == 300_000 { return .cut(after: 300_000) }
                arrive.finish()
                return .answer(503)
            }
            let second = try desk.shell.start(["upload", "large.jpg", "--project", "demo"])
            Task {
                await second.result()
                arrive.finish()
            }
            for await _ in arrivals {}
            second.send(SIGKILL)
            await second.result()

            desk.proxy.behave()
            #expect(try await desk.upload("large.jpg").output == "1 photo uploaded.\n")
            #expect(desk.proxy.uploadedBytes == photo.count)
            let original = try #require(try await desk.reports().first?.photos.first?.originalURL)
            #expect(try await desk.client.picture(at: original) == photo)
        }
    }

    @Test func twoRunsAtOnceAddEachPhotoOnce() async throws {
        try await withDesk { desk in
            for seed in 1...8 { try desk.shell.writePhoto(seed, to: "walk/\(seed).jpg") }
            let jobs = try ["A", "B"].map { try desk.shell.start(["upload", "walk", "--project=demo", "--title", $0]) }
            for job in jobs { #expect(await job.result().status == 0) }
            #expect(try await desk.reports().count == 8)
        }
    }

    @Test func aMissingFieldStopsItBeforeAnythingIsSent() async throws {
        try await withDesk(preset: "site") { desk in
            try desk.shell.writePhoto(1, to: "wall.jpg")
            let result = try await desk.upload("wall.jpg")
            #expect(result.status == 1 && result.errors.contains("--field job_number=VALUE"))
            #expect(desk.proxy.requests.allSatisfy { $0.method == "GET" })

            #expect(try await desk.upload("wall.jpg", "--field", "job_number=47=11").status == 0)
            #expect(try await desk.reports().map(\.fields) == [["job_number": .text("47=11")]])
        }
    }

    @Test func aFolderThatTheFirstReleaseSentAddsNothing() async throws {
        try await withDesk(preset: "campaign") { desk in
            let photo = try desk.shell.writePhoto(1, to: "walk/Sunrise.jpg")
            // That release sent the file's name as the title itself.
            let (project, user) = try await (desk.client.project("demo"), desk.client.currentUser())
            let id = Report.ID(project: project.id, user: user.id, photo: SHA256Digest(of: photo))
            let sender = TestClient(server: desk.client.server, token: desk.client.token)
            #expect(
                try await sender.postReport(ReportDraft(id: id, title: "Sunrise.jpg"), photos: [photo], to: "demo")
                    .status == 201)

            #expect(try await desk.upload("walk").status == 0)
            #expect(try await desk.reports().map(\.id) == [id])
        }
    }

    @Test func theFileNameIsTheTitleWhereOneIsNeeded() async throws {
        try await withDesk(preset: "campaign") { desk in
            try desk.shell.writePhoto(1, to: "Sunrise.jpg")
            try desk.shell.writePhoto(2, to: "two\nlines.jpg")
            #expect(try await desk.upload("Sunrise.jpg", "two\nlines.jpg").status == 0)
            #expect(try await desk.reports().map(\.title).sorted() == ["Sunrise.jpg", #"two\u{a}lines.jpg"#])
        }
    }

    @Test(.enabled(if: Corpus.isPresent, "The corpus of real photos is not beside the repository."))
    func sendsTheCorpus() async throws {
        try await withDesk { desk in
            let result = try await desk.upload(Corpus.photosFolder.path)
            #expect(result.status == 0, "\(result.errors)")
            let hashes = try await desk.reports().flatMap(\.photos).compactMap(\.sha256)
            #expect(try hashes.sorted() == Corpus.expectedPhotos().values.map(\.sha256).sorted())
        }
    }

    @Test func fieldsAreReadAsMeantOrRefusedBeforeAnyPhotoIsSent() async throws {
        try await withDesk(preset: "site") { desk in
            let fields = [
                FormField("depth", .number), FormField("category", .choice, choices: ["safety"]),
                FormField("due", .date, label: "Due on"),
            ]
            let forms =
                try await desk.client.forms(of: "demo").forms + [ReportForm(key: "pit", name: "Pit", fields: fields)]
            try await desk.client.call(API.editForms, Argument(.project, "demo"), body: FormsEdit(forms: forms))
            for seed in 0..<2 { try desk.shell.writePhoto(seed, to: "batch/\(seed).jpg") }

            let refused = try await desk.upload("batch", "--form", "pit", "--field", "due=03/04/2026")
            #expect(refused.status == 1 && refused.errors.contains("due is ambiguous: “03/04/2026” can mean 3 April"))
            #expect(try await desk.upload("batch", "--form", "pot").errors.contains("must be one of report, pit"))
            #expect(try await desk.reports() == [])

            let result = try await desk.upload(
                "batch", "--form", "pit", "--field", "depth=12,5", "--field", "Category= SAFETY ", "--field",
                "due on=31.12.2026", "--field", "dept=x")
            #expect(result.status == 0 && result.errors.contains("no field dept"))
            let values: [String: FieldValue] = [
                "depth": .number(12.5), "category": .text("safety"), "due": .text("2026-12-31"), "dept": .text("x"),
            ]
            #expect(try await desk.reports().map(\.fields) == [values, values])
        }
    }
}
