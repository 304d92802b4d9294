import HTML
import TrigpointAPI
import TrigpointCommon

/// A project's form while someone fills it in on a page: its controls, and the values that they amount to.
struct FilledForm {
    /// Without the fields that are hidden, and not yet read.
    private(set) var given: [String: FieldValue] = [:]
    private(set) var check: ReportForm.Check

    private let form: ReportForm
    private var page: Form

    /// - Parameters:
    ///   - stored: The values of the report that is being edited.
    ///   - isNew: Whether the form is filled in for the first time, and so has defaults and must be met in full.
    init(_ form: ReportForm, sent: Form, stored: [String: FieldValue] = [:], isNew: Bool = true) {
        var (page, given) = (sent, [String: FieldValue]())
        for field in form.fields {
            let initial = stored[field.key] ?? (isNew ? field.defaultValue : nil)
            let initialText = field.text(of: initial)
            let last = field.keepsLastValue ? sent.values[field.lastValueName] : nil
            let typed = field.kind.isAutomatic ? nil : (sent.values[field.controlName] ?? last)?.withUnixLineEnds
            let text = typed ?? initialText
            page.values[field.controlName] = text
            // A control has only text, so a value that was left alone keeps its type this way.
            given[field.key] = text == initialText ? initial : field.value(typed: text)
        }
        given = form.droppingHidden(from: given, editing: isNew ? [:] : stored)
        check = isNew ? form.check(given) : form.check(changing: stored, to: given)
        (self.form, self.page, self.given) = (form, page, given)
        remarkOnFaults()
    }

    /// What the controls that keep their last value hold. Posted with the next form, it fills them in.
    var lastValues: [String: String] {
        form.fields.filter(\.keepsLastValue).reduce(into: [:]) { $0[$1.lastValueName] = page[$1.controlName] }
    }

    @HTMLBuilder var controls: HTML {
        page.hidden("was_tried")
        for field in form.fields {
            Tag.div(.id(Form.id(of: field.controlName) + "-row"), .hidden(check.hidden.contains(field.key))) {
                page.control(for: field, named: field.controlName)
            }
        }
    }

    /// Nobody is told off for a value that they are still typing, or for one that they have not come to.
    private mutating func remarkOnFaults() {
        if page.action == "submit" || page.problem != nil { page.values["was_tried"] = "true" }
        for fault in check.faults where fault.complaint != .required || page["was_tried"] == "true" {
            let name = FormField(fault.key).controlName
            if name != page.controlBeingTyped { page.remarks[name] = .invalid(name, fault.complaint) }
        }
    }
}

extension FormField {
    /// As the API's problems name it.
    fileprivate var controlName: String { "fields.\(key)" }
    fileprivate var lastValueName: String { "last.\(controlName)" }
}

// What the script adds when it posts a form to have a part of the page drawn again.
extension Form {
    /// The button that was pressed.
    var action: String { self["action"] }
    var controlBeingTyped: String { self["typing"] }
}

/// Offered only where there is a choice.
@HTMLBuilder func contentTypeControl(_ forms: [ReportForm], chosen: String) -> HTML {
    if forms.count > 1 {
        Form(values: ["form": chosen]).select("form", "Content type", options: forms.map { ($0.key, $0.name) })
    }
}
