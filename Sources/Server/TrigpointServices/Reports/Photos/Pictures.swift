import Cryptography
import Database
import Imaging
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Hands out a photo's files to those who may see its report.
package struct Pictures: Sendable {
    /// A photo that the caller has been found to be allowed to see.
    package struct Permit: Sendable {
        package let id: Photo.ID
        package let format: PictureFormat
        package let fileName: String?
        /// Whether a stranger could see its preview too.
        package let isPublic: Bool
        fileprivate let hash: SHA256Digest
        fileprivate let renderFailure: String?
        /// Nil for the original.
        package let size: PictureSize?
        /// Set when the picture is the public copy, and that differs from the photo.
        package let retouch: Retouch?
        /// For strangers, until the report is released.
        package let isBlurred: Bool
    }

    let store: Store
    let renderer: Renderer

    /// - Parameter size: Nil for the original, which only members and its author may have.
    package func permit(
        for id: Photo.ID, size: PictureSize?, wantsCopy: Bool = false, in slug: String, as caller: Caller
    ) async throws -> Permit {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            let mayHaveOriginal: SQL = access.grants(.viewer) ? "TRUE" : access.managedReports
            guard let size else {
                if !access.countsAsAuthor { try access.require(.viewer) }
                return try db.photos.permit(
                    for: id, size: nil, among: "\(access.readableReports) AND \(mayHaveOriginal)", arePublic: false)
            }
            return try db.photos.permit(
                for: id, size: size, among: access.picturedReports, arePublic: access.project.isPublic,
                plainWhere: wantsCopy || size == .card ? "FALSE" : mayHaveOriginal, sharpWhere: access.isShownInFull)
        }
    }

    /// Waits for a picture that has not been made yet.
    package func open(_ permit: Permit) async throws -> File {
        guard let size = permit.size else { return try await store.files.open(.original(permit.hash)) }
        let picture: StoredFile =
            permit.isBlurred
            ? .blurredPicture(of: permit.hash, permit.retouch) : .picture(size, of: permit.hash, permit.retouch)
        do {
            return try await store.files.open(picture)
        } catch let error as SystemError where error.isMissingFile {
            if let cause = permit.renderFailure { throw Problem.pictureUnreadable("The photo", cause: cause) }
        }
        do {
            if permit.isBlurred || permit.retouch != nil || size == .card {
                var imageEdit = (permit.retouch ?? Retouch()).imageEdit(to: permit.isBlurred ? .card : size)
                imageEdit.isBlurred = permit.isBlurred
                try await renderer.render(permit.hash, imageEdit, as: picture)
            } else {
                try await renderer.render(permit.hash)
            }
        } catch let error as ImagingError where error.blamesThePicture {
            throw Problem.pictureUnreadable("The photo", cause: error.description)
        }
        return try await store.files.open(picture)
    }
}

extension PhotoQueries {
    /// - Parameters:
    ///   - reports: The condition for those that the asker may see.
    ///   - isPlain: The condition for those of which they get the photo itself, and not its public copy.
    ///   - isSharp: The condition for those whose pictures are not blurred for them.
    package func permit(
        for id: Photo.ID, size: PictureSize?, among reports: SQL, arePublic: Bool, plainWhere isPlain: SQL = "TRUE",
        sharpWhere isSharp: SQL = "TRUE"
    ) throws -> Pictures.Permit {
        let permits = try db.rows(
            """
            SELECT \(SQL.isPublishedReport) AND awaits_release = \(false), COALESCE(\(isPlain), FALSE), retouch,
                format, file_name, photos.sha256, render_failure, COALESCE(\(isSharp), FALSE) FROM photos
            JOIN reports ON reports.key = report_key JOIN originals ON originals.sha256 = photos.sha256
            WHERE photos.id = \(id) AND \(reports)
            """
        ) { row in
            let (isPublished, isPlain, retouch): (Bool, Bool, Retouch?) = try (
                row.next(), row.next(), row.nextRetouch()
            )
            return try Pictures.Permit(
                id: id, format: row.next(), fileName: row.next(),
                isPublic: arePublic && isPublished && (retouch == nil || !isPlain), hash: row.next(),
                renderFailure: row.next(), size: size, retouch: isPlain ? nil : retouch, isBlurred: !row.next(Bool.self)
            )
        }
        guard let permit = permits.first else { throw Problem.noSuchPhoto }
        return permit
    }
}
