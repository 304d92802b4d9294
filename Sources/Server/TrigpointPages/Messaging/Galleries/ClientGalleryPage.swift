import Cryptography
import HTML
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The pages that a client sees.
struct ClientGalleryPage {
    let heading: GalleryVisits.Heading
    let secret: Secret
    let layout: Layout

    func timeline(_ entries: [GalleryEntry], hasMore: Bool) -> Response {
        let days = Dictionary(grouping: entries.filter { !$0.pictures.isEmpty }, by: \.time.date).sorted {
            $0.key > $1.key
        }
        return framed(current: Pages.clientGallery) {
            if entries.isEmpty {
                emptyState(
                    localized("No photos yet"), localized("New photos appear here by themselves. Keep this link."))
            }
            for (day, entries) in days {
                Tag.section("client-day") {
                    Tag.h2 { day.readable }
                    Tag.ul("client-grid") { for entry in entries { card(entry) } }
                }
            }
            if hasMore {
                Tag.a("button more", .href(url(Pages.clientGallery, Argument(.olderThan, entries.last?.id)))) {
                    localized("Earlier photos")
                }
            }
        }
    }

    func comparisons(_ pairs: [GalleryVisits.Pair], areLinedUp: Bool) -> Response {
        framed(current: Pages.clientComparisons) {
            if pairs.isEmpty {
                emptyState(
                    localized("Nothing to compare yet"),
                    localized("New photos appear here by themselves. Keep this link."))
            } else {
                Tag.p("muted") { localized("Drag the line, or move it with the arrow keys.") }
            }
            for pair in pairs {
                Tag.section("client-pair") {
                    Tag.h2 {
                        areLinedUp
                            ? pair.after.title.nonEmpty ?? pair.before.title.nonEmpty ?? pair.after.time.date.readable
                            : localized("The first photo and the latest")
                    }
                    comparisonSlider {
                        for entry in [pair.before, pair.after] {
                            for picture in entry.pictures { image(picture, of: entry, Pages.clientPreview) }
                        }
                    }
                    Tag.div("comparison-sides") {
                        for (side, entry) in [("Before", pair.before), ("After", pair.after)] {
                            Tag.a(.href(url(Pages.clientReport, Argument(.report, entry.id)))) {
                                "\(side.translatedWord): \(entry.time.date.readable)"
                            }
                        }
                    }
                }
            }
        }
    }

    func detail(_ entry: GalleryEntry) -> Response {
        framed(current: nil) {
            Tag.article("client-report") {
                Tag.h2 { entry.title.nonEmpty ?? entry.time.date.readable }
                if !entry.title.isEmpty { Tag.p("muted") { entry.time.date.readable } }
                if !entry.note.isEmpty { Tag.p("prose") { entry.note } }
                for picture in entry.pictures {
                    Tag.figure {
                        view(picture, of: entry)
                        if heading.allowsDownloads {
                            let file = picture.videoSeconds == nil ? Pages.clientDownload : Pages.clientVideo
                            Tag.figcaption {
                                Tag.a("button", .href(url(file, Argument(.photo, picture.id))), .download("")) {
                                    localized("Download")
                                }
                            }
                        }
                    }
                }
                if !entry.facts.isEmpty { factList(entry.facts) }
                Tag.a(.href(url(Pages.clientGallery))) { "← " + localized("All photos") }
            }
        }
    }

    private func url(_ page: PathTemplate, _ arguments: Argument...) -> String {
        page.filled(with: [Argument(.secret, secret.revealed)] + arguments)
    }

    private func framed(current: PathTemplate?, @HTMLBuilder content: () -> HTML) -> Response {
        let tabs = [
            (localized("Timeline"), Pages.clientGallery), (localized("Before and after"), Pages.clientComparisons),
        ]
        let page = HTML {
            Tag.header("client-header") {
                if heading.hasLogo || !heading.firm.isEmpty {
                    Tag.div("client-firm") {
                        if heading.hasLogo { Tag.img(.src(url(Pages.clientLogo)), .alt("")) }
                        Tag.span { heading.firm }
                    }
                }
                Tag.h1 { heading.name }
                subTabs(localized("View"), tabs, current: current ?? Pages.clientReport) { url($0) }
            }
            Tag.main("client-main", content: content)
            Tag.footer("client-footer") {
                if heading.allowsDownloads {
                    Tag.a("button", .href(url(Pages.clientDownloads))) { localized("Download all photos") }
                }
                if let day = heading.expiresOn { Tag.small { localized("This link works until \(day.readable).") } }
            }
        }
        return layout.unlisted(
            titled: [heading.name, heading.firm].compactMap(\.nonEmpty).joined(separator: " · "), page)
    }

    @HTMLBuilder private func view(_ picture: GalleryEntry.Picture, of entry: GalleryEntry) -> HTML {
        let id = Argument(.photo, picture.id)
        if let seconds = picture.videoSeconds {
            videoPlayer(
                [url(Pages.clientVideo, id)], poster: url(Pages.clientPreview, id), width: picture.width,
                height: picture.height, label: localized("Video, \(seconds.asMinutesAndSeconds)"))
        } else {
            Tag.a(
                "marked", .href(url(Pages.clientPreview, id)), .data("zooms"),
                .title(localized("Zoom in"))
            ) {
                image(picture, of: entry, Pages.clientPreview)
                if !picture.marks.isEmpty {
                    AnnotationOverlay(picture.marks, width: picture.width, height: picture.height).html
                }
            }
        }
    }

    private func card(_ entry: GalleryEntry) -> HTML {
        Tag.li {
            Tag.a("photo-card", .href(url(Pages.clientReport, Argument(.report, entry.id)))) {
                Tag.div("photo-frame") {
                    for picture in entry.pictures.prefix(1) { image(picture, of: entry, Pages.clientThumbnail) }
                    if let seconds = entry.pictures.compactMap(\.videoSeconds).first { videoBadge(seconds: seconds) }
                    if entry.pictures.count > 1 { badge(entry.pictures.count.counting("photo")) }
                }
                if !entry.title.isEmpty { Tag.strong { entry.title } }
                if !entry.facts.isEmpty {
                    Tag.small { entry.facts.map(\.value).joined(separator: " · ").asLine(maxLength: 80) }
                }
            }
        }
    }

    private func image(_ picture: GalleryEntry.Picture, of entry: GalleryEntry, _ size: PathTemplate) -> HTML {
        Tag.img(
            .src(url(size, Argument(.photo, picture.id))),
            .alt(localized("Photo of \(entry.title.nonEmpty ?? entry.time.date.readable)")),
            .width(picture.width), .height(picture.height), .loading("lazy"))
    }
}
