import Testing
import TrigpointCore

struct FormTests {
    private let form = ReportForm(
        key: "report", name: "Report",
        fields: [
            FormField("job_number", isRequired: true),
            FormField("category", .choice, defaultValue: .text("progress"), choices: ["progress", "safety"]),
            FormField("injury", .yesNo, isRequired: true, shownWhen: .init(field: "category", value: .text("safety"))),
            FormField(
                "days", .number, defaultValue: .number(1), minimum: .number(0), maximum: .number(30.5),
                shownWhen: .init(field: "injury", value: .flag(true))),
            FormField("due", .date, minimum: .text("2026-01-01")),
            FormField("keywords", .choices, choices: ["Roof", "Nuts, bolts", "Béton armé"]),
            FormField("pitch", isRequired: true, shownWhen: .init(field: "keywords", value: .text("Roof"))),
            FormField("where", .position),
        ])

    private func typed(_ values: [String: String]) -> [String: FieldValue] {
        ["job_number": .text("1")].merging(values.mapValues(FieldValue.text)) { $1 }
    }

    private func complaints(_ check: ReportForm.Check) -> [String] { check.faults.map { "\($0.key) \($0.complaint)" } }

    @Test func anAnswerGoesWithItsQuestionUnlessThatWasHiddenBeforeTheEdit() {
        let asked = typed(["category": "safety", "injury": "no"])
        let unasked = typed(["category": "progress", "injury": "no"])
        #expect(form.droppingHidden(from: asked) == asked)
        #expect(form.droppingHidden(from: unasked) == typed(["category": "progress"]))
        #expect(form.droppingHidden(from: unasked, editing: asked) == typed(["category": "progress"]))
        #expect(form.droppingHidden(from: typed(["category": "progress"]), editing: unasked) == unasked)
    }

    @Test func valuesAreReadInTheirFieldsOwnTypeAndSpelling() {
        let check = form.check(
            typed([
                "job_number": " 47 ", "category": " SAFETY ", "injury": "Yes", "days": "12,5", "due": "31.12.2026",
                "keywords": "BÉTON  ARMÉ; be\u{301}ton arme\u{301},", "extra": "kept", "empty": " ",
            ]))
        #expect(check.faults == [] && check.hidden == ["pitch"])
        #expect(
            check.values == [
                "job_number": .text("47"), "category": .text("safety"), "injury": .flag(true), "days": .number(12.5),
                "due": .text("2026-12-31"), "keywords": .list(["Béton armé"]), "extra": .text("kept"),
            ])
        #expect(form.check(check.values) == check)
        #expect(form.check(typed(["keywords": "nuts, bolts"])).values["keywords"] == .list(["Nuts, bolts"]))
    }

    @Test func everyFaultIsNamedInTheFormsOrder() {
        let values = [
            "job_number": " ", "category": "other", "days": "31", "due": "2025-12-31", "keywords": "roof, wall",
        ]
        #expect(
            complaints(form.check(typed(values))) == [
                "job_number is required", "category must be one of progress, safety, not “other”",
                "days must be from 0 to 30.5", "due must be 2026-01-01 or later",
                "keywords must be one of Roof, Nuts, bolts, Béton armé, not “wall”",
            ])
        #expect(complaints(form.check(["job_number": .text("\0"), "days": .number(.nan)])).count == 2)
    }

    @Test func aHiddenFieldIsNeitherRequiredNorGivenItsDefaultAndHidesThoseThatDependOnIt() {
        let hidden = form.check(typed(["injury": "yes"]), fillingDefaults: true)
        #expect(hidden.hidden == ["injury", "days", "pitch"] && hidden.values["days"] == nil && hidden.faults == [])
        #expect(
            complaints(form.check(typed(["category": "safety", "keywords": "roof"]))) == [
                "injury is required", "pitch is required",
            ])
        let shown = form.check(typed(["category": "safety", "injury": "y"]), fillingDefaults: true)
        #expect(shown.values["days"] == .number(1))
    }

    @Test func aDefaultDoesNotReplaceABlank() {
        #expect(form.defaults == ["category": .text("progress")])
        #expect(form.check(typed(["category": ""]), fillingDefaults: true).values["category"] == nil)
    }

    @Test func anEditIsHeldToTheRulesOnlyInWhatItChanges() {
        let old: [String: FieldValue] = ["category": .text("retired"), "days": .text("2,5")]
        func edit(_ key: String, _ text: String) -> ReportForm.Check {
            form.check(changing: old, to: old.merging([key: .text(text)]) { $1 })
        }
        #expect(edit("due", "1.2.2026").faults == [])
        #expect(edit("due", "1.2.2026").values == old.merging(["due": .text("2026-02-01")]) { $1 })
        #expect(edit("category", "other").faults.map(\.key) == ["category"])
        #expect(complaints(edit("category", "safety")) == ["injury is required"])
    }

    @Test func aLongListIsSearchedAndNotRecited() throws {
        let field = FormField("part", .choices, choices: (0..<10_000).map { "Part \($0)" })
        #expect(try field.read(.text("part 9999, PART 0")) == .list(["Part 9999", "Part 0"]))
        let complaint = #expect(throws: ValidationError.self) { try field.read(.text("Part 10000")) }
        #expect(complaint?.description == "must be one of its 10000 choices, not “Part 10000”")
    }
}
