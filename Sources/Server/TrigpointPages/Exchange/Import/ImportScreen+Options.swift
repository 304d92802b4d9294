import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointRoutes
import TrigpointServices

// The form on the check page that says how a file of reports is read.
extension ImportScreen {
    static let statusTarget = ColumnTarget.Part.status.rawValue

    /// The options for the next run. If they would read the file differently, that run is another dry run.
    var options: ImportOptions {
        let seen = outcome.options
        var next = ImportOptions(
            columns: seen.columns, values: seen.values, dateOrder: sent[Parameter.dateOrder.name].nonEmpty,
            encoding: sent[Parameter.encoding.name].nonEmpty, sheet: sent[Parameter.sheet.name].nonEmpty,
            crs: sent[Parameter.crs.name].asLine(maxLength: 100).nonEmpty, sameIDs: sent["same_ids"].nonEmpty)
        for (index, column) in outcome.columns.enumerated() {
            // Sending the form back answers a question about the columns, even if it leaves them as they were.
            let isAnswer = outcome.needs == "columns" && column.target.hasPrefix("field.") && !hasChangedColumns
            guard let target = sent["column.\(index)"].nonEmpty, target != column.target || isAnswer else { continue }
            next.columns = (next.columns ?? [:]).merging([column.heading: target]) { $1 }
        }
        for (index, value) in outcome.values.enumerated() {
            guard let becomes = sent.values["value.\(index)"], becomes != value.becomes ?? "" else { continue }
            next.values = (next.values ?? [:]).merging([value.target: [value.value: becomes]]) { $0.merging($1) { $1 } }
        }
        // Another sheet or encoding has other headings.
        if (next.sheet, next.encoding) != (seen.sheet, seen.encoding) { (next.columns, next.values) = (nil, nil) }
        (next.isDryRun, next.publish) = (seen.isDryRun, seen.publish)
        next.isDryRun = sent["run"] != "import" || next != seen
        next.publish = sent["publish"] == "true" ? true : nil
        return next
    }

    var optionsForm: HTML {
        let form = Form(values: shownValues)
        return Tag.form("form panel", .method("post"), .action(Pages.reportImport.url(project, id))) {
            if !outcome.columns.isEmpty {
                Tag.h2 { localized("Columns") }
                Tag.div("import-columns") {
                    for (index, column) in outcome.columns.enumerated() {
                        form.select(
                            "column.\(index)", column.heading.nonEmpty ?? localized("Column \(index + 1)"),
                            help: column.example.nonEmpty,
                            options: targets(for: column))
                    }
                }
            }
            for target in [Self.statusTarget] + fields.map({ ColumnTarget.field($0.key).description }) {
                valueChoices(for: target, form)
            }
            Tag.h2 { localized("How the file is read") }
            Tag.div("import-columns") {
                form.encodingOrSheet(sheets: outcome.sheets)
                form.dateOrder
                form.coordinateSystem
                if outcome.columns.contains(where: { $0.target == ColumnTarget.Part.id.rawValue }) {
                    form.select(
                        "same_ids", localized("A reference seen before"),
                        options: [
                            ("", localized("Updates, if alike")), ("update", localized("Always updates")),
                            ("add", localized("Gives a new report")),
                        ])
                }
            }
            if project.has(.holdForRelease) {
                form.checkbox(
                    "publish", localized("Publish titles, descriptions and photos at once: I have checked them"))
            }
            Tag.div("actions") {
                if outcome.state == .done, outcome.added + outcome.changed + outcome.awaitedPhotos > 0 || !isDryRun {
                    Tag.button("button primary", .name("run"), .value("import")) { localized("Import") }
                }
                Tag.button("button") { localized("Check again") }
            }
        }
    }

    private var hasChangedColumns: Bool {
        outcome.columns.enumerated().contains { sent["column.\($0)"].nonEmpty ?? $1.target != $1.target }
    }

    private var shownValues: [String: String] {
        let options = outcome.options
        let fixed = [
            (Parameter.dateOrder.name, options.dateOrder), (Parameter.encoding.name, options.encoding),
            (Parameter.sheet.name, options.sheet),
            (Parameter.crs.name, options.crs), ("same_ids", options.sameIDs),
            ("publish", String(options.publish == true)),
        ]
        let columns = outcome.columns.enumerated().map { ("column.\($0)", String?.some($1.target)) }
        let values = outcome.values.enumerated().map { ("value.\($0)", $1.becomes) }
        return Dictionary(uniqueKeysWithValues: fixed + columns + values).compactMapValues(\.self)
    }

    @HTMLBuilder private func valueChoices(for target: String, _ form: Form) -> HTML {
        let values = outcome.values.enumerated().filter { $1.target == target }
        let field = fields.first { ColumnTarget.field($0.key).description == target }
        let firstStatus = project.settings.statuses.first?.translatedWord ?? ""
        let none =
            field == nil
            ? localized("No counterpart: \(firstStatus)")
            : project.has(.holdForRelease) ? localized("Keep it, hidden until release") : localized("Keep it as it is")
        if !values.isEmpty {
            Tag.h2 { field.map { localized("Choices for \($0.shownTitle.quoted)") } ?? localized("Statuses") }
            Tag.div("import-columns") {
                for (index, value) in values {
                    form.select(
                        "value.\(index)", value.value, help: value.count.counting("row"),
                        options: [("", none)]
                            + (field?.choices ?? project.settings.statuses).map { ($0, $0.asLabel.translatedWord) })
                }
            }
        }
    }

    private func targets(for column: ImportColumn) -> [(value: String, label: String)] {
        let parts = ColumnTarget.Part.allCases.map { ($0.rawValue, $0.columnLabel) }
        let own =
            column.target.hasPrefix("field.")
            ? String(column.target.dropFirst("field.".count)) : column.heading.asFieldKey
        let extra = own.flatMap { key in fields.contains { $0.key == key } ? nil : FormField(key) }
        return parts
            + (fields + [extra].compactMap(\.self)).map { ("field.\($0.key)", localized("Field: \($0.shownTitle)")) }
            + [
                ("ignore", localized("Leave it out"))
            ]
    }
}

extension ColumnTarget.Part {
    fileprivate var columnLabel: String {
        switch self {
        case .id: localized("Reference")
        case .latitude: localized("Latitude or northing")
        case .longitude: localized("Longitude or easting")
        case .position: localized("Whole position")
        case .title: localized("Title")
        case .description: localized("Description")
        case .createdAt: localized("Date or time")
        case .timeOfDay: localized("Time of day")
        case .status: localized("Status")
        case .cleanedAt: localized("Cleaned at")
        case .photo: localized("Photo’s file name")
        case .votes: localized("Votes")
        }
    }
}
