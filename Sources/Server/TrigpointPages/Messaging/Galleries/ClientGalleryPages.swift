import Cryptography
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Pages {
    static let clientLogo: PathTemplate = "\(prefix: clientGallery)/logo"
    static let clientDownloads: PathTemplate = "\(prefix: clientGallery)/photos.zip"
    static let clientThumbnail: PathTemplate = "\(prefix: clientGallery)/photos/\(.photo)/thumbnail"
    static let clientPreview: PathTemplate = "\(prefix: clientGallery)/photos/\(.photo)/preview"
    static let clientVideo: PathTemplate = "\(prefix: clientGallery)/photos/\(.photo)/video"
    static let clientDownload: PathTemplate = "\(prefix: clientGallery)/photos/\(.photo)/download"
}

extension Parameter<Report.ID> {
    static let olderThan = Self("older_than", "The report with which the page before ended.")
}

extension PageRoutes {
    /// Adds all that the holder of a gallery's link can reach.
    mutating func addClientGalleryPages(_ services: Services) {
        let visits = services.galleryVisits
        @Sendable func page(_ context: PageContext, _ link: GalleryLink) async throws -> ClientGalleryPage {
            ClientGalleryPage(heading: try await visits.heading(link), secret: link.secret, layout: context.layout)
        }
        addUnlisted(Pages.clientGallery) { context, link in
            let (entries, hasMore) = try await visits.timeline(link, after: context.query(.olderThan))
            return try await page(context, link).timeline(entries, hasMore: hasMore)
        }
        addUnlisted(Pages.clientComparisons) { context, link in
            let (pairs, areLinedUp) = try await visits.pairs(link)
            return try await page(context, link).comparisons(pairs, areLinedUp: areLinedUp)
        }
        addUnlisted(Pages.clientReport) { context, link in
            try await page(context, link).detail(visits.entry(context.path(.report), link))
        }
        addUnlisted(Pages.clientLogo) { _, link in .jpeg(try await visits.logo(link)) }
        for (path, size) in [(Pages.clientThumbnail, PictureSize.thumbnail), (Pages.clientPreview, .preview)] {
            addUnlisted(path) { context, link in
                try await services.pictures.response(
                    to: context.request, with: visits.permit(for: context.path(.photo), size: size, link))
            }
        }
        addUnlisted(Pages.clientVideo) { context, link in
            let id = try context.path(.photo)
            return try await services.playback.response(
                to: context.request, with: visits.video(ofPoster: id, link), named: id)
        }
        addUnlisted(Pages.clientDownload) { context, link in
            Response(try await visits.download(context.path(.photo), link))
        }
        addUnlisted(Pages.clientDownloads, isExport: true) { _, link in Response(try await visits.downloadAll(link))
        }
    }

    private mutating func addUnlisted(
        _ path: PathTemplate, isExport: Bool = false,
        _ handle: @escaping @Sendable (PageContext, GalleryLink) async throws -> Response
    ) {
        addPage(.get, path, isExport: isExport) { context in
            var response = try await handle(
                context, GalleryLink(secret: Secret(presented: context.path(.secret)), from: context.caller))
            response.headers["X-Robots-Tag"] = "noindex, nofollow"
            response.headers["Referrer-Policy"] = "no-referrer"
            return response
        }
    }
}
