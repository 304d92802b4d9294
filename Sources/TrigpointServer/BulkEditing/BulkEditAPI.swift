import TrigpointAPI

extension Routes {
    mutating func addBulkEditAPI(_ editor: BulkEditor) {
        add(API.editReports) { call, edit in
            FeatureCollection(try await editor.edit(in: call.slug, edit, as: call.caller))
        }
    }
}
