import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let editValues: PathTemplate = "\(prefix: project)/edit-values"
}

extension PageRoutes {
    /// Adds the bulk edit page. Its URL names the reports, and the listing to return to.
    mutating func addBulkEditPage(_ services: Services) {
        @Sendable func bulkForm(_ context: PageContext, _ form: Form) async throws -> BulkForm {
            _ = try context.caller.signedIn()
            guard let selection = try context.query(.reports) else {
                throw Problem.invalid(Parameter.reports.name, .required)
            }
            let (reports, fields) = try await services.bulkEditor.editable(
                selection, in: context.slug, as: context.caller)
            return BulkForm(
                listing: try await ReportListing(context, services), selection: selection, reports: reports,
                fields: fields,
                form: form)
        }

        addScreen(Pages.editValues) { context, form in
            try await bulkForm(context, form).screen
        } onSubmit: { context, form in
            let sent = try await bulkForm(context, form)
            guard let edit = try sent.edit() else { return .redirect(to: sent.listing.url()) }
            try await services.requireSameClient(of: sent.reports, settingValues: edit.set, context)
            _ = try await services.bulkEditor.edit(in: context.slug, edit, as: context.caller)
            return .redirect(to: sent.listing.url(Argument(.notice, .saved)))
        }
    }
}
