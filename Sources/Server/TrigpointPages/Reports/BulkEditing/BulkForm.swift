import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The form for a `BulkEdit`.
struct BulkForm {
    let listing: ReportListing
    let selection: ReportSelection
    let reports: [Report]
    let fields: [FormField]
    let form: Form

    /// Returns the edit that the form describes, or nil if nothing was changed.
    func edit() throws(Problem) -> BulkEdit? {
        let versions = form["versions"].split(separator: ",").compactMap { Int($0) }
        guard versions.count == reports.count else { throw .invalid("versions", "must be one for each report") }
        var (set, add, remove) = ([String: FieldValue](), [String: [String]](), [String: [String]]())
        for field in fields {
            let typed = form["fields.\(field.key)"]
            if field.kind == .choices {
                add[field.key] = try keywords(typed, of: field)
                remove[field.key] = try keywords(form["remove.\(field.key)"], of: field)
            } else if !FieldValue.text(typed).isBlank {
                set[field.key] = .text(typed)
            }
        }
        let clear = fields.map(\.key).filter { form["clear.\($0)"] == "true" }
        guard !(set.isEmpty && add.isEmpty && remove.isEmpty && clear.isEmpty) else { return nil }
        return BulkEdit(
            reports: zip(reports, versions).map { .init(id: $0.id, version: $1) }, set: set, clear: clear, add: add,
            remove: remove)
    }

    /// Splits typed text into keywords. They are validated later, against each report's own form.
    private func keywords(_ typed: String, of field: FormField) throws(Problem) -> [String]? {
        var lenient = field
        lenient.allowsOtherChoices = true
        do { return try lenient.read(.text(typed))?.entries } catch { throw .invalid("fields.\(field.key)", error) }
    }

    var screen: Screen {
        let counted = reports.count.counting("report")
        let (project, title) = (listing.project, localized("Edit \(counted)"))
        let address = Pages.editValues.filled(with: listing.arguments + [Argument(.reports, selection)])
        return Screen(title, in: (project, .reports)) {
            pageHeading(
                title,
                lead: localized("What you leave empty stays as it is. Either all of the reports change, or none.")
            ) {
                Tag.a("button", .href(listing.url())) { localized("Cancel") }
            }
            Tag.div("bulk-photos") {
                for report in reports.prefix(24) {
                    if let photo = report.photos.first {
                        Tag.span("photo-frame") { Tag.img(.src(photo.thumbnailURL), .alt(report.headline)) }
                    }
                }
            }
            if fields.isEmpty {
                emptyState(
                    localized("No values to edit"),
                    localized("The form of these reports has no fields. An owner can add some."))
            } else {
                Tag.div("panel") {
                    form.post(to: address, button: localized("Save \(counted)")) {
                        // Always the current versions, so that after a conflict they match the values shown.
                        Tag.input(
                            .type("hidden"), .name("versions"),
                            .value(reports.map { "\($0.version)" }.joined(separator: ",")))
                        for field in fields { Tag.div("bulk-field") { controls(for: field) } }
                    }
                }
            }
        }
    }

    @HTMLBuilder private func controls(for field: FormField) -> HTML {
        let (name, now, project) = ("fields.\(field.key)", currentValues(of: field), listing.project)
        if field.kind == .choices {
            form.suggestingInput(name, localized("\(field.shownTitle) to add"), help: now, field: field, in: project)
            form.suggestingInput(
                "remove.\(field.key)", localized("\(field.shownTitle) to remove"), field: field, in: project)
        } else if let options = field.menuOptions {
            Tag.div("field") {
                form.select(
                    name, field.shownTitle,
                    options: [("", localized("Leave as it is"))] + options.map { ($0, $0.translatedWord) })
                Tag.small { now }
            }
        } else if field.kind == .longText {
            form.textArea(name, field.shownTitle, help: now)
        } else if field.kind.hasRange {
            form.input(name, field.shownTitle, help: now, .type(field.kind == .date ? "date" : "text"))
        } else {
            form.suggestingInput(name, field.shownTitle, help: now, field: field, in: project)
        }
        if !field.isRequired { form.checkbox("clear.\(field.key)", localized("Clear \(field.shownTitle)")) }
    }

    private func currentValues(of field: FormField) -> String {
        let values = Set(reports.flatMap { $0.fields[field.key]?.entries ?? [] }).sorted()
        guard !values.isEmpty else { return localized("Now empty") }
        let shown = values.prefix(5).map(\.quoted).joined(separator: ", ")
        return values.count > 5 ? localized("Now \(shown) and \(values.count - 5) more") : localized("Now \(shown)")
    }
}
