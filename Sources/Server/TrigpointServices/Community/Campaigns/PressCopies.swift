import Database
import Imaging
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Makes full-size copies for the press: the public copy's edits on the original, with a credit and no other metadata.
package struct PressCopies: Sendable {
    /// The long side for a photo that the server has no memory to turn at its full size.
    private static let fallbackLongSide = 4000

    let store: Store
    let workers: ImagingWorkers

    package func download(_ id: Photo.ID, in slug: String, as caller: Caller) async throws -> Download {
        let (credit, hash, retouch) = try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            try access.require(feature: .licences)
            // The contest's terms may give its organiser rights that the licence gives nobody else.
            let isLicensed: SQL =
                access.grants(.owner) && access.project.settings.resultAt != nil
                ? "TRUE" : "licence IN \(list: Licence.free)"
            let isFree: SQL = "\(access.publishedReports) AND awaits_release = \(false) AND \(isLicensed)"
            let (report, _) = try db.reports.find(withPhoto: id, among: isFree, in: access)
            let permit = try db.photos.permit(
                for: id, size: .preview, among: isFree, in: access.project, plainWhere: "FALSE")
            guard !permit.isBlurred else { throw Problem.notFound("This photo has yet to be checked for faces.") }
            return (
                try Self.credit(for: report, in: access, origin: caller.origin, db), permit.hash,
                permit.retouch ?? Retouch()
            )
        }
        try await store.write { db, now in
            try RateLimit(60, per: .hours(1), for: "press copies", caller.network).spend(in: db, at: now)
        }
        let (original, copy) = (try await store.files.fetch(.original(hash)), LocalFile(in: store.folder))
        defer { withExtendedLifetime((original, copy)) {} }
        func make(longSide: Int) async throws {
            try await workers.print(
                original.path, by: retouch.imageEdit(longSide: longSide, quality: 93), credit: credit, to: copy.path)
        }
        do {
            do { try await make(longSide: 65_000) } catch ImagingError.tooLarge {
                try await make(longSide: Self.fallbackLongSide)
            }
        } catch let error as ImagingError where error.isCausedByPicture {
            throw Problem.pictureUnreadable("The photo", cause: error.description)
        }
        let file = try await onDiskThread { try File(reading: copy.path) }
        return Download(
            .file(file), mediaType: "image/jpeg", name: "\(credit.title.asLine(maxLength: 60)) - \(credit.creator)",
            extension: "jpg")
    }

    /// Returns the line to print under each of these posts, if its licence is free.
    package func creditLines(for posts: [Report], in slug: String, as caller: Caller) async throws -> [Report.ID:
        String]
    {
        try await store.readInPresentLanguage { db in
            let access = try db.projects.find(slug, for: caller)
            return try posts.filter { $0.licence?.url != nil }.reduce(into: [:]) {
                $0[$1.id] = try Self.credit(for: $1, in: access, origin: caller.origin, db).line
            }
        }
    }

    private static func credit(for report: Report, in access: ProjectAccess, origin: String, _ db: Connection) throws
        -> Credit
    {
        let creator =
            try db.entrants.find(report.authorID, in: access)?.realName ?? report.author?.name ?? access.project.name
        let (licence, page) = (report.licence ?? .reserved, origin + report.url(in: access.project))
        // An untitled post's headline would name its place.
        let title = report.title.nonEmpty ?? access.project.name
        return Credit(
            title: title, creator: creator, line: localized("“\(title)” by \(creator), \(licence.name), \(page)"),
            licenceURL: licence.url ?? "")
    }
}
