import TrigpointAPI
import TrigpointServices

extension Routes {
    mutating func addMoveAPI(_ mover: ReportMover, _ editor: ReportEditor) {
        add(API.moveReports) { context, move in try await mover.move(move, from: context.slug, as: context.caller) }
        add(API.deleteReports) { context, reports in
            try await editor.delete(reports.ids, in: context.slug, as: context.caller)
        }
    }
}
