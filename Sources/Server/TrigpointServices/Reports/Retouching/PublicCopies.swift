import Database
import TrigpointAPI
import TrigpointCommon

extension Photo {
    /// Adds the URLs of the public copy. They replace the photo's own URLs unless `keepingPlain` is true.
    mutating func addPublicCopy(_ stored: StoredRetouch, keepingPlain: Bool, in access: ProjectAccess) {
        defer { hiding = stored.hiding }
        let retouch = stored.whole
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

    /// The photo as the public gets it.
    package var published: Photo {
        var photo = Photo(
            id: id, width: publicCopy?.width ?? width, height: publicCopy?.height ?? height,
            thumbnailURL: publicCopy?.thumbnailURL ?? thumbnailURL, previewURL: publicCopy?.previewURL ?? previewURL)
        photo.cardURL = cardURL
        return photo
    }
}

extension Report {
    /// The report with only the public copies of its photos. Feeds and galleries show those to members too.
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
