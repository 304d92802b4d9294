import TrigpointAPI
import TrigpointOperations
import TrigpointServices

extension Routes {
    mutating func addDashboardAPI(_ dashboards: Dashboards, _ exports: Exports) {
        add(API.wardMonths) { context in
            Page(
                items: try await dashboards.wardMonths(of: context.slug, matching: context.filter, as: context.caller),
                nextCursor: nil)
        }
        addExport(API.exportWardMonths) { context in
            let months = try await dashboards.wardMonths(of: context.slug, matching: context.filter, as: context.caller)
            return try await exports.file(of: months, TableFormat(context), in: context.slug, as: context.caller)
        }
        add(API.dashboard) { context in
            try await dashboards.dashboard(
                of: context.slug, matching: context.filter, kindField: context.query(.kindField), as: context.caller)
        }
    }

}
