import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Reads and edits a project's forms. The rules for validating values are in `TrigpointCore`.
package struct Forms: Sendable {
    let store: Store

    /// Returns the project's forms. Private fields are omitted for callers who can neither fill in nor read them.
    package func forms(of slug: String, version: Int? = nil, as caller: Caller) async throws -> ProjectForms {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            guard let forms = try db.forms.find(in: access, version: version ?? access.project.formVersion) else {
                throw Problem.notFound("The project's forms have no such version.")
            }
            return access.countsAsAuthor ? forms : forms.without(access.privateFormFields)
        }
    }

    /// Returns the form that labels a report's values. See `FormQueries.form(describing:in:)`.
    package func form(describing report: Report, in slug: String, as caller: Caller) async throws -> ReportForm {
        try await store.read { try $0.forms.form(describing: report, in: $0.projects.find(slug, for: caller)) }
    }

    package func edit(_ slug: String, _ edit: FormsEdit, as caller: Caller) async throws -> ProjectForms {
        _ = try await store.read { try $0.projects.find(slug, for: caller, needing: .owner) }
        // Long lists take a moment to check, so that is done outside the transaction.
        let forms = try edit.forms.validated()
        return try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            let current = try db.forms.current(in: access)
            guard forms != current.forms else { return current }
            guard edit.version ?? current.version == current.version else { throw Problem.formsChangedMeanwhile }
            return try db.forms.publish(forms, in: access, at: now)
        }
    }

    package func emptyReport(for key: String, in slug: String, as caller: Caller) async throws -> ReportDraft {
        try await store.read { db in
            let forms = try db.forms.current(in: db.projects.find(slug, forAuthor: caller))
            guard let form = forms[key] else { throw Problem.notFound("The project has no form \(key.quoted).") }
            var fields = form.defaults
            for field in form.fields where !field.kind.isAutomatic && fields[field.key] == nil {
                fields[field.key] = field.kind == .choices ? .list([]) : .text("")
            }
            return ReportDraft(
                id: Report.ID(), title: "", description: "", form: form.key, formVersion: forms.version, fields: fields)
        }
    }
}

extension ProjectForms {
    fileprivate func without(_ keys: Set<String>) -> ProjectForms {
        var visible = self
        for index in forms.indices {
            visible.forms[index].fields.removeAll { keys.contains($0.key) }
            for (fieldIndex, field) in visible.forms[index].fields.enumerated()
            where field.shownWhen.map({ keys.contains($0.field) }) == true {
                visible.forms[index].fields[fieldIndex].shownWhen = nil
            }
        }
        return visible
    }
}

extension ReportForm {
    /// A form with no fields, used as a fallback.
    package static let blank = ReportForm(key: "", name: "", fields: [])
}

extension [ReportForm] {
    /// The fields of all the forms. Where several share a key, only the first is included.
    package var distinctFields: [FormField] {
        var seen = Set<String>()
        return flatMap(\.fields).filter { seen.insert($0.key).inserted }
    }
}
