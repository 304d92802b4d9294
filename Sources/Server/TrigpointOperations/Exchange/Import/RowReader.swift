import Cryptography
import Formats
import Foundation
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// A row that has been parsed and validated.
struct ImportedRow: Sendable {
    var number: Int
    var reference: String?
    var position: Coordinate?
    var createdAt, cleanedAt: Timestamp?
    var title, description, status: String
    /// The field values, as JSON.
    var fields: String
    var votes: Int
    /// The photos' file names.
    var photos: [String]
    /// A hash of the row's content that ignores formatting. Report ids derive from it, so never change the formula.
    var digest: SHA256Digest
    /// `createdAt` as written in the file, ignoring the project's time zone. Report ids begin with it.
    var writtenAt: Timestamp?
}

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

    private static let pictureTypes: Set<Substring> = ["jpg", "jpeg", "png", "heic", "heif", "avif", "webp"]
    private static let maxPhotos = 20
    private static let totals: Set = ["total", "totals", "grandtotal", "sum", "average"]

    private var remarks = ImportWarnings()
    private let project: ProjectRecord
    private let zone: TimeZone
    private let fields: [String: FormField]
    private let statuses: [String: String]
    private let dateOrder: ParsedTime.Order?
    private let salt: String
    private let latest: Timestamp
    private var columns: ColumnMap
    /// A cache of parsed choices, by field key and text. Choices repeat often and are slow to look up.
    private var choiceCache: [String: [String: FieldValue]] = [:]
    private var parts: [ColumnTarget.Part: (index: Int, key: String, isUTC: Bool)] = [:]

    /// - Parameter salt: A secret. Without it, a report's id would let people test guesses at its exact position or
    ///   private values.
    init(
        project: ProjectRecord, form: ReportForm, columns: ColumnMap, dateOrder: ParsedTime.Order?, salt: String,
        now: Timestamp
    ) {
        (self.project, zone) = (project, project.zone)
        (self.columns, self.dateOrder, self.salt) = (columns, dateOrder, salt)
        fields = Dictionary(form.fields.map { ($0.key, $0) }) { first, _ in first }
        statuses = Dictionary(project.settings.statuses.map { ($0.asFieldKey ?? $0, $0) }) { first, _ in first }
        latest = now + .days(1)
    }

    /// Parses the rows, leaving out the invalid ones. It can run on several chunks of a file concurrently.
    func parse(
        _ rows: ArraySlice<ImportSource.Row>, under columns: ColumnMap, each noun: String
    ) async throws -> (rows: [ImportedRow], remarks: ImportWarnings) {
        try await onDiskThread {
            var reader = self
            reader.columns = columns
            return try (reader.read(rows, each: noun), reader.remarks)
        }
    }

    private mutating func read(
        _ rows: ArraySlice<ImportSource.Row>, each noun: String
    ) throws(NeedsDateOrder) -> [ImportedRow] {
        for case (let index, .part(let part)) in columns.targets.enumerated() {
            let heading = columns.headings[index]
            parts[part] = (index, heading.asFieldKey ?? part.rawValue, heading.lowercased().contains("utc"))
        }
        var good: [ImportedRow] = []
        for row in rows {
            remarks.noteExamples(row.cells)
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
        if let fault = row.fault { throw Fault(text: " \(fault)") }
        guard row.cells.dropFirst(columns.targets.count).allSatisfy({ $0.allSatisfy(\.isWhitespace) }) else {
            throw Fault(text: " has more cells than there are headings. Look for a separator inside a value")
        }
        let cells = try zip(row.cells, columns.headings).map(Self.trimmed)
        let parts = parts
        let cell = { (part: ColumnTarget.Part) in
            parts[part].flatMap { $0.index < cells.count ? cells[$0.index].nonEmpty : nil }
        }

        if cell(.createdAt) == nil, let label = cells.first, label.utf8.first ?? 0 > 0x40,
            Self.totals.contains(label.headingKey)
        {
            throw Fault(text: " is a row of totals")
        }
        let photos = cell(.photo).flatMap(Self.fileNames) ?? []
        var position = try row.position ?? position(latitude: cell(.latitude), longitude: cell(.longitude))
        // Programs write 0, 0 when they have no position.
        if position?.latitude == 0, position?.longitude == 0 { position = nil }
        guard position != nil || !photos.isEmpty else { throw Fault(text: " has no position") }
        let moment =
            cell(.timeOfDay).map { $0.utf8.count > 16 ? $0 : "\(cell(.createdAt) ?? "") \($0)" } ?? cell(.createdAt)
        let (created, cleaning) = try (time(moment, in: .createdAt, row), time(cell(.cleanedAt), in: .cleanedAt, row))
        let createdAt = created?.moment
        var cleanedAt = cleaning?.moment
        if let start = createdAt, let end = cleanedAt, end < start {
            // A date without a time means midnight, so it can be up to a day before the report.
            guard start - end < .days(1) else { throw fault(.cleanedAt, cell(.cleanedAt), "is before the report") }
            cleanedAt = start
        }
        let (title, description) = (cell(.title)?.asLine(maxLength: .max) ?? "", cell(.description) ?? "")
        guard title.unicodeScalars.count <= TextLimit.title else {
            throw Fault(text: " has a title of more than \(TextLimit.title) characters")
        }
        guard let votes = Int(cell(.votes) ?? "0"), abs(Double(votes)) <= 1e9 else {
            throw fault(.votes, cell(.votes), "is not a whole number")
        }
        let status = cell(.status).flatMap { statuses[$0] ?? statuses[$0.asFieldKey ?? $0] }
        let cleaned =
            status == nil && cell(.status) == nil && cleanedAt != nil
            ? project.settings.statuses(meaning: .cleaned).first : nil

        var given: [(key: String, value: FieldValue)] = []
        let hasDecimalCommas = cell(.latitude)?.utf8.contains(UInt8(ascii: ",")) == true
        for case (let text, .field(let key)) in zip(cells, columns.targets) where !text.isEmpty {
            given.append((key, Self.value(text, hasDecimalCommas: hasDecimalCommas)))
        }
        let isCleaned = (status ?? cleaned).map(project.settings.meaning) == .cleaned
        var leftOver: [ColumnTarget.Part] = [.id]
        if status == nil { leftOver.append(.status) }
        if photos.isEmpty { leftOver.append(.photo) }
        if !isCleaned { leftOver.append(.cleanedAt) }
        var values = given.map { key, value in (key: key, value: converted(value, toField: key, cells)) }
        for part in leftOver {
            guard let text = cell(part), var key = parts[part]?.key else { continue }
            while values.contains(where: { $0.key == key }) { key += "_" }
            values.append((key, .text(text)))
        }
        guard values.count <= ReportContent.maxFields else {
            throw Fault(text: " has more than \(ReportContent.maxFields) fields")
        }
        if status == nil, let word = cell(.status) { remarks.noteUnknownStatus(word) }
        if createdAt == nil, parts[.createdAt] != nil { remarks.noteUndatedRow() }

        let facts = [
            salt, cell(.id), position?.latitude.fixed(6), position?.longitude.fixed(6), title, description,
            created.map { String($0.asWritten.milliseconds / 1000) },
            cleaning.map { String($0.asWritten.milliseconds / 1000) },
            cell(.status)?.lowercased(), cell(.photo),
        ]
        let answers = given.sorted { $0.key < $1.key }.flatMap { [$0.key, $0.value.description.lowercased()] }
        return ImportedRow(
            number: row.number, reference: cell(.id), position: position, createdAt: createdAt,
            cleanedAt: isCleaned ? cleanedAt : nil,
            title: title, description: description, status: status ?? cleaned ?? project.settings.statuses.first ?? "",
            fields: String(decoding: try Dictionary(uniqueKeysWithValues: values).fastJSONBytes(), as: UTF8.self),
            votes: votes,
            photos: photos, digest: SHA256Digest(ofParts: facts + answers), writtenAt: created?.asWritten)
    }

    private func position(latitude: String?, longitude: String?) throws(Fault) -> Coordinate? {
        guard latitude != nil || longitude != nil else { return nil }
        func degrees(_ text: String?, _ axis: DegreesParser, _ part: ColumnTarget.Part) throws(Fault) -> Double {
            guard let text else { throw Fault(text: " has no \(part.rawValue)") }
            do { return try axis.read(text) } catch { throw fault(part, text, error.description) }
        }
        return try Coordinate(
            latitude: degrees(latitude, .latitude, .latitude), longitude: degrees(longitude, .longitude, .longitude))
    }

    /// Parses a time. `asWritten` does not depend on the project's time zone, which may change between two runs.
    private func time(
        _ text: String?, in part: ColumnTarget.Part, _ row: ImportSource.Row
    ) throws -> (moment: Timestamp, asWritten: Timestamp)? {
        guard let text else { return nil }
        let moment: Timestamp
        let asWritten: Timestamp
        do {
            switch try ParsedTime(text, order: dateOrder) {
            case .moment(let given): (moment, asWritten) = (given, given)
            case .local(let time):
                asWritten = time.moment(at: .utc)
                moment = parts[part]?.isUTC == true ? asWritten : time.moment(at: zone.offset(whenClocksShow: time))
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

    /// Converts a value to its form field's type and spelling. A value that does not fit is kept as text, with a
    /// warning, because old reports need not match the current form.
    private mutating func converted(_ value: FieldValue, toField key: String, _ cells: [String]) -> FieldValue {
        guard let field = fields[key] else { return value }
        let text = columns.targets.firstIndex(of: .field(key)).map { FieldValue.text(cells[$0]) } ?? value
        if let read = choiceCache[key]?[text.description] { return read }
        if let read = try? field.read(field.kind == .number ? value : text) {
            if field.kind == .choice, choiceCache[key]?.count ?? 0 < 1000 {
                choiceCache[key, default: [:]][text.description] = read
            }
            return read
        }
        remarks.noteInvalidValue(in: field.title)
        return text
    }

    private func fault(_ part: ColumnTarget.Part, _ text: String?, _ reason: String) -> Fault {
        Fault(
            text:
                ": \(parts[part].map { columns.headings[$0.index] } ?? part.rawValue) \((text ?? "").quoted) \(reason)"
        )
    }

    private static func trimmed(_ cell: String, under heading: String) throws(Fault) -> String {

        do {
            return try (cell.isTidyASCII ? cell : cell.trimmingCharacters(in: .whitespacesAndNewlines)).checked(
                maxLength: TextLimit.text)
        } catch {
            throw Fault(text: ": \(heading) \(error)")
        }
    }

    /// Parses the text as a number if that loses nothing but trailing decimal zeros. Otherwise it stays text.
    private static func value(_ text: String, hasDecimalCommas: Bool) -> FieldValue {
        let digits = text.utf8.drop { $0 == UInt8(ascii: "-") }
        let mark = UInt8(ascii: hasDecimalCommas ? "," : ".")
        func isDigit(_ byte: UInt8?) -> Bool { (0x30...0x39).contains(byte ?? 0) }
        // Accept thousands separators only together with a decimal mark, where they are unambiguous.
        if digits.contains(mark), isDigit(digits.first), digits.count <= 20,
            !digits.allSatisfy({ isDigit($0) || $0 == mark }),
            let number = try? Double(typed: text)
        {
            return .number(number)
        }
        guard digits.count <= 16, isDigit(digits.first), isDigit(digits.last),
            digits.allSatisfy({ isDigit($0) || $0 == mark }),
            digits.count(where: { isDigit($0) }) <= 15,
            digits.first != UInt8(ascii: "0") || !isDigit(digits.dropFirst().first),
            let number = Double(hasDecimalCommas ? text.replacing(",", with: ".") : text)
        else { return .text(text) }
        return .number(number)
    }

    /// Returns the picture file names in a cell, or nil if it holds anything else. URLs are never fetched.
    private static func fileNames(in text: String) -> [String]? {
        func isPicture(_ name: String) -> Bool {
            !name.contains("://")
                && pictureTypes.contains(name.lowercased().split(separator: ".").dropFirst().last ?? "")
        }
        let lists = [";|\n,", ";|\n"].map { separators in
            text.split(whereSeparator: separators.contains).map { $0.trimmingCharacters(in: .whitespaces) }
        }
        return lists.first { $0.count <= maxPhotos && $0.allSatisfy(isPicture) }
    }
}
