import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// Shows what a file of tasks, areas, places or members would do, with the options for reading it, or what it did.
struct FileCheckScreen {
    let kind: FileImport
    let project: Project
    let url: String
    let form: Form
    /// The file's rows, if it is a table that can be read.
    var table: TableContents?
    var outcome: ImportOutcome?
    var failure: String?

    var isDryRun: Bool { form["run"] != "import" }

    var screen: Screen {
        Screen(kind.title, in: (project, kind.section)) {
            pageHeading(title) {
                Tag.a("button", .href(kind.page.url(project))) { "Another file" }
                if isDone { Tag.a("button primary", .href(kind.list.url(project))) { "Show the \(kind.noun)s" } }
            }
            if let failure { Tag.p("alert prose", .role("alert")) { failure } }
            if let outcome {
                importCounts(
                    added: outcome.added, changed: outcome.changed, left: outcome.known, isDryRun: isDryRun,
                    more: [("Of another kind", outcome.ignored)])
                for warning in outcome.warnings ?? [] { Tag.p("callout") { warning } }
                if let kept = outcome.keptColumns {
                    Tag.p("callout") {
                        "These columns are kept with each task, and hidden from its assignee: \(kept.map(\.quoted).joined(separator: ", "))."
                    }
                }
                if let unread = outcome.unreadColumns {
                    Tag.p("callout") { "These columns are not read: \(unread.map(\.quoted).joined(separator: ", "))." }
                }
            }
            if !isDone { options }
        }
    }

    private var isDone: Bool { !isDryRun && outcome != nil }

    private var title: String {
        guard let outcome else { return "The file cannot be imported yet" }
        return "\(outcome.added.counting(kind.noun)) \(isDryRun ? "to add" : "added")"
    }

    private var options: HTML {
        Tag.form("form panel", .method("post"), .action(url)) {
            if let properties = outcome?.properties { nameChoice(among: properties) }
            if let table, table.headings.count > 0, outcome == nil || outcome?.columns != nil {
                columnChoices(table.headings)
            }
            Tag.h2 { "How the file is read" }
            Tag.div("import-columns") {
                form.encodingOrSheet(sheets: table?.sheets ?? [])
                if kind.hasPositions { form.coordinateSystem }
                if kind.hasDates { form.dateOrder }
            }
            Tag.div("actions") {
                if outcome != nil { Tag.button("button primary", .name("run"), .value("import")) { "Import" } }
                Tag.button("button") { "Check again" }
            }
        }
    }

    @HTMLBuilder private func columnChoices(_ headings: [String]) -> HTML {
        let offered = headings.compactMap { $0.asLine(maxLength: 200).nonEmpty }.map { ($0, $0) }
        Tag.h2 { "Columns" }
        Tag.div("import-columns") {
            for column in kind.columns {
                let isChosen = !form[FileOptions.columnPrefix + column.name].isEmpty
                let found = isChosen ? nil : outcome?.columns?[column.name]
                form.select(
                    FileOptions.columnPrefix + column.name, column.name.asLabel,
                    options: [
                        ("", found.map { "\($0) (found)" } ?? (outcome == nil || isChosen ? "Automatic" : "None found"))
                    ] + offered + [
                        (FileOptions.noColumn, "No column")
                    ])
            }
        }
    }

    /// Renders the file's properties with their first values. Where none has a usual name, it proposes a unique one.
    private func nameChoice(among properties: [ImportProperty]) -> HTML {
        let name = Parameter.nameProperty.name
        let usual = AreaFile.commonNameProperties.lazy.compactMap { usual in
            properties.first { $0.name.ignoringCaseAndSpacing == usual }
        }.first
        let proposed = usual == nil && outcome?.hasUnnamed == true ? properties.first(where: \.isUnique)?.name : nil
        let fallback = outcome?.hasUnnamed == true ? "Areas without one are numbered." : "Every area has one."
        return form.prefilled([name: proposed ?? ""]).choice(
            name, "Name each area by",
            options: [("", usual.map { "Its usual name: \($0.name)" } ?? "The name that the file gives it", fallback)]
                + properties.map {
                    ($0.name, $0.name, $0.examples.joined(separator: " · ") + ($0.isUnique ? "" : " (not unique)"))
                })
    }
}
