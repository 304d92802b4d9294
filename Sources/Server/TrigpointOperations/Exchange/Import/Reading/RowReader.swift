import Cryptography
import Formats
import Foundation
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// Parses a file's rows into `ImportedRow`s, and collects errors and warnings for the user.
struct RowReader: Sendable {
    struct Fault: Error {
        let text: String
    }

    /// Thrown at the first date whose day and month are ambiguous, when no date order is known.
    struct NeedsDateOrder: Error {
        let number: Int
        let text: String
    }

    /// A time, and how it is written. The latter does not depend on the project's time zone, which may change.
    private typealias Time = (moment: Timestamp, asWritten: Timestamp)

    var dateOrder: ParsedTime.Order?
    /// Whether to work out each row's `formerContent`.
    var findsFormerContent = false
    private var remarks = ImportWarnings()
    private let project: ProjectRecord
    private let zone: TimeZone
    private let fields: [String: FormField]
    private let salt: String
    private let latest: Timestamp
    private var valueMap: ValueMap
    private var columns: ColumnMap
    /// The column of each part, by its `ordinal`.
    private var parts: [(index: Int, key: String, isUTC: Bool)?] = ColumnTarget.Part.allCases.map { _ in nil }
    private var photoColumns: [(index: Int, key: String)] = []
    private var isEastFirst = false

    /// - Parameter salt: A secret. Without it, a report's id would let people test guesses at its exact position or
    ///   private values.
    init(project: ProjectRecord, form: ReportForm, columns: ColumnMap, values: ValueMap, salt: String, now: Timestamp) {
        (self.project, zone, self.columns, valueMap, self.salt) = (project, project.zone, columns, values, salt)
        fields = Dictionary(form.fields.map { ($0.key, $0) }) { first, _ in first }
        latest = now + .days(1)
    }

    /// Parses the rows, leaving out the invalid ones. It can run on several chunks of a file concurrently.
    func parse(_ rows: ArraySlice<ImportSource.Row>, under columns: ColumnMap, each noun: String) async throws -> (
        rows: [ImportedRow], remarks: ImportWarnings
    ) {
        try await onDiskThread {
            var reader = using(columns)
            var parsed = try reader.read(rows, each: noun)
            guard findsFormerContent else { return (parsed, reader.remarks) }
            var former = using(columns.byNamesOnly)
            let same = former.columns.targets == columns.targets ? parsed : (try? former.read(rows, each: noun)) ?? []
            let contents = Dictionary(same.map { ($0.number, $0.digest.asRowContent) }) { first, _ in first }
            for index in parsed.indices { parsed[index].formerContent = contents[parsed[index].number] }
            return (parsed, reader.remarks)
        }
    }

    private func using(_ columns: ColumnMap) -> RowReader {
        var reader = self
        reader.columns = columns
        for case (let index, .part(let part)) in columns.targets.enumerated() {
            let heading = columns.headings[index]
            let key = heading.asFieldKey ?? part.rawValue
            // The servers of Kobo and ArcGIS write their own times in UTC, and do not say so.
            let isServers =
                heading == "_submission_time" || heading == "CreationDate" && columns.headings.contains("GlobalID")
            reader.parts[part.ordinal] = (index, key, isServers || heading.lowercased().contains("utc"))
            if part == .photo { reader.photoColumns.append((index, key)) }
            if part == .position { reader.isEastFirst = PositionLayout.isEastFirst(heading) }
        }
        return reader
    }

    private mutating func read(_ rows: ArraySlice<ImportSource.Row>, each noun: String) throws(NeedsDateOrder)
        -> [ImportedRow]
    {
        var good: [ImportedRow] = []
        for row in rows {
            do {
                good.append(try read(row))
            } catch let need as NeedsDateOrder {
                throw need
            } catch {
                remarks.noteBadRow("\(noun) \(row.number)\((error as? Fault)?.text ?? ": \(error)").")
            }
        }
        return good
    }

