import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices
@testable import TrigpointStore

/// Checks that an edit changes only the keys that it names. `test_single_edits.py` checks the console's forms.
struct SingleKeyEditTests {
    @Test func editingATask() async throws {
        try await Site.with { site in
            try await site.addMember(.contributor)
            let area: Area = try await site.owner.addArea().decoded()
            let task = try await site.owner.assign(to: "owner") {
                ($0.instructions, $0.minPhotos, $0.area) = ("Show the stubble", 3, area.id)
                $0.due = try? CalendarDate(typed: "2040-06-30")
            }
            let path = "\(project)/tasks/\(task.id)"
            #expect(try await site.owner.call("PATCH", path, "{}").decoded(as: FieldTask.self) == task)
            try await site.owner.expectEdits(
                at: path, ignoring: ["version", "updated_at", "overdue_at"],
                [
                    #"{"due":null}"#: [], #"{"name":"Ditch"}"#: ["name"],
                    #"{"instructions":""}"#: ["instructions"], #"{"min_photos":0}"#: ["min_photos"],
                    #"{"assignee":"contributor"}"#: ["assignee"], #"{"due":"2041-01-01"}"#: ["due"],
                    #"{"due":""}"#: ["due"],
                ])
        }
    }

    @Test func editingAWebhook() async throws {
        try await Site.with { site in
            // It stays switched off until the end, so that nothing is sent.
            let (admin, webhook) = try await (
                site.server.addUser("admin", isAdmin: true), site.addWebhook(isEnabled: false)
            )
            try await site.store.write { db, _ in
                try db.run("UPDATE webhooks SET origin = 'https://photos.example.org'")
            }
            let path = "\(project)/webhooks/\(webhook.id)"
            #expect(try await admin.call("PATCH", path, "{}").decoded(as: Webhook.self) == webhook)
            try await admin.expectEdits(
                at: path,
                [
                    #"{"allows_private_address":true}"#: ["allows_private_address"],
                    #"{"events":["report.created"]}"#: ["events"], #"{"replaces_secret":true}"#: ["secret"],
                ])
            #expect(try await site.count("webhooks WHERE origin = 'https://photos.example.org'") == 1)
            try await admin.expectEdits(
                at: path, [#"{"url":"\#(site.ownURL)?again"}"#: ["url"], #"{"is_enabled":true}"#: ["is_enabled"]])
        }
    }

    @Test func editingAnAreaAPathAndAPlace() async throws {
        try await Site.with { site in
            let file = """
                {"type":"Feature","properties":{"name":"Meadow","crop":"hay"},
                 "geometry":{"type":"Polygon","coordinates":[[[4,52],[4.01,52],[4.01,52.01],[4,52]]]}}
                """
            _ = try await site.owner.postImport(file, as: "area")
            var area = try #require(
                await site.owner.get("\(project)/areas").decoded(as: FeatureCollection<Area>.self).features.first)
            area.properties.name = "Field"
            let renamed: Area = try await site.owner.call("PATCH", "\(project)/areas/\(area.id)", #"{"name":"Field"}"#)
                .decoded()
            #expect(renamed == area && renamed.properties.attributes["crop"] == "hay")

            // Paths and places cannot be edited, not even by sending them again.
            let path: WalkedPath = try await site.owner.addPath().decoded()
            #expect(try await site.owner.addPath(path.id, corners: square(50)).status == 409)
            #expect(try await site.owner.items(WalkedPath.self, at: "\(project)/paths") == [path])
            try await site.owner.call("PATCH", project, #"{"features":{"places":true}}"#)
            let address = "\(project)/places/\(Place.ID())"
            try await site.owner.call(
                "PUT", address, #"{"name":"Barn","address":"Lane 1","latitude":52,"longitude":4}"#)
            let place: Place = try await site.owner.get(address).decoded()
            for name in ["Barn", "Shed"] {
                try await site.owner.call("PUT", address, #"{"name":"\#(name)","latitude":52,"longitude":4}"#)
            }
            #expect(try await site.owner.get(address).decoded(as: Place.self) == place)
        }
    }

    @Test func editingTheStatuses() async throws {
        try await Site.litter { site in
            let report = try await site.owner.set(status: "cleaned", of: site.owner.publish())
            var expected = try await site.owner.get(project).decoded(as: Project.self).settings
            var edits = expected.statuses.map { StatusEdit(name: $0) }
            func save() async throws -> ProjectSettings {
                try await site.owner.send(API.setStatuses, StatusList(statuses: edits), Argument(.project, "fields"))
                    .decoded(as: Project.self).settings
            }
            #expect(try await save() == expected)

            edits[2] = StatusEdit(name: "done", replaces: ["cleaned"])
            expected.statuses[2] = "done"
            expected.statusMeanings?["cleaned"] = nil
            expected.statusMeanings?["done"] = .cleaned
            #expect(try await save() == expected)

            (edits[1].meaning, edits[2].replaces) = (.open, nil)
            expected.statusMeanings?["scheduled"] = nil
            #expect(try await save() == expected)
            #expect(try await site.owner.refetch(report).cleanedAt == report.cleanedAt)
        }
    }

    @Test func editingAMemberAndNotificationSettings() async throws {
        try await Site.with { site in
            let ada = try await site.addMember(.contributor, named: "ada")
            try await site.addMember(.viewer, named: "bo")
            let (task, report) = try await (site.owner.assign(to: "ada"), ada.submit())
            try await site.owner.call("PUT", "\(project)/members/ada", #"{"role":"reviewer"}"#)
            #expect(
                try await site.owner.items(Member.self, at: "\(project)/members").map(\.role) == [
                    .reviewer, .viewer, .owner,
                ])
            #expect(try await ada.tasks() == [task])
            #expect(try await ada.refetch(report) == report)

            let caller = try await site.caller(ada)
            try await site.store.write { db, _ in
                try db.run(
                    """
                    INSERT INTO push_subscriptions (credential_id, endpoint, p256dh, auth)
                    VALUES (\(caller.credential?.id), '', '', '')
                    """)
            }
            let channels = NotificationSettings(
                store: site.store, canSendMail: true, services: PushServices(allowed: []))
            for isWanted in [true, false, true] {
                try await channels.chooseMail(MailChoice(isWanted: isWanted), as: caller)
                #expect(try await channels.channels(as: caller).isPushing)
            }
            try await channels.unsubscribe(as: caller)
            #expect(try await channels.channels(as: caller).mail == .on)
        }
    }

    @Test func editingReportsInBulk() async throws {
        try await Site.nearby { site in
            try await site.publish(
                FormField("vendor"), FormField("cost", isPrivate: true),
                FormField("tags", .choices, allowsOtherChoices: true))
            let place = try await site.owner.addPlace("Barn")
            var expected = try await site.owner.publish {
                ($0.description, $0.place, $0.licence) = ("Rusty", place.id, Licence.free.first)
                $0.fields = ["vendor": .text("V"), "cost": .text("9"), "tags": .list(["a", "b"])]
            }
            let reports = [BulkEdit.ReportVersion(id: expected.id)]
            let edits: [(BulkEdit, key: String, FieldValue?)] = [
                (BulkEdit(reports: reports, set: ["vendor": .text("W")]), "vendor", .text("W")),
                (BulkEdit(reports: reports, add: ["tags": ["c"]]), "tags", .list(["a", "b", "c"])),
                (BulkEdit(reports: reports, remove: ["tags": ["a"]]), "tags", .list(["b", "c"])),
                (BulkEdit(reports: reports, clear: ["vendor"]), "vendor", nil),
            ]
            for (edit, key, value) in edits {
                _ = try await site.owner.send(API.editReports, edit, Argument(.project, "fields"))
                let now = try await site.owner.refetch(expected)
                expected.properties.fields[key] = value
                (expected.properties.version, expected.properties.updatedAt) = (now.version, now.updatedAt)
                #expect(now == expected)
            }
        }
    }
}

extension TestClient {
    /// Sends each patch in turn, and expects it to change exactly the keys listed with it.
    fileprivate func expectEdits(
        at path: String, ignoring ignored: Set<String> = [], _ edits: KeyValuePairs<String, Set<String>>
    ) async throws {
        // An empty patch reads the present values, because a webhook has no GET of its own.
        func values() async throws -> [String: Data] {
            let object = try await JSONSerialization.jsonObject(with: call("PATCH", path, "{}").body) as? [String: Any]
            return try (object ?? [:]).mapValues {
                try JSONSerialization.data(withJSONObject: [$0], options: .sortedKeys)
            }
        }
        for (patch, keys) in edits {
            let before = try await values()
            #expect(try await call("PATCH", path, patch).outcome == "200", "\(patch)")
            let after = try await values()
            let changed = Set(before.keys).union(after.keys).filter { before[$0] != after[$0] }
            #expect(changed.subtracting(ignored) == keys, "\(patch)")
        }
    }
}
