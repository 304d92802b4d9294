import Cryptography
import Database
import Imaging
import TrigpointCommon
import TrigpointStore

package struct RenderPictures: Job {
    package static let kind = "render_pictures"
    package let sha256: String

    package init(sha256: String) {
        self.sha256 = sha256
    }
}

/// Renders previews, thumbnails and public copies, for the job queue and for requests that arrive before the job runs.
/// Concurrent calls for the same picture share one rendering.
package struct Renderer: Sendable {
    private let store: Store
    private let workers: ImagingWorkers
    private let derived: DerivedFiles

    package init(store: Store, workers: ImagingWorkers) {
        (self.store, self.workers, derived) = (store, workers, DerivedFiles(store: store))
    }

    func perform(_ job: RenderPictures) async throws {
        guard let hash = SHA256Digest(job.sha256), try await store.read({ try $0.originals.isUsed(hash) }) else {
            return
        }
        let earlierFailure: String? = try await store.read {
            try $0.value("SELECT render_failure FROM originals WHERE sha256 = \(hash)")
        }
        do {
            try await render(hash)
            try await Lookalikes(store: store, renderer: self).index(hash)
        } catch let error as ImagingError where error.isCausedByPicture && earlierFailure != nil {
            // This is the second failure, so give up: more retries would only delay other photos. The original is kept.
        }
    }

    /// Renders the preview and the thumbnail, unless they exist. Returns when both are stored.
    func render(_ hash: SHA256Digest) async throws {
        try await derived.once(for: .picture(.preview, of: hash)) { try await self.renderUnlessPresent(hash) }
    }

    /// Renders an edited copy of the preview. Returns when it is stored.
    func render(_ hash: SHA256Digest, _ imageEdit: ImageEdit, as picture: StoredFile) async throws {
        try await render(hash)
        try await derived.once(for: picture) {
            let made = LocalFile(in: store.folder)
            defer { withExtendedLifetime(made) {} }
            try await store.files.withPath(of: .picture(.preview, of: hash)) { preview in
                try await workers.retryingOneCrash {
                    try await $0.edit(preview: preview, by: imageEdit, to: made.path)
                }
            }
            try await derived.keep([(made.path, picture)], of: hash)
        }
    }

    /// Renders the preview and the thumbnail again, even after a failure. Other sizes are rendered on demand.
    package func rerender(_ hash: SHA256Digest) async throws {
        try await store.files.removeAll(StoredFile.pictures(of: hash))
        try await store.write { db, _ in
            try db.run("UPDATE originals SET render_failure = NULL WHERE sha256 = \(hash)")
        }
        try await render(hash)
    }

    /// Returns the photo's brightness, or nil if the picture is tiny.
    func greySquare(of hash: SHA256Digest) async throws -> GreySquare? {
        try await render(hash)
        return try await store.files.withPath(of: .picture(.thumbnail, of: hash)) {
            try await workers.greySquare(ofThumbnail: $0)
        }
    }

    package func stop() async {
        await workers.stop()
    }

    private func renderUnlessPresent(_ hash: SHA256Digest) async throws {
        let (preview, thumbnail) = (StoredFile.picture(.preview, of: hash), StoredFile.picture(.thumbnail, of: hash))
        if try await store.files.size(of: preview) != nil, try await store.files.size(of: thumbnail) != nil { return }
        let newPreview = LocalFile(in: store.folder)
        let newThumbnail = LocalFile(in: store.folder)
        defer { withExtendedLifetime((newPreview, newThumbnail)) {} }
        do {
            try await store.files.withPath(of: .original(hash)) { original in
                try await workers.retryingOneCrash { @Sendable in
                    try await $0.render(original, preview: newPreview.path, thumbnail: newThumbnail.path)
                }
            }
        } catch let error as ImagingError where error.isCausedByPicture {
            // Record the failure, so that requests for the picture do not keep the workers busy with it.
            try await store.write { db, _ in
                try db.run("UPDATE originals SET render_failure = \(error.description) WHERE sha256 = \(hash)")
            }
            throw error
        }
        try await derived.keep([(newPreview.path, preview), (newThumbnail.path, thumbnail)], of: hash)
    }
}
