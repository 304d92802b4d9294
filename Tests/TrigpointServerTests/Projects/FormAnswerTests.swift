import TestServer
import Testing
import TrigpointAPI

struct FormAnswerTests {
    private func edit(_ report: Report, _ edit: ReportEdit, as user: TestClient) async throws -> TestClient.Reply {
        try await user.send(API.editReport, edit, Argument(.project, "fields"), Argument(.report, report.id))
    }

    @Test func aReportIsAcceptedUnderTheFormThatItWasMadeWith() async throws {
        try await Site.with(over: .inProcess, preset: "site") { site in
            var draft = ReportDraft(id: Report.ID(), fields: ["job_number": .text("1"), "category": .text(" SAFETY ")])
            try await site.publish(FormField("job_number"), FormField("permit", isRequired: true))
            #expect(try await site.owner.post(draft, [photo()]).outcome == "422 invalid_field fields.permit")
            draft.formVersion = 99
            #expect(try await site.owner.post(draft, [photo()]).outcome == "422 invalid_field fields.permit")

            draft.formVersion = 1
            let report = try await site.owner.submit(draft)
            #expect(report.formVersion == 1 && report.fields["category"] == .text("safety"))
            #expect(try await site.owner.post(draft, [photo()]).status == 200)

            let corrected = ReportEdit(fields: ["job_number": .text("2"), "category": .text("Progress")])
            let after: Report = try await edit(report, corrected, as: site.owner).decoded()
            #expect(after.fields == ["job_number": .text("2"), "category": .text("progress")])
        }
    }

    @Test func eachContentTypeHasItsOwnForm() async throws {
        try await Site.with(over: .inProcess) { site in
            let depth = FormField("depth", .number, isRequired: true)
            let state = FormField("state", defaultValue: .text("open"))
            let forms = [
                ReportForm(key: "note", name: "Note", fields: [state]),
                ReportForm(key: "pit", name: "Pit", fields: [depth]),
            ]
            #expect(try await site.publish(forms).status == 200)
            #expect(try await site.owner.submit(ReportDraft(fields: ["state": .text("")])).fields == [:])
            #expect(try await site.owner.post(ReportDraft(form: "pot"), [photo()]).outcome == "422 invalid_field form")

            let note = try await site.owner.submit()
            #expect(note.form == "note" && note.fields == ["state": .text("open")])
            #expect(
                try await edit(note, ReportEdit(form: "pit"), as: site.owner).outcome
                    == "422 invalid_field fields.depth")
            let pit: Report = try await edit(
                note, ReportEdit(form: "pit", fields: ["depth": .text("12,5")]), as: site.owner
            ).decoded()
            #expect(pit.form == "pit" && pit.fields == ["depth": .number(12.5)])
        }
    }

    @Test func onlyTheServerFillsAutomaticFields() async throws {
        try await Site.with(over: .inProcess) { site in
            let fields = FormField.Kind.automatic.map { FormField("\($0)", $0) }
            #expect(try await site.publish([ReportForm(key: "report", name: "Report", fields: fields)]).status == 200)
            let phone = try await Phone(at: site)
            _ = try await phone.user.send(API.editAccount, AccountEdit(email: "", phone: " +44 20 7946 0958 "))
            let picture = try photo()
            let capture = try phone.sign(picture) {
                ($0.latitude, $0.longitude, $0.fix, $0.heading) = (52.5, -4.25, nil, 359.7)
                $0.headingReference = .trueNorth
            }
            let report = try await phone.send(picture, capture, ReportDraft(fields: ["user_name": .text("owner")]))
            let taken = try "\(#require(report.takenLocal))\(#require(report.utcOffset))"
            var expected: [String: FieldValue] = [
                "position": .text("52.500000, -4.250000"), "heading": .number(0), "time": .text(taken),
                "device": .text(phone.device.name), "user_name": .text("contributor"),
                "user_phone": .text("+44 20 7946 0958"),
            ]
            #expect(report.fields == expected)
            #expect(try await site.addMember(.viewer).reports().map(\.fields["user_phone"]) == [nil])

            let moved = ReportEdit(latitude: 1, longitude: 2, fields: ["heading": .number(90)])
            expected["position"] = .text("1.000000, 2.000000")
            #expect(try await edit(report, moved, as: site.owner).decoded(as: Report.self).fields == expected)
        }
    }

    @Test func aPrivateValueIsForStaffAndItsAuthorInOldReportsTooAndAfterItsFieldHasGone() async throws {
        try await Site.with(over: .inProcess, preset: "litter") { site in
            let (author, other) = try await (
                site.addMember(.contributor, named: "author"), site.addMember(.contributor)
            )
            let visitors = try await [site.server.stranger, other, author, site.addMember(.reviewer)]
            let report = try await author.submit(ReportDraft(fields: ["tenant": .text("Flat 4")]))
            try await site.owner.release(report)
            func whoSees() async throws -> [Bool] {
                var sees: [Bool] = []
                for visitor in visitors {
                    let page = try await visitor.browser.get("/projects/fields/reports/\(report.id)").text
                    sees.append(try await (visitor.get("\(project)/reports").text + page).contains("Flat 4"))
                }
                return sees
            }
            try await site.publish(FormField("tenant", isPrivate: true))
            #expect(try await whoSees() == [false, false, true, true])
            #expect(try await !site.server.stranger.get("\(project)/forms").text.contains("tenant"))
            try await site.publish(FormField("other"))
            #expect(try await whoSees() == [false, false, true, true])
            try await site.publish(FormField("tenant"))
            #expect(try await whoSees() == [true, true, true, true])
        }
    }
}
