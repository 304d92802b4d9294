import Cryptography
import HTML
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension PageRoutes {
    mutating func addSharePages(_ services: Services) {
        addPage(.get, Pages.share) { context in
            let secret = try context.secret
            var response = context.show(try await services.shares.album(secret).screen(with: secret))
            response.headers["X-Robots-Tag"] = "noindex"
            return response
        }
        for (path, size) in [
            (Pages.sharedThumbnail, PictureSize.thumbnail), (Pages.sharedPreview, .preview),
            (Pages.sharedOriginal, nil),
        ] {
            addPage(.get, path) { context in
                if size == nil,
                    let copy = try await services.shares.copy(of: context.path(.photo), with: context.secret)
                {
                    return Response(try await services.copier.download(copy))
                }
                let permit = try await services.shares.permit(
                    for: context.path(.photo), size: size, with: context.secret)
                return try await services.pictures.response(to: context.request, with: permit)
            }
        }
        addPage(.get, Pages.sharedVoiceNote) { context in
            let (note, file) = try await services.shares.voiceNote(of: context.path(.report), with: context.secret)
            let tag = "\"\(note.sha256)\""
            var response = Response(file: file, size: note.byteCount, entityTag: tag, answering: context.request)
            response.headers["Content-Type"] = note.mediaType
            return response
        }
    }
}

extension PageContext {
    fileprivate var secret: Secret { get throws { Secret(presented: try path(.secret)) } }
}

extension Shares.Album {
    fileprivate func screen(with secret: Secret) -> Screen {
        Screen(subject) {
            pageHeading(
                subject,
                lead: localized("From \(sender), \(project.name). This page is here until \(expiresAt.readableDate)."))
            if !message.isEmpty { Tag.p("prose") { message } }
            if reports.isEmpty {
                emptyState(
                    localized("Nothing is left"), localized("These photos have been deleted since they were sent."))
            }
            for summary in reports {
                panel(summary.report.headline) {
                    Tag.div("shared-photos") {
                        for photo in summary.report.shared(with: secret).photos { figure(photo, of: summary.report) }
                    }
                    if !summary.note.isEmpty { Tag.p("prose") { summary.note } }
                    factList(summary.facts)
                }
            }
        }
    }

    private func figure(_ photo: Photo, of report: Report) -> HTML {
        Tag.figure {
            Tag.img(
                .src(photo.previewURL), .alt(localized("Photo of \(report.headline)")), .width(photo.width),
                .height(photo.height), .loading("lazy"))
            Tag.figcaption { downloadLink(photo) }
        }
    }
}

func downloadLink(_ photo: Photo) -> HTML {
    Tag.a(.href(photo.originalURL ?? ""), .data("file", photo.attachmentName)) {
        photo.byteCount.map { localized("Download \(photo.attachmentName) (\($0.asByteCount))") }
            ?? localized("Download")
    }
}
