import Foundation
import TestPictures
import TestServer
import Testing
import TrigpointServices
import TrigpointStore

@Suite struct MaintenanceTests {
    private static func withPhoto(_ body: (TestServer, Shell) async throws -> Void) async throws {
        try await TestServer.with {
            $0.location = StoreLocation(dataFolder: $0.dataFolder)
        } body: { server in
            let owner = try await server.addUser("owner")
            try await owner.createProject("fields")
            _ = try await owner.postReport(photos: [TestPicture(seed: 1).data()], to: "fields")
            try await body(server, Shell())
        }
    }

    @Test func backsUpARunningServerRestoresItAndChecksTheCopy() async throws {
        try await Self.withPhoto { server, shell in
            for count in [1, 0] {
                let backup = try await shell.run("backup", "--data", server.options.dataFolder, "--output", "saved")
                #expect(backup.status == 0 && backup.output.contains(": \(count) new"))
            }
            #expect(try await shell.run("restore", "saved").status == 0)
            let again = try await shell.run("restore", "saved")
            #expect(again.status == 1 && again.errors.contains("never overwrites"))
            #expect(
                try await shell.run("check", "--rebuild-previews", "--rebuild-counts").output.hasSuffix(
                    "all is well.\n"))

            try FileManager.default.removeItem(at: shell.home.appending(path: "data/originals"))
            let check = try await shell.run("check")
            #expect(check.status == 1 && check.output.hasPrefix("missing: originals/"))
        }
    }

    @Test func anErasedPhotoCountsAsSentAndUploadsRetryOnOverload() async throws {
        try await TestServer.with {
            $0.maxRequests = 2
        } body: { server in
            let (owner, shell) = (try await server.addUser("owner"), try Shell())
            try await owner.createProject("fields")
            shell.use(server: server.url, token: owner.token)
            for seed in 0..<3 { try shell.writePhoto(seed, to: "photos/\(seed).jpg") }
            let first = try await shell.run(
                "upload", "photos", "--project", "fields", "--title", "Gate", "--json", "--patience", "120")
            #expect(first.status == 0 && !first.errors.contains("not Trigpoint"), "\(first.errors)")

            let id = try #require(first.jsonLines().first?["report_id"] as? String)
            for path in ["reports/\(id)", "bin"] {
                _ = try await owner.send("DELETE", "/api/v1/projects/fields/\(path)")
            }
            let second = try await shell.run("upload", "photos", "--project", "fields", "--jobs", "1")
            #expect(second.output == "0 photos uploaded, 3 already there.\n")
        }
    }

    /// A mistyped folder name must not be reported as a healthy store.
    @Test(arguments: [["check"], ["backup", "--output", "saved"]])
    func thereMustBeAStore(command: [String]) async throws {
        let shell = try Shell()
        let result = await (try shell.start(command + ["--data", "dtaa"])).result()
        #expect(result.status == 1 && result.errors.contains("there is no store in"))
        #expect(!FileManager.default.fileExists(atPath: shell.home.path + "/dtaa"))
    }

    @Test func doctorChecksEachServiceAndFailsIfOneIsUnreachable() async throws {
        try await Self.withPhoto { server, shell in
            let arguments = ["doctor", "--data", server.options.dataFolder, "--public-url", server.url.absoluteString]
            let healthy = await (try shell.start(arguments)).result()
            #expect(healthy.status == 0, "\(healthy.output)")
            #expect(healthy.output.contains(/ok +decoders/) && healthy.output.contains("answers, but phones"))

            await server.stop()
            let mail = ["--smtp-url", "smtp://127.0.0.1:\(server.url.port ?? 0)", "--mail-from", "photos@example.org"]
            let failing = await (try shell.start(arguments + mail)).result()
            #expect(
                failing.status == 1 && failing.output.contains(/failed +mail/)
                    && failing.output.contains(/failed +public URL/))
        }
    }

    @Test func bashCompletesCommandsAndOptions() async throws {
        let script = try await Shell().run("completions", "bash").output
        for (line, expected) in [
            ("trigpoint ba", "backup"), ("trigpoint user a", "add"),
            ("trigpoint check --rebuild-p", "--rebuild-previews"),
        ] {
            let trial = "COMP_WORDS=(\(line)); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _trigpoint; echo ${COMPREPLY[@]}"
            #expect(try await ExternalTool.run(["bash", "--norc", "-c", script + trial]).text == expected + "\n")
        }
    }

    @Test func aPasswordInAnInvalidDatabaseURLIsNotPrinted() async throws {
        let result = try await Shell().run("check", "--database", "postgres://me:hunter2@[nowhere")
        #expect(result.status == 2 && !result.errors.contains("hunter2"))
    }
}
