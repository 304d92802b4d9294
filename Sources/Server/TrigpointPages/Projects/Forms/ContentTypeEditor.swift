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
            Tag.div("actions", .role("group"), .aria("label", localized("Content types"))) {
                for type in draft.types {
                    DesignAction.show(type).button(
                        name(of: type) + (design.hasProblem(in: type) ? " (!)" : ""),
                        .id(DesignDraft.headingID(of: type)), .aria("pressed", String(type == draft.shownType)))
                }
                DesignAction.addType.button(
                    localized("Add content type"), style: "adds", isOffered: draft.hasRoomForType)
            }
            for type in draft.types {
                Tag.div("form", .id("row-\(type)"), .hidden(type != draft.shownType)) {
                    namePanel(type)
                    fields(of: type)
                }
            }
            Tag.div("field-kinds", .id("field-kinds")) {
                addButtons(localized("Add a field"), for: FormField.Kind.asked)
                addButtons(localized("Add an automatic field"), for: FormField.Kind.automatic)
            }
        }
    }

    private func name(of type: DesignDraft.Row) -> String { draft[type, .name].nonEmpty ?? localized("Unnamed") }

    private func namePanel(_ type: DesignDraft.Row) -> HTML {
        Tag.div("panel") {
            draft.form.hidden(DesignDraft.Part.fields.name(in: type))
            Tag.div("field-row") {
                draft.form.input(
                    DesignDraft.Part.name.name(in: type), localized("Name"),
                    help: type == draft.types.first ? localized("Used for reports that name no content type.") : nil)
                draft.keyControl(of: type, key: design.keys[type]) {
                    localized(
                        "Reports filed under the old key “\($0)” stay as they are, and no longer belong to this content type."
                    )
                }
            }
            Tag.div("actions", .hidden(draft.types.count == 1)) {
                DesignAction.move(type, by: -1).button(localized("Move left"), isOffered: type != draft.types.first)
                DesignAction.move(type, by: 1).button(localized("Move right"), isOffered: type != draft.types.last)
                DesignAction.remove(type).button(
                    localized("Remove content type"), style: "danger",
                    .data(
                        "confirm", localized("Remove “\(name(of: type))” and its form? Its reports stay as they are.")))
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
    /// - Parameter warning: Given the published key, returns what happens to the data under it.
    func keyControl(of row: Row, key: String?, warning: (String) -> String) -> HTML {
        let published = self[row, .publishedKey]
        let note = !published.isEmpty && published != key ? warning(published) : nil
        return Tag.div("field") {
            form.hidden(Part.publishedKey.name(in: row))
            form.input(
                Part.key.name(in: row), localized("Key"), help: localized("Its name for commands and programs."),
                .placeholder(key))
            Tag.div(.role("status")) {
                if let note { Tag.p("callout") { note } }
            }
        }
    }
}
