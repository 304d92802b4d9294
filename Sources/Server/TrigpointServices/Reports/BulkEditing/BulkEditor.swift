import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Changes the field values of many reports at once.
package struct BulkEditor: Sendable {
    let store: Store
    let towns: Gazetteer

    /// Returns the reports and the non-automatic fields of their forms. Throws unless the caller may change them all.
    package func editable(
        _ selection: ReportSelection, in slug: String, as caller: Caller
    ) async throws -> (reports: [Report], fields: [FormField]) {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .contributor)
            let reports = try selection.ids.map { id in
                try withReportInErrors(id) {
                    try db.reports.find(db.reports.findEditable(id, in: slug, for: caller).1.id, in: access)
                }
            }
            let forms = try db.forms.current(in: access).forms.filter { form in reports.contains { $0.form == form.key }
            }
            return (reports, forms.distinctFields.filter { !$0.kind.isAutomatic })
        }
    }

    /// Changes all of the reports, or none.
    package func edit(in slug: String, _ edit: BulkEdit, as caller: Caller) async throws -> [Report] {
        try await store.write { db, now in
            let forms = try db.forms.current(in: db.projects.find(slug, for: caller, needing: .contributor)).forms
            try edit.validate()
            return try edit.reports.map { target in
                let (access, report) = try withReportInErrors(target.id) {
                    try db.reports.findEditable(target.id, in: slug, for: caller)
                }
                return try withReportInErrors(report.id, called: try? db.reports.find(report.id, in: access).headline) {
                    let fields = try edit.applied(
                        to: report.fields, of: db.forms.form(describing: report, in: access), among: forms)
                    try db.reports.apply(
                        ReportEdit(fields: fields, version: target.version), to: report, in: access, towns: towns,
                        at: now)
                    return try db.reports.find(report.id, in: access)
                }
            }
        }
    }

    /// Runs `work`, and adds the report's name and id to any `Problem` that it throws.
    private func withReportInErrors<Value>(
        _ id: Report.ID, called name: @autoclosure () -> String? = nil, _ work: () throws -> Value
    ) throws -> Value {
        do {
            return try work()
        } catch let problem as Problem {
            let report = name().map { "\($0.quoted) (\(id))" } ?? id.description
            let note = "This is about the report \(report)"
            if let field = problem.field, let complaint = problem.complaint {
                throw Problem.invalid(field, "\(complaint). \(note)")
            }
            throw Problem(
                problem.status, problem.code, problem.title, "\(problem.detail) \(note).", field: problem.field)
        }
    }
}
