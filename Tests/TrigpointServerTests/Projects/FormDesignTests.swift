import TestServer
import Testing
import TrigpointAPI

struct FormDesignTests {
    @Test func theSitePresetServesItsFormAndAnEmptyReportThatCanBeFilledIn() async throws {
        try await Site.with(over: .inProcess, preset: "site") { site in
            let forms: ProjectForms = try await site.owner.get("\(project)/forms").decoded()
            #expect(forms[nil]?.fields.map(\.key) == ["job_number", "vendor_number", "category", "keywords"])
            #expect(forms[nil]?["category"]?.choices == ["progress", "completed", "safety", "impediment"])

            var draft: ReportDraft = try await site.owner.get("\(project)/forms/report/empty-report").decoded()
            #expect(draft.fields?.count == 4 && draft.formVersion == 1)
            #expect(try await site.owner.post(draft, [photo()]).problem?.detail == "fields.job_number is required.")
            draft.fields?["job_number"] = .text("4711")
            let report = try await site.owner.submit(draft)
            #expect(report.id == draft.id && report.fields == ["job_number": .text("4711")])
        }
    }

    @Test func aVersionNeverChangesAndOwnersDoNotOverwriteEachOther() async throws {
        try await Site.with(over: .inProcess) { site in
            let depth = FormField("depth", .number, defaultValue: .text("1,5"), minimum: .text("0"))
            let second = try await site.publish(depth)
            #expect(second.version == 2 && second[nil]?["depth"]?.defaultValue == .number(1.5))
            #expect(try await site.publish(depth) == second)
            #expect(try await site.publish([ReportForm(key: "a", name: "A", fields: [])], over: 1).status == 409)
            #expect(try await site.publish(FormField("other")).version == 3)
            #expect(try await site.owner.get("\(project)/forms?version=2").decoded() == second)
            #expect(try await site.owner.get("\(project)/forms?version=4").status == 404)
            #expect(try await site.owner.get(project).decoded(as: Project.self).formVersion == 3)
        }
    }

    @Test func anInvalidFormIsRefusedWithThePathOfTheError() async throws {
        let first = FormField("size", .choice, choices: ["small", "large"])
        let faults: [(FormField, String)] = [
            (FormField("size"), "key"), (FormField("a.b"), "key"), (FormField("a", .init("video")), "kind"),
            (FormField("a", .choice), "choices"), (FormField("a", choices: ["x"]), "choices"),
            (FormField("a", minimum: .number(1)), "minimum"),
            (FormField("a", .date, minimum: .text("3/4/2026")), "minimum"),
            (FormField("a", .number, minimum: .number(2), maximum: .number(1)), "maximum"),
            (FormField("a", .number, defaultValue: .number(2), maximum: .number(1)), "default"),
            (FormField("a", .heading, isRequired: true), "is_required"),
            (FormField("a", shownWhen: .init(field: "a", value: .text("x"))), "shown_when.field"),
            (FormField("a", shownWhen: .init(field: "size", value: .text("huge"))), "shown_when.value"),
        ]
        try await Site.with(over: .inProcess) { site in
            for (field, place) in faults {
                let reply = try await site.publish([ReportForm(key: "a", name: "A", fields: [first, field])])
                #expect(reply.outcome == "422 invalid_field forms.0.fields.1.\(place)")
            }
            let mixed = [false, true].map {
                ReportForm(key: "\($0)", name: "A", fields: [FormField("a", isPrivate: $0)])
            }
            #expect(try await site.publish(mixed).outcome == "422 invalid_field forms.1.fields.0.is_private")
            #expect(try await site.publish([]).outcome == "422 invalid_field forms")
            #expect(try await site.count("form_versions") == 1)
        }
    }

    @Test func theRequiredFieldsSettingAndTheFirstFormStayInStep() async throws {
        try await Site.with(over: .inProcess, preset: "site") { site in
            let edited: Project = try await site.owner.call(
                "PATCH", project, #"{"required_fields":["lot","category"]}"#
            )
            .decoded()
            #expect(Set(edited.settings.requiredFields) == ["lot", "category"] && edited.formVersion == 2)
            let forms: ProjectForms = try await site.owner.get("\(project)/forms").decoded()
            #expect(forms[nil]?.fields.filter(\.isRequired).map(\.kind) == [.choice, .text])
            try await site.publish(FormField("crop", isRequired: true))
            #expect(try await site.owner.get(project).decoded(as: Project.self).settings.requiredFields == ["crop"])
        }
    }
}
