import Database
import Formats
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// A file whose rows have been parsed into a staging database.
struct StagedFile: Sendable {
    let stage: ImportStaging
    let count: Int
    /// The number of rows that were passed over because they are the project's own reports, from an export.
    let ownCount: Int
    /// The word for a row in messages.
    let noun: String
    /// The key of the field that holds the rows' ids, if they have any.
    let idKey: String?
}

extension RunningImport {
    /// Parses the file into a staging database. The two halves of each chunk are parsed concurrently, while the
    /// previous chunk is stored and the next is split into cells.
    mutating func stage(_ columns: ColumnMap, _ reader: RowReader, _ visibility: ImportVisibility) async throws
        -> StagedFile
    {
        let (source, stage) = try await (open(columns), ImportStaging(in: store.folder))
        var (remarks, count, ownCount, ready) = (ImportWarnings(), 0, 0, [ImportedRow]())
        defer { describe(source, remarks, ownCount: ownCount, visibility) }
        var chunk = try await onDiskThread { try source.next() }
        while let all = chunk {
            let (map, noun, before) = (source.columns, source.noun, ready)
            let cells = try await withoutOwnReports(all, idColumn: map[.id])
            async let added: Void = stage.add(before)
            async let next = onDiskThread { try source.next() }
            async let first = reader.parse(cells[..<(cells.count / 2)], under: map, each: noun)
            async let second = reader.parse(cells[(cells.count / 2)...], under: map, each: noun)
            let halves = try await [first, second]
            for half in halves { remarks.append(half.remarks) }
            try await added
            (ready, chunk) = (halves.flatMap(\.rows), try await next)
            (count, ownCount) = (count + ready.count, ownCount + all.count - cells.count)
            try await reportProgress(source.progress * Self.readingShare)
        }
        try await stage.add(ready)
        let idKey = source.columns[.id].map { source.columns.headings[$0].asFieldKey ?? ColumnTarget.Part.id.rawValue }
        return StagedFile(stage: stage, count: count, ownCount: ownCount, noun: source.noun, idKey: idKey)
    }

    /// Infers the order of day and month from the file's other dates. Throws if they do not show it, or disagree.
    func dateOrder(_ columns: ColumnMap, _ need: RowReader.NeedsDateOrder) async throws -> ParsedTime.Order {
        let source = try await open(columns)
        let orders = try await onDiskThread {
            var orders = Set<ParsedTime.Order>()
            while let rows = try source.next() {
                for index in [source.columns[.createdAt], source.columns[.cleanedAt]].compactMap(\.self) {
                    orders.formUnion(
                        rows.compactMap { ($0.cells.dropFirst(index).first?.asBareCell).flatMap(ParsedTime.order) })
                }
            }
            return orders
        }
        guard let order = orders.first, orders.count == 1 else {
            throw Problem.unclearDateOrder(
                of: need.text, at: "\(source.noun) \(need.number)", othersDisagree: !orders.isEmpty)
        }
        return order
    }

    private func open(_ columns: ColumnMap) async throws -> ImportSource {
        let (options, scratchPath) = (try outcome.options.file, store.folder.newIncomingPath())
        return try await store.files.withPath(of: .imported(outcome.id)) { path in
            try await onDiskThread {
                try ImportSource(path: path, options: options, columns: columns, scratchPath: scratchPath)
            }
        }
    }

    /// Drops the rows whose id is that of one of the project's reports. An export may have rounded positions and lack
    /// private values, so such a row changes nothing.
    private func withoutOwnReports(_ rows: [ImportSource.Row], idColumn: Int?) async throws -> [ImportSource.Row] {
        guard let idColumn else { return rows }
        let ids = rows.map { idColumn < $0.cells.count ? Report.ID($0.cells[idColumn]) : nil }
        guard ids.contains(where: { $0 != nil }) else { return rows }
        let own = try await store.read { [project = stored.projectKey] db in
            Set<Report.ID>(
                try db.values(
                    "SELECT id FROM reports WHERE project_key = \(project) AND id IN \(list: ids.compactMap(\.self))"))
        }
        return zip(rows, ids).filter { $1.map(own.contains) != true }.map(\.0)
    }

    private mutating func describe(
        _ source: ImportSource, _ remarks: ImportWarnings, ownCount: Int, _ visibility: ImportVisibility
    ) {
        let map = source.columns
        outcome.columns = map.headings.indices.map { index in
            ImportColumn(
                heading: map.headings[index], target: map.targets[index].description,
                example: map.samples[index].values.first?.asLine(maxLength: 60) ?? "",
                visibility: visibility.visibility(of: map.targets[index], headed: map.headings[index]))
        }
        (outcome.badRows, outcome.badRowCount) = (remarks.badRows, remarks.badRowCount)
        (outcome.sheets, outcome.values, outcome.undated) = (source.sheets, remarks.values, remarks.undatedCount)
        outcome.warnings = remarks.warnings(firstStatus: visibility.access.project.settings.statuses.first ?? "")
        if let warning = source.warning { outcome.warnings.append(warning) }
        guard ownCount > 0 else { return }
        outcome.warnings.append(
            "This project’s own export adds and changes nothing, and the file has \(ownCount.counting("row")) of it.")
    }
}
