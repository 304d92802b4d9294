import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addFormAPI(_ forms: Forms) {
        add(API.forms) { context in
            try await forms.forms(of: context.slug, version: context.query(.formVersion), as: context.caller)
        }
        add(API.editForms) { context, edit in try await forms.edit(context.slug, edit, as: context.caller) }
        add(API.emptyReport) { context in
            try await forms.emptyReport(for: context.path(.form), in: context.slug, as: context.caller)
        }
    }
}
