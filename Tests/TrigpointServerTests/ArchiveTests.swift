import Database
import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServer

struct ArchiveTests {
    /// They belong to the server or to an account, or are worked out again after an import.
    private static let leftOut: Set = [
        "account_links", "addresses", "awaited_photos", "credentials", "identity", "imports", "invitations", "jobs",
        "likeness_quarters",
        "likenesses", "map_cells", "map_changes", "notifications", "orbits", "original_holds", "passes",
        "push_subscriptions",
        "rate_limits",
        "report_texts", "report_values", "reports_to_index", "server_keys", "shares", "standing_changes",
        "upload_segments",
        "uploads", "webhook_deliveries",
    ]

    @Test func everyTableAndEveryReferenceIsAccountedFor() async throws {
        try await Site.with(embedded) { site in
            try await site.store.read { db in
                let tables = try db.rows(
                    "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'report_grams%'"
                ) { try $0.next(String.self) }
                let archived = try ArchivedTable.all.map {
                    try #require(try db.value("SELECT '\($0.name)'", as: String.self))
                }
                #expect(
                    Set(tables).symmetricDifference(Self.leftOut.union(archived + ["users", "originals"])).sorted()
                        == [])
                for (table, name) in zip(ArchivedTable.all, archived) {
                    let people = try table.people.compactMap { try db.value("SELECT '\($0)'", as: String.self) }
                    try db.forEachRow(#"SELECT "table", "from" FROM pragma_foreign_key_list(\#(name))"#) { row in
                        let (parent, column): (String, String) = try (row.next(), row.next())
                        let known =
                            parent == "users"
                            ? people : archived.firstIndex(of: parent).map { ArchivedTable.all[$0].references } ?? []
                        #expect(
                            known.contains(column) || ["sha256", "photo_id", "device_id"].contains(column),
                            "\(name).\(column)")
                    }
                }
            }
        }
    }

    @Test func namesAndKeysThatAreTakenMakeWay() async throws {
        try await Site.litter { old in
            let (kept, twin) = try await (old.owner.publish(), old.resident().publish())
            try await old.owner.call("POST", "\(kept.path)/duplicates", #"{"reports":["\#(twin.id)"]}"#)
            _ = try await old.owner.sendCrew("owner", to: [kept])
            let archive = try await old.owner.get("\(project)/export?format=archive").body
            try await Site.litter { new in
                let admin = try await new.server.addUser("admin", isAdmin: true)
                _ = try await new.owner.sendCrew("owner", to: [new.owner.publish()])
                #expect(try await admin.send("POST", "\(api)/archives", body: archive).outcome == "409 name_taken slug")
                #expect(
                    try await admin.send("POST", "\(api)/archives?slug=moved", body: archive.dropLast(40)).status == 422
                )
                let outcome: RestoredProject = try await admin.send("POST", "\(api)/archives?slug=moved", body: archive)
                    .decoded()
                #expect(outcome.newcomers == ["owner-2"])
                let reports: FeatureCollection<Report> = try await admin.get("\(api)/projects/moved/reports").decoded()
                #expect(reports.features.map(\.duplicateOf) == [kept.id, nil])
                let rounds = try await admin.items(Round.self, at: "\(api)/projects/moved/rounds")
                #expect(rounds.flatMap(\.stops).map(\.stop?.reportID) == [kept.id])
                #expect(try await new.owner.get("\(api)/projects/moved/members").status == 403)
            }
        }
    }
}
