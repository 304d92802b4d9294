import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointRoutes
import TrigpointServices

/// The page of one import: its progress, the dry run's results with the column mapping, or what was added.
struct ImportScreen {
    let outcome: ReportImport
    let project: Project
    let fields: [FormField]
    let sent: Form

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

    var isDryRun: Bool { outcome.options.isDryRun == true || outcome.state == .uploaded }
    var id: Argument { Argument(.reportImport, outcome.id) }

    var screen: Screen {
        Screen(localized("Import reports"), in: (project, .reports)) {
            if outcome.isRunning {
                pageHeading(
                    isDryRun ? localized("Checking the file") : localized("Importing"),
                    lead: localized("This goes on if you leave the page."))
                Tag.progress(
                    "import-progress", .max(1), .value(outcome.progress.fixed(3)),
                    .data("import", API.reportImport.path.url(project, id)), .aria("label", localized("Progress")),
                    .data("running", ReportImport.runningStates.map(\.description).joined(separator: " ")))
            } else {
                heading
                if let failure = outcome.failure ?? sent.problem?.detail { Tag.p("alert", .role("alert")) { failure } }
                if outcome.state == .done || outcome.added + outcome.changed > 0 {
                    importCounts(
                        added: outcome.added, changed: outcome.changed, left: outcome.known, isDryRun: isDryRun,
                        more: [
                            (localized("With no date"), outcome.undated),
                            (localized("Cannot be read"), outcome.badRowCount),
                        ])
                }
                for warning in outcome.warnings { Tag.p("callout") { warning } }
                if !outcome.changes.isEmpty { changePanel }
                if !isDryRun, outcome.awaitedPhotos > 0 { photoPanel }
                if outcome.state == .done { visibilityPanel }
                if isDryRun || outcome.state == .failed { optionsForm }
                if outcome.badRowCount > 0 { badRowPanel }
            }
        }
    }

    private var heading: HTML {
        let count = outcome.added.counting("report")
        let photos = outcome.awaitedPhotos.counting("photo")
        let lead =
            isDryRun && outcome.awaitedPhotos > 0
            ? localized("You choose the \(photos) afterwards.") : nil
        let title =
            outcome.state == .failed && outcome.added == 0
            ? localized("Nothing was imported") : isDryRun ? localized("\(count) to add") : localized("\(count) added")
        return pageHeading(title, lead: lead) {
            if let run = outcome.run { undoButton(for: run, in: project) }
            Tag.a("button", .href(Pages.imports.url(project))) { localized("Another file") }
            if !isDryRun, outcome.state == .done {
                Tag.a("button primary", .href(Pages.project.url(project))) { localized("Show the reports") }
            }
        }
    }

    private var changePanel: HTML {
        panel(
            isDryRun ? localized("What will change") : localized("What has changed"),
            lead: (outcome.changed > outcome.changes.count
                ? localized("\(outcome.changes.count) of the rows.") + " " : "")
                + localized("Edits made here stay, unless the file has changed the same value.")
        ) { Tag.ul("bad-rows") { for change in outcome.changes { Tag.li { change } } } }
    }

    private var visibilityPanel: HTML {
        let holdsOtherChoices =
            outcome.columns.contains { $0.visibility == .afterRelease }
            && outcome.values.contains { $0.target != Self.statusTarget && $0.becomes == nil }
        let limits = [
            project.community.roundingM.map { localized("Positions are rounded to \($0) m.") },
            holdsOtherChoices ? localized("A value that is not among a field’s choices waits for release.") : nil,
        ]
        let groups: [(visibility: ImportColumn.Visibility, label: String, note: String?)] = [
            (.everyone, localized("Public at once"), limits.compactMap(\.self).joined(separator: " ").nonEmpty),
            (
                .afterRelease, localized("Public once released"),
                localized("A reviewer releases reports under Moderation.")
            ),
            (.members, localized("Members"), nil),
            (
                .reviewers, localized("Private"),
                localized(
                    "Only reviewers and owners, not crews. To show a column to all who see the report, add its field to the form."
                )
            ),
        ]
        return panel(isDryRun ? localized("Who will see which columns") : localized("Who sees which columns")) {
            factList(
                groups.map { group in
                    let headings = outcome.columns.filter { $0.visibility == group.visibility }.map(\.heading)
                    return Fact(group.label, headings.joined(separator: ", "), source: group.note)
                })
        }
    }

    private var photoPanel: HTML {
        let photos = outcome.awaitedPhotos.counting("photo")
        return panel(
            localized("\(photos) to add"),
            lead: localized("Choose the files that the rows name. They are matched by name.")
        ) {
            Tag.div("form", .data("awaited-photos", API.awaitedPhotos.path.url(project, id))) {
                Form().field("photos", localized("Photos"), help: nil) { Tag.input($0 + [.type("file"), .multiple()]) }
                Tag.p("prose", .role("status"))
            }
        }
    }

    private var badRowPanel: HTML {
        let isCut = outcome.badRowCount > outcome.badRows.count
        return panel(
            localized("Rows that cannot be read"),
            lead: (isCut ? localized("The first \(outcome.badRows.count.grouped).") + " " : "")
                + localized("Fix them and import the file again: the others will not be added twice.")
        ) {
            Tag.ul("bad-rows") { for row in outcome.badRows { Tag.li { row } } }
        }
    }
}
