import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointServices

extension Routes {
    mutating func addExportAPI(_ exports: Exports) {
        addExport(API.export) { context in
            try await exports.file(ExportRequest(context), of: context.slug, as: context.caller)
        }
        add(API.evidenceKey) { _ in try await exports.evidence.publicKey() }
    }
}

extension Project {
    package func exportURL(_ format: ExportFormat, _ choice: Argument...) -> String {
        API.export.path.filled(with: [Argument(.project, slug), Argument(.exportFormat, format)] + choice)
    }
}

extension ExportRequest {
    fileprivate init(_ context: APIContext) throws(Problem) {
        guard let format = try context.query(.exportFormat) else {
            throw .invalid("format", "must be \(ExportFormat.expectation)")
        }
        try self.init(
            format: format, layer: context.query(.layer) ?? .reports,
            choice: ExportChoice(filter: context.filter, reports: context.query(.reports), photo: context.query(.photo))
        )
        (folderField, usesSemicolons) = try (context.query(.folderField), context.query(.semicolons) == true)
        includesPrivate = try context.query(.includesPrivate) == true
        copyStyle = try CopyStyle(stamp: context.query(.stamp), marks: context.query(.marks))
        progress = try ProgressOptions(
            title: context.query(.title), summary: context.query(.summary),
            photosPerPage: context.query(.photosPerPage), showsMarks: context.query(.marks),
            showsNotes: context.query(.notes))
    }
}

extension TableFormat {
    init(_ context: APIContext) throws(Problem) {
        try self.init(context.query(.exportFormat), usesSemicolons: context.query(.semicolons) == true)
    }
}
