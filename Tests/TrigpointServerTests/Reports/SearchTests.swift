import Database
import Foundation
import TestRandom
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointServices
@testable import TrigpointStore

struct SearchTests {
    @Test func findsAnyPartOfAWordInAnyScript() async throws {
        try await Site.with(over: .inProcess) { site in
            let titles = ["Łódź Straße", "ΟΔΌΣ Ёлка", "北京中心", "שָׁלוֹם 한국", #"say "NOT" a*b (x:y)"#]
            for title in titles { try await site.owner.submitTitled(title) }
            let job = try await site.owner.submitTitled(
                "Job", ["job": .text("J-4711b"), "tags": .list(["Béton", "ＰＶＣ"])])
            try await site.owner.expectSearchResults([
                "q=LODZ strasse": [titles[0]], "q=οδος елка": [titles[1]], "q=中": [titles[2]], "q=中心": [titles[2]],
                "q=心中": [], "q=שלום 한국": [titles[3]], #"q="not" a*b (x:"#: [titles[4]], "q=lodz OR job": [],
                "q=4711": ["Job"], "q=1b beton pvc": ["Job"], "q=4712": [], "q=_": [], #"q=""#: [titles[4]],
            ])
            try await site.owner.call("PATCH", job.path, #"{"fields":{"job":"K-9"}}"#)
            try await site.owner.expectSearchResults(["q=4711": [], "q=k-9": ["Job"], "field.job=j-4711b": []])
        }
    }

    @Test func theIndexMissesNothingThatAScanFinds() async throws {
        try await Site.with(over: .inProcess) { site in
            var random = SeededRandom(seed: 4)
            let letters = ["a", "b", "\"", "*", "%", "(", "中", "🧭", "^", "'"]
            func word(upTo length: Int) -> String {
                (0..<random.integer(in: 1...length)).map { _ in random.pick(letters) }.joined()
            }
            var titles: [String] = []
            for _ in 0..<12 {
                titles.insert(try await site.owner.submit(ReportDraft(title: word(upTo: 60))).title, at: 0)
            }
            for round in 0..<120 {
                let part = random.pick(titles).dropFirst(random.integer(in: 0...20)).prefix(random.integer(in: 1...9))
                let text = round.isMultiple(of: 2) || part.isEmpty ? word(upTo: 4) : String(part)
                let query = "q=\(text.addingPercentEncoding(withAllowedCharacters: .alphanumerics) ?? "")"
                #expect(
                    try await site.owner.reports(query).map(\.title) == titles.filter { $0.contains(text) }, "\(text)")
            }
        }
    }

    @Test func filtersReadValuesAsTheirFieldsDo() async throws {
        try await Site.with(over: .inProcess) { site in
            try await site.owner.submitTitled(
                "Old", ["depth": .text("12,5"), "kind": .text("Retired"), "Größe m": .number(3)])
            try await site.publish(fields: [
                FormField("depth", .number, maximum: .number(10)), FormField("due", .date), FormField("safe", .yesNo),
                FormField("kind", .choice, choices: ["Béton"]), FormField("tags", .choices, allowsOtherChoices: true),
            ])
            try await site.owner.submitTitled(
                "A", ["depth": .number(9), "due": .text("2026-12-31"), "tags": .list(["a b", "c"])])
            let other = try await site.owner.submitTitled(
                "B", ["kind": .text("Béton"), "safe": .flag(false), "tags": .list(["c"])])
            try await site.owner.call("PATCH", other.path, #"{"status":"accepted"}"#)
            try await site.owner.expectSearchResults([
                "field.depth=12,50": ["Old"], "field.depth.min=9": ["A", "Old"],
                "field.depth.min=2&field.depth.max=10": ["A"],
                "field.due=31.12.2026": ["A"], "field.due.max=30 Dec 2026": [], "field.safe=false": ["B"],
                "field.kind= BETON ": ["B"], "field.kind=bet": [], "field.kind=retired": ["Old"],
                "field.tags=c": ["B", "A"], "field.tags=A B": ["A"], "field.tags=a": [], "field.tags=c&q=beton": ["B"],
                "field.Größe m.max=3": ["Old"], "field.none=1": [], "field.kind=": ["B", "A", "Old"],
                "status=accepted": ["B"], "form=report&status=submitted": ["A", "Old"], "form=other": [],
            ])
            let refusals = [
                "field.depth=deep": "field.depth", "field.due.min=03/04/2026": "field.due.min",
                "field.kind.min=1": "field.kind.min", "field.depth.least=1": "field.depth", "field./=a": "field",
            ]
            for (query, field) in refusals {
                #expect(try await site.owner.get("\(project)/reports?\(query)").outcome == "422 invalid_field \(field)")
            }
            var filter = ReportFilter()
            filter.fields["Größe m"] = FieldFilter(minimum: "2,5")
            let reply = try await site.owner.get(
                API.reports.path.filled(with: [Argument(.project, "fields")] + filter.arguments))
            #expect(try reply.decoded(as: FeatureCollection<Report>.self).features.map(\.title) == ["Old"])
        }
    }

    @Test func aFieldThatBecomesPrivateIsAtOnceFoundOnlyByThoseWhoSeeIt() async throws {
        try await Site.with(over: .inProcess, preset: "litter") { site in
            let (author, other) = try await (site.addMember(.contributor), site.addMember(.contributor, named: "other"))
            let (viewer, reviewer) = try await (site.addMember(.viewer), site.addMember(.reviewer))
            try await site.edit(ProjectEdit(features: ["hold_for_release": false]))
            try await site.publish(fields: [FormField("client"), FormField("note")])
            try await author.submitTitled("Gate", ["client": .text("Zyx"), "cost": .number(77), "note": .text("open")])
            try await site.server.stranger.expectSearchResults(["q=zyx": ["Gate"], "q=.jpg": []])
            try await viewer.expectSearchResults(["q=.jpg": ["Gate"]])

            try await site.publish(fields: [
                FormField("client", isPrivate: true), FormField("cost", .number, isPrivate: true), FormField("note"),
            ])
            for (client, sees) in [
                (author, true), (reviewer, true), (other, false), (viewer, false), (site.server.stranger, false),
            ] {
                let found = sees ? ["Gate"] : []
                try await client.expectSearchResults([
                    "q=zyx": found, "q=zy gate": found, "field.client=zyx": found, "field.cost.min=1": found,
                    "q=open": ["Gate"],
                ])
                for page in ["?view=table", "/suggestions?for=client", "/timeline"] {
                    #expect(
                        try await client.browser.get("/projects/fields\(page)").text.contains("Zyx") == sees, "\(page)")
                }
            }
        }
    }

    @Test func reportsOfTheFirstReleaseAreFoundAfterTheUpgrade() async throws {
        let folder = FileManager.default.temporaryDirectory.appending(path: "trigpoint-\(UUID())")
        defer { try? FileManager.default.removeItem(at: folder) }
        let settings = ProjectSettings(requiresTitle: false, requiredFields: ["job"], statuses: ["open"])
        // Enough reports that indexing takes several batches, and that a search for a common word scans the list.
        try await DatabasePool(path: DataFolder(path: folder.path).database, migrations: [.first]).write { db in
            try db.run(
                "INSERT INTO projects VALUES (1, \(Project.ID()), 'fields', 'Fields', '', 1, 'UTC', \(json: settings), 0)"
            )
            for number in 1...2600 {
                try db.run(
                    """
                    INSERT INTO reports (project_key, id, submission_digest, title, description, status, fields,
                        search_text, local_date, version, created_at, updated_at)
                    VALUES (1, \(Report.ID()), '', \("Café \(number)"), '', 'open', \(#"{"job":"J-\#(number % 1300)"}"#),
                        \("cafe \(number)"), '2026-01-01', 1, \(number), 0)
                    """)
            }
        }
        try await TestServer.with {
            $0.location = StoreLocation(dataFolder: folder.path)
        } body: { server in
            let expectations = [
                "field.job=j-7&q=cafe": ["Café 1307", "Café 7"], "q=2600": ["Café 2600"],
                "q=CAFE&limit=2": ["Café 2600", "Café 2599"],
            ]
            for (query, titles) in expectations {
                #expect(try await server.stranger.reports(query).map(\.title) == titles, "\(query)")
            }
            let page = try await server.stranger.get("/projects/fields?q=e")
            #expect(page.text.contains("More than 1,000 reports"))
        }
    }

    @Test func aTimelineGoesByWhenPhotosWereTaken() async throws {
        try await Site.with(over: .inProcess) { site in
            for (title, taken) in [
                ("c", "2020:05:02 08:00:00"), ("a", "2020:05:01 09:00:00"), ("b", "2020:05:02 07:00:00"),
            ] {
                try await site.owner.submit(ReportDraft(title: title), [photo { $0.takenLocal = taken }])
            }
            try await site.owner.submit(ReportDraft(title: "undated"))
            let (titles, last) = try await site.store.read { db in
                let access = try db.projects.find("fields", seenBy: db.users.find(named: "owner"))
                var (titles, cursor) = ([String](), String?.none)
                for _ in 0..<4 {
                    let page = try db.reports.list(
                        where: access.listedReports, in: access, PageRequest(limit: 1, cursor: cursor), order: .asTaken)
                    (titles, cursor) = (titles + page.features.map(\.title), page.nextCursor)
                }
                return (titles, cursor)
            }
            #expect(titles == ["a", "b", "c", "undated"] && last == nil)
        }
    }
}
