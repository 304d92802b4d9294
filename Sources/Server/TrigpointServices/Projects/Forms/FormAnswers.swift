import TrigpointAPI
import TrigpointCommon

/// A report's field values, with the form and version that they belong to.
package struct FormAnswers: Sendable {
    let form: ReportForm
    let version: Int
    var values: [String: FieldValue]
}

extension FormQueries {
    /// Validates a new report's values against the version of the form that was filled in.
    func answers(
        to key: String?, version: Int?, _ given: [String: FieldValue], in access: ProjectAccess
    ) throws -> FormAnswers {
        // Fall back to the current version: a phone may know one that was lost when a backup was restored.
        let forms = try version.flatMap { try self.find(in: access, version: $0) } ?? self.current(in: access)
        guard let form = forms[key] else {
            throw Problem.invalid("form", "must be one of \(forms.forms.map(\.key).joined(separator: ", "))")
        }
        return FormAnswers(
            form: form, version: forms.version, values: try form.check(given, fillingDefaults: true).accepted())
    }

    /// Assigns the values to the project's first form without validating them.
    func uncheckedAnswers(_ given: [String: FieldValue], in access: ProjectAccess) throws -> FormAnswers {
        let forms = try current(in: access)
        return FormAnswers(
            form: forms[nil] ?? ReportForm.blank, version: forms.version, values: given)
    }
}

extension ReportForm.Check {
    func accepted() throws(Problem) -> [String: FieldValue] {
        if let fault = faults.first { throw .invalid("fields.\(fault.key)", fault.complaint) }
        return values
    }
}
