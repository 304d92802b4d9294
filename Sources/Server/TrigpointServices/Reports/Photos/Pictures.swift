import Cryptography
import Database
import Imaging
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Serves a photo's files to those who may see its report.
package struct Pictures: Sendable {
    /// Proof that the caller may see a photo, and which version of it they get.
    package struct Permit: Sendable {
        package let id: Photo.ID
        package let format: PictureFormat
        package let fileName: String?
        /// Whether an unauthenticated caller would get the same picture.
        package let isPublic: Bool
        let hash: SHA256Digest
        fileprivate let renderFailure: String?
        /// The size to serve, or nil for the original.
        package let size: PictureSize?
        /// The retouch to apply. Nil unless the caller gets the public copy of a retouched photo.
        package let retouch: Retouch?
        /// Whether the picture is blurred, as it is for outsiders until it is released or its faces are hidden.
        package let isBlurred: Bool
    }

    let store: Store
    let renderer: Renderer

    /// - Parameter size: Nil for the original, which only members and its author may have.
    /// - Parameter isForOutsiders: Whether the caller will pass the picture on, and so gets it only with its faces hidden.
    package func permit(
        for id: Photo.ID, size: PictureSize?, wantsCopy: Bool = false, isForOutsiders: Bool = false, in slug: String,
        as caller: Caller
    ) async throws -> Permit {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            let mayHaveOriginal = access.mayHaveOriginal
            guard let size else {
                return try db.photos.permit(for: id, size: nil, among: access.reportsWithOriginals, in: access.project)
            }
            return try db.photos.permit(
                for: id, size: size, among: access.reportsWithVisiblePhotos, in: access.project,
                arePublic: access.project.isPublic,
                plainWhere: wantsCopy || isForOutsiders || size == .card ? "FALSE" : mayHaveOriginal,
                sharpWhere: isForOutsiders ? "FALSE" : mayHaveOriginal, releasedWhere: access.isShownInFull.sql
            )
        }
    }

    /// Opens the picture's file, rendering it first if it does not exist yet.
    package func open(_ permit: Permit) async throws -> File {
        do {
            return try await openOrRender(permit)
        } catch let error as SystemError where error.isMissingFile {
            // The photo may have been erased since the permit was given.
            throw try await store.read { try $0.originals.isUsed(permit.hash) }
                ? error : Problem.noSuchPhoto as any Error
        }
    }

    private func openOrRender(_ permit: Permit) async throws -> File {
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
        } catch let error as ImagingError where error.isCausedByPicture {
            throw Problem.pictureUnreadable("The photo", cause: error.description)
        }
        return try await store.files.open(picture)
    }
}

extension ProjectAccess {
    fileprivate var mayHaveOriginal: SQL { grants(.viewer) ? "TRUE" : managedReports.sql }

    /// A condition for the reports whose original files the user may have. Throws if there can be none.
    var reportsWithOriginals: SQL {
        get throws {
            if !countsAsAuthor { try require(.viewer) }
            return "\(readableReports) AND \(mayHaveOriginal)"
        }
    }
}

extension PhotoQueries {
    /// Returns a permit for a photo, or throws `Problem.noSuchPhoto`.
    ///
    /// - Parameters:
    ///   - reports: A condition for the reports that the caller may see.
    ///   - isPlain: A condition for the reports whose unretouched photos the caller gets, instead of the public copies.
    ///   - isSharp: A condition for the reports whose pictures are never blurred for the caller. Plain ones never are.
    ///   - isReleased: A condition for the reports that the caller gets as if they had been released.
    package func permit(
        for id: Photo.ID, size: PictureSize?, among reports: SQL, in project: ProjectRecord, arePublic: Bool = false,
        plainWhere isPlain: SQL = "TRUE",
        sharpWhere isSharp: SQL = "FALSE", releasedWhere isReleased: SQL = "TRUE"
    ) throws -> Pictures.Permit {
        let permits = try db.rows(
            """
            SELECT \(SQL.isPublishedReport) AS is_published, awaits_release, COALESCE(\(isPlain), FALSE) AS is_plain,
                COALESCE(\(isSharp), FALSE) AS is_sharp, COALESCE(\(isReleased), FALSE) AS is_released,
                \(StoredRetouch.columns), format, file_name, photos.sha256, render_failure
            FROM photos JOIN reports ON reports.key = report_key JOIN originals ON originals.sha256 = photos.sha256
            WHERE photos.id = \(id) AND \(reports)
            """
        ) { row in
            let (isPublished, awaitsRelease, isPlain, isSharp, isReleased): (Bool, Bool, Bool, Bool, Bool) = try (
                row["is_published"], row["awaits_release"], row["is_plain"], row["is_sharp"], row["is_released"]
            )
            let stored = try StoredRetouch(&row, in: project)
            let isOpen = arePublic && isPublished && stored.hiding.showsPhoto(ofReleasedReport: !awaitsRelease)
            return try Pictures.Permit(
                id: id, format: row["format"], fileName: row["file_name"],
                isPublic: isOpen && (stored.whole == nil || !isPlain), hash: row["sha256"],
                renderFailure: row["render_failure"], size: size, retouch: isPlain ? nil : stored.whole,
                isBlurred: !(isPlain || isSharp || stored.hiding.showsPhoto(ofReleasedReport: isReleased)))
        }
        guard let permit = permits.first else { throw Problem.noSuchPhoto }
        return permit
    }
}
