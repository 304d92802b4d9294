import Foundation
import TestServer
import Testing
import TrigpointKit

struct TableImportTests {
    @Test func aTableAndItsPhotosArriveAndASecondRunAddsOnlyWhatWasMissing() async throws {
        try await TestServer.with { server in
            let (owner, shell) = (try await server.addUser("owner"), try Shell())
            try await owner.createProject("demo", preset: "litter")
            shell.use(server: server.url, token: owner.token)
            let rows = [
                "title,lat,lon,Bild", #"two,1,2,"pictures/a.jpg; C:\Users\b.JPG""#, "late,1,3,late.jpg",
                "outside,1,4,../secret.jpg",
                "link,1,5,https://example.org/a.jpg", "bad,100,5,",
            ]
            try shell.write(Data(rows.joined(separator: "\n").utf8), to: "data/reports.csv")
            for (seed, path) in ["data/pictures/a.jpg", "data/b.JPG", "secret.jpg"].enumerated() {
                try shell.writePhoto(seed, to: path)
            }
            func run(_ more: String...) async throws -> Shell.Result {
                try await shell.start(
                    ["import", "data/reports.csv", "--project", "demo", "--map", "bild=photo"] + more
                ).result()
            }
            func photoCounts() async throws -> [String: Int] {
                let reports: FeatureCollection<Report> = try await owner.send(API.reports, Argument(.project, "demo"))
                    .decoded()
                return reports.features.reduce(into: [:]) { $0[$1.title] = $1.photos.count }
            }

            let dry = try await run("--dry-run")
            #expect(
                dry.status == 1 && dry.output.hasSuffix("Would add 4 reports.\n")
                    && dry.errors.contains("Line 6: lat “100”"))
            #expect(dry.output.contains(/title +title +after_release/) && dry.output.contains(/lat +latitude +public/))
            #expect(try await run("--dry-run", "--publish").output.contains(/title +title +public/))
            #expect(try await photoCounts().isEmpty)
            let first = try await run()
            #expect(
                first.output == "Added 4 reports.\n"
                    && first.errors.contains("1 row and 2 photos could not be imported"))
            #expect(try await photoCounts() == ["two": 2, "late": 0, "outside": 0, "link": 0])

            try shell.writePhoto(9, to: "data/late.jpg")
            let second = try #require(await run("--json").jsonLines().first)
            #expect(["added", "known", "awaited_photos"].map { second[$0] as? Int } == [0, 4, 1])
            #expect(try await photoCounts() == ["two": 2, "late": 1, "outside": 0, "link": 0])
            #expect(try await run("--from", "other").status == 2)
        }
    }
}
