import Cryptography
import Imaging
import SystemSupport

enum PictureSize: String, CaseIterable {
    case preview, thumbnail
    /// Made only when it is asked for.
    case card
}

struct RenderPictures: Job {
    static let kind = "render_pictures"
    let sha256: String
}

/// Makes an original's preview and thumbnail, once, for the queue or for a request that comes before its turn.
actor Renderer {
    private let store: Store
    private let folder: DataFolder
    private let workers: ImagingWorkers
    /// By the path of what is being made.
    private var underWay: [String: Task<Void, any Error>] = [:]

    init(store: Store, folder: DataFolder, workers: ImagingWorkers) {
        (self.store, self.folder, self.workers) = (store, folder, workers)
    }

    func perform(_ job: RenderPictures) async throws {
        guard let hash = SHA256Digest(job.sha256) else { return }
        let earlierFailure: String? = try await store.read {
            try $0.value("SELECT render_failure FROM originals WHERE sha256 = \(hash)")
        }
        do {
            try await render(hash)
            try await measureLikeness(of: hash)
        } catch let error as ImagingError where error.blamesThePicture && earlierFailure != nil {
            // Twice is no accident, and more tries would only hold up other photos. The original is kept.
        }
    }

    /// Returns when both pictures are on disk.
    func render(_ hash: SHA256Digest) async throws {
        try await once(for: folder.picture(.preview, of: hash)) { try await self.renderUnlessPresent(hash) }
    }

    /// Returns when a changed copy of the original's preview is at `path`.
    func render(_ hash: SHA256Digest, _ alteration: Alteration, to path: String) async throws {
        try await render(hash)
        try await once(for: path) { [folder, workers] in
            let (preview, made) = (folder.picture(.preview, of: hash), folder.newIncomingPath())
            try await workers.retryingOneCrash { try await $0.alter(preview: preview, by: alteration, to: made) }
            try await onDiskThread {
                defer { FileSystem.discard(made) }
                try FileSystem.move(made, to: path)
            }
        }
    }

    private func once(for path: String, _ work: @escaping @Sendable () async throws -> Void) async throws {
        if let task = underWay[path] { return try await task.value }
        let task = Task { try await work() }
        underWay[path] = task
        defer { underWay[path] = nil }
        try await task.value
    }

    /// Returns when it is in the index.
    func measureLikeness(of hash: SHA256Digest) async throws {
        let isOwed = try await store.read { db in
            try !db.hasMeasured(hash)
                && db.value("SELECT render_failure FROM originals WHERE sha256 = \(hash)", as: String.self) == nil
        }
        guard isOwed else { return }
        try await render(hash)
        let likeness = try await workers.likeness(ofThumbnail: folder.picture(.thumbnail, of: hash))
        try await store.write { db, _ in try db.insert(likeness, of: hash) }
    }

    func stop() async {
        await workers.stop()
    }

    private func renderUnlessPresent(_ hash: SHA256Digest) async throws {
        let (preview, thumbnail) = (folder.picture(.preview, of: hash), folder.picture(.thumbnail, of: hash))
        if try await onDiskThread({ FileSystem.exists(preview) && FileSystem.exists(thumbnail) }) { return }

        let (original, newPreview, newThumbnail) = (
            folder.original(hash), folder.newIncomingPath(), folder.newIncomingPath()
        )
        do {
            try await workers.retryingOneCrash { @Sendable in
                try await $0.render(original, preview: newPreview, thumbnail: newThumbnail)
            }
        } catch let error as ImagingError where error.blamesThePicture {
            // Noted, so that requests for the picture do not keep the workers busy with it.
            try await store.write { db, _ in
                try db.run("UPDATE originals SET render_failure = \(error.description) WHERE sha256 = \(hash)")
            }
            throw error
        }
        try await onDiskThread {
            defer { [newPreview, newThumbnail].forEach(FileSystem.discard) }
            try FileSystem.move(newPreview, to: preview)
            try FileSystem.move(newThumbnail, to: thumbnail)
        }
    }
}
