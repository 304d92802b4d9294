import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointPages
@testable import TrigpointServices

struct FormPageTests {
    @Test func everyKindAndOptionComesThroughTheDesignerUnchanged() throws {
        let fields = [
            FormField("tags", .choices, defaultValue: .list(["a, b", "c"]), choices: ["a, b", "c"], isPrivate: true),
            FormField(
                "gap", .number, label: "Gap", help: "In metres.\nRoughly.", isRequired: true, minimum: .number(0.00001),
                maximum: .number(1.234), shownWhen: .init(field: "tags", value: .text("a, b")), keepsLastValue: true),
            FormField("open", .yesNo, defaultValue: .flag(false)),
            FormField("due", .date, minimum: .text("2026-01-02"), shownWhen: .init(field: "open", value: .flag(true))),
            FormField("trade", .choice, allowsOtherChoices: true), FormField("notes", .longText),
        ]
        let automatic = FormField.Kind.automatic.map { FormField($0.description, $0) }
        let forms = try [ReportForm(key: "a", name: "A", fields: fields + automatic)].validated()
        let design = ValidatedDesign(DesignDraft(ProjectForms(version: 1, forms: forms), replacing: 1))
        #expect(design.problems.isEmpty)
        #expect(design.forms == forms)
    }

    @Test func aConditionOnARemovedFieldIsAProblemAtItsControl() {
        let fields = [FormField("a"), FormField("b", shownWhen: .init(field: "a", value: .text("x")))]
        let forms = ProjectForms(version: 1, forms: [ReportForm(key: "a", name: "A", fields: fields)])
        let draft = DesignDraft(forms, replacing: 1).performing(.remove(2)).performing(.addField(.text))
        #expect(ValidatedDesign(draft).problems.map(\.control) == ["3.shown_when.field"])
    }

    @Test func anEditKeepsWhatItDoesNotTouch() {
        let form = ReportForm(
            key: "a", name: "A",
            fields: [
                FormField("list"), FormField("lines"), FormField("unsent", .number), FormField("stage"),
                FormField("unseen", shownWhen: .init(field: "stage", value: .text("late"))),
                FormField("early", shownWhen: .init(field: "stage", value: .text("early"))),
            ])
        let kept: [String: FieldValue] = [
            "list": .list(["a", "b"]), "lines": .text("a\nb"), "unsent": .number(1), "unseen": .text("x"),
        ]
        let sent = Form(values: ["fields.list": "a, b", "fields.lines": "a\r\nb", "fields.stage": "mid"])
        let stored = kept.merging(["stage": .text("early"), "early": .text("y")]) { $1 }
        let filled = FilledForm(form, sent: sent, stored: stored, isNew: false)
        #expect(filled.enteredValues == kept.merging(["stage": .text("mid")]) { $1 })
    }

    @Test func noMalformedDraftCrashesTheServer() async throws {
        try await Site.with(over: .inProcess) { site in
            let draft = "version=1&types=1&1.name=A&1.fields=2&2.kind=number&last_row=2&action=duplicate+2"
            let names = [
                "version", "types", "1.fields", "2.kind", "2.label", "2.shown_when.field", "last_row", "action",
            ]
            for name in names {
                for text in ["", "1+1", "2", "-1", "\(Int.max)", "\(UInt32.max)", "%00%FF", "remove+1", "add-field"] {
                    let reply = try await site.owner.browser.postForm(
                        "/projects/fields/forms", "\(draft)&\(name)=\(text)")
                    #expect(reply.status < 500, "\(name)=\(text)")
                }
            }
        }
    }

    @Test func aKeywordThatIsTooLongIsNamedByItsLine() async throws {
        try await Site.with(over: .inProcess) { site in
            let file = "beam\n\n\(String(repeating: "x", count: 201))\n"
            let reply = try await site.owner.browser.postForm("/projects/fields/forms/keyword-file", file)
            #expect(reply.text.contains("The choice on line 3 must have at most 200 characters."))
        }
    }
}
