import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointRoutes
import TrigpointServices

/// The page of one import: its progress, the dry run's results with the column mapping, or what was added.
struct ImportScreen {
    let outcome: ReportImport
    private let project: Project
    private let fields: [FormField]
    private let sent: Form

    init(_ context: PageContext, sent: Form, _ services: Services, _ imports: Imports) async throws {
        outcome = try await imports.status(of: context.path(.reportImport), in: context.slug, as: context.caller)
        project = try await services.projects.project(context.slug, as: context.caller)
        fields =
            try await services.forms.forms(of: context.slug, as: context.caller)[nil]?.fields.filter {
                !$0.kind.isAutomatic
            }
            ?? []
        self.sent = sent
    }

    /// The options for the next run. If the columns or the date order were changed, that run is another dry run.
    var options: ImportOptions {
        var columns = outcome.options.columns ?? [:]
        for (index, column) in outcome.columns.enumerated() {
            if let target = sent["column.\(index)"].nonEmpty, target != column.target {
                columns[column.heading] = target
            }
        }
        let order = sent["date_order"].nonEmpty
        let isAsSeen = columns == outcome.options.columns ?? [:] && order == outcome.options.dateOrder
        return ImportOptions(
            isDryRun: sent["run"] != "import" || !isAsSeen, columns: columns, dateOrder: order,
            publish: sent["publish"] == "true" ? true : nil)
    }

    private var isDryRun: Bool { outcome.options.isDryRun == true || outcome.state == .uploaded }
    private var id: Argument { Argument(.reportImport, outcome.id) }

    var screen: Screen {
        Screen("Import reports", in: (project, .photos)) {
            if outcome.isRunning {
                pageHeading(isDryRun ? "Checking the file" : "Importing", lead: "This goes on if you leave the page.")
                Tag.progress(
                    "import-progress", .max(1), .value(outcome.progress.fixed(3)),
                    .data("import", API.reportImport.path.url(project, id)), .aria("label", "Progress"),
                    .data("running", ReportImport.runningStates.map(\.description).joined(separator: " ")))
            } else {
                heading
                if let failure = outcome.failure ?? sent.problem?.detail { Tag.p("alert", .role("alert")) { failure } }
                for warning in outcome.warnings { Tag.p("callout") { warning } }
                if !isDryRun, outcome.awaitedPhotos > 0 { photoPanel }
                if outcome.state == .done { visibilityPanel }
                if isDryRun || outcome.state == .failed { columnPanel }
                if outcome.badRowCount > 0 { badRowPanel }
            }
        }
    }

    private var heading: HTML {
        let count = outcome.added.counting("report")
        let notes = [
            outcome.known > 0 ? "Imported before: \(outcome.known.counting("row"))." : nil,
            outcome.badRowCount > 0 ? "Left out, and listed below: \(outcome.badRowCount.counting("row"))." : nil,
            isDryRun && outcome.awaitedPhotos > 0
                ? "You choose the \(outcome.awaitedPhotos.counting("photo")) afterwards." : nil,
        ]
        let title =
            outcome.state == .failed && outcome.added == 0
            ? "Nothing was imported" : isDryRun ? "\(count) to add" : "\(count) added"
        return pageHeading(title, lead: notes.compactMap(\.self).joined(separator: " ").nonEmpty) {
            Tag.a("button", .href(Pages.imports.url(project))) { "Another file" }
            if !isDryRun, outcome.state == .done {
                Tag.a("button primary", .href(Pages.project.url(project))) { "Show the reports" }
            }
        }
    }

    private var visibilityPanel: HTML {
        let groups: [(visibility: ImportColumn.Visibility, label: String, note: String?)] = [
            (.everyone, "Public at once", project.community.roundingM.map { "Positions are rounded to \($0) m." }),
            (.afterRelease, "Public once released", "A reviewer releases reports under Moderation."),
            (.members, "Members", nil),
            (.reviewers, "Private", "Only reviewers and owners. To show a column, add its field to the form."),
        ]
        return panel(isDryRun ? "Who will see which columns" : "Who sees which columns") {
            factList(
                groups.map { group in
                    let headings = outcome.columns.filter { $0.visibility == group.visibility }.map(\.heading)
                    return Fact(group.label, headings.joined(separator: ", "), source: group.note)
                })
        }
    }

    private var columnPanel: HTML {
        let chosen = outcome.columns.enumerated().map { ("column.\($0)", $1.target) }
        let options = [
            ("date_order", outcome.options.dateOrder ?? ""), ("publish", String(outcome.options.publish == true)),
        ]
        let form = Form(values: Dictionary(uniqueKeysWithValues: chosen + options))
        return panel("Columns") {
            Tag.form("form", .method("post"), .action(Pages.reportImport.url(project, id))) {
                Tag.div("import-columns") {
                    for (index, column) in outcome.columns.enumerated() {
                        form.select(
                            "column.\(index)", column.heading.nonEmpty ?? "Column \(index + 1)",
                            help: column.example.nonEmpty, options: targets(for: column))
                    }
                }
                form.select(
                    "date_order", "A date such as 03/04/2026 is",
                    options: [
                        ("", "As the file’s other dates show"), ("dmy", "3 April: day first"),
                        ("mdy", "4 March: month first"),
                    ])
                if project.has(.holdForRelease) {
                    form.checkbox("publish", "Publish titles, descriptions and photos at once: I have checked them")
                }
                Tag.div("actions") {
                    if outcome.state == .done, outcome.added + outcome.awaitedPhotos > 0 || !isDryRun {
                        Tag.button("button primary", .name("run"), .value("import")) { "Import" }
                    }
                    Tag.button("button") { "Check again" }
                }
            }
        }
    }

    private func targets(for column: ImportColumn) -> [(value: String, label: String)] {
        let names = ["id": "Reference", "created_at": "Date or time", "photo": "Photo’s file name"]
        let parts = ColumnTarget.Part.allCases.map { ($0.rawValue, names[$0.rawValue] ?? $0.rawValue.asLabel) }
        let own =
            column.target.hasPrefix("field.")
            ? String(column.target.dropFirst("field.".count)) : column.heading.asFieldKey
        let extra = own.flatMap { key in fields.contains { $0.key == key } ? nil : FormField(key) }
        return parts + (fields + [extra].compactMap(\.self)).map { ("field.\($0.key)", "Field: \($0.title)") } + [
            ("ignore", "Leave it out")
        ]
    }

    private var photoPanel: HTML {
        panel(
            "\(outcome.awaitedPhotos.counting("photo")) to add",
            lead: "Choose the files that the rows name. They are matched by name."
        ) {
            Tag.div("form", .data("awaited-photos", API.awaitedPhotos.path.url(project, id))) {
                Form().field("photos", "Photos", help: nil) { Tag.input($0 + [.type("file"), .multiple()]) }
                Tag.p("prose", .role("status"))
            }
        }
    }

    private var badRowPanel: HTML {
        let isCut = outcome.badRowCount > outcome.badRows.count
        return panel(
            "Rows that cannot be read",
            lead: (isCut ? "The first \(outcome.badRows.count.grouped). " : "")
                + "Mend them and import the file again: the others will not be added twice."
        ) {
            Tag.ul("bad-rows") { for row in outcome.badRows { Tag.li { row } } }
        }
    }
}
