import Database
import Foundation
import Synchronization
import TrigpointAPI
import TrigpointCommon

extension Connection {
    package var forms: FormQueries { FormQueries(db: self) }
}

/// The queries for forms.
package struct FormQueries {
    let db: Connection

    /// Returns the current version of the project's forms.
    package func current(in access: ProjectAccess) throws -> ProjectForms {
        try find(in: access, version: access.project.formVersion) ?? ProjectForms(version: 0, forms: [])
    }

    func find(in access: ProjectAccess, version: Int) throws -> ProjectForms? {
        try db.value("SELECT forms FROM form_versions WHERE project_key = \(access.key) AND version = \(version)")
            .map { ProjectForms(version: version, forms: try DecodedForms.shared.forms(json: $0)) }
    }

    func versions(where condition: SQL, in access: ProjectAccess) throws -> [Int] {
        try db.values("SELECT version FROM form_versions WHERE project_key = \(access.key) AND \(condition)")
    }

    /// Returns the current version of a report's form, plus the older fields for which the report has a value.
    package func form(describing report: some ReportState, in access: ProjectAccess) throws -> ReportForm {
        let own = try find(in: access, version: report.formVersion)?[report.form]
        var form = try current(in: access)[report.form] ?? own ?? ReportForm(key: report.form, name: "", fields: [])
        for var field in own?.fields ?? [] where form[field.key] == nil && report.fields[field.key] != nil {
            (field.isRequired, field.shownWhen) = (false, nil)
            form.fields.append(field)
        }
        return form
    }

    func insert(_ forms: ProjectForms, inProject key: ProjectKey) throws {
        try db.run(
            """
            INSERT INTO form_versions (project_key, version, forms)
            VALUES (\(key), \(forms.version), \(json: forms.forms))
            """)
    }

    /// Stores already validated forms as the next version.
    func publish(_ forms: [ReportForm], in access: ProjectAccess, at now: Timestamp) throws -> ProjectForms {
        let next = ProjectForms(version: access.project.formVersion + 1, forms: forms)
        var settings = access.project.settings
        settings.requiredFields = forms.first?.alwaysRequired ?? []
        let updated = try db.run(
            """
            UPDATE projects SET form_version = \(next.version), settings = \(json: settings)
            WHERE key = \(access.key) AND form_version = \(access.project.formVersion)
            """)
        guard updated == 1 else { throw Problem.formsChangedMeanwhile }
        try insert(next, inProject: access.key)
        try updatePublicFields(of: forms, in: access)
        try db.events.emit(.projectEdited, in: access, at: now, details: ["forms"])
        return next
    }

    /// Makes exactly these fields unconditionally required in the first form, adding any that it lacks.
    func require(fields keys: [String], in access: ProjectAccess, at now: Timestamp) throws {
        guard keys.count <= ReportContent.maxFields else {
            throw Problem.invalid("required_fields", "must name at most \(ReportContent.maxFields) fields")
        }
        var forms = try current(in: access).forms
        guard var form = forms.first, Set(form.alwaysRequired) != Set(keys) else { return }
        for key in keys where form[key] == nil {
            form.fields.append(FormField(try key.validFieldKey("required_fields")))
        }
        for (index, field) in form.fields.enumerated() where field.shownWhen == nil || keys.contains(field.key) {
            (form.fields[index].isRequired, form.fields[index].shownWhen) = (keys.contains(field.key), nil)
        }
        forms[0] = form
        _ = try publish(forms.validated(), in: access, at: now)
    }
}

extension ReportForm {
    fileprivate var alwaysRequired: [String] { fields.filter { $0.isRequired && $0.shownWhen == nil }.map(\.key) }
}

extension Problem {
    static let formsChangedMeanwhile = editConflict(
        "Someone else changed the forms meanwhile. Look at them again, then repeat your edit.")
}

/// Caches decoded forms. Every submission needs its form, and decoding 10,000 choices would be most of its cost.
private final class DecodedForms: Sendable {
    static let shared = DecodedForms()
    private static let capacity = 16

    private let cache = Mutex<[String: [ReportForm]]>([:])

    func forms(json: String) throws -> [ReportForm] {
        if let forms = cache.withLock({ $0[json] }) { return forms }
        let forms = try JSONDecoder().decode([ReportForm].self, from: Data(json.utf8))
        cache.withLock { cache in
            if cache.count >= Self.capacity { cache.remove(at: cache.startIndex) }
            cache[json] = forms
        }
        return forms
    }
}
