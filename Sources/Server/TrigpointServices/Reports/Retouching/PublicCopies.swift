import Database
import Foundation
import TrigpointAPI
import TrigpointCommon

extension Photo {
    /// Gives it the addresses of its public copy: beside its own if `keepingPlain`, or else in their place.
    mutating func add(_ retouch: Retouch?, keepingPlain: Bool, in access: ProjectAccess) {
        let tag = retouch?.fingerprint
        cardURL = access.url(of: id, API.card, copy: tag)
        guard let retouch else { return }
        let sides = [(width, retouch.crop?.width), (height, retouch.crop?.height)].map { side, fraction in
            max(Int(exactly: (Double(side) * (fraction ?? 1)).rounded()) ?? side, 1)
        }
        let turn = (retouch.quarterTurns ?? 0) % 2
        publicCopy = PublicCopy(
            retouch: retouch, width: sides[turn], height: sides[1 - turn],
            thumbnailURL: access.url(of: id, API.thumbnail, copy: tag),
            previewURL: access.url(of: id, API.preview, copy: tag))
        if !keepingPlain { self = published }
    }

    /// As a stranger gets it.
    package var published: Photo {
        var photo = Photo(
            id: id, width: publicCopy?.width ?? width, height: publicCopy?.height ?? height,
            thumbnailURL: publicCopy?.thumbnailURL ?? thumbnailURL, previewURL: publicCopy?.previewURL ?? previewURL)
        photo.cardURL = cardURL
        return photo
    }
}

extension Report {
    /// For feeds and galleries, in which members too see the public copies.
    var withPublicCopies: Report {
        var report = self
        report.properties.photos = self.photos.map(\.published)
        return report
    }
}

extension PhotoQueries {
    func setRetouch(_ retouch: Retouch, ofPhotoWhere condition: SQL) throws {
        let value: SQL = retouch == Retouch() ? "NULL" : try "\(json: retouch)"
        try db.run("UPDATE photos SET retouch = \(value) WHERE \(condition)")
    }
}

extension Row {
    mutating func nextRetouch() throws -> Retouch? {
        try next(String?.self).map { try JSONDecoder().decode(Retouch.self, from: Data($0.utf8)) }
    }
}
