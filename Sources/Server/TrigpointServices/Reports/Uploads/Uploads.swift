import Cryptography
import Database
import HTTPBody
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Resumable uploads. Each segment is stored as an immutable file, and counts as received once its row is committed.
package struct Uploads: Sendable {
    static let maxPerUser = 1000
    static let maxPerGuest = 60
    static let maxSegments = 10_000
    /// The size at which a segment is committed. After a server crash, a client resends at most about this much.
    private static let segmentBytes = 8_000_000

    let store: Store
    let limits: Limits
    let visitorLimits: VisitorLimits
    private let transfers = ActiveTransfers()

    package func create(byteCount: Int, metadata: String?, as caller: Caller) async throws -> Upload {
        let user = try caller.signedIn()
        let upload = try Upload(
            id: UploadID(), byteCount: byteCount, received: 0,
            metadata: metadata?.validLine(Tus.metadataHeader, maxLength: 4096),
            expiresAt: store.clock() + Upload.lifetime)
        let isVisitor = try await store.read { try $0.users.isVisitor(user) }
        let limits = isVisitor ? visitorLimits.narrowing(self.limits) : self.limits
        let isVideo = upload.claimsToBeVideo && !isVisitor
        let label = upload.fileName?.quoted ?? (isVideo ? "The video" : "The photo")
        try limits.require(byteCount, fitsVideo: isVideo, called: label)
        guard try await byteCount < onDiskThread({ try FileSystem.availableBytes(at: store.folder.path) }) else {
            throw Problem.storageFull
        }
        try await store.requireRoomForFiles()
        try await store.write { db, now in
            let open: Int? = try db.value(
                "SELECT COUNT(*) FROM uploads WHERE user_id = \(user.id) AND expires_at > \(now)")
            let most = user.isGuest == true ? Self.maxPerGuest : Self.maxPerUser
            guard open ?? 0 < most else {
                throw Problem.uploadLimitReached(
                    "You have \(most) uploads under way. Finish or cancel some first.")
            }
            if isVisitor { try visitorLimits.spend(byteCount, of: caller, in: db, at: now) }
            let project = try db.quotas.projectToCharge(forUploadOf: byteCount, by: user, at: now)
            try db.run(
                """
                INSERT INTO uploads (id, user_id, byte_count, received, metadata, expires_at, project_key)
                VALUES (\(upload.id), \(user.id), \(byteCount), 0, \(upload.metadata), \(upload.expiresAt), \(project))
                """)
        }
        return upload
    }

    package func status(of id: UploadID, as caller: Caller) async throws -> Upload {
        await transfers.interruptAndWait(try await upload(id, as: caller).id)
        return try await upload(id, as: caller)
    }

    package func append(_ body: RequestBody, to id: UploadID, at offset: Int, as caller: Caller) async throws -> Upload
    {
        try await transfers.run(upload(id, as: caller).id, reading: body) {
            let upload = try await upload(id, as: caller)
            guard offset == upload.received else { throw Problem.uploadOffsetMismatch }
            return try await receive(body, for: upload)
        }
    }

    package func cancel(_ id: UploadID, as caller: Caller) async throws {
        try await remove([status(of: id, as: caller).id])
    }

    /// Joins a finished upload's segments into one file. Returns nil if the upload is missing, unfinished or damaged.
    func assemble(_ id: UploadID, of user: User) async throws -> IncomingPhoto? {
        let (upload, segments) = try await store.read { db in
            try (
                db.uploads.find(id, of: user, at: store.clock()),
                db.values(
                    "SELECT sha256 FROM upload_segments WHERE upload_id = \(id) ORDER BY start", as: SHA256Digest.self)
            )
        }
        guard let upload, upload.isFinished else { return nil }
        let file = try await IncomingFile(in: store.folder)
        do {
            for segment in segments { try await file.append(contentsOf: store.files.open(.segment(segment, of: id))) }
        } catch let error as SystemError where error.isMissingFile {
            return nil
        } catch is DamagedFile {
            // The sender still has the photo, and starts again when it finds the upload gone.
            try await remove([id])
            return nil
        }
        return IncomingPhoto(file: file, fileName: upload.fileName, upload: id)
    }

    func remove(_ ids: [UploadID]) async throws {
        try await store.write { db, _ in try db.run("DELETE FROM uploads WHERE id IN \(list: ids)") }
        for id in ids { try await store.files.removeAll(StoredFile.segments(of: id)) }
    }

    /// Removes the segment files of expired uploads, and any that a crash left behind.
    package func removeFilesWithoutRows() async throws {
        for (id, segments) in Dictionary(grouping: try await store.files.list(StoredFile.uploads), by: \.id) {
            let hasRow = try await store.read { try $0.exists("SELECT 1 FROM uploads WHERE id = \(id)") }
            guard !hasRow else { continue }
            for segment in segments { try await store.files.remove(segment) }
        }
    }

    private func upload(_ id: UploadID, as caller: Caller) async throws -> Upload {
        let user = try caller.signedIn()
        guard let upload = try await store.read({ try $0.uploads.find(id, of: user, at: store.clock()) }) else {
            throw Problem.notFound("There is no such upload, or it has expired or been used. Start a new one.")
        }
        return upload
    }

    private func receive(_ body: RequestBody, for start: Upload) async throws -> Upload {
        var upload = start
        var segment = try await IncomingFile(in: store.folder)
        let overflow = Problem.bodyTooLarge("The upload", limit: upload.byteCount)
        guard body.declaredLength ?? 0 <= upload.byteCount - upload.received else { throw overflow }
        do {
            while let chunk = try await body.nextChunk() {
                guard chunk.count <= upload.byteCount - upload.received - segment.byteCount else { throw overflow }
                try await segment.append(chunk)
                if segment.byteCount >= Self.segmentBytes {
                    (upload, segment) = try await (commit(segment, to: upload), IncomingFile(in: store.folder))
                }
            }
        } catch RequestBody.Failure.incomplete {
            _ = try await commit(segment, to: upload)
            throw RequestBody.Failure.incomplete
        }
        return try await commit(segment, to: upload)
    }

    private func commit(_ segment: IncomingFile, to upload: Upload) async throws -> Upload {
        guard segment.byteCount > 0 else { return upload }
        let segments = try await store.read { db in
            try db.value("SELECT COUNT(*) FROM upload_segments WHERE upload_id = \(upload.id)", as: Int.self) ?? 0
        }
        guard segments < Self.maxSegments else {
            throw Problem.uploadLimitReached(
                "An upload can have \(Self.maxSegments) pieces. Start again with larger ones.")
        }
        try await store.requireRoomForFiles()
        try await segment.keep(as: .segment(segment.hash, of: upload.id), in: store.files)
        return try await store.write { db, now in
            var grown = upload
            (grown.received, grown.expiresAt) = (upload.received + segment.byteCount, now + Upload.lifetime)
            let updated = try db.run(
                """
                UPDATE uploads SET received = \(grown.received), expires_at = \(grown.expiresAt)
                WHERE id = \(upload.id) AND received = \(upload.received)
                """)
            guard updated == 1 else { throw Problem.uploadOffsetMismatch }
            try db.run(
                "INSERT INTO upload_segments (upload_id, start, sha256) VALUES (\(upload.id), \(upload.received), \(segment.hash))"
            )
            return grown
        }
    }
}

extension Problem {
    /// Returns a retryable error, because room becomes free as uploads are used or expire.
    fileprivate static func uploadLimitReached(_ detail: String) -> Problem {
        var problem = limitReached(detail)
        problem.mayRetry = true
        return problem
    }
}
