import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// A project's forms. What they accept is decided in `TrigpointCore`.
package struct Forms: Sendable {
    let store: Store

    /// Private fields are left out for those who can neither fill nor read them.
    package func forms(of slug: String, version: Int? = nil, as caller: Caller) async throws -> ProjectForms {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            guard let forms = try db.forms.find(in: access, version: version ?? access.project.formVersion) else {
                throw Problem.notFound("The project's forms have no such version.")
            }
            return access.countsAsAuthor ? forms : forms.without(access.privateFormFields)
        }
    }

    /// The form that labels a report's values. See `Connection.form(describing:in:)`.
    package func form(describing report: Report, in slug: String, as caller: Caller) async throws -> ReportForm {
        try await store.read { try $0.forms.form(describing: report, in: $0.projects.find(slug, for: caller)) }
    }

    package func edit(_ slug: String, _ edit: FormsEdit, as caller: Caller) async throws -> ProjectForms {
        _ = try await store.read { try $0.projects.find(slug, for: caller, needing: .owner) }
        // Long lists take a moment to check, so that is done outside the transaction.
        let forms = try edit.forms.validated()
        return try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            let present = try db.forms.current(in: access)
            guard forms != present.forms else { return present }
            guard edit.version ?? present.version == present.version else { throw Problem.formsChangedMeanwhile }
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
        var open = self
        for index in forms.indices {
            open.forms[index].fields.removeAll { keys.contains($0.key) }
            for (place, field) in open.forms[index].fields.enumerated()
            where field.shownWhen.map({ keys.contains($0.field) }) == true {
                open.forms[index].fields[place].shownWhen = nil
            }
        }
        return open
    }
}

extension ReportForm {
    /// Asks nothing, and stands in where there is no form.
    package static let blank = ReportForm(key: "", name: "", fields: [])
}

extension [ReportForm] {
    /// Each key once, as the first form with it has it.
    package var distinctFields: [FormField] {
        var seen = Set<String>()
        return flatMap(\.fields).filter { seen.insert($0.key).inserted }
    }
}
