import TestServer
import TrigpointAPI

extension Site {
    /// Publishes one form, with the key that presets use.
    @discardableResult
    func publish(_ fields: FormField...) async throws -> ProjectForms {
        try await publish([ReportForm(key: "report", name: "Report", fields: fields)]).decoded()
    }

    func publish(_ forms: [ReportForm], over version: Int? = nil) async throws -> TestClient.Reply {
        try await owner.send(API.editForms, FormsEdit(forms: forms, version: version), Argument(.project, "fields"))
    }
}
