import Foundation
import HTML
import TrigpointAPI
import TrigpointCommon

/// The content of the upload dialog, which asks for one set of form values for all the photos of a batch.
struct BatchValues {
    static let regionID = "batch-values"

    /// The data that the upload script receives once the values are valid.
    private struct Accepted: Encodable {
        let report: ReportDraft
        /// The values that the script posts back the next time the dialog opens.
        let remembered: [String: String]
    }

    let forms: ProjectForms
    let sent: Form

    func html(postingTo url: String) throws -> HTML {
        guard var form = forms[sent.values["form"] ?? sent["last.form"]] ?? forms[nil] else {
            throw Problem.notFound("The project has no form.")
        }
        let asksNothing = forms.forms.count == 1 && form.fields.allSatisfy(\.kind.isAutomatic)
        // Automatic fields go last, so that the fields to fill in come first.
        form.fields = form.fields.filter { !$0.kind.isAutomatic } + form.fields.filter(\.kind.isAutomatic)
        let filled = FilledForm(form, sent: sent)
        let isAccepted = asksNothing || sent.action == "submit" && filled.check.faults.isEmpty
        let accepted = isAccepted ? try json(accepting: filled, as: form) : nil
        return Tag.div("form", .id(Self.regionID), .data("live", url), .data("accepted", accepted)) {
            contentTypeControl(forms.forms, chosen: form.key)
            filled.controls
            sent.choiceLists(for: form.fields)
        }
    }

    private func json(accepting filled: FilledForm, as form: ReportForm) throws -> String {
        // A default that was cleared is sent as a blank, or it would be filled in again.
        let values = filled.enteredValues.merging(filled.check.values) { $1 }
        let accepted = Accepted(
            report: ReportDraft(form: form.key, formVersion: forms.version, fields: values),
            remembered: filled.lastValues.merging(["last.form": form.key]) { $1 })
        return String(decoding: try JSONEncoder().encode(accepted), as: UTF8.self)
    }
}
