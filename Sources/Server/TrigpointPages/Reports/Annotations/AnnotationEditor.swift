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
        Tag.dialog("annotator", .aria("label", "Annotate the photo")) {
            Tag.div("annotator-bar") {
                picker("kind", "Shape", options: Mark.kinds.map(\.description))
                picker("colour", "Colour", options: Mark.colours.map(\.description))
                Tag.div("actions") {
                    command("add", "Add")
                    command("remove", "Remove")
                    command("undo", "Undo")
                }
                Tag.label("inline annotator-text", .hidden()) {
                    "Words"
                    Tag.input(.name("words"), .autocomplete("off"), .maxLength(Mark.maxTextLength))
                }
            }
            Tag.div("annotator-stage")
            Tag.p("alert", .role("alert"), .hidden())
            Tag.div("annotator-bar") {
                Tag.small {
                    "Drag to draw, or drag a mark to move it. "
                    Tag.span("for-keyboards") {
                        "Tab selects a mark, the arrow keys move it, and with Shift they move its end."
                    }
                }
                Tag.div("actions") {
                    command("cancel", "Cancel")
                    command("save", "Save marks", style: "button primary")
                }
            }
        }
    }
}

private func picker(_ name: String, _ label: String, options: [String]) -> HTML {
    Tag.div("mark-picker", .role("radiogroup"), .aria("label", label)) {
        for option in options {
            Tag.label(.data("colour", name == "colour" ? option : nil)) {
                Tag.input(.type("radio"), .name(name), .value(option), .checked(option == options.first))
                Tag.span { option.asLabel }
            }
        }
    }
}

private func command(_ name: String, _ label: String, style: Attribute = "button") -> HTML {
    Tag.button(style, .type("button"), .name(name)) { label }
}
