import TrigpointAPI

extension Routes {
    mutating func addFormAPI(_ forms: Forms) {
        add(API.forms) { call in
            try await forms.forms(of: call.slug, version: call.query(.formVersion), as: call.caller)
        }
        add(API.editForms) { call, edit in try await forms.edit(call.slug, edit, as: call.caller) }
        add(API.emptyReport) { call in
            try await forms.emptyReport(for: call.path(.form), in: call.slug, as: call.caller)
        }
    }
}
