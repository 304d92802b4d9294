import TrigpointAPI

extension Routes {
    mutating func addFindingRoutes(_ features: Features) {
        add(API.editReports) { call, edit in
            FeatureCollection(try await features.bulkEditor.edit(in: call.slug, edit, as: call.caller))
        }
        addSuggestions(features)
        addBulkEditPage(features)
        addTimelinePage(features)
        addComparisonPage(features)
    }
}

extension Pages {
    static let timeline: PathTemplate = "\(prefix: project)/timeline"
    static let compare: PathTemplate = "\(prefix: project)/compare"
    static let editValues: PathTemplate = "\(prefix: project)/edit-values"
    static let suggestions: PathTemplate = "\(prefix: project)/suggestions"
}
