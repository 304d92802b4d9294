import Cryptography
import HTML
import HTTPServer
import TrigpointAPI

extension Pages {
    static let share: PathTemplate = "/shared/\(.secret)"
    static let sharedOriginal: PathTemplate = "\(prefix: share)/photos/\(.photo)/original"
    static let sharedPreview: PathTemplate = "\(prefix: share)/photos/\(.photo)/preview"
    static let sharedThumbnail: PathTemplate = "\(prefix: share)/photos/\(.photo)/thumbnail"
    static let sharedVoiceNote: PathTemplate = "\(prefix: share)/reports/\(.report)/voice-note"
}

extension Routes {
    mutating func addShareRoutes(_ features: Features) {
        addPage(.get, Pages.share) { call in
            let secret = try call.secret
            var response = call.show(try await features.shares.album(secret).screen(with: secret))
            response.headers["X-Robots-Tag"] = "noindex"
            return response
        }
        for (path, size) in [
            (Pages.sharedThumbnail, PictureSize.thumbnail), (Pages.sharedPreview, .preview),
            (Pages.sharedOriginal, nil),
        ] {
            addPage(.get, path) { call in
                let permit = try await features.shares.permit(for: call.path(.photo), size: size, with: call.secret)
                return try await features.pictures.response(to: call.request, with: permit)
            }
        }
        addPage(.get, Pages.sharedVoiceNote) { call in
            let (note, file) = try await features.shares.voiceNote(of: call.path(.report), with: call.secret)
            let tag = "\"\(note.sha256)\""
            var response = Response(file: file, size: note.byteCount, entityTag: tag, answering: call.request)
            response.headers["Content-Type"] = note.mediaType
            return response
        }
    }
}

extension Call {
    fileprivate var secret: Secret { get throws { Secret(presented: try path(.secret)) } }
}

extension Report {
    /// The same report, with addresses for its files that need no account.
    func shared(with secret: Secret, at origin: String = "") -> Report {
        func url(_ path: PathTemplate, _ subject: Argument) -> String {
            origin + path.filled(with: Argument(.secret, secret.revealed), subject)
        }
        var report = self
        report.properties.photos = properties.photos.map { stored in
            var photo = stored
            photo.originalURL = url(Pages.sharedOriginal, Argument(.photo, photo.id))
            photo.previewURL = url(Pages.sharedPreview, Argument(.photo, photo.id))
            photo.thumbnailURL = url(Pages.sharedThumbnail, Argument(.photo, photo.id))
            return photo
        }
        report.properties.voiceNote?.url = url(Pages.sharedVoiceNote, Argument(.report, id))
        return report
    }
}

extension Shares.Album {
    fileprivate func screen(with secret: Secret) -> Screen {
        Screen(subject) {
            pageHeading(
                subject,
                lead: say("From \(sender), \(project.name). This page is here until \(expiresAt.readableDate)."))
            if !message.isEmpty { Tag.p("prose") { message } }
            if reports.isEmpty {
                emptyState(say("Nothing is left"), say("These photos have been deleted since they were sent."))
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
                .src(photo.previewURL), .alt(say("Photo of \(report.headline)")), .width(photo.width),
                .height(photo.height), .loading("lazy"))
            Tag.figcaption { downloadLink(photo) }
        }
    }
}

func downloadLink(_ photo: Photo) -> HTML {
    Tag.a(.href(photo.originalURL ?? ""), .data("file", photo.attachmentName)) {
        say("Download \(photo.attachmentName) (\((photo.byteCount ?? 0).asByteCount))")
    }
}
