import Cryptography
import TrigpointAPI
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
    /// Its `RowFingerprint`, as that is stored.
    var fingerprint: String
    /// The `content` that it would have had in the first release. It is set only in a project with such imports.
    var formerContent: Int64?
}

extension SHA256Digest {
    /// The digest of a row, shortened to a `RowIdentity.content`.
    var asRowContent: Int64 { description.storedHash }
}