    private mutating func read(_ row: ImportSource.Row) throws -> ImportedRow {
        let cells = try cells(of: row)
        if cells.contains(where: holdsRows) { remarks.noteRunOnCell(inRow: row.number) }
        var (photos, photoCells, leftOver) = ([String](), [String](), [(key: String, text: String)]())
        for (index, key) in photoColumns where index < cells.count && !cells[index].isEmpty {
            photoCells.append(cells[index])
            if let names = cells[index].photoNames { photos += names } else { leftOver.append((key, cells[index])) }
        }
        guard photos.count <= String.maxPhotoNames else {
            throw Fault(text: " names more than \(String.maxPhotoNames) photos")
        }
        let position = try row.position ?? position(in: cells)
        guard position != nil || !photos.isEmpty else { throw Fault(text: " has no position") }
        let (title, description) = (
            cell(.title, in: cells)?.asLine(maxLength: .max) ?? "", cell(.description, in: cells) ?? ""
        )
        guard title.unicodeScalars.count <= TextLimit.title else {
            throw Fault(text: " has a title of more than \(TextLimit.title) characters")
        }
        guard let votes = Int(cell(.votes, in: cells) ?? "0"), abs(Double(votes)) <= 1e9 else {
            throw fault(.votes, cell(.votes, in: cells), "is not a whole number")
        }

        let (created, cleaning, cleanedAt) = try times(in: cells, of: row)
        let (reference, word) = (cell(.id, in: cells), cell(.status, in: cells))
        let mapped = word.map { valueMap.status(for: $0) }
        let implied = word == nil && cleanedAt != nil ? project.settings.statuses(meaning: .cleaned).first : nil
        let status = mapped?.value ?? implied ?? project.settings.statuses.first ?? ""
        let keepsCleanedAt = cleanedAt != nil && project.settings.meaning(of: status) == .cleaned

        var parts: [ColumnTarget.Part] = [.id]
        if mapped?.isMapped == true { parts.append(.status) }
        if !keepsCleanedAt { parts.append(.cleanedAt) }
        for part in parts {
            if let text = cell(part, in: cells), let key = self.parts[part.ordinal]?.key {
                leftOver.append((key, text))
            }
        }
        let (given, fields) = try fieldValues(in: cells, adding: leftOver)
        if let word, let mapped, mapped.isMapped {
            remarks.note(word, of: ValueMap.statusTarget, becoming: mapped.value)
        }
        if created == nil { remarks.noteUndatedRow() }

        let facts = [
            salt, reference, position?.latitude.fixed(6), position?.longitude.fixed(6), title, description,
            created.map { String($0.asWritten.milliseconds / 1000) },
            cleaning.map { String($0.asWritten.milliseconds / 1000) },
            word?.lowercased(), photoCells.joined(separator: "\n").nonEmpty,
        ]
        let answers = given.sorted { $0.key < $1.key }.flatMap { [$0.key, $0.value.description.lowercased()] }
        let values = ImportedValues(
            title: title, description: description, status: status, fields: fields, position: position,
            createdAt: created?.moment, cleanedAt: keepsCleanedAt ? cleanedAt : nil)
        return ImportedRow(
            number: row.number, reference: reference, position: position, createdAt: values.createdAt,
            cleanedAt: values.cleanedAt, title: title, description: description, status: status,
            fields: String(decoding: try fields.fastJSONBytes(), as: UTF8.self), votes: votes, photos: photos,
            digest: SHA256Digest(ofParts: facts + answers), writtenAt: created?.asWritten,
            fingerprint: values.fingerprint(photos: photos).text)
    }

    /// Returns the row's cells, trimmed. Throws if it is no row of data.
    private func cells(of row: ImportSource.Row) throws -> [String] {
        if let fault = row.fault { throw Fault(text: " \(fault)") }
        guard row.cells.dropFirst(columns.targets.count).allSatisfy({ $0.allSatisfy(\.isWhitespace) }) else {
            throw Fault(text: " has more cells than there are headings. Look for a separator inside a value")
        }
        let cells = try zip(row.cells, columns.headings).map { cell, heading in
            do {
                return try (cell.isTidyASCII ? cell : cell.trimmingCharacters(in: .whitespacesAndNewlines)).checked(
                    maxLength: TextLimit.text)
            } catch {
                throw Fault(text: ": \(heading) \(error)")
            }
        }
        if let label = cells.first, label.utf8.first ?? 0 > 0x40,
            parts[ColumnTarget.Part.createdAt.ordinal]?.index == 0 || cell(.createdAt, in: cells) == nil,
            label.isLabelOfTotals
        {
            throw Fault(text: " is a row of totals")
        }
        return cells
    }

    /// Whether a cell's further lines look like rows of the file, as when a stray quotation mark has swallowed them.
    private func holdsRows(_ cell: String) -> Bool {
        guard cell.utf8.count > 15, cell.utf8.contains(UInt8(ascii: "\n")), columns.targets.count > 2 else {
            return false
        }
        return cell.nonEmptyLines.dropFirst().contains { line in
            line.contains(where: \.isNumber)
                && ",;\t".contains { mark in line.count { $0 == mark } == columns.targets.count - 1 }
        }
    }

    private func cell(_ part: ColumnTarget.Part, in cells: [String]) -> String? {
        guard let index = parts[part.ordinal]?.index, index < cells.count, !cells[index].isEmpty else { return nil }
        return cells[index]
    }

