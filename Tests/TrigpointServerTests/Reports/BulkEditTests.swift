import TestServer
import Testing
import TrigpointAPI

struct BulkEditTests {
    @Test func changesTheNamedFieldsAndLeavesTheRest() async throws {
        try await Site.with(over: .inProcess, preset: "site") { site in
            let first = try await site.owner.submitTitled(
                "A", ["job_number": .text("1"), "vendor_number": .text("V"), "keywords": .list(["Béton", "roof"])])
            let second = try await site.owner.submitTitled(
                "B", ["job_number": .text("2"), "keywords": .list(["beton"])])
            let edit = BulkEdit(
                reports: [.init(id: first.id, version: 1), .init(id: second.id)], set: ["category": .text(" SAFETY ")],
                clear: ["vendor_number"], add: ["keywords": ["Roof"]], remove: ["keywords": ["BETON"]])
            let changed: FeatureCollection<Report> = try await site.owner.edit(edit).decoded()
            #expect(
                changed.features.map(\.fields) == [
                    ["job_number": .text("1"), "category": .text("safety"), "keywords": .list(["roof"])],
                    ["job_number": .text("2"), "category": .text("safety"), "keywords": .list(["Roof"])],
                ])
            try await site.owner.expectSearchResults([
                "field.category=safety&field.keywords=roof": ["B", "A"], "q=beton": [],
            ])
        }
    }

    @Test func aReportIsNotGivenAnotherContentTypesField() async throws {
        try await Site.with(over: .inProcess) { site in
            _ = try await site.publish([
                ReportForm(key: "report", name: "Report", fields: [FormField("vendor")]),
                ReportForm(key: "delivery", name: "Delivery", fields: []),
            ])
            let reports = try await [site.owner.submitTitled("A"), site.owner.submit(ReportDraft(form: "delivery"))]
            let edit = BulkEdit(reports: reports.map { .init(id: $0.id) }, set: ["vendor": .text("V")])
            let changed: FeatureCollection<Report> = try await site.owner.edit(edit).decoded()
            #expect(changed.features.map(\.fields) == [["vendor": .text("V")], [:]])
        }
    }

    @Test func oneRefusalLeavesEveryReportAsItWas() async throws {
        try await Site.with(over: .inProcess, preset: "site") { site in
            try await site.publish(fields: [
                FormField("unsafe", .yesNo), FormField("vendor"), FormField("by", .userName),
                FormField("hazard", isRequired: true, shownWhen: .init(field: "unsafe", value: .flag(true))),
            ])
            let member = try await site.addMember(.contributor)
            let own = try await member.submitTitled("Own", ["hazard": .text("pit")])
            let other = try await site.owner.submitTitled("Other")
            let (both, vendor): ([BulkEdit.ReportVersion], [String: FieldValue]) = (
                [.init(id: own.id), .init(id: other.id)], ["vendor": .text("V")]
            )
            let refusals: [(TestClient, BulkEdit, String, naming: Report?)] = [
                (
                    site.owner, BulkEdit(reports: both, set: ["unsafe": .flag(true)]),
                    "422 invalid_field fields.hazard", other
                ),
                (
                    site.owner, BulkEdit(reports: [both[0], .init(id: other.id, version: 7)], set: vendor),
                    "409 edit_conflict", other
                ),
                (member, BulkEdit(reports: both, set: vendor), "403 forbidden", other),
                (site.owner, BulkEdit(reports: both, clear: ["by"]), "422 invalid_field fields.by", own),
                (site.owner, BulkEdit(reports: both, add: ["vendor": ["V"]]), "422 invalid_field fields.vendor", own),
                (
                    site.owner, BulkEdit(reports: both, set: vendor, clear: ["vendor"]),
                    "422 invalid_field fields.vendor", nil
                ),
                (site.owner, BulkEdit(reports: both + both, set: vendor), "422 invalid_field reports", nil),
                (site.owner, BulkEdit(reports: both), "422 invalid_field fields", nil),
            ]
            for (client, edit, outcome, report) in refusals {
                let reply = try await client.edit(edit)
                #expect(reply.outcome == outcome)
                if let report { #expect(reply.text.contains("\(report.id)")) }
            }
            #expect(try await site.owner.reports() == [other, own])
        }
    }
}

extension TestClient {
    fileprivate func edit(_ edit: BulkEdit) async throws -> Reply {
        try await send(API.editReports, edit, Argument(.project, "fields"))
    }
}
