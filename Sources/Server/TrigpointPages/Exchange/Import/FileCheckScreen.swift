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
                Tag.a("button", .href(kind.page.url(project))) { localized("Another file") }
                if isDone { Tag.a("button primary", .href(kind.list.url(project))) { kind.listLabel } }
            }
            if let failure { Tag.p("alert prose", .role("alert")) { failure } }
            if let outcome {
                importCounts(
                    added: outcome.added, changed: outcome.changed, left: outcome.known, isDryRun: isDryRun,
                    more: [(localized("Of another kind"), outcome.ignored)])
                for warning in outcome.warnings ?? [] { Tag.p("callout") { warning } }
                if let kept = outcome.keptColumns?.map(\.quoted).joined(separator: ", ") {
                    Tag.p("callout") {
                        localized("These columns are kept with each task, and hidden from its assignee: \(kept).")
                    }
                }
                if let unread = outcome.unreadColumns?.map(\.quoted).joined(separator: ", ") {
                    Tag.p("callout") { localized("These columns are not read: \(unread).") }
                }
            }
            if !isDone { options }
        }
    }

    private var isDone: Bool { !isDryRun && outcome != nil }

    private var title: String {
        guard let outcome else { return localized("The file cannot be imported yet") }
        let count = outcome.added.counting(kind.noun)
        return isDryRun ? localized("\(count) to add") : localized("\(count) added")
    }

    private var options: HTML {
        Tag.form("form panel", .method("post"), .action(url)) {
            if let properties = outcome?.properties { nameChoice(among: properties) }
            if let table, table.headings.count > 0, outcome == nil || outcome?.columns != nil {
                columnChoices(table.headings)
            }
            Tag.h2 { localized("How the file is read") }
            Tag.div("import-columns") {
                form.encodingOrSheet(sheets: table?.sheets ?? [])
                if kind.hasPositions { form.coordinateSystem }
                if kind.hasDates { form.dateOrder }
            }
            Tag.div("actions") {
                if outcome != nil {
                    Tag.button("button primary", .name("run"), .value("import")) { localized("Import") }
                }
                Tag.button("button") { localized("Check again") }
            }
        }
    }

    @HTMLBuilder private func columnChoices(_ headings: [String]) -> HTML {
        let offered = headings.compactMap { $0.asLine(maxLength: 200).nonEmpty }.map { ($0, $0) }
        Tag.h2 { localized("Columns") }
        Tag.div("import-columns") {
            for column in kind.columns {
                let isChosen = !form[FileOptions.columnPrefix + column.name].isEmpty
                let found = isChosen ? nil : outcome?.columns?[column.name]
                form.select(
                    FileOptions.columnPrefix + column.name, columnLabel(column.name),
                    options: [
                        (
                            "",
                            found.map { localized("\($0) (found)") }
                                ?? (outcome == nil || isChosen ? localized("Automatic") : localized("None found"))
                        )
                    ] + offered + [
                        (FileOptions.noColumn, localized("No column"))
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
        let fallback =
            outcome?.hasUnnamed == true
            ? localized("Areas without one are numbered.") : localized("Every area has one.")
        return form.prefilled([name: proposed ?? ""]).choice(
            name, localized("Name each area by"),
            options: [
                (
                    "",
                    usual.map { localized("Its usual name: \($0.name)") }
                        ?? localized("The name that the file gives it"), fallback
                )
            ]
                + properties.map {
                    (
                        $0.name, $0.name,
                        $0.examples.joined(separator: " · ") + ($0.isUnique ? "" : " " + localized("(not unique)"))
                    )
                })
    }
}

private func columnLabel(_ name: String) -> String {
    switch name {
    case "address": localized("Address")
    case "area": localized("Area")
    case "assignee": localized("Assignee")
    case "checklist": localized("Checklist")
    case "client": localized("Client")
    case "crew": localized("Crew")
    case "due": localized("Due")
    case "email": localized("Email")
    case "first_name": localized("First name")
    case "id": localized("Id")
    case "instructions": localized("Instructions")
    case "latitude": localized("Latitude")
    case "longitude": localized("Longitude")
    case "min_photos": localized("Min photos")
    case "name": localized("Name")
    case "number": localized("Number")
    case "position": localized("Position")
    case "postcode": localized("Postcode")
    case "reference": localized("Reference")
    case "role": localized("Role")
    case "shutter_only": localized("Shutter only")
    case "status": localized("Status")
    case "town": localized("Town")
    case "user": localized("User")
    default: name.asLabel
    }
}
