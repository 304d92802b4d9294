import TrigpointAPI

extension Routes {
    mutating func addExportAPI(_ exports: Exports) {
        addRaw(API.export) { call in try await exports.file(ExportRequest(call), of: call.slug, as: call.caller) }
        add(API.evidenceKey) { _ in try await exports.evidence.publicKey() }
    }
}

extension Project {
    func exportURL(_ format: ExportFormat, _ choice: Argument...) -> String {
        API.export.path.filled(with: [Argument(.project, slug), Argument(.exportFormat, format)] + choice)
    }
}
