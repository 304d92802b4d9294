import Foundation
import Synchronization
import SystemSupport

extension Delivery {
    /// Uploads these photos. A transient failure of one does not hold up the others.
    func uploadPhotos(_ indices: [Int]) async throws {
        var transient: (any Error)?
        for index in indices {
            do {
                try await uploadPhoto(index)
            } catch {
                let kind = FailureKind(error)
                show {
                    $0.photos[index].state = kind == .refusal ? .refused : .waiting
                    $0.photos[index].failure = kind == .interruption ? nil : Outbox.Failure(error)
                }
                guard kind == .transient else { throw error }
                transient = error
            }
        }
        if let transient { throw transient }
    }

    private func uploadPhoto(_ index: Int) async throws {
        let path = outbox.copies.path(of: item.photos[index].location)
        show { ($0.photos[index].state, $0.photos[index].failure) = (.sending, nil) }
        try await verifyPhoto(index, at: path)
        let (upload, offset) = try await resumeOrCreateUpload(index)
        do {
            try await client.upload(URL(filePath: path), to: upload, from: offset) { [self] sent in
                show { $0.photos[index].sentByteCount = sent }
            }
        } catch {
            // Bytes that have left need not have arrived. The next attempt asks how many did.
            show { $0.photos[index].sentByteCount = offset }
            // A file that changed while it was read explains the error, and has spoilt the upload.
            try await verifyPhoto(index, at: path)
            throw Self.blamingUpload(error)
        }
        try await verifyPhoto(index, at: path)
        try await save {
            ($0.photos[index].state, $0.photos[index].sentByteCount) = (.sent, $0.photos[index].byteCount)
        }
    }

    private func resumeOrCreateUpload(_ index: Int) async throws -> (upload: UploadID, offset: Int) {
        let photo = item.photos[index]
        if let upload = photo.upload, let offset = try await client.offset(of: upload), offset <= photo.byteCount {
            if offset > photo.sentByteCount { hasAdvanced.store(true, ordering: .relaxed) }
            show { $0.photos[index].sentByteCount = offset }
            return (upload, offset)
        }
        let upload = try await client.createUpload(byteCount: photo.byteCount, fileName: photo.name)
        try await save { ($0.photos[index].upload, $0.photos[index].sentByteCount) = (upload, 0) }
        return (upload, 0)
    }

    private func verifyPhoto(_ index: Int, at path: String) async throws {
        let reason: String
        do {
            let file = try await onDiskThread { try HashedFile(File(reading: path)) }
            if file.digest == item.photos[index].digest { return }
            reason = "the file has changed since it was queued"
        } catch let error as SystemError {
            reason = error.description
        }
        try await save { ($0.photos[index].upload, $0.photos[index].sentByteCount) = (nil, 0) }
        throw PhotoUnavailable(description: reason)
    }

    /// Turns a 404 into `uploadUnavailable`, so that the next attempt starts a new upload instead of refusing the
    /// report.
    private static func blamingUpload(_ error: any Error) -> any Error {
        guard let problem = error as? Problem, problem.code == .notFound else { return error }
        return Problem(status: problem.status, code: .uploadUnavailable, title: problem.title, detail: problem.detail)
    }
}
