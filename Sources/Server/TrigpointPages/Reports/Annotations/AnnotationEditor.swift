import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Screen {
    /// The screen with the annotation editor added for reviewers. The editor runs TrigpointCore as WebAssembly.
    var withAnnotationEditor: Screen {
        guard projectTab?.project.grants(.reviewer) == true else { return self }
        var screen = self
        (screen.body, screen.runsWebAssembly) = (
            HTML {
                body
                annotationEditor
            }, true
        )
        return screen
    }
}

/// The page's script opens a copy of this dialog for a photo.
private var annotationEditor: HTML {
    Tag.template(.id("annotation-editor"), .data("max-marks", String(Annotations.maxMarks))) {
        Tag.dialog("annotator", .aria("label", localized("Annotate the photo"))) {
            Tag.div("annotator-bar") {
                picker("kind", localized("Shape"), options: Mark.kinds.map { ($0.description, $0.shownName) })
                picker("colour", localized("Colour"), options: Mark.colours.map { ($0.description, $0.shownName) })
                Tag.div("actions") {
                    command("add", localized("Add"))
                    command("remove", localized("Remove"))
                    command("undo", localized("Undo"))
                }
                Tag.label("inline annotator-text", .hidden()) {
                    localized("Words")
                    Tag.input(.name("words"), .autocomplete("off"), .maxLength(Mark.maxTextLength))
                }
            }
            Tag.div("annotator-stage")
            Tag.p("alert", .role("alert"), .hidden())
            Tag.div("annotator-bar") {
                Tag.small {
                    localized("Drag to draw, or drag a mark to move it.")
                    " "
                    Tag.span("for-keyboards") {
                        localized("Tab selects a mark, the arrow keys move it, and with Shift they move its end.")
                    }
                }
                Tag.div("actions") {
                    command("cancel", localized("Cancel"))
                    command("save", localized("Save marks"), style: "button primary")
                }
            }
        }
    }
}

private func picker(_ name: String, _ label: String, options: [(value: String, title: String)]) -> HTML {
    Tag.div("mark-picker", .role("radiogroup"), .aria("label", label)) {
        for (option, title) in options {
            Tag.label(.data("colour", name == "colour" ? option : nil)) {
                Tag.input(.type("radio"), .name(name), .value(option), .checked(option == options.first?.value))
                Tag.span { title }
            }
        }
    }
}

private func command(_ name: String, _ label: String, style: Attribute = "button") -> HTML {
    Tag.button(style, .type("button"), .name(name)) { label }
}
