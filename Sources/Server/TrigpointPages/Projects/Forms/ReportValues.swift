import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The content type and the values on a report's edit page.
struct ReportValues {
    let filled: FilledForm

    private let form: ReportForm
    private let offered: [ReportForm]
    private let sent: Form

    init(of report: Report, describedBy own: ReportForm, among present: ProjectForms, sent: Form) {
        var form = present.forms.first { $0.key == sent["form"] && $0.key != own.key } ?? own
        // Stored values that the form has no field for are appended, so that they are kept and can be corrected.
        for key in report.fields.keys.sorted() where form[key] == nil {
            var field = own[key] ?? FormField(key)
            (field.isRequired, field.shownWhen) = (false, nil)
            form.fields.append(field)
        }
        filled = FilledForm(form, sent: sent, stored: report.fields, isNew: form.key != own.key)
        let retired = ReportForm(
            key: own.key, name: localized("\(own.name.nonEmpty ?? own.key) (no longer in use)"), fields: [])
        offered = present.forms + (present[own.key] == nil ? [retired] : [])
        (self.form, self.sent) = (form, sent)
    }

    var contentType: String { form.key }

    @HTMLBuilder var controls: HTML {
        contentTypeControl(offered, chosen: form.key)
        filled.controls
        sent.choiceLists(for: form.fields)
    }
}
