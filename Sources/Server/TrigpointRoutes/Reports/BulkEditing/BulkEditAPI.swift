import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addBulkEditAPI(_ editor: BulkEditor) {
        add(API.editReports) { context, edit in
            FeatureCollection(try await editor.edit(in: context.slug, edit, as: context.caller))
        }
    }
}
