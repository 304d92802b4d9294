import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The parts that a report's page and its card in the work list share.
extension ReportDetail {

    @HTMLBuilder func picture(_ photo: Photo, number: Int, loading: String? = nil) -> HTML {
        if let video = photo.video {
            videoPlayer(
                [video.copyURL, video.url].compactMap(\.self), poster: photo.previewURL, width: photo.width,
                height: photo.height, label: localized("Video, \(video.durationS.asMinutesAndSeconds)"))
        } else {
            still(photo, number: number, loading: loading)
        }
    }

    /// Renders a photo at preview size. Members see its annotations, and reviewers can edit them.
    @HTMLBuilder private func still(_ photo: Photo, number: Int, loading: String?) -> HTML {
        // Browsers agree on EXIF orientation for JPEG, so only a JPEG original is used for more detail when zooming.
        let sharper = photo.mediaType == "image/jpeg" ? photo.originalURL : nil
        Tag.a(.href(photo.previewURL), .data("zooms", sharper ?? ""), .title(localized("Zoom in"))) {
            Tag.img(
                .src(photo.previewURL), .alt(localized("Photo \(number) of \(report.headline)")), .width(photo.width),
                .height(photo.height), .loading(loading))
            if project.grants(.viewer) { AnnotationOverlay(photo).html }
        }
        if project.grants(.viewer) {
            Tag.div("mark-tools") {
                Tag.label("check") {
                    Tag.input(.type("checkbox"), .checked())
                    localized("Show marks")
                }
                if project.grants(.reviewer), report.deletedAt == nil {
                    let url = API.annotations.path.url(project, Argument(.photo, photo.id))
                    Tag.button("button needs-script", .type("button"), .data("annotates", url)) {
                        localized("Annotate")
                    }
                }
            }
        }
    }

    @HTMLBuilder var descriptionAndVoiceNote: HTML {
        if !report.properties.description.isEmpty { Tag.p("prose") { report.properties.description } }
        if let note = report.voiceNote {
            let label = localized("Voice note, \(note.durationS.asMinutesAndSeconds)")
            Tag.div("voice-note") {
                Tag.small(.aria("hidden", "true")) { label }
                Tag.audio(.src(note.url), .controls(), .preload("metadata"), .aria("label", label))
            }
        }
    }

}
