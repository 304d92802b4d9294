import Database
import TrigpointAPI
import TrigpointCommon

extension ReportQueries {
    /// Applies an edit. The caller must have checked that the user may change the report.
    ///
    /// Only changed values are validated, because the project's rules may be stricter than when the report was made.
    func apply(
        _ edit: ReportEdit, to report: ReportRecord, in access: ProjectAccess, towns: Gazetteer, at now: Timestamp
    ) throws {
        guard report.deletedAt == nil else { throw Problem.reportInBin }
        try access.requireUnblocked()
        try access.requireOpenEntries(at: now)
        guard edit.version ?? report.version == report.version else { throw Problem.reportVersionConflict }
        let given = try ReportContent(
            ReportDraft(
                title: edit.title, description: edit.description, latitude: edit.latitude, longitude: edit.longitude,
                fields: edit.fields, licence: edit.licence))
        let answers = try answers(
            changing: report, to: edit.fields == nil ? report.fields : given.fields, form: edit.form, in: access)

        var changes = Changes(to: report.content)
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
            let chosen = try Place.ID(text).map { try db.places.find($0, in: access).place }
            content.place = chosen?.id
            changes.record("place", from: report.place, to: chosen.map { PlaceSummary(id: $0.id, name: $0.name) })
        }
        if content.title != report.content.title { try content.requireTitle(under: access.project.settings) }
        if let position = content.position, position != report.position {
            guard access.lets(access.user, move: report) else { throw Problem.positionIsFixed }
            if access.isVisitor { try db.boundaries.require(position, isInside: access) }
            content.positionSource = .manual
            for field in answers.form.fields where field.kind == .position {
                content.fields[field.key] = FieldValue(position)
            }
        }
        changes.record("form", from: report.form, to: answers.form.key)

        let status = edit.status ?? report.status
        if status != report.status {
            try access.require(.reviewer)
            let statuses = access.project.settings.statuses
            guard statuses.contains(status) else {
                throw Problem.invalid("status", "must be one of \(statuses.joined(separator: ", "))")
            }
            changes.record("status", from: report.status, to: status)
        }
        let before = try edit.before.map { try earlierPhoto($0, of: report, in: access) }
        if let before {
            let former: Photo.ID? = try db.value("SELECT before_photo_id FROM reports WHERE key = \(report.key)")
            changes.record("before", from: former?.description, to: before?.description)
        }
        guard !changes.values.isEmpty else { return }
        var written: [ReportChange] = [
            .form(key: answers.form.key, version: answers.version), .content(content, towns: towns),
        ]
        if let before { written.append(.before(before)) }
        if status != report.status { written.append(.status(status)) }
        try db.reportWriter.revise(report, written, in: access, at: now)
        try db.moderation.requireNewReview(of: report, in: access, at: now)
        try db.events.emit(
            .reportEdited, in: access, at: now, report: report.id, details: changes.names, changes: changes.values)
    }

    private func earlierPhoto(_ text: String, of report: ReportRecord, in access: ProjectAccess) throws -> Photo.ID? {
        guard !text.isEmpty else { return nil }
        try access.require(.contributor)
        let others: SQL =
            "photos JOIN reports ON key = report_key WHERE \(access.listedReports) AND key <> \(report.key)"
        guard let id = Photo.ID(text), try db.exists("SELECT 1 FROM \(others) AND photos.id = \(id)") else {
            throw Problem.invalid("before", "must be the id of another report’s photo, or empty")
        }
        return id
    }

    private func answers(
        changing report: ReportRecord, to new: [String: FieldValue], form key: String?, in access: ProjectAccess
    ) throws -> FormAnswers {
        let form = try db.forms.form(describing: report, in: access)
        var answers = FormAnswers(form: form, version: report.formVersion, values: new)
        if let key, key != report.form {
            answers = try db.forms.answers(to: key, version: nil, new, in: access)
        } else if new != report.fields {
            answers.values = try form.check(changing: report.fields, to: new).accepted()
        }
        for field in form.fields + answers.form.fields where field.kind.isAutomatic {
            answers.values[field.key] = report.fields[field.key]
        }
        return answers
    }
}
