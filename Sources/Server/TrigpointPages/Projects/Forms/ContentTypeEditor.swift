import HTML
import TrigpointAPI
import TrigpointCommon

/// The content types in the form designer. Unselected ones are rendered hidden, because the page stores the draft.
struct ContentTypeEditor {
    let draft: DesignDraft
    let design: ValidatedDesign
    let sent: Form

    var html: HTML {
        Tag.div("content-types", .id("content-types")) {
            Tag.div("actions", .role("group"), .aria("label", "Content types")) {
                for type in draft.types {
                    DesignAction.show(type).button(
                        name(of: type) + (design.hasProblem(in: type) ? " (!)" : ""),
                        .id(DesignDraft.headingID(of: type)), .aria("pressed", String(type == draft.shownType)))
                }
                DesignAction.addType.button("Add content type", style: "adds", isOffered: draft.hasRoomForType)
            }
            for type in draft.types {
                Tag.div("form", .id("row-\(type)"), .hidden(type != draft.shownType)) {
                    namePanel(type)
                    fields(of: type)
                }
            }
            Tag.div("field-kinds", .id("field-kinds")) {
                addButtons("Add a field", for: FormField.Kind.asked)
                addButtons("Add an automatic field", for: FormField.Kind.automatic)
            }
        }
    }

    private func name(of type: DesignDraft.Row) -> String { draft[type, .name].nonEmpty ?? "Unnamed" }

    private func namePanel(_ type: DesignDraft.Row) -> HTML {
        Tag.div("panel") {
            draft.form.hidden(DesignDraft.Part.fields.name(in: type))
            Tag.div("field-row") {
                draft.form.input(
                    DesignDraft.Part.name.name(in: type), "Name",
                    help: type == draft.types.first ? "Used for reports that name no content type." : nil)
                draft.keyControl(of: type, key: design.keys[type], orphans: "the reports filed under")
            }
            Tag.div("actions", .hidden(draft.types.count == 1)) {
                DesignAction.move(type, by: -1).button("Move left", isOffered: type != draft.types.first)
                DesignAction.move(type, by: 1).button("Move right", isOffered: type != draft.types.last)
                DesignAction.remove(type).button(
                    "Remove content type", style: "danger",
                    .data("confirm", "Remove “\(name(of: type))” and its form? Its reports stay as they are."))
            }
        }
    }

    private func fields(of type: DesignDraft.Row) -> HTML {
        let rows = draft.fields(of: type)
        return Tag.ol("designed-fields") {
            for row in rows {
                if let field = design.fields[row] {
                    FieldEditor(field: field, row: row, siblings: rows, draft: draft, design: design, sent: sent).html
                }
            }
        }
    }

    private func addButtons(_ title: String, for kinds: [FormField.Kind]) -> HTML {
        Tag.fieldset("choices") {
            Tag.legend { title }
            Tag.div("actions") {
                for kind in kinds {
                    DesignAction.addField(kind).button(kind.label, style: "adds", isOffered: draft.hasRoomForField)
                }
            }
        }
    }
}

extension DesignDraft {
    /// Renders the input for a row's key, with a warning if it differs from the published key.
    /// - Parameter orphans: The words in the warning for the data that stays under the old key.
    func keyControl(of row: Row, key: String?, orphans: String) -> HTML {
        let published = self[row, .publishedKey]
        return Tag.div("field") {
            form.hidden(Part.publishedKey.name(in: row))
            form.input(Part.key.name(in: row), "Key", help: "Its name for commands and programs.", .placeholder(key))
            Tag.div(.role("status")) {
                if !published.isEmpty, published != key {
                    Tag.p("callout") { "A new key parts it from \(orphans) “\(published)”, which stay as they are." }
                }
            }
        }
    }
}
