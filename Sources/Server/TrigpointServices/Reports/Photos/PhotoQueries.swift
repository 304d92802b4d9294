import Database
import Imaging
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension PictureFormat: DatabaseValueConvertible {}

extension Connection {
    package var photos: PhotoQueries { PhotoQueries(db: self) }
}

/// The queries for photos.
package struct PhotoQueries {
    package let db: Connection

    /// Inserts a photo. Also queues a job to render its preview and thumbnail, unless the same file is already stored.
    package func insert(
        _ photo: AcceptedPhoto, capture: CaptureRecord, verdict: SignatureVerdict, ordinal: Int, report key: ReportKey,
        at now: Timestamp
    ) throws {
        let (id, file, facts) = (Photo.ID(), photo.incoming.file, photo.facts)
        let isNew = try db.run(
            """
            INSERT INTO originals (sha256, format, byte_count, width, height)
            VALUES (\(file.hash), \(facts.format), \(file.byteCount), \(facts.width), \(facts.height))
            ON CONFLICT DO NOTHING
            """)
        if isNew == 1 { try db.jobs.enqueue(RenderPictures(sha256: file.hash.description), at: now) }
        try db.run(
            """
            INSERT INTO photos (id, report_key, ordinal, sha256, file_name, upload_id, capture_record,
                signature_status, signed_record, signature, public_key, device_id, chain_number, hiding)
            VALUES (\(id), \(key), \(ordinal), \(file.hash), \(photo.incoming.fileName), \(photo.incoming.upload),
                \(json: capture), \(verdict.status), \(verdict.capture?.record), \(verdict.capture?.signature),
                \(verdict.capture?.publicKey), \(verdict.device), \(verdict.chainNumber),
                \(photo.awaitsRecognition ? StoredRetouch.State.awaited : nil))
            """)
        if let video = photo.video { try db.videos.insert(video, poster: id, at: now) }
        try db.quotas.addStoredBytes(
            photo.files.reduce(0) { $0 + $1.byteCount },
            toProject: "(SELECT project_key FROM reports WHERE key = \(key))")
        try db.recognitionQueue.add(photosWhere: "photos.id = \(id)", for: .detect)
        try db.findings.recordAuthorPosition(of: id, capture, report: key)
    }

    /// Counts a report's photos and videos. The count is also the ordinal of the next one.
    func count(ofReport key: ReportKey) throws -> Int {
        try db.value("SELECT COUNT(*) FROM photos WHERE report_key = \(key)") ?? 0
    }

    /// Makes an unreleased report's photos wait for its release, even once the models have checked them.
    func awaitRelease(ofReport key: ReportKey) throws {
        try db.run(
            """
            UPDATE photos SET hiding = \(StoredRetouch.State.manual)
            WHERE report_key IN (SELECT key FROM reports WHERE key = \(key) AND awaits_release = \(true))
            """)
    }

    /// Returns each report's photos with only their ids and preview URLs.
    ///
    /// A caller who may not see the unretouched photo is served its public copy at that URL.
    func listPreviews(ofReports keys: [ReportKey], in access: ProjectAccess) throws -> [ReportKey: [Photo]] {
        var photos: [ReportKey: [Photo]] = [:]
        try db.forEachRow(
            "SELECT report_key, id, \(StoredRetouch.columns) FROM photos WHERE report_key IN \(list: keys) ORDER BY report_key, ordinal"
        ) { row in
            let (key, id): (ReportKey, Photo.ID) = try (row["report_key"], row["id"])
            var photo = Photo(
                id: id, width: 0, height: 0, thumbnailURL: "", previewURL: access.url(of: id, API.preview))
            if access.project.has(.hideFaces), !access.grants(.viewer) {
                photo.hiding = try StoredRetouch(&row, in: access.project).hiding
            }
            photos[key, default: []].append(photo)
        }
        return photos
    }

    /// Returns each report's photos, in order. The public gets no details of the original file.
    ///
    /// - Parameter own: The keys of the reports that the user may change.
    func list(ofReports keys: [ReportKey], own: Set<ReportKey>, in access: ProjectAccess) throws -> [ReportKey:
        [Photo]]
    {
        var photos: [ReportKey: [Photo]] = [:]
        let annotations = try db.annotations.list(ofReports: keys, in: access)
        try db.forEachRow(
            """
            SELECT report_key, photos.id, width, height, \(StoredRetouch.columns), photos.sha256,
                originals.format, originals.byte_count, file_name,
                capture_record, signature_status, signed_record, signature, photos.public_key,
                devices.name AS device_name, users.id AS signer_id, users.name AS signer_name, signed_for,
                \(StoredVideo.columns)
            FROM photos JOIN originals ON originals.sha256 = photos.sha256
            LEFT JOIN videos ON photo_id = photos.id
            LEFT JOIN devices ON devices.id = device_id
            LEFT JOIN users ON users.id = devices.user_id
            WHERE report_key IN \(list: keys) ORDER BY report_key, ordinal
            """
        ) { row in
            let (key, id): (ReportKey, Photo.ID) = try (row["report_key"], row["id"])
            var photo = try Photo(
                id: id, width: row["width"], height: row["height"], thumbnailURL: access.url(of: id, API.thumbnail),
                previewURL: access.url(of: id, API.preview))
            let mayHaveOriginal = access.grants(.viewer) || own.contains(key)
            try photo.addPublicCopy(StoredRetouch(&row, in: access.project), keepingPlain: mayHaveOriginal, in: access)
            if mayHaveOriginal {
                photo.originalURL = access.url(of: id, API.original)
                photo.sha256 = try row["sha256"]
                photo.mediaType = try row["format", as: PictureFormat.self].mediaType
                photo.byteCount = try row["byte_count"]
                photo.fileName = try row["file_name"]
                photo.capture = try row.json("capture_record", as: CaptureRecord.self)
                photo.trueHeading = photo.capture?.trueHeading()
                photo.signature = try PhotoSignature(
                    status: row["signature_status"], record: row["signed_record"], signature: row["signature"],
                    publicKey: row["public_key"], deviceName: row["device_name"],
                    signer: row.person("signer_id", "signer_name"))
                photo.signature?.signedFor = try row["signed_for"]
                photo.annotations = annotations[id]
                photo.video = try StoredVideo(&row)?.payload(ofPoster: id, named: photo.fileName, in: access)
            }
            photos[key, default: []].append(photo)
        }
        return photos
    }
}

extension ProjectAccess {
    func url(of photo: Photo.ID, _ picture: Endpoint<NoBody, PictureBytes>, copy: String? = nil) -> String {
        picture.path.filled(with: Argument(.project, project.slug), Argument(.photo, photo), Argument(.copy, copy))
    }
}

extension Photo {
    /// The photo without the details that would link it to a person or a phone.
    var withoutAuthor: Photo {
        var photo = self
        photo.capture?.authorID = nil
        photo.signature = signature.map {
            PhotoSignature(status: $0.status, record: nil, signature: nil, publicKey: nil, deviceName: nil, signer: nil)
        }
        return photo
    }
}
