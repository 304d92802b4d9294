import CGlibcExtras
import Cryptography
import Database
import Formats
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// One run of the `Importer` on one file, with its outcome so far.
struct RunningImport {
    /// The fraction of the reported progress that reading the file accounts for.
    private static let readingShare = 0.3
    /// The number of batches between checkpoints of the write-ahead log, which by then holds about 300 MB.
    private static let batchesPerCheckpoint = 6

    let importer: Importer
    let stored: StoredImport
    var outcome: ReportImport
    var savedAt = ContinuousClock.now

    private var store: Store { importer.store }

    mutating func perform() async throws {
        let (access, form, salt) = try await store.write { [stored] db, _ in
            let access = try stored.access(db)
            let salt: String? = try db.value(
                """
                UPDATE projects SET import_salt = COALESCE(import_salt, \(Secret.generate().revealed)) WHERE key = \(access.key)
                RETURNING import_salt
                """)
            return (access, try db.forms.current(in: access)[nil] ?? ReportForm.blank, salt ?? "")
        }
        let columns = try ColumnMap(outcome.options, form: form)
        let reader = { [now = store.clock()] order in
            RowReader(project: access.project, form: form, columns: columns, dateOrder: order, salt: salt, now: now)
        }
        let importVisibility = ImportVisibility(outcome.options, in: access)
        let staged: (stage: ImportStaging, count: Int, noun: String)
        do {
            staged = try await stage(columns, reader(try outcome.options.order), importVisibility)
        } catch let need as RowReader.NeedsDateOrder {
            staged = try await stage(columns, reader(dateOrder(columns, need)), importVisibility)
        }
        guard staged.count + outcome.badRowCount > 0 else { throw Problem.unreadableFile("The file has no rows.") }
        try await staged.stage.sort(count: staged.count)
        malloc_trim(0)
        outcome.state = .writing
        async let idWarnings = staged.stage.duplicateIDWarnings(noun: staged.noun)
        try await write(staged.count, from: staged.stage, importVisibility, form: form.key)
        outcome.warnings += try await idWarnings
    }

    private func open(_ columns: ColumnMap) async throws -> ImportSource {
        try await store.files.withPath(of: .imported(outcome.id)) { path in
            try await onDiskThread { try ImportSource(path: path, columns: columns) }
        }
    }

    /// Parses the file into a staging database. The two halves of each chunk are parsed concurrently, while the
    /// previous chunk is stored and the next is split into cells.
    private mutating func stage(
        _ columns: ColumnMap, _ reader: RowReader, _ importVisibility: ImportVisibility
    ) async throws -> (ImportStaging, Int, String) {
        let (source, stage) = try await (open(columns), ImportStaging(in: store.folder))
        var (remarks, count, ready) = (ImportWarnings(), 0, [ImportedRow]())
        defer {
            let map = source.columns
            outcome.columns = zip(zip(map.headings, map.targets), remarks.examples + map.headings.map { _ in "" }).map {
                ImportColumn(
                    heading: $0.0, target: $0.1.description, example: $1,
                    visibility: importVisibility.visibility(of: $0.1, headed: $0.0))
            }
            (outcome.badRows, outcome.badRowCount) = (remarks.badRows, remarks.badRowCount)
            outcome.warnings = remarks.warnings(
                firstStatus: importVisibility.access.project.settings.statuses.first ?? "")
        }
        var chunk = try await onDiskThread { try source.next() }
        while let cells = chunk {
            let (map, noun, middle, before) = (source.columns, source.noun, cells.count / 2, ready)
            async let added: Void = stage.add(before)
            async let next = onDiskThread { try source.next() }
            async let first = reader.parse(cells[..<middle], under: map, each: noun)
            async let second = reader.parse(cells[middle...], under: map, each: noun)
            let halves = try await [first, second]
            for half in halves { remarks.append(half.remarks) }
            try await added
            (ready, chunk) = (halves.flatMap(\.rows), try await next)
            count += ready.count
            try await reportProgress(source.progress * Self.readingShare)
        }
        try await stage.add(ready)
        return (stage, count, source.noun)
    }

