import HTML
import Passwords
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// A form's values and validation errors. It renders its own controls, so a rejected form keeps what was typed.
struct Form: Sendable {
    var values: [String: String] = [:]
    var problem: Problem?
    /// More validation errors, keyed by control name. Unlike `problem`, these do not take the focus.
    var fieldProblems: [String: Problem] = [:]
    /// A suffix for the controls' ids, to keep them unique on a page with several forms.
    var idSuffix = ""

    subscript(name: String) -> String { values[name] ?? "" }

    func required<Value: ParameterValue>(_ name: String, as type: Value.Type = Value.self) throws(Problem) -> Value {
        guard let value = try optional(name, as: type) else { throw .invalid(name, .required) }
        return value
    }

    func optional<Value: ParameterValue>(_ name: String, as type: Value.Type = Value.self) throws(Problem) -> Value? {
        try values.value(of: Parameter(name, ""))
    }

    /// Reads a control as an edit. An empty control clears the value, and one that was not submitted keeps it.
    func change<Value: ParameterValue>(_ name: String) throws(Problem) -> Change<Value?> {
        values[name] == nil ? .keep : .set(try optional(name, as: Value.self))
    }

    /// Returns the ids of the submitted controls that are named `prefix` followed by an id, such as ticked checkboxes.
    func tickedIDs<Subject>(_ prefix: String) -> [Identifier<Subject>] {
        ticked(prefix).compactMap { Identifier($0) }
    }

    /// Returns this form if it was submitted with `control`, and otherwise an empty one. For pages with several forms.
    func ifSent(with control: String) -> Form { values[control] == nil ? Form() : self }

    /// Returns a form with these initial values, or this form if it already has submitted values.
    func prefilled(_ initial: [String: String]) -> Form { values.isEmpty ? Form(values: initial) : self }

    /// Renders the form. An error that belongs to none of its controls is shown above them.
    func post(to url: String, button: String, style: String = "primary", @HTMLBuilder controls: () -> HTML) -> HTML {
        Tag.form("form", .method("post"), .action(url)) {
            if let problem, problem.field.map({ values[$0] == nil }) ?? true {
                Tag.p("alert", .role("alert")) { problem.detail }
            }
            controls()
            Tag.div("actions") { Tag.button(.classes("button \(style)")) { button } }
        }
    }

    /// Renders a file upload form, for a route that was added with `addFileForm`.
    func postFile(
        to url: String, label: String, help: String? = nil, button: String,
        @HTMLBuilder controls: () -> HTML = { HTML.empty }
    )
        -> HTML
    {
        Tag.form("form", .method("post"), .action(url), .encoding("multipart/form-data")) {
            if let problem { Tag.p("alert prose", .role("alert")) { problem.detail } }
            Form().field(FileSource.partName, label, help: help) { Tag.input($0 + [.type("file"), .required()]) }
            controls()
            Tag.div("actions") { Tag.button("button primary") { button } }
        }
    }

    func input(_ name: String, _ label: String, help: String? = nil, _ attributes: Attribute...) -> HTML {
        field(name, label, help: help) { Tag.input($0 + attributes + [.value(self[name])]) }
    }

    /// Renders a password input. A submitted password is never sent back to the browser.
    func password(_ name: String, _ label: String, isNew: Bool, _ attributes: Attribute...) -> HTML {
        let help = localized(
            "At least \(PasswordHash.lengths.lowerBound) characters. A few unrelated words make a good one.")
        return field(name, label, help: isNew ? help : nil) {
            Tag.input(
                $0 + attributes + [
                    .type("password"), .autocomplete(isNew ? "new-password" : "current-password"), .required(),
                ])
        }
    }

    func textArea(_ name: String, _ label: String, help: String? = nil) -> HTML {
        field(name, label, help: help) { Tag.textarea($0) { self[name] } }
    }

    func select(_ name: String, _ label: String, help: String? = nil, options: [(value: String, label: String)]) -> HTML
    {
        field(name, label, help: help) { selectMenu(of: options, selecting: self[name], $0) }
    }

    func hidden(_ name: String) -> HTML { Tag.input(.type("hidden"), .name(name), .value(self[name])) }

    /// Renders radio buttons, each with a line of explanation.
    func choice(_ name: String, _ label: String, options: [(value: String, label: String, detail: String)]) -> HTML {
        Tag.fieldset("choices") {
            Tag.legend { label }
            for option in options {
                Tag.label("choice") {
                    Tag.input(
                        .type("radio"), .name(name), .value(option.value), .checked(option.value == self[name]),
                        .required())
                    Tag.strong { option.label }
                    Tag.small { option.detail }
                }
            }
        }
    }

    func checkbox(_ name: String, _ label: String) -> HTML {
        Tag.label("check") {
            Tag.input(.type("checkbox"), .name(name), .value("true"), .checked(self[name] == "true"))
            label
        }
    }

    /// Renders a group of checkboxes, each named `prefix` followed by its value.
    func checkboxes(_ prefix: String, _ label: String, options: [(value: String, label: String)]) -> HTML {
        Tag.fieldset("check-group") {
            Tag.legend { label }
            for option in options { checkbox(prefix + option.value, option.label) }
        }
    }

    /// Returns the values of the ticked boxes of a group.
    func ticked(_ prefix: String) -> [String] {
        values.keys.sorted().filter { $0.hasPrefix(prefix) }.map { String($0.dropFirst(prefix.count)) }
    }

    static func id(of name: String) -> String { "field-" + name.replacing(" ", with: "+") }

    /// Renders a label and a control, with the help text or the validation error under them.
    ///
    /// - Parameters:
    ///   - marks: Short tags to show beside the label, such as "Required".
    ///   - isNamed: False if another element, not the labelled one, submits the value.
    func field(
        _ name: String, _ label: String, help: String?, marks: [String] = [], isNamed: Bool = true,
        control: ([Attribute]) -> HTML
    )
        -> HTML
    {
        let id = Self.id(of: name) + idSuffix
        let refusal = problem?.field == name ? problem : nil
        let complaint = (refusal ?? fieldProblems[name])?.detail(calling: label)
        let note = complaint ?? help
        return Tag.div("field") {
            Tag.div("field-label") {
                Tag.label(.id("\(id)-label"), .labelling(id)) { label }
                for mark in marks { Tag.small { mark } }
            }
            control([
                .id(id), .name(isNamed ? name : nil), .aria("describedby", note.map { _ in "\(id)-note" }),
                .aria("invalid", complaint.map { _ in "true" }), .autofocus(refusal != nil),
            ])
            if let note { Tag.small(.id("\(id)-note"), .classes(complaint.map { _ in "complaint" })) { note } }
        }
    }
}

func selectMenu(of options: [(value: String, label: String)], selecting value: String, _ attributes: [Attribute])
    -> HTML
{
    Tag.select(attributes) {
        for option in options { Tag.option(.value(option.value), .selected(option.value == value)) { option.label } }
    }
}

/// Renders a button that posts an empty form to `url`.
func actionButton(_ label: String, to url: String, style: String = "", confirm: String? = nil) -> HTML {
    Tag.form(.method("post"), .action(url), .data("confirm", confirm)) {
        Tag.button(.classes("button \(style)")) { label }
    }
}
