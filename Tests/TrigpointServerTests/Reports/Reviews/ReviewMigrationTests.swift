import Database
import Foundation
import Testing
import TrigpointAPI

@testable import TrigpointServices
@testable import TrigpointStore

struct ReviewMigrationTests {
    @Test func storedProjectsAreReviewedIfTheirStatusesSaySo() async throws {
        let folder = FileManager.default.temporaryDirectory.appending(path: "trigpoint-\(UUID())")
        try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
        defer { try? FileManager.default.removeItem(at: folder) }
        let path = folder.appending(path: "store.sqlite").path

        var settings = [
            ["submitted", "approved", "rejected"], ["submitted", "accepted", "declined"],
            ["open", "scheduled", "cleaned", "duplicate", "rejected"], ["published"],
        ].map { ProjectSettings(requiresTitle: true, requiredFields: ["job"], statuses: $0, capture: .strict) }
        try await DatabasePool(path: path, migrations: [.first]).write { [settings] db in
            for (key, stored) in settings.enumerated() {
                try db.run(
                    """
                    INSERT INTO projects VALUES (\(key), \(Project.ID()), \("p\(key)"), '', '', 0, 'UTC',
                        json_remove(\(json: stored), '$.review', '$.shrink_to_px'), 0)
                    """)
            }
        }

        let migrated = try await DatabasePool(path: path, migrations: Migration.all).read { db in
            try db.rows("SELECT settings FROM projects ORDER BY key") {
                try $0.json("settings", as: ProjectSettings.self)
            }
        }
        settings[0].review = ReviewStatuses(approved: "approved", rejected: "rejected")
        settings[1].review = ReviewStatuses(approved: "accepted", rejected: "declined")
        settings[1].features = [.tasks, .areas, .paths, .findings]
        settings[2].features = [.cleanUps, .map, .tasks]
        settings[2].statusMeanings = try Preset.named("litter").settings.statusMeanings
        settings[3].features = [.feed, .places, .looks, .votes, .comments, .flags, .licences]
        #expect(migrated == settings)
    }
}
