import Foundation
import HTML
import TrigpointAPI
import TrigpointCommon

/// The inside of the upload dialog, which asks for one set of values for all the photos of a batch.
struct BatchValues {
    static let regionID = "batch-values"

    /// What the script is handed once the values are right.
    private struct Accepted: Encodable {
        let report: ReportDraft
        /// To be posted back when the dialog next opens.
        let remembered: [String: String]
    }

    let forms: ProjectForms
    let sent: Form

    func html(postingTo url: String) throws -> HTML {
        guard var form = forms[sent.values["form"] ?? sent["last.form"]] ?? forms[nil] else {
            throw Problem.notFound("The project has no form.")
        }
        let asksNothing = forms.forms.count == 1 && form.fields.allSatisfy(\.kind.isAutomatic)
        // The automatic ones go last, out of the way of someone with photos waiting.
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
        let values = filled.given.merging(filled.check.values) { $1 }
        let accepted = Accepted(
            report: ReportDraft(form: form.key, formVersion: forms.version, fields: values),
            remembered: filled.lastValues.merging(["last.form": form.key]) { $1 })
        return String(decoding: try JSONEncoder().encode(accepted), as: UTF8.self)
    }
}
