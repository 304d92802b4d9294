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
    static let clientDownload: PathTemplate = "\(prefix: clientGallery)/photos/\(.photo)/download"
}

extension Parameter<Report.ID> {
    static let olderThan = Self("older_than", "The report with which the page before ended.")
}

extension PageRoutes {
    /// Adds all that the holder of a gallery's link can reach.
    mutating func addClientGalleryPages(_ services: Services) {
        let visits = services.galleryVisits
        @Sendable func page(_ context: PageContext, _ secret: Secret) async throws -> ClientGalleryPage {
            ClientGalleryPage(heading: try await visits.heading(secret), secret: secret, layout: context.layout)
        }
        addUnlisted(Pages.clientGallery) { context, secret in
            let (entries, hasMore) = try await visits.timeline(secret, after: context.query(.olderThan))
            return try await page(context, secret).timeline(entries, hasMore: hasMore)
        }
        addUnlisted(Pages.clientComparisons) { context, secret in
            let (pairs, areLinedUp) = try await visits.pairs(secret)
            return try await page(context, secret).comparisons(pairs, areLinedUp: areLinedUp)
        }
        addUnlisted(Pages.clientReport) { context, secret in
            try await page(context, secret).detail(visits.entry(context.path(.report), secret))
        }
        addUnlisted(Pages.clientLogo) { _, secret in .jpeg(try await visits.logo(secret)) }
        for (path, size) in [(Pages.clientThumbnail, PictureSize.thumbnail), (Pages.clientPreview, .preview)] {
            addUnlisted(path) { context, secret in
                try await services.pictures.response(
                    to: context.request, with: visits.permit(for: context.path(.photo), size: size, secret))
            }
        }
        addUnlisted(Pages.clientDownload) { context, secret in
            Response(try await visits.download(context.path(.photo), secret))
        }
        addUnlisted(Pages.clientDownloads, isExport: true) { _, secret in Response(try await visits.downloadAll(secret))
        }
    }

    private mutating func addUnlisted(
        _ path: PathTemplate, isExport: Bool = false,
        _ handle: @escaping @Sendable (PageContext, Secret) async throws -> Response
    ) {
        addPage(.get, path, isExport: isExport) { context in
            var response = try await handle(context, Secret(presented: context.path(.secret)))
            response.headers["X-Robots-Tag"] = "noindex, nofollow"
            response.headers["Referrer-Policy"] = "no-referrer"
            return response
        }
    }
}
