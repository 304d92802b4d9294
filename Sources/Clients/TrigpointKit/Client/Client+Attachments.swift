import Foundation
import SystemSupport

// Both calls send the file in pieces, and are safe to repeat.
extension Client {
    /// Adds a video to one's own report, and returns its poster. For a report that has only videos, use the `Outbox`.
    @discardableResult
    public func addVideo(_ file: PhotoFile, capture: SignedCapture? = nil, to report: Report.ID, in project: String)
        async throws -> Photo
    {
        try await withUpload(of: file) {
            try await call(
                API.addVideo, Argument(.project, project), Argument(.report, report),
                body: VideoDraft(upload: $0, capture: capture))
        }
    }

    /// Adds a PDF to a report.
    @discardableResult
    public func addDocument(_ file: PhotoFile, to report: Report.ID, in project: String) async throws -> ReportDocument
    {
        try await withUpload(of: file) { upload in
            let arguments = [Argument(.project, project), Argument(.report, report), Argument(.documentUpload, upload)]
            return try await send(request(API.addDocument, arguments)).expecting(API.addDocument.statuses).decoded()
        }
    }

    private func withUpload<Value>(of file: PhotoFile, _ use: (UploadID) async throws -> Value) async throws -> Value {
        let size = try await onDiskThread { try File(reading: file.url.path).size() }
        let id = try await createUpload(byteCount: size, fileName: file.name)
        do {
            try await upload(file.url, to: id)
            return try await use(id)
        } catch {
            try? await cancelUpload(id)
            throw error
        }
    }
}
