import Foundation
import TestPictures
import TestServer
import Testing
import TrigpointKit

struct ReportCacheTests {
    @Test func theCacheFollowsTheServerAndOpensOffline() async throws {
        try await KitFixture.with { fixture in
            let owner = try await fixture.server.addUser("council")
            try await owner.createProject("streets", preset: "litter")
            func post(_ title: String, at longitude: Double) async throws -> Report {
                let draft = ReportDraft(title: title, latitude: 42, longitude: longitude)
                return try await owner.postReport(draft, photos: [TestPicture(seed: 1).data()], to: "streets").decoded()
            }
            func edit(_ report: Report, _ edit: ReportEdit) async throws {
                _ = try await owner.send(
                    API.editReport, edit, Argument(.project, "streets"), Argument(.report, report.id))
            }
            let (sofa, tyres, cans) = try await (
                post("Sofa", at: 20), post("Tyres", at: 20.0001), post("Cans", at: 20.05)
            )
            _ = try await owner.send(API.release, Release(before: .now), Argument(.project, "streets"))
            let resident = try await Client(server: fixture.server.url).anonymous(in: "streets")
            let area = try #require(BoundingBox(west: 19.98, south: 41.99, east: 20.06, north: 42.01))
            let cache = try await ReportCache(folder: fixture.folder, project: "streets")
            try await cache.update(area, using: resident)
            #expect(try await cache.openReports(near: #require(tyres.position)).map(\.title) == ["Tyres", "Sofa"])

            _ = try await owner.send(API.deleteReport, Argument(.project, "streets"), Argument(.report, sofa.id))
            try await edit(tyres, ReportEdit(status: "cleaned"))
            try await edit(cans, ReportEdit(latitude: 42, longitude: 20))
            try await resident.call(API.sight, Argument(.project, "streets"), Argument(.report, cans.id))
            try await cache.update(area, using: resident)
            await #expect(throws: ReportCache.AreaTooLarge.self) { try await cache.update(.world, using: resident) }

            await fixture.server.stop()
            let reopened = try await ReportCache(folder: fixture.folder, project: "streets")
            await #expect(throws: ClientError.self) { try await reopened.update(area, using: resident) }
            #expect(
                try await reopened.reports(in: area).map { "\($0.title) \($0.status) \($0.sightings)" } == [
                    "Cans open 1", "Tyres cleaned 0",
                ])
            #expect(try await reopened.openReports(near: #require(tyres.position)).map(\.title) == ["Cans"])
        }
    }

    @Test func nearbySearchInTheCacheAllowsForRoundedPositions() async throws {
        try await KitFixture.with { fixture in
            let (owner, streets) = (try await fixture.server.addUser("council"), Argument(.project, "streets"))
            try await owner.createProject("streets", preset: "litter")
            _ = try await owner.send(
                API.editProject, ProjectEdit(community: CommunityEdit(roundingM: .set(1000))), streets)
            let here = try #require(Coordinate(latitude: 42, longitude: 20))
            let draft = ReportDraft(title: "Sofa", latitude: 42, longitude: 20)
            _ = try await owner.postReport(draft, photos: [TestPicture(seed: 1).data()], to: "streets")
            _ = try await owner.send(API.release, Release(before: .now), streets)
            let cache = try await ReportCache(folder: fixture.folder, project: "streets")
            try await cache.update(BoundingBox(around: here, radius: 1000), using: Client(server: fixture.server.url))

            #expect(try await cache.openReports(near: here).isEmpty)
            #expect(try await cache.openReports(near: here, roundingM: 1000).map(\.title) == ["Sofa"])
        }
    }

    @Test func theCacheFilesKeepNothingOfAnErasedReportOrAPrivateProject() async throws {
        try await KitFixture.with { fixture in
            let (owner, streets) = (try await fixture.server.addUser("council"), Argument(.project, "streets"))
            try await owner.createProject("streets", preset: "nearby")
            func post(_ title: String) async throws -> Report {
                let draft = ReportDraft(title: title, latitude: 42, longitude: 20)
                return try await owner.postReport(draft, photos: [TestPicture(seed: 1).data()], to: "streets").decoded()
            }
            let (regret, _) = try await (post("Regretted"), post("Harmless"))
            let area = try BoundingBox(around: #require(regret.position), radius: 1000)
            let stranger = try Client(server: fixture.server.url)
            let cache = try await ReportCache(folder: fixture.folder, project: "streets")
            try await cache.update(area, using: stranger)
            #expect(try fixture.folder.databaseContains("Regretted"))

            for step in [API.deleteReport, API.eraseReport] {
                _ = try await owner.send(step, streets, Argument(.report, regret.id))
            }
            try await cache.update(area, using: stranger)
            #expect(try !fixture.folder.databaseContains("Regretted") && fixture.folder.databaseContains("Harmless"))

            _ = try await owner.send(API.editProject, ProjectEdit(isPublic: false), streets)
            await #expect(throws: Problem.self) { try await cache.update(area, using: stranger) }
            #expect(try !fixture.folder.databaseContains("Harmless"))
        }
    }
}
