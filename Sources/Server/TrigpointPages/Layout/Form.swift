import HTML
import Passwords
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// What a form holds and what was wrong with it. It draws its own controls, so a refused form loses nothing.
struct Form: Sendable {
    var values: [String: String] = [:]
    var problem: Problem?
    /// What else is wrong, by the name of the control. Unlike `problem`, these do not take the focus.
    var remarks: [String: Problem] = [:]
    /// Keeps the controls' ids apart from those of another form on the page.
    var idSuffix = ""

    subscript(name: String) -> String { values[name] ?? "" }

    func required<Value: ParameterValue>(_ name: String, as type: Value.Type = Value.self) throws(Problem) -> Value {
        guard let value = try optional(name, as: type) else { throw .invalid(name, "is required") }
        return value
    }

    func optional<Value: ParameterValue>(_ name: String, as type: Value.Type = Value.self) throws(Problem) -> Value? {
        try values.value(of: Parameter(name, ""))
    }

    /// An empty control clears the value, and one that was not sent keeps it.
    func change<Value: ParameterValue>(_ name: String) throws(Problem) -> Change<Value?> {
        values[name] == nil ? .keep : .set(try optional(name, as: Value.self))
    }

    /// The things whose controls, named by a prefix and their ids, were sent.
    func ticked<Subject>(_ prefix: String) -> [Identifier<Subject>] {
        values.keys.sorted().filter { $0.hasPrefix(prefix) }.compactMap {
            Identifier(String($0.dropFirst(prefix.count)))
        }
    }

    /// On a page with several forms: this one if it is the one that was sent, else an empty one.
    func ifSent(with control: String) -> Form { values[control] == nil ? Form() : self }

    /// Starts a form that has not been sent yet with these values.
    func prefilled(_ initial: [String: String]) -> Form { values.isEmpty ? Form(values: initial) : self }

    /// Draws the form. A problem that belongs to none of its controls is shown above them.
    func post(to url: String, button: String, style: String = "primary", @HTMLBuilder controls: () -> HTML) -> HTML {
        Tag.form("form", .method("post"), .action(url)) {
            if let problem, problem.field.map({ values[$0] == nil }) ?? true {
                Tag.p("alert", .role("alert")) { problem.detail }
            }
            controls()
            Tag.div("actions") { Tag.button(.classes("button \(style)")) { button } }
        }
    }

    /// A form that `addFileForm` receives.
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

    /// Never sent back to the browser.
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

    /// Radio buttons with a sentence each.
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

    static func id(of name: String) -> String { "field-" + name.replacing(" ", with: "+") }

    /// A label, a control, and under them the help or what is wrong.
    ///
    /// - Parameters:
    ///   - marks: Short words to stand beside the label.
    ///   - isNamed: False where the value is sent by another element than the one that is labelled.
    func field(
        _ name: String, _ label: String, help: String?, marks: [String] = [], isNamed: Bool = true,
        control: ([Attribute]) -> HTML
    )
        -> HTML
    {
        let id = Self.id(of: name) + idSuffix
        let refusal = problem?.field == name ? problem : nil
        let complaint = (refusal ?? remarks[name])?.detail(calling: label)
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

/// A form that is only a button.
func actionButton(_ label: String, to url: String, style: String = "", confirm: String? = nil) -> HTML {
    Tag.form(.method("post"), .action(url), .data("confirm", confirm)) {
        Tag.button(.classes("button \(style)")) { label }
    }
}
