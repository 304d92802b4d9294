import Formats
import HTML
import TrigpointAPI
import TrigpointCommon

/// Renders the tools under a photo on its report's page: a link to the public copy, and the "Black out" button.
func publicCopyTools(_ photo: Photo, in project: Project, isEditable: Bool) -> HTML {
    Tag.div("public-copy") {
        if let copy = photo.publicCopy {
            Tag.a(.href(copy.previewURL)) {
                Tag.img(.src(copy.thumbnailURL), .alt(""))
                localized("The public copy")
            }
        }
        if isEditable {
            let url = API.retouch.path.url(project, Argument(.photo, photo.id), photo.replacesFound)
            blackoutButton(for: photo, showing: photo.previewURL, savingTo: url, by: "PUT")
        }
        if let note = photo.hidingNote(in: project) { Tag.small { note } }
    }
}

/// Renders the button that opens the page's `blackoutEditor`.
func blackoutButton(
    for photo: Photo, showing picture: String, savingTo url: String, by method: String,
    label: String = localized("Black out")
) -> HTML {
    let retouch = (try? (photo.publicCopy?.retouch ?? Retouch()).jsonBytes()) ?? []
    return Tag.button(
        "button needs-script", .type("button"), .data("blacks-out", url), .data("method", method),
        .data("picture", picture), .data("retouch", String(decoding: retouch, as: UTF8.self))
    ) { label }
}

extension Photo {
    /// An editor may remove automatic boxes only if it shows them.
    var replacesFound: Argument { Argument(.replacesFound, publicCopy == nil || hiding == .waiting ? nil : true) }

    /// Tells a member or the author whether outsiders get this photo, in a project that hides faces.
    func hidingNote(in project: Project) -> String? {
        guard let hiding else { return nil }
        if hiding == .automatic { return localized("Checked for faces and writing by machine, which can miss some.") }
        guard project.grants(.reviewer) else { return nil }
        return hiding == .waiting
            ? localized(
                "Outsiders get it blurred until it has been checked for faces. To check it yourself, choose Black out, then Save."
            )
            : localized("Check this photo yourself for faces and number plates.")
    }
}

/// The template of the blackout dialog. The page's script opens a copy of it for a photo.
var blackoutEditor: HTML {
    Tag.template(.id("blackout-editor")) {
        Tag.dialog("panel blackout-editor", .aria("label", localized("Black out parts of the photo"))) {
            Tag.p { localized("Drag over a face or a number plate. Only the public copy changes.") }
            Tag.div("regions") { Tag.img(.alt(localized("The photo"))) }
            Tag.small("for-keyboards") {
                localized("The arrow keys move a box, with Shift they size it, and Delete removes it.")
            }
            Tag.p("alert", .role("alert"), .hidden())
            Tag.div("actions") {
                for (name, label) in [
                    ("add", localized("Add a box")), ("remove", localized("Remove")), ("cancel", localized("Cancel")),
                ] {
                    Tag.button("button", .type("button"), .name(name)) { label }
                }
                Tag.button("button primary", .type("button"), .name("save")) { localized("Save") }
            }
        }
    }
}
