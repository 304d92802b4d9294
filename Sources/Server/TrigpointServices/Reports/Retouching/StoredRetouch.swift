import Database
import Foundation
import TrigpointAPI
import TrigpointCommon

/// What makes a photo's public copy: people's edits and, where the project hides faces, the boxes that were found.
struct StoredRetouch {
    /// The values of `photos.hiding`. It is NULL if there were no models to check the photo with.
    enum State: String, DatabaseValueConvertible {
        /// The models are about to check it.
        case awaited
        case automatic
        case manual
    }

    static let columns: SQL = "photos.retouch, photos.found_blackouts, photos.hiding"

    let edits: Retouch?
    /// The automatic blackouts that apply.
    let found: [Region]
    /// Nil if the project does not hide faces.
    let hiding: Hiding?

    init(_ row: inout Row, in project: ProjectRecord) throws {
        edits = try row["retouch", as: String?.self].map { try JSONDecoder().decode(Retouch.self, from: Data($0.utf8)) }
        guard project.has(.hideFaces) else {
            (found, hiding) = ([], nil)
            return
        }
        found = try row.json("found_blackouts")
        hiding =
            switch try row["hiding", as: State?.self] {
            case .automatic: .automatic
            case .manual: .manual
            case .awaited: .waiting
            case nil: project.has(.holdForRelease) ? .manual : .waiting
            }
    }

    var whole: Retouch? {
        guard !found.isEmpty else { return edits }
        var whole = edits ?? Retouch()
        whole.blackouts = (whole.blackouts ?? []) + found
        return whole
    }
}

extension Hiding? {
    /// Whether outsiders get the photo's public copy, and not a blurred picture.
    package func showsPhoto(ofReleasedReport isReleased: Bool) -> Bool {
        self == .automatic || isReleased && self != .waiting
    }
}
