import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon

/// A report as a client gets it. Only what is named here can reach a gallery's pages.
package struct GalleryEntry: Sendable {
    package struct Picture: Sendable {
        package let id: Photo.ID
        package let width, height: Int
        package let marks: [Mark]
        /// The length of its video, if the client may play it.
        package let videoSeconds: Double?
    }

    package let id: Report.ID
    /// It may be empty.
    package let title: String
    package let time: LocalTime
    package let note: String
    package let facts: [Fact]
    package let pictures: [Picture]
}

/// What a visitor presents: the secret of a gallery's link or, from a reviewer who wants a preview, the gallery's id.
package struct GalleryLink: Sendable {
    package let secret: Secret
    fileprivate let visitor: User?

    package init(secret: Secret, from caller: Caller) { (self.secret, visitor) = (secret, caller.user) }
}

/// What the holder of a gallery's link may see.
struct GalleryScope {
    let gallery: ClientGallery
    /// The server's own access. Use it only together with `search`.
    let access: ProjectAccess
    let search: Search

    /// Throws if the link is unknown, revoked, paused or past its last day.
    init(_ link: GalleryLink, _ db: Connection, at now: Timestamp) throws {
        let id = ClientGallery.ID(link.secret.revealed)
        let isNamed: SQL = id.map { "galleries.id = \($0)" } ?? "secret_hash = \(link.secret.digest)"
        guard let found = try db.galleries.list(where: isNamed, limit: 1).first,
            try id == nil
                ? found.gallery.linkState == .working : db.galleries.isReviewer(link.visitor?.id, in: found.project),
            let access = try db.projects.systemAccess(found.project), access.project.deletedAt == nil,
            found.gallery.expiresOn.map({ access.project.zone.localTime(at: now).date <= $0 }) ?? true
        else { throw Problem.shareEnded }
        var search = try Search(ReportFilter(queryString: found.gallery.filter, as: "filter"), in: access, db)
        search.narrow(to: try access.isFitForClients)
        if let clients = found.gallery.clients {
            search.narrow(to: try db.siteJobs.excludingOthers(than: clients, in: access))
        }
        (gallery, self.access, self.search) = (found.gallery, access, search)
    }

    /// A condition on `reports`, for a query that finds its rows by something else.
    var reports: SQL {
        get throws { "\(unindexed: "(reports.project_key = \(access.key) AND \(try search.sql()))")" }
    }

    /// Where several clients share a gallery, a job's name could tell one of them about another.
    private var namesJobs: Bool { gallery.clients?.count == 1 && !access.isPrivate(field: SiteJob.field) }

    func entries(withKeys keys: [ReportKey]) throws -> [GalleryEntry] {
        try search.db.reports.list(withKeys: keys, in: access).map { report in
            let form = try search.db.forms.form(describing: report, in: access)
            let facts = form.fields.filter { gallery.fields.contains($0.key) && !access.isPrivate(field: $0.key) }
                .compactMap { field in
                    Fact(
                        field.shownTitle,
                        report.fields[field.key]?.entries.map { field.kind.hasChoices ? $0.translatedWord.asLabel : $0 }
                            .joined(
                                separator: ", "))
                }
            let pictures = report.photos.map { photo in
                GalleryEntry.Picture(
                    id: photo.id, width: photo.published.width, height: photo.published.height,
                    marks: gallery.showsMarks ? photo.marksOnPublicCopy : [],
                    videoSeconds: playsVideo(of: photo) ? photo.video?.durationS : nil)
            }
            let title = [namesJobs ? report.job?.label : nil, report.title.nonEmpty ?? report.shot]
            return GalleryEntry(
                id: report.id, title: title.compactMap(\.self).joined(separator: " · "),
                time: report.localTime(in: access.project),
                note: gallery.showsNotes ? report.properties.description : "", facts: facts, pictures: pictures)
        }
    }

    /// Nothing in a video can be hidden. So it is not given where its poster has, or may get, something hidden.
    func playsVideo(of photo: Photo) -> Bool {
        gallery.showsVideos && photo.video != nil && photo.publicCopy == nil && !access.project.has(.hideFaces)
    }

    func copies(of report: Report, where isWanted: (Photo) -> Bool = { _ in true }) throws -> [PhotoCopy] {
        let style = CopyStyle(hasStamp: gallery.stampsDownloads, hasMarks: gallery.showsMarks)
        return try report.photos.filter(isWanted).map {
            try PhotoCopy(of: $0, in: report, style: style, access: access, search.db)
        }
    }

    func requireDownloads() throws(Problem) {
        guard gallery.allowsDownloads else { throw .notFound("This gallery has no downloads.") }
    }
}

extension ProjectAccess {
    /// A condition for the reports that a client may get: the approved ones or, where nothing is reviewed, all that
    /// moderation neither hides nor holds.
    package var isFitForClients: ReportCondition {
        get throws {
            let isApproved = try project.settings.review.map {
                ReportCondition.hasStatus(try storedNames(ofStatuses: [$0.approved]))
            }
            return .all([isPublished, pending.remainingOutsideBin, .flag(.released), isApproved ?? .always])
        }
    }
}
