import Database
import Foundation
import TrigpointAPI
import TrigpointCommon
import TrigpointStore
import ZIP

/// Serves a client's gallery to anyone who has its link.
package struct GalleryVisits: Sendable {
    /// What every page of a gallery shows.
    package struct Heading: Sendable {
        package let name: String
        package let firm: String
        package let hasLogo: Bool
        package let expiresOn: CalendarDate?
        package let allowsDownloads: Bool
    }

    /// Two photos of the same view. Each entry has only that one picture.
    package struct Pair: Sendable {
        package let before, after: GalleryEntry
    }

    private static let pageSize = 60
    private static let maxPairs = 30

    let store: Store
    let cache: BlockCache
    let copier: PhotoCopier
    let playback: Playback

    package func heading(_ link: GalleryLink) async throws -> Heading {
        try await read(link) { scope, db in
            let (gallery, letterhead) = (scope.gallery, try db.letterhead(of: scope.access))
            return Heading(
                name: gallery.name, firm: letterhead.firm, hasLogo: letterhead.logo != nil,
                expiresOn: gallery.expiresOn, allowsDownloads: gallery.allowsDownloads)
        }
    }

    package func logo(_ link: GalleryLink) async throws -> Data {
        try await read(link) { try $1.letterhead(of: $0.access).requiredLogo() }
    }

    /// Returns a page of the timeline, the last taken first.
    ///
    /// - Parameter last: The report with which the page before ended. A usual cursor would tell how many reports the
    ///   server has.
    package func timeline(_ link: GalleryLink, after last: Report.ID?) async throws -> (
        entries: [GalleryEntry], hasMore: Bool
    ) {
        try await read(link) { scope, db in
            let cursor = try last.map { PageRequest.cursor(of: 0, try key(of: $0, in: scope, db).number) }
            let page = try PageRequest(limit: Self.pageSize, cursor: cursor)
            let keys = try scope.search.find(page, order: .lastTakenFirst, cache).map(\.key)
            let shown = Array(keys.prefix(try db.reports.fit(page, to: keys).limit))
            return (try scope.entries(withKeys: shown), shown.count < keys.count)
        }
    }

    package func entry(_ id: Report.ID, _ link: GalleryLink) async throws -> GalleryEntry {
        try await read(link) { scope, db in
            guard let entry = try scope.entries(withKeys: [key(of: id, in: scope, db)]).first else {
                throw Problem.noSuchReport
            }
            return entry
        }
    }

    /// Returns the newest photos that were lined up with an earlier one. If none was, it returns the first and the
    /// latest photo, and `areLinedUp` is false.
    package func pairs(_ link: GalleryLink) async throws -> (pairs: [Pair], areLinedUp: Bool) {
        try await read(link) { scope, db in
            let job: SQL =
                scope.gallery.job.map {
                    "job_key = (SELECT key FROM site_jobs WHERE project_key = \(scope.access.key) AND id = \($0.id))"
                } ?? "TRUE"
            let links: [(after: ReportKey, photo: Photo.ID)] = try db.rows(
                """
                SELECT key, before_photo_id FROM reports
                WHERE project_key = \(scope.access.key) AND \(job) AND before_photo_id IS NOT NULL AND \(scope.reports)
                ORDER BY \(unindexed: "key") DESC LIMIT \(Self.maxPairs)
                """
            ) { try ($0["key"], $0["before_photo_id"]) }
            let linedUp = try links.compactMap { after, photo in
                try db.value(
                    "SELECT key FROM photos JOIN reports ON key = report_key WHERE photos.id = \(photo) AND \(scope.reports)",
                    as: ReportKey.self
                )
                .flatMap { try pair($0, photo: photo, after, in: scope) }
            }
            guard linedUp.isEmpty else { return (linedUp, true) }
            let ends = try [ReportOrder.asTaken, .lastTakenFirst].compactMap {
                try scope.search.find(PageRequest(limit: 1), order: $0, cache).first?.key
            }
            return (
                try Set(ends).count == 2 ? [pair(ends[0], photo: nil, ends[1], in: scope)].compactMap(\.self) : [],
                false
            )
        }
    }

    package func permit(for photo: Photo.ID, size: PictureSize, _ link: GalleryLink) async throws -> Pictures.Permit {
        try await read(link) { scope, db in
            try db.photos.permit(
                for: photo, size: size, among: scope.reports, in: scope.access.project, plainWhere: "FALSE")
        }
    }

    package func video(ofPoster id: Photo.ID, _ link: GalleryLink) async throws -> Playback.Source {
        let video = try await read(link) { scope, db in
            let report = try db.reports.find(withPhoto: id, among: scope.reports, in: scope.access).0
            guard report.photos.contains(where: { $0.id == id && scope.playsVideo(of: $0) }) else {
                throw Problem.noSuchVideo
            }
            return try db.videos.find(poster: id, among: scope.reports)
        }
        return try await playback.copy(of: video)
    }

    package func download(_ id: Photo.ID, _ link: GalleryLink) async throws -> Download {
        let copies = try await read(link) { scope, db in
            try scope.requireDownloads()
            return try scope.copies(of: db.reports.find(withPhoto: id, among: scope.reports, in: scope.access).0) {
                $0.id == id
            }
        }
        guard let copy = copies.first else { throw Problem.noSuchPhoto }
        return try await copier.download(copy)
    }

    /// Returns a ZIP of all the photos. It breaks off if the link is revoked meanwhile.
    package func downloadAll(_ link: GalleryLink) async throws -> Download {
        let name = try await read(link) { scope, _ in
            try scope.requireDownloads()
            return scope.gallery.name
        }
        let content = Download.Content.stream { output in
            let zip = try ZIPStream(date: store.clock().date, output: output)
            try await store.forEach(
                pageSize: 20,
                in: { db, page in
                    let scope = try GalleryScope(link, db, at: store.clock())
                    try scope.requireDownloads()
                    let found = try db.reports.list(
                        scope.search.find(page, order: .asTaken, cache), in: scope.access, page)
                    return (try found.features.flatMap { try scope.copies(of: $0) }, found.nextCursor)
                },
                { (copy: PhotoCopy) in
                    do { try await zip.add("\(copy.name).jpg", copying: copier.open(copy)) } catch let problem
                        as Problem where problem.code == .pictureUnreadable
                    {
                        // The gallery cannot show this photo either.
                    }
                })
            try await zip.finish()
        }
        return Download(content, mediaType: "application/zip", name: name, extension: "zip")
    }

    private func read<Value: Sendable>(
        _ link: GalleryLink, _ body: @escaping @Sendable (GalleryScope, Connection) throws -> Value
    ) async throws -> Value {
        try await store.readInPresentLanguage { try body(GalleryScope(link, $0, at: store.clock()), $0) }
    }

    private func key(of id: Report.ID, in scope: GalleryScope, _ db: Connection) throws -> ReportKey {
        let key: ReportKey? = try db.value(
            "SELECT key FROM reports WHERE project_key = \(scope.access.key) AND id = \(id) AND \(scope.reports)")
        guard let key else { throw Problem.noSuchReport }
        return key
    }

    private func pair(_ before: ReportKey, photo: Photo.ID?, _ after: ReportKey, in scope: GalleryScope) throws -> Pair?
    {
        let sides = zip(try scope.entries(withKeys: [before, after]), [photo, nil]).compactMap { entry, wanted in
            entry.pictures.first { $0.id == wanted ?? $0.id }.map {
                GalleryEntry(id: entry.id, title: entry.title, time: entry.time, note: "", facts: [], pictures: [$0])
            }
        }
        return sides.count == 2 ? Pair(before: sides[0], after: sides[1]) : nil
    }
}
