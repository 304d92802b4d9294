import HTML
import TrigpointAPI
import TrigpointCommon

/// One field in the designer. Options that do not apply to its kind are hidden, and keep what was typed in them.
struct FieldEditor {
    let field: FormField
    let row: DesignDraft.Row
    let siblings: [DesignDraft.Row]
    let draft: DesignDraft
    let design: ValidatedDesign
    let sent: Form

    private var form: Form { draft.form }

    var html: HTML {
        Tag.li(.id("row-\(row)")) {
            Tag.details {
                summary
                Tag.div("form") { options }
            }
            Tag.div("movers") {
                DesignAction.move(row, by: -1).button(
                    "↑", isOffered: row != siblings.first, .aria("label", localized("Move \(field.title) up")))
                DesignAction.move(row, by: 1).button(
                    "↓", isOffered: row != siblings.last, .aria("label", localized("Move \(field.title) down")))
            }
        }
    }

    private func name(_ part: DesignDraft.Part) -> String { part.name(in: row) }

    private var summary: HTML {
        let traits: [String?] = [
            field.kind.label, field.kind.isAutomatic ? localized("automatic") : nil,
            field.choices.isEmpty ? nil : field.choices.count.counting("choice"),
            field.isRequired ? localized("required") : nil,
            field.shownWhen == nil ? nil : localized("conditional"), field.isPrivate ? localized("private") : nil,
        ]
        return Tag.summary(.id(DesignDraft.headingID(of: row))) {
            Tag.strong { field.title }
            Tag.small { traits.compactMap(\.self).joined(separator: " · ") }
            if design.hasProblem(in: row) { Tag.small("complaint") { localized("Has errors") } }
        }
    }

    @HTMLBuilder private var options: HTML {
        let kinds = FormField.Kind.asked.map { ($0.description, $0.label) }
        let automaticKinds = FormField.Kind.automatic.map { ($0.description, localized("\($0.label) (automatic)")) }
        Tag.div("field-row") {
            form.input(name(.label), localized("Label"), .placeholder(field.title))
            form.select(
                name(.kind), localized("Kind"), help: field.kind.automaticValueHelp, options: kinds + automaticKinds)
        }
        Tag.div("form", .hidden(!field.kind.hasChoices)) { choices }
        Tag.div("field-row", .hidden(!field.kind.hasRange)) {
            let bound = FormField(field.key, field.kind == .date ? .date : .number)
            form.control(
                for: bound.relabelled(field.kind == .date ? localized("Earliest date") : localized("Minimum")),
                named: name(.minimum))
            form.control(
                for: bound.relabelled(field.kind == .date ? localized("Latest date") : localized("Maximum")),
                named: name(.maximum))
        }
        form.control(for: FormField("help", label: localized("Help text")), named: name(.help))
        Tag.div("form", .hidden(field.kind.isAutomatic)) {
            form.control(for: field.relabelled(localized("Default")), named: name(.defaultValue))
            condition
            form.checkbox(name(.isRequired), localized("Required"))
            form.checkbox(name(.keepsLastValue), localized("Keep the last value for the next photo"))
        }
        let privacyProblem = form.fieldProblems[name(.isPrivate)]
        Tag.div(.id(Form.id(of: name(.isPrivate))), .hidden(field.kind == .userPhone && privacyProblem == nil)) {
            form.checkbox(name(.isPrivate), localized("Private: only reviewers, owners and the author see it"))
            if let privacyProblem { Tag.small("complaint") { privacyProblem.detail(calling: localized("Private")) } }
        }
        draft.keyControl(of: row, key: field.key) {
            localized("Values stored under the old key “\($0)” stay as they are, and no longer belong to this field.")
        }
        Tag.div("actions") {
            DesignAction.duplicate(row).button(localized("Duplicate field"), isOffered: draft.hasRoomForField)
            DesignAction.remove(row).button(
                localized("Remove"), style: "danger",
                .data("confirm", localized("Remove “\(field.title)”? Reports keep their values.")))
        }
    }

    @HTMLBuilder private var choices: HTML {
        let list = name(.choices)
        form.field(list, localized("Choices"), help: localized("One on each line. Type or paste them, or load a file."))
        { attributes in
            // A list can be long, so it is not sent back to the browser that submitted it.
            Tag.textarea(attributes + [.data("kept")]) { sent.values[list] == nil ? form[list] : "" }
        }
        Tag.div("actions") {
            Tag.button("button", .type("button"), .data("loads", Form.id(of: list))) { localized("Load a table") }
            form.checkbox(name(.allowsOtherChoices), localized("Allow words that are not in the list"))
        }
    }

    private var condition: HTML {
        let chosen = DesignDraft.Row(draft[row, .conditionField])
        var offered = siblings.prefix { $0 != row }.filter { design.fields[$0]?.kind.isAutomatic == false }
        if let chosen, !offered.contains(chosen) { offered.append(chosen) }
        let options = offered.map { row in
            let label = design.fields[row].map { localized("Only when \($0.title) is…") }
            return (String(row), label ?? localized("Only when a removed field is…"))
        }
        var other = chosen.flatMap { design.fields[$0] }?.relabelled(localized("Value"))
        if other?.kind == .choices { other?.kind = .choice }
        return Tag.div("field-row") {
            form.select(
                name(.conditionField), localized("Condition"), options: [("", localized("Always shown"))] + options)
            if let other { form.control(for: other, named: name(.conditionValue)) }
        }
    }
}