    /// Infers the order of day and month from the file's other dates. Throws if they do not show it, or disagree.
    private func dateOrder(_ columns: ColumnMap, _ need: RowReader.NeedsDateOrder) async throws -> ParsedTime.Order {
        let source = try await open(columns)
        let orders = try await onDiskThread {
            var orders = Set<ParsedTime.Order>()
            while let rows = try source.next() {
                for index in [source.columns[.createdAt], source.columns[.cleanedAt]].compactMap(\.self) {
                    orders.formUnion(rows.compactMap { $0.cells.dropFirst(index).first.flatMap(ParsedTime.order) })
                }
            }
            return orders
        }
        guard let order = orders.first, orders.count == 1 else {
            throw Problem.unreadableFile(
                """
                \(source.noun) \(need.number): \(need.text.quoted) \(ParsedTime.ambiguity), and the other dates \
                \(orders.isEmpty ? "do not tell" : "go both ways"). Choose the date order: dmy or mdy.
                """)
        }
        return order
    }

    /// Stores the staged rows in batches, preparing the next batch while one is stored.
    private mutating func write(
        _ count: Int, from stage: ImportStaging, _ importVisibility: ImportVisibility, form: String
    ) async throws {
        let (access, awaitsRelease) = (importVisibility.access, importVisibility.awaitsRelease)
        let (store, towns, now, isDryRun) = (
            self.store, importer.towns, self.store.clock(), outcome.options.isDryRun == true
        )
        @Sendable func batch(at start: Int, after repeats: ImportBatch.Repeats) async throws -> ImportBatch {
            try await stage.rows(start..<start + ImportBatch.size) {
                ImportBatch(
                    $0, after: repeats, in: access, form: form, awaitsRelease: awaitsRelease, towns: towns, now: now)
            }
        }
        var next = try await batch(at: 0, after: ImportBatch.Repeats())
        for start in stride(from: 0, to: count, by: ImportBatch.size) {
            let (present, end) = (next, min(start + ImportBatch.size, count))
            async let following = batch(at: end, after: present.repeats)
            if isDryRun {
                outcome.added += try await store.read { try present.countNew(in: access, $0) }
                outcome.awaitedPhotos += present.photoNames.count
            } else {
                if (start / ImportBatch.size).isMultiple(of: Self.batchesPerCheckpoint) { await store.checkpoint() }
                outcome.added += try await insert(present, indexesAtOnce: count <= Importer.maxIndexedAtOnce)
            }
            outcome.known = end - outcome.added
            // A real run saves its progress with each batch, because a separate write would wait for a checkpoint.
            try await reportProgress(
                Self.readingShare + (1 - Self.readingShare) * Double(end) / Double(count), saving: isDryRun)
            next = try await following
            // Return free memory to the system, or each thread's heap would stay at its peak size.
            malloc_trim(0)
        }
        if !isDryRun { await store.checkpoint(shrinking: true) }
    }

    private func insert(_ batch: ImportBatch, indexesAtOnce: Bool) async throws -> Int {
        let (count, jobs) = try await store.writeInBulk { [stored, outcome] db, now in
            try db.imports.save(outcome)
            let keys = try batch.insert(for: outcome.id, in: stored.access(db), db)
            let jobs = IndexReports.covering(keys)
            // Delay indexing, which would slow the import. The jobs are made due when the import ends.
            for job in jobs { try db.jobs.enqueue(job, lane: IndexReports.kind, at: now + .minutes(5)) }
            return (keys.count, jobs)
        }
        for job in jobs where indexesAtOnce { try await store.perform(job) }
        return count
    }

    private mutating func reportProgress(_ progress: Double, saving: Bool = true) async throws {
        try Task.checkCancellation()
        outcome.progress = progress
        guard saving, .now - savedAt > .milliseconds(500) else { return }
        savedAt = .now
        try await store.write { [outcome] db, _ in try db.imports.save(outcome) }
    }
}

extension ImportOptions {
    var order: ParsedTime.Order? {
        get throws(Problem) {
            switch dateOrder {
            case nil: nil
            case "dmy": .dayFirst
            case "mdy": .monthFirst
            default: throw .invalid("date_order", "must be dmy or mdy")
            }
        }
    }
}
