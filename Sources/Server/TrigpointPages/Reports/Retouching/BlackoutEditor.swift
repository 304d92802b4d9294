import Formats
import HTML
import TrigpointAPI
import TrigpointCommon

/// Renders the tools under a photo on its report's page: a link to the public copy, and the "Black out" button.
func publicCopyTools(_ photo: Photo, in project: Project, isEditable: Bool) -> HTML {
    let retouch = (try? (photo.publicCopy?.retouch ?? Retouch()).jsonBytes()) ?? []
    return Tag.div("public-copy") {
        if let copy = photo.publicCopy {
            Tag.a(.href(copy.previewURL)) {
                Tag.img(.src(copy.thumbnailURL), .alt(""))
                localized("The public copy")
            }
        }
        if isEditable {
            Tag.button(
                "button needs-script", .type("button"),
                .data(
                    "blacks-out",
                    API.retouch.path.url(
                        project, Argument(.photo, photo.id),
                        Argument(.replacesFound, photo.publicCopy == nil || photo.hiding == .waiting ? nil : true))),
                .data("picture", photo.previewURL), .data("retouch", String(decoding: retouch, as: UTF8.self))
            ) { localized("Black out") }
        }
        if let note = photo.hidingNote(in: project) { Tag.small { note } }
    }
}

extension Photo {
    /// Tells a member or the author whether outsiders get this photo, in a project that hides faces.
    func hidingNote(in project: Project) -> String? {
        guard let hiding else { return nil }
        if hiding == .automatic { return localized("Checked for faces and writing by machine, which can miss some.") }
        guard project.grants(.reviewer) else { return nil }
        return hiding == .waiting
            ? "Outsiders get it blurred until it has been checked for faces. To check it yourself, choose Black out, then Save."
            : "Check this photo yourself for faces and number plates."
    }
}

/// The template of the blackout dialog. The page's script opens a copy of it for a photo.
var blackoutEditor: HTML {
    Tag.template(.id("blackout-editor")) {
        Tag.dialog("panel blackout-editor", .aria("label", "Black out parts of the photo")) {
            Tag.p { "Drag over a face or a number plate. Only the public copy changes." }
            Tag.div("regions") { Tag.img(.alt("The photo")) }
            Tag.small("for-keyboards") { "The arrow keys move a box, with Shift they size it, and Delete removes it." }
            Tag.p("alert", .role("alert"), .hidden())
            Tag.div("actions") {
                for (name, label) in [("add", "Add a box"), ("remove", "Remove"), ("cancel", "Cancel")] {
                    Tag.button("button", .type("button"), .name(name)) { label }
                }
                Tag.button("button primary", .type("button"), .name("save")) { "Save" }
            }
        }
    }
}
