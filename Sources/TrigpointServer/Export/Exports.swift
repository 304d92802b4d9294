import Database
import HTTPServer
import TrigpointAPI

/// Turns a choice of reports into a file. Whatever can be refused is refused before the first byte.
struct Exports: Sendable {
    let pdf: PDFExport
    let evidence: EvidenceExport
    let store: Store

    func file(_ format: String?, of choice: ExportChoice, in slug: String, as caller: Caller) async throws -> Response {
        let scope = try await store.read { db in
            try ExportScope(
                choice, in: db.project(slug, for: caller, needing: format == "evidence" ? .reviewer : .viewer), db)
        }
        switch format {
        case "pdf":
            return .download(
                try await pdf.body(of: scope, as: caller), mediaType: "application/pdf", name: scope.title,
                extension: "pdf")
        case "evidence":
            return .download(
                try await evidence.body(of: scope), mediaType: "application/zip", name: "\(scope.title) evidence",
                extension: "zip")
        default: throw Problem.invalid(Parameter.format.name, "must be pdf or evidence")
        }
    }
}

extension Routes {
    mutating func addExportAPI(_ exports: Exports) {
        addRaw(API.export) { call in
            let choice = try ExportChoice(filter: call.filter, reports: call.query(.reports), photo: call.query(.photo))
            return try await exports.file(call.query(.format), of: choice, in: call.slug, as: call.caller)
        }
        add(API.evidenceKey) { _ in try await exports.evidence.publicKey() }
    }
}

extension Project {
    func exportURL(_ format: String, _ choice: Argument...) -> String {
        API.export.path.filled(with: [Argument(.project, slug), Argument(.format, format)] + choice)
    }
}
