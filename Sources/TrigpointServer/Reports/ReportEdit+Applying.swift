import Database
import TrigpointAPI

extension Connection {
    /// Changes a report that the user of `access` has been found to be allowed to change.
    ///
    /// Only what changes must meet the project's rules, which may be stricter now than when the report was made.
    func apply(
        _ edit: ReportEdit, to report: Report, in access: ProjectAccess, towns: Gazetteer, at now: Timestamp
    ) throws {
        guard report.deletedAt == nil else { throw Problem.reportInBin }
        try access.requireUnblocked()
        guard edit.version ?? report.version == report.version else { throw Problem.changedMeanwhile }
        let given = try ReportContent(
            ReportDraft(
                title: edit.title, description: edit.description, latitude: edit.latitude, longitude: edit.longitude,
                fields: edit.fields, licence: edit.licence))
        let answers = try answers(
            changing: report, to: edit.fields == nil ? report.fields : given.fields, form: edit.form, in: access)

        var changes = Changes(to: ReportContent(report))
        changes.set(\.title, edit.title == nil ? .keep : .set(given.title), as: "title")
        changes.set(\.description, edit.description == nil ? .keep : .set(given.description), as: "description")
        changes.set(entriesOf: \.fields, to: answers.values, as: "fields")
        changes.set(\.position, given.position == nil ? .keep : .set(given.position), as: "position")
        changes.set(\.licence, given.licence == nil ? .keep : .set(given.licence), as: "licence")
        var content = changes.result
        if let text = edit.place {
            guard text.isEmpty || Place.ID(text) != nil else {
                throw Problem.invalid("place", "must be a UUID or empty")
            }
            let chosen = try Place.ID(text).map { try place($0, in: access).place }
            content.place = chosen?.id
            changes.note("place", from: report.place, to: chosen.map { PlaceSummary(id: $0.id, name: $0.name) })
        }
        if content.title != report.title { try content.requireTitle(under: access.project.settings) }
        if let position = content.position, position != report.position {
            guard access.project.lets(access.user, move: report) else { throw Problem.positionIsFixed }
            content.positionSource = .manual
            for field in answers.form.fields where field.kind == .position {
                content.fields[field.key] = FieldValue(position)
            }
        }
        changes.note("form", from: report.form, to: answers.form.key)

        let status = edit.status ?? report.status
        if status != report.status {
            try access.require(.reviewer)
            let statuses = access.project.settings.statuses
            guard statuses.contains(status) else {
                throw Problem.invalid("status", "must be one of \(statuses.joined(separator: ", "))")
            }
            changes.note("status", from: report.status, to: status)
        }
        guard !changes.values.isEmpty else { return }
        let statusColumns: SQL =
            status == report.status ? "status = status" : try access.project.setting(status, of: report, at: now)
        let formColumns: SQL = "form = \(answers.form.key), form_version = \(answers.version)"
        try advance(report, in: access, at: now, setting: "\(statusColumns), \(formColumns)")
        try setContent(content, of: report.id, in: access, towns: towns)
        try noteRevision(of: report, in: access, at: now)
        try record(
            .reportEdited, in: access, at: now, report: report.id, details: changes.names, changes: changes.values)
    }

    private func answers(
        changing report: Report, to new: [String: FieldValue], form key: String?, in access: ProjectAccess
    ) throws -> FormAnswers {
        let form = try form(describing: report, in: access)
        var answers = FormAnswers(form: form, version: report.formVersion, values: new)
        if let key, key != report.form {
            answers = try self.answers(to: key, version: nil, new, in: access)
        } else if new != report.fields {
            answers.values = try form.check(changing: report.fields, to: new).accepted()
        }
        for field in form.fields + answers.form.fields where field.kind.isAutomatic {
            answers.values[field.key] = report.fields[field.key]
        }
        return answers
    }
}
