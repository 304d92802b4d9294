import HTML
import TrigpointAPI
import TrigpointCommon

/// A project's form while someone fills it in on a page: its controls, and the values parsed from them.
struct FilledForm {
    /// The entered values before validation, without those of hidden fields.
    private(set) var enteredValues: [String: FieldValue] = [:]
    private(set) var check: ReportForm.Check

    private let form: ReportForm
    private var page: Form

    /// - Parameters:
    ///   - stored: The values of the report that is being edited.
    ///   - isNew: Whether the form is filled in for the first time. If so, defaults apply and every field is validated.
    init(_ form: ReportForm, sent: Form, stored: [String: FieldValue] = [:], isNew: Bool = true) {
        var (page, given) = (sent, [String: FieldValue]())
        for field in form.fields {
            let initial = stored[field.key] ?? (isNew ? field.defaultValue : nil)
            let initialText = field.text(of: initial)
            let last = field.keepsLastValue ? sent.values[field.lastValueName] : nil
            let typed = field.kind.isAutomatic ? nil : (sent.values[field.controlName] ?? last)?.withUnixLineEnds
            let text = typed ?? initialText
            page.values[field.controlName] = text
            // A control holds only text, so an unchanged value is taken from `initial` to keep its type.
            given[field.key] = text == initialText ? initial : field.value(typed: text)
        }
        given = form.droppingHidden(from: given, editing: isNew ? [:] : stored)
        check = isNew ? form.check(given) : form.check(changing: stored, to: given)
        (self.form, self.page, self.enteredValues) = (form, page, given)
        showValidationErrors()
    }

    /// The text of the fields that keep their last value. Posting it with the next form prefills those fields.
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

    /// Shows validation errors, except on the control being typed in. "Required" errors wait until the first submit.
    private mutating func showValidationErrors() {
        if page.action == "submit" || page.problem != nil { page.values["was_tried"] = "true" }
        for fault in check.faults where fault.complaint != .required || page["was_tried"] == "true" {
            let name = FormField(fault.key).controlName
            if name != page.controlBeingTyped { page.fieldProblems[name] = .invalid(name, fault.complaint) }
        }
    }
}

extension FormField {
    /// The control's name, which is the field name that the API's errors use.
    fileprivate var controlName: String { "fields.\(key)" }
    fileprivate var lastValueName: String { "last.\(controlName)" }
}

// The values that the script adds when it posts a form to re-render part of the page.
extension Form {
    /// The button that was pressed.
    var action: String { self["action"] }
    var controlBeingTyped: String { self["typing"] }
}

/// Renders the content type menu, or nothing if there is only one content type.
@HTMLBuilder func contentTypeControl(_ forms: [ReportForm], chosen: String) -> HTML {
    if forms.count > 1 {
        Form(values: ["form": chosen]).select(
            "form", localized("Content type"), options: forms.map { ($0.key, $0.name.translatedWord) })
    }
}
