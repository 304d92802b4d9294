import Foundation
import TestServer
import Testing
import TrigpointAPI

extension Site {
    /// Makes these the fields of the project's only form.
    func publish(fields: [FormField]) async throws {
        let edit = FormsEdit(forms: [ReportForm(key: "report", name: "Report", fields: fields)])
        let _: ProjectForms = try await owner.send(API.editForms, edit, Argument(.project, "fields")).decoded()
    }
}

extension TestClient {
    /// Submits a report with a title and a fixed position, so that the map shows it too.
    @discardableResult
    func submitTitled(_ title: String, _ fields: [String: FieldValue] = [:]) async throws -> Report {
        try await submit(ReportDraft(title: title, latitude: -40, longitude: -130, fields: fields))
    }

    /// Expects each query to list exactly these titles, newest first, and the map to count as many reports.
    func expectSearchResults(
        _ expectations: KeyValuePairs<String, [String]>, at place: SourceLocation = #_sourceLocation
    )
        async throws
    {
        for (query, titles) in expectations {
            let encoded = query.addingPercentEncoding(withAllowedCharacters: .urlQueryAllowed) ?? ""
            #expect(try await reports(encoded).map(\.title) == titles, "\(query)", sourceLocation: place)
            let count = try await clusters(encoded).map(\.count).reduce(0, +)
            #expect(count == titles.count, "\(query)", sourceLocation: place)
        }
    }
}
