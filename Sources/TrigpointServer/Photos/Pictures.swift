import Cryptography
import Database
import Imaging
import SystemSupport
import TrigpointAPI

/// Hands out a photo's files to those who may see its report.
struct Pictures: Sendable {
    /// A photo that the caller has been found to be allowed to see.
    struct Permit: Sendable {
        let id: Photo.ID
        let format: PictureFormat
        let fileName: String?
        /// Whether a stranger could see its preview too.
        let isPublic: Bool
        fileprivate let hash: SHA256Digest
        fileprivate let renderFailure: String?
        /// Nil for the original.
        let size: PictureSize?
    }

    let store: Store
    let folder: DataFolder
    let renderer: Renderer

    /// - Parameter size: Nil for the original, which only members may have.
    func permit(for id: Photo.ID, size: PictureSize?, in slug: String, as caller: Caller) async throws -> Permit {
        try await store.read { db in
            let access = try db.project(slug, for: caller)
            if size == nil { try access.require(.viewer) }
            return try db.permit(for: id, size: size, among: access.readableReports, arePublic: access.project.isPublic)
        }
    }

    /// Waits for a picture that has not been made yet.
    func open(_ permit: Permit) async throws -> File {
        guard let size = permit.size else { return try await open(folder.original(permit.hash)) }
        let path = folder.picture(size, of: permit.hash)
        do {
            return try await open(path)
        } catch let error as SystemError where error.isMissingFile {
            if let cause = permit.renderFailure { throw Problem.pictureUnreadable("The photo", cause: cause) }
        }
        do {
            try await renderer.render(permit.hash)
        } catch let error as ImagingError where error.blamesThePicture {
            throw Problem.pictureUnreadable("The photo", cause: error.description)
        }
        return try await open(path)
    }

    private func open(_ path: String) async throws -> File { try await onDiskThread { try File(reading: path) } }
}

extension Connection {
    /// - Parameter reports: The condition for those that the asker may see.
    func permit(for id: Photo.ID, size: PictureSize?, among reports: SQL, arePublic: Bool) throws -> Pictures.Permit {
        let permits = try rows(
            """
            SELECT format, file_name, deleted_at, photos.sha256, render_failure FROM photos
            JOIN reports ON reports.key = report_key JOIN originals ON originals.sha256 = photos.sha256
            WHERE photos.id = \(id) AND \(reports)
            """
        ) { row in
            try Pictures.Permit(
                id: id, format: row.next(), fileName: row.next(),
                isPublic: row.next(Timestamp?.self) == nil && arePublic, hash: row.next(),
                renderFailure: row.next(), size: size)
        }
        guard let permit = permits.first else { throw Problem.notFound("The project has no photo with that id.") }
        return permit
    }
}
