import HTML
import TrigpointAPI
import TrigpointCommon

extension Form {
    /// Renders the control for a field's kind, with the value that this form has under `name`.
    func control(for field: FormField, named name: String) -> HTML {
        let marks = [field.isRequired ? localized("Required") : nil, field.isPrivate ? localized("Private") : nil]
            .compactMap(\.self)
        let help = field.help ?? field.kind.automaticValueHelp
        return self.field(name, field.shownTitle, help: help, marks: marks, isNamed: field.kind != .choices) {
            attributes in
            FieldControl(
                field: field, name: name, text: self[name],
                // Not `required`: with that, a browser would refuse to submit the form when a hidden field is empty.
                attributes: attributes + [.aria("required", field.isRequired ? "true" : nil)]
            ).html
        }
    }

    /// Renders the choice lists that these fields' pickers search, except those that the browser already has.
    func choiceLists(for fields: [FormField]) -> HTML {
        var held = Set(self["held_lists"].split(separator: " ").map(String.init))
        let missing = fields.filter { $0.needsPicker && held.insert($0.listID).inserted }
        return HTML {
            for field in missing {
                Tag.template(.data("list-of", field.listID)) { field.choices.joined(separator: "\n") }
            }
        }
    }
}

/// The input for one form field. A value that is not among its choices is still shown, so that it is not lost.
private struct FieldControl {
    let field: FormField
    let name: String
    let text: String
    let attributes: [Attribute]

    private var id: String { Form.id(of: name) }

    var html: HTML {
        switch field.kind {
        case _ where field.kind.isAutomatic:
            Tag.input(attributes + [.value(text), .readonly(), .placeholder(localized("Automatic"))])
        case .choices: field.needsPicker ? multiplePicker : tickBoxes
        case _ where field.kind == .longText || text.contains(where: \.isNewline): Tag.textarea(attributes) { text }
        case .choice: field.needsPicker ? picker { searchBox(attributes + [.value(text)]) } : menu(of: field.choices)
        case .yesNo: menu(of: ["yes", "no"])
        case .date where text.isEmpty || CalendarDate(text) != nil:
            Tag.input(attributes + [.type("date"), .value(text)])
        default: Tag.input(attributes + [.value(text)])
        }
    }

    private func menu(of choices: [String]) -> HTML {
        let offered = choices + (text.isEmpty || choices.contains(text) ? [] : [text])
        return selectMenu(
            of: [("", localized("No answer"))] + offered.map { ($0, $0.translatedWord) }, selecting: text, attributes)
    }

    /// A hidden text area in which the script collects the choices, because `Form` keeps only one value for each name.
    private var chosenLines: HTML { Tag.textarea(.name(name), .hidden()) { text } }

    private var tickBoxes: HTML {
        let chosen = text.nonEmptyLines
        return Tag.fieldset(attributes + ["tick-boxes", .aria("labelledby", "\(id)-label")]) {
            chosenLines
            for choice in field.choices + chosen.filter({ !field.choices.contains($0) }) {
                Tag.label("check") {
                    Tag.input(.type("checkbox"), .value(choice), .checked(chosen.contains(choice)))
                    choice.translatedWord
                }
            }
        }
    }

    private var multiplePicker: HTML {
        picker {
            chosenLines
            searchBox(attributes)
            Tag.ul("chosen", .aria("label", localized("Chosen"))) {
                for choice in text.nonEmptyLines {
                    Tag.li {
                        Tag.button(
                            "chip", .type("button"), .value(choice), .aria("label", localized("Remove \(choice)"))
                        ) {
                            choice
                        }
                    }
                }
            }
        }
    }

    private func picker(@HTMLBuilder content: () -> HTML) -> HTML {
        Tag.div("picker", .data("list", field.listID), .data("allows-others", field.allowsOtherChoices ? "" : nil)) {
            content()
            Tag.ul(.id("\(id)-matches"), .role("listbox"), .aria("labelledby", "\(id)-label"), .data("kept"))
        }
    }

    private func searchBox(_ attributes: [Attribute]) -> HTML {
        let choices = field.choices.count.counting("choice")
        let hint = field.choices.isEmpty ? localized("Type a word") : localized("Search \(choices)")
        return Tag.input(
            attributes + [
                .role("combobox"), .autocomplete("off"), .aria("autocomplete", "list"), .aria("expanded", "false"),
                .aria("controls", "\(id)-matches"), .placeholder(hint),
            ])
    }
}

extension FormField {
    fileprivate var needsPicker: Bool { kind.hasChoices && (allowsOtherChoices || choices.count > 12) }

    /// A hash of the choices. It changes when the server restarts, which only means that the list is sent again.
    fileprivate var listID: String { String(choices.hashValue) }
}
