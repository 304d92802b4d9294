import CGlibcExtras
import Cryptography
import Database
import Formats
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// One run of the `Importer` on one file, with its outcome so far. It reads the whole file before it stores anything.
struct RunningImport {
    /// The fraction of the reported progress that reading the file accounts for.
    static let readingShare = 0.3

    let importer: Importer
    let stored: StoredImport
    let runID: ImportRun.ID
    var outcome: ReportImport
    var savedAt = ContinuousClock.now

    var store: Store { importer.store }

    mutating func perform() async throws {
        let (access, form, salt, history) = try await store.write { [stored] db, _ in
            let access = try stored.access(db)
            let salt: String? = try db.value(
                """
                UPDATE projects SET import_salt = COALESCE(import_salt, \(Secret.generate().revealed)) WHERE key = \(access.key)
                RETURNING import_salt
                """)
            return try (
                access, db.forms.current(in: access)[nil] ?? ReportForm.blank, salt ?? "",
                db.importRuns.history(in: access)
            )
        }
        let options = outcome.options
        let (columns, visibility) = (try ColumnMap(options, form: form), ImportVisibility(options, in: access))
        var reader = RowReader(
            project: access.project, form: form, columns: columns,
            values: try ValueMap(options, settings: access.project.settings, form: form), salt: salt, now: store.clock()
        )
        (reader.dateOrder, reader.findsFormerContent) = (try options.file.dateOrder, history.hasUnrecordedRows)
        let staged: StagedFile
        do {
            staged = try await stage(columns, reader, visibility)
        } catch let need as RowReader.NeedsDateOrder {
            reader.dateOrder = try await dateOrder(columns, need)
            staged = try await stage(columns, reader, visibility)
        }
        guard staged.count + staged.ownCount + outcome.badRowCount > 0 else {
            throw Problem.unreadableFile("The file has no rows.")
        }

        // Halved, so that adding a row's number cannot overflow.
        let origin =
            [stored.fileHash ?? outcome.id.description, options.sheet ?? ""].joined(separator: "\n").storedHash / 2
        let unmatched = try await RowMatcher(
            store: store, stage: staged.stage, access: access, origin: origin, idKey: staged.idKey,
            sameIDs: options.sameIDsRule
        ).run()
        try await staged.stage.sort(count: staged.count)
        malloc_trim(0)
        outcome.state = .writing
        if unmatched > 0 {
            outcome.warnings.append(
                "In \(unmatched.counting("row")), the id is one that an earlier import used for something else, so a new report is added. "
                    + "If they are about the same things, choose to update the same ids.")
        }
        async let idWarnings = staged.stage.duplicateIDWarnings(noun: staged.noun)
        try await write(
            staged,
            ImportContext(
                id: outcome.id, access: access, form: form.key, awaitsRelease: visibility.awaitsRelease, origin: origin,
                generation: history.undoneCount, towns: importer.towns, now: store.clock()))
        outcome.warnings += try await idWarnings
    }

    mutating func reportProgress(_ progress: Double, saving: Bool = true) async throws {
        try Task.checkCancellation()
        outcome.progress = progress
        guard saving, .now - savedAt > .milliseconds(500) else { return }
        savedAt = .now
        try await store.write { [outcome] db, _ in try db.imports.save(outcome) }
    }
}

extension ImportOptions {
    var file: FileOptions {
        get throws(Problem) { try FileOptions(encoding: encoding, sheet: sheet, crs: crs, dateOrder: dateOrder) }
    }

    var sameIDsRule: RowMatcher.SameIDs? {
        get throws(Problem) {
            guard let sameIDs else { return nil }
            guard let rule = RowMatcher.SameIDs(rawValue: sameIDs) else {
                throw .invalid("same_ids", "must be update or add")
            }
            return rule
        }
    }
}
