import Database
import TrigpointAPI
import TrigpointCommon

/// The values of a report that a row of an imported file can set.
package struct ImportedValues: Codable, Equatable, Sendable {
    /// The built-in values, with their slots in a `RowFingerprint`. The raw values are stored.
    package enum Part: UInt8, CaseIterable {
        case title, description, position, date, status, photos

        package var slot: RowFingerprint.Slot { RowFingerprint.Slot(builtIn: rawValue) }
    }

    package var title, description, status: String
    package var fields: [String: FieldValue]
    /// Nil if the row has no date.
    package var createdAt: Timestamp?
    package var cleanedAt: Timestamp?
    private var latitude, longitude: Double?

    package init(
        title: String, description: String, status: String, fields: [String: FieldValue], position: Coordinate?,
        createdAt: Timestamp?, cleanedAt: Timestamp?
    ) {
        (self.title, self.description, self.status, self.fields) = (title, description, status, fields)
        (self.createdAt, self.cleanedAt) = (createdAt, cleanedAt)
        (latitude, longitude) = (position?.latitude, position?.longitude)
    }

    package var position: Coordinate? {
        latitude.flatMap { latitude in longitude.flatMap { Coordinate(latitude: latitude, longitude: $0) } }
    }

    package func fingerprint(photos: [String] = []) -> RowFingerprint {
        var fingerprint = RowFingerprint(capacity: Part.allCases.count + fields.count)
        fingerprint.add(title, in: Part.title.slot)
        fingerprint.add(description, in: Part.description.slot)
        let microdegrees = { (degrees: Double) in String(Int((degrees * 1e6).rounded())) }
        fingerprint.add(
            position.map { microdegrees($0.latitude) + " " + microdegrees($0.longitude) }, in: Part.position.slot)
        fingerprint.add(createdAt.map { String($0.milliseconds / 1000) }, in: Part.date.slot)
        fingerprint.add(cleanedAt.map { status + " " + String($0.milliseconds / 1000) } ?? status, in: Part.status.slot)
        if !photos.isEmpty { fingerprint.add(photos.joined(separator: "\n"), in: Part.photos.slot) }
        for (key, value) in fields { fingerprint.add(value.description, in: RowFingerprint.Slot(field: key)) }
        return fingerprint
    }

    /// Returns these values with what a row has changed since it had the fingerprint `earlier`.
    ///
    /// What the file has not changed stays, even if someone has edited it in the meantime.
    func updated(to row: ImportedValues, since earlier: RowFingerprint) -> ImportedValues {
        let new = row.fingerprint()
        var result = taking(from: row) { part in
            // A row without a position leaves the one that its photo gave.
            new.differs(from: earlier, in: part.slot) && (part != .position || row.position != nil)
        }
        let wasImported = { (key: String, value: FieldValue) in
            earlier.has(value.description, in: RowFingerprint.Slot(field: key))
        }
        result.fields = fields.filter { row.fields[$0] != nil || !wasImported($0, $1) }
        for (key, value) in row.fields where !wasImported(key, value) { result.fields[key] = value }
        return result
    }

    /// Returns these values with a change taken back, apart from what has been changed again since.
    func reverting(from after: ImportedValues, to before: ImportedValues) -> ImportedValues {
        let (present, left) = (fingerprint(), after.fingerprint())
        var result = taking(from: before) { !present.differs(from: left, in: $0.slot) }
        for key in Set(after.fields.keys).union(before.fields.keys) where fields[key] == after.fields[key] {
            result.fields[key] = before.fields[key]
        }
        return result
    }

    private func taking(from other: ImportedValues, where isTaken: (Part) -> Bool) -> ImportedValues {
        var result = self
        if isTaken(.title) { result.title = other.title }
        if isTaken(.description) { result.description = other.description }
        if isTaken(.position) { (result.latitude, result.longitude) = (other.latitude, other.longitude) }
        if isTaken(.date) { result.createdAt = other.createdAt }
        if isTaken(.status) { (result.status, result.cleanedAt) = (other.status, other.cleanedAt) }
        return result
    }
}

extension ReportRecord {
    package var importedValues: ImportedValues {
        ImportedValues(
            title: content.title, description: content.description, status: status, fields: fields, position: position,
            createdAt: createdAt, cleanedAt: cleanedAt)
    }
}

extension SQL {
    /// A condition on `reports` for those that were imported with no date. Their `created_at` is the time of the
    /// import.
    package static let isUndatedReport: SQL = "local_date = ''"
}
