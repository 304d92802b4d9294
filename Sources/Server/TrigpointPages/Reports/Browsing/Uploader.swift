import HTML
import Imaging
import Media
import TrigpointAPI
import TrigpointCommon

/// Renders the hidden file input, drop overlay, dialog and progress tray that the upload script uses.
func uploader(_ project: Project, limits: Limits) -> HTML {
    let takesVideos = project.offers(.attach)
    let livePhoto = Attribute.data("max-live-photo-seconds", String(Video.maxLivePhotoSeconds))
    return Tag.div(
        [
            .data("uploader"), .data("reports", API.reports.path.url(project)),
            .data("uploads", API.createUpload.path.filled()),
        ] + (takesVideos ? limits.attachmentAttributes + [livePhoto] : [])
    ) {
        Tag.input(
            .type("file"), .multiple(), .hidden(),
            .accept(PictureFormat.pickerTypes + (takesVideos ? VideoFormat.pickerTypes : [])))
        Tag.div("drop-veil", .hidden()) {
            Tag.p {
                takesVideos
                    ? localized("Drop photos, videos or folders to add them to \(project.name)")
                    : localized("Drop photos or folders to add them to \(project.name)")
            }
        }
        Tag.dialog("panel values-dialog", .aria("label", localized("Values for these photos"))) {
            Tag.form("form") {
                Tag.h2 { localized("File these photos under") }
                Tag.div(.id(BatchValues.regionID), .data("live", Pages.batchValues.url(project)))
                Tag.div("actions") {
                    Tag.button("button primary") { localized("Upload") }
                    Tag.button("button", .type("button"), .data("closes")) { localized("Cancel") }
                }
            }
        }
        Tag.section("upload-tray", .hidden(), .aria("label", localized("Uploads"))) {
            Tag.header {
                Tag.strong(.role("status"))
                Tag.button("button", .type("button"), .data("dismisses")) { localized("Close") }
            }
            Tag.ul()
        }
    }
}

@HTMLBuilder func uploadAdvice(for project: Project) -> HTML {
    Tag.p("muted") {
        localized("You can also drop photos anywhere on this page, or send a whole folder from a terminal:")
    }
    Tag.pre { Tag.code { "trigpoint login\ntrigpoint upload FOLDER --project \(project.slug)" } }
}