    private func position(in cells: [String]) throws(Fault) -> Coordinate? {
        if let text = cell(.position, in: cells)?.asBareCell {
            do { return try columns.positions.position(in: text, isEastFirst: isEastFirst) } catch {
                throw fault(.position, text, error.description)
            }
        }
        let (north, east) = (cell(.latitude, in: cells)?.asBareCell, cell(.longitude, in: cells)?.asBareCell)
        guard north != nil || east != nil else { return nil }
        guard let north, let east else { throw Fault(text: " has no \(north == nil ? "latitude" : "longitude")") }
        do { return try columns.positions.position(north: north, east: east) } catch {
            throw error.axis == .north
                ? fault(.latitude, north, error.cause.description) : fault(.longitude, east, error.cause.description)
        }
    }

    /// Returns when the report was made, what the row says of its clean-up, and the time of that if it is credible.
    private mutating func times(in cells: [String], of row: ImportSource.Row) throws -> (Time?, Time?, Timestamp?) {
        let date = cell(.createdAt, in: cells)
        let moment =
            cell(.timeOfDay, in: cells).flatMap { clock in
                clock.utf8.count > 16 ? clock : date.map { "\($0) \(clock.asClockTime)" }
            } ?? date
        let created = try time(moment, in: .createdAt, row)
        guard let text = cell(.cleanedAt, in: cells) else { return (created, nil, nil) }
        do {
            let cleaning = try time(text, in: .cleanedAt, row)
            guard let start = created?.moment, let end = cleaning?.moment, end < start else {
                return (created, cleaning, cleaning?.moment)
            }
            // A date without a time means midnight, so it can be up to a day before the report.
            if start - end < .days(1) { return (created, cleaning, start) }
        } catch is Fault {}
        remarks.noteUnusableCleanUpDate()
        return (created, nil, nil)
    }

    private func time(_ text: String?, in part: ColumnTarget.Part, _ row: ImportSource.Row) throws -> Time? {
        guard let text = text?.asBareCell else { return nil }
        let moment: Timestamp
        let asWritten: Timestamp
        do {
            switch try ParsedTime(text, order: dateOrder) {
            case .moment(let given): (moment, asWritten) = (given, given)
            case .local(let time):
                asWritten = time.moment(at: .utc)
                moment =
                    parts[part.ordinal]?.isUTC == true ? asWritten : time.moment(at: zone.offset(whenClocksShow: time))
            }
        } catch ParsedTime.ambiguity {
            throw NeedsDateOrder(number: row.number, text: text)
        } catch {
            throw fault(part, text, error.description)
        }
        guard moment <= latest else { throw fault(part, text, "is in the future") }
        guard moment.milliseconds >= 0 else { throw fault(part, text, "is before 1970") }
        return (moment, asWritten)
    }

    /// Returns the fields' values as the file gives them, and as they are stored.
    ///
    /// - Parameter leftOver: Cells of built-in columns that would otherwise be lost.
    private mutating func fieldValues(
        in cells: [String], adding leftOver: [(key: String, text: String)]
    ) throws -> (given: [(key: String, value: FieldValue)], stored: [String: FieldValue]) {
        var (given, stored, leftOver) = ([(key: String, value: FieldValue)](), [String: FieldValue](), leftOver)
        let hasDecimalCommas = cell(.latitude, in: cells)?.utf8.contains(UInt8(ascii: ",")) == true
        for case (let text, .field(let key)) in zip(cells, columns.targets) where !text.isEmpty {
            let value = FieldValue.ofCell(text, hasDecimalCommas: hasDecimalCommas)
            given.append((key, value))
            guard let field = fields[key] else {
                stored[key] = value
                continue
            }
            if field.kind == .choice {
                let choice = valueMap.choice(for: text, in: field)
                stored[key] = .text(choice.value ?? text)
                guard choice.isMapped else { continue }
                remarks.note(text, of: ColumnTarget.field(key).description, becoming: choice.value)
                if choice.value != nil { leftOver.append(("original_\(key.prefix(50))", text)) }
            } else if let read = try? field.read(field.kind == .number ? value : .text(text)) {
                stored[key] = read
            } else {
                // Old reports need not match the current form.
                remarks.noteInvalidValue(in: field.title)
                stored[key] = .text(text)
            }
        }
        for (name, text) in leftOver {
            var key = name
            while stored[key] != nil { key += "_" }
            stored[key] = .text(text)
        }
        guard stored.count <= ReportContent.maxFields else {
            throw Fault(text: " has more than \(ReportContent.maxFields) fields")
        }
        return (given, stored)
    }

    private func fault(_ part: ColumnTarget.Part, _ text: String?, _ reason: String) -> Fault {
        Fault(
            text:
                ": \(parts[part.ordinal].map { columns.headings[$0.index] } ?? part.rawValue) \((text ?? "").quoted) \(reason)"
        )
    }
}
