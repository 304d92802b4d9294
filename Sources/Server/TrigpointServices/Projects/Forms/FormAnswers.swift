import TrigpointAPI
import TrigpointCommon

/// A report's values once its form has accepted them.
package struct FormAnswers: Sendable {
    let form: ReportForm
    let version: Int
    var values: [String: FieldValue]
}

extension FormQueries {
    /// Checks a new report's values under the version that was filled in.
    func answers(
        to key: String?, version: Int?, _ given: [String: FieldValue], in access: ProjectAccess
    ) throws -> FormAnswers {
        // A phone can know a version that a server has lost by going back to a backup.
        let forms = try version.flatMap { try self.find(in: access, version: $0) } ?? self.current(in: access)
        guard let form = forms[key] else {
            throw Problem.invalid("form", "must be one of \(forms.forms.map(\.key).joined(separator: ", "))")
        }
        return FormAnswers(
            form: form, version: forms.version, values: try form.check(given, fillingDefaults: true).accepted())
    }

    /// Under the first form, which is not held against them.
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
