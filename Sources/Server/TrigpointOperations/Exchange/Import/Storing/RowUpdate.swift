import Database
import Foundation
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// A row that has been imported before, and may change its report.
struct RowUpdate: Sendable {
    /// Rows per transaction. Each is far more work than a new one.
    static let batchSize = 500

    /// What the row changes.
    struct Effect: Sendable {
        let number: Int
        /// Such as `title` and `status`. It may be empty.
        let names: [String]
        /// The number of its photos that are still to be sent.
        let awaitedPhotos: Int
    }

    private let row: ImportedRow
    private let match: RowMatcher.Match
    private let context: ImportContext

    /// Returns nil if there is evidently nothing to do.
    init?(_ row: ImportedRow, _ match: RowMatcher.Match, _ context: ImportContext) {
        // Only its place in the file identifies a row with no id once the mapping changes, so that is kept up to date.
        let hasMoved = row.reference == nil && match.origin != context.identity(of: row).origin
        guard match.fingerprint != row.fingerprint || !row.photos.isEmpty || hasMoved else { return nil }
        (self.row, self.match, self.context) = (row, match, context)
    }

    /// Applies the row. With no `run`, it only works out what that would do.
    func apply(run: ImportRunKey?, in access: ProjectAccess, _ db: Connection, at now: Timestamp) throws -> Effect {
        let values = ImportedValues(
            title: row.title, description: row.description, status: row.status,
            fields: try JSONDecoder().decode([String: FieldValue].self, from: Data(row.fields.utf8)),
            position: row.position,
            createdAt: row.createdAt, cleanedAt: row.cleanedAt)
        let earlier = match.fingerprint.flatMap { RowFingerprint(databaseValue: .text($0)) }
        let update = try db.importedReports.update(of: match.key, to: values, since: earlier, in: access)
        let hasOtherPhotos =
            earlier?.differs(from: values.fingerprint(photos: row.photos), in: ImportedValues.Part.photos.slot) ?? true
        let newPhotos =
            update != nil && hasOtherPhotos ? try db.imports.unknownPhotos(among: row.photos, for: match.key) : []
        let awaited: Int =
            row.photos.isEmpty
            ? 0 : try db.value("SELECT COUNT(*) FROM awaited_photos WHERE report_key = \(match.key)") ?? 0
        let effect = Effect(
            number: row.number, names: (update?.names ?? []) + (newPhotos.isEmpty ? [] : ["photos"]),
            awaitedPhotos: awaited + newPhotos.count)
        guard let run else { return effect }

        if !row.photos.isEmpty { try db.imports.awaitPhotos(newPhotos, for: match.key, from: context.id) }
        guard let update else { return effect }
        if !effect.names.isEmpty {
            try db.importedReports.apply(
                update, run: run, holds: context.awaitsRelease, in: access, towns: context.towns, at: now)
        }
        try db.importedReports.setRow(of: match.key, context.identity(of: row), fingerprint: row.fingerprint)
        return effect
    }
}
