import TrigpointAPI

extension Pages {
    static let editValues: PathTemplate = "\(prefix: project)/edit-values"
}

extension Routes {
    /// Its address names the reports, and the listing to return to.
    mutating func addBulkEditPage(_ features: Features) {
        @Sendable func bulkForm(_ call: Call, _ form: Form) async throws -> BulkForm {
            _ = try call.caller.signedIn()
            guard let selection = try call.query(.reports) else {
                throw Problem.invalid(Parameter.reports.name, .required)
            }
            let (reports, fields) = try await features.bulkEditor.editable(selection, in: call.slug, as: call.caller)
            return BulkForm(
                listing: try await ReportListing(call, features), selection: selection, reports: reports,
                fields: fields,
                form: form)
        }

        addScreen(Pages.editValues) { call, form in
            try await bulkForm(call, form).screen
        } onSubmit: { call, form in
            let sent = try await bulkForm(call, form)
            guard let edit = try sent.edit() else { return .redirect(to: sent.listing.url()) }
            _ = try await features.bulkEditor.edit(in: call.slug, edit, as: call.caller)
            return .redirect(to: sent.listing.url(Argument(.notice, .saved)))
        }
    }
}
