import TestServer
import Testing
import TrigpointAPI

@Suite(.serialized) struct ReviewPageTests {
    @Test func aRefusedFormKeepsItsTextAndGetsTheNewVersionOnlyOnAConflict() async throws {
        try await Site.with { site in
            let report = try await site.owner.submit()
            try await site.addMember(.reviewer, named: "ada").review(report, ReviewDraft(action: .approve))
            let choice = "report.\(report.id)"
            for path in ["/projects/fields/review", "/projects/fields/reports/\(report.id)/review"] {
                let empty = try await site.owner.browser.postForm(path, "verdict=reject&text=&\(choice)=1")
                #expect(empty.status == 422 && empty.text.contains("Your text must say why you reject."))
                #expect(empty.text.contains(#"name="\#(choice)" value="1""#))

                let late = try await site.owner.browser.postForm(path, "verdict=reject&text=Blurred&\(choice)=1")
                #expect(late.status == 409 && late.text.contains("ada approved this report"))
                #expect(late.text.contains(">Blurred</textarea>"))
                #expect(late.text.contains(#"name="\#(choice)" value="2""#))
            }
            let none = try await site.owner.browser.postForm(
                "/projects/fields/review", "verdict=note&text=Hm&bulk=true")
            #expect(none.text.contains("Tick some reports first.") && none.text.contains(">Hm</textarea>"))
        }
    }

    @Test func valuesAppearInFormOrderAndLinkToTheirTimelines() async throws {
        try await Site.with { site in
            let fields = [
                FormField("zone", label: "Work area"), FormField("due", .date), FormField("cost", isPrivate: true),
            ]
            let edit = FormsEdit(forms: [ReportForm(key: "report", name: "Snag", fields: fields)])
            _ = try await site.owner.send(API.editForms, edit, Argument(.project, "fields"))
            let values = ["zone": "A&B", "due": "2019-03-07", "cost": "Steep", "an_extra": "Loose"]
            let report = try await site.owner.submit(ReportDraft(fields: values.mapValues(FieldValue.text)))

            let page = try await site.owner.page(of: report)
            let parts = [
                "Work area", "timeline?field.zone=A%26B", "7 Mar 2019", "Steep", "Private", "An extra", "Snag",
            ]
            let places = parts.compactMap { page.firstRange(of: $0)?.lowerBound }
            #expect(places.count == parts.count && places == places.sorted())
            #expect(try await !site.addMember(.viewer).page(of: report).contains("Steep"))
        }
    }
}
