import Foundation
import TestPictures
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointServices

/// Edits each key of each resource in turn, and compares the resource's whole JSON before and after.
struct EditScopeTests {
    /// The keys that are computed from other values, and so are ignored.
    private static let derived = [
        "version", "updated_at", "opens_at", "closes_at", "audience", "can", "town", "private_fields",
    ]

    private static let unusualProject = #"""
        {"description":"Two\nlines","time_zone":"Asia/Tokyo","requires_title":true,"shrink_to_px":999,
        "features":{"votes":false,"tasks":true},
        "capture":{"accuracy_m":7.5,"is_strict":true,"requires_stillness":true,"sample_count":9,"allows_manual_position":false},
        "community":{"feed_order":"newest","flag_threshold":7,"rounding_m":750,"opens_on":"2020-01-01","closes_on":"2999-01-01"}}
        """#

    /// Each key, its new value as JSON, and the form value that the console sends. Nil means an unticked checkbox.
    private static let projectEdits: [(String, String, String?)] = [
        ("name", #""Other""#, "Other"), ("description", #""x""#, "x"), ("is_public", "false", "false"),
        ("time_zone", #""Europe/Paris""#, "Europe/Paris"), ("requires_title", "false", nil),
        ("shrink_to_px", "2048", "2048"),
        ("features.votes", "true", "true"), ("features.tasks", "false", nil), ("capture.accuracy_m", "20", "20"),
        ("capture.is_strict", "false", nil), ("capture.requires_stillness", "false", nil),
        ("capture.sample_count", "3", "3"),
        ("capture.allows_manual_position", "true", "true"), ("community.feed_order", #""ranked""#, "ranked"),
        ("community.flag_threshold", "2", "2"), ("community.rounding_m", "null", ""),
        ("community.opens_on", #""2021-01-01""#, "2021-01-01"), ("community.closes_on", "null", ""),
    ]

    @Test(arguments: [false, true]) func editingAProjectChangesOnlyTheNamedKey(inConsole: Bool) async throws {
        try await Site.nearby { site in
            let owner = site.owner
            try #require(try await owner.call("PATCH", project, Self.unusualProject).status == 200)
            for (key, json, typed) in Self.projectEdits {
                let changed = try await changedKeys(of: project, as: owner) {
                    guard inConsole else { return try await owner.call("PATCH", project, Self.edit(key, json)) }
                    var form = try await PageForm(on: "/projects/fields/settings", as: owner)
                    form.values[key] = typed
                    return try await form.send(as: owner)
                }
                let expected = key.hasPrefix("features.") ? "features" : key
                #expect(changed.map { $0.replacing("settings.", with: "") } == [expected])
            }
            let features = try await owner.get(project).decoded(as: Project.self).settings.features
            #expect(Set(features) == Set(try Preset.named("nearby").settings.features))
            let required = try await changedKeys(of: project, as: owner) {
                try await owner.call("PATCH", project, #"{"required_fields":["ward"]}"#)
            }
            #expect(required == ["form_version", "settings.required_fields"])
        }
    }

    @Test func savingOtherPagesLeavesAProjectsSettings() async throws {
        try await Site.nearby { site in
            try await site.owner.call("PATCH", project, Self.unusualProject)
            #expect(
                try await changedKeys(of: project, as: site.owner) { try await site.owner.call("PATCH", project, "{}") }
                    == [])
            let forms = [ReportForm(key: "report", name: "Post", fields: [FormField("ward")])]
            #expect(
                try await changedKeys(of: project, as: site.owner) { try await site.publish(forms) } == ["form_version"]
            )
            for page in ["/projects/fields/settings", "/projects/fields/statuses"] {
                let form = try await PageForm(on: page, as: site.owner)
                #expect(
                    try await changedKeys(of: project, as: site.owner) { try await form.send(as: site.owner) } == [])
            }
        }
    }

    @Test(arguments: [false, true]) func editingAReportChangesOnlyTheNamedKey(inConsole: Bool) async throws {
        try await Site.litter { site in
            let owner = site.owner
            try await site.edit(ProjectEdit(features: ["places": true, "licences": true]))
            let (place, other) = try await (owner.addPlace("Park"), owner.addPlace("Quay", at: 52.38))
            let report = try await owner.publish {
                ($0.description, $0.place, $0.licence, $0.positionSource) = (
                    "Two\nlines", place.id, "CC-BY-4.0", .device
                )
                $0.fields = ["kind": .text("furniture"), "size": .text("odd"), "unlisted": .number(3)]
            }
            let edits: [(json: String, typed: [String: String]?, changed: [String])] = [
                (#"{"title":"x"}"#, ["title": "x"], ["title"]),
                (#"{"description":""}"#, ["description": ""], ["description"]),
                (#"{"status":"rejected"}"#, ["status": "rejected"], ["status"]),
                (
                    #"{"latitude":52.4,"longitude":4.89}"#, ["latitude": "52.4"],
                    ["geometry.coordinates", "position_source"]
                ),
                (
                    #"{"fields":{"kind":"litter","size":"odd","unlisted":3}}"#, ["fields.kind": "litter"],
                    ["fields.kind"]
                ),
                (#"{"place":"\#(other.id)"}"#, nil, ["place.id", "place.name"]),
                (#"{"licence":"CC0-1.0"}"#, nil, ["licence"]),
            ]
            for edit in edits where !inConsole || edit.typed != nil {
                let changed = try await changedKeys(of: report.path, as: owner) {
                    guard inConsole else { return try await owner.call("PATCH", report.path, edit.json) }
                    var form = try await PageForm(on: "/projects/fields/reports/\(report.id)/edit", as: owner)
                    form.values.merge(edit.typed ?? [:]) { $1 }
                    return try await form.send(as: owner)
                }
                #expect(changed.map { $0.replacing("properties.", with: "") } == edit.changed)
            }
        }
    }

    @Test(arguments: [false, true]) func editingAnAccountOrProfileChangesOnlyTheNamedKey(inConsole: Bool) async throws {
        try await Site.with { site in
            let (owner, account, profile) = (site.owner, "\(api)/account", "\(api)/account/profile")
            try await owner.call("PATCH", account, #"{"phone":"123"}"#)
            try await owner.call("PATCH", profile, #"{"display_name":"Ada","bio":"Two\nlines"}"#)
            for (key, value) in [
                ("email", "new@example.org"), ("phone", "456"), ("display_name", "Bo"), ("bio", "Short"),
            ] {
                let isContact = ["email", "phone"].contains(key)
                let changed = try await changedKeys(of: isContact ? "\(api)/session" : profile, as: owner) {
                    guard inConsole else {
                        return try await owner.call(
                            "PATCH", isContact ? account : profile, Self.edit(key, "\"\(value)\""))
                    }
                    var form = try await PageForm(
                        on: isContact ? "/account" : "/account/profile", postingTo: isContact ? "/account/email" : nil,
                        as: owner)
                    form.values[key] = value
                    return try await form.send(as: owner)
                }
                #expect(changed == [key])
            }
        }
    }

    /// Returns a JSON patch that sets only this key. Dots in the key separate nested objects.
    private static func edit(_ key: String, _ json: String) -> String {
        key.split(separator: ".").reversed().reduce(json) { #"{"\#($1)":\#($0)}"# }
    }

    private func changedKeys(of path: String, as client: TestClient, by edit: () async throws -> TestClient.Reply)
        async throws -> [String]
    {
        func flattened(_ value: Any, at key: [String]) -> [(String, String)] {
            guard let object = value as? [String: Any] else { return [(key.joined(separator: "."), "\(value)")] }
            return object.filter { !Self.derived.contains($0.key) && $0.key != "photos" }.flatMap {
                flattened($1, at: key + [$0])
            }
        }
        func state() async throws -> [String: String] {
            Dictionary(
                uniqueKeysWithValues: flattened(
                    try await JSONSerialization.jsonObject(with: client.get(path).body), at: []))
        }
        let before = try await state()
        let reply = try await edit()
        #expect(reply.status < 400, "\(reply.text.suffix(1500))")
        let after = try await state()
        return Set(before.keys).union(after.keys).filter { before[$0] != after[$0] }.sorted()
    }
}
