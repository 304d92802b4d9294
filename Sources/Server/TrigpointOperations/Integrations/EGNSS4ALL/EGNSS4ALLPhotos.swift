import Cryptography
import Database
import Foundation
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// Handles the apps' requests for the user's photos. Each uploaded photo becomes a report.
package struct EGNSS4ALLPhotos {
    /// A photo's number is its report's key times this, plus its index in the report.
    fileprivate static let numbersInReport = 64
    /// The number of a grey square that is sent instead of an empty list of photos, on which the iOS app crashes.
    private static let placeholderNumber = 1
    package static let placeholder: JSON = [
        "note": "No photos on the server yet", "lat": "0", "lng": "0", "photo_heading": "0",
        "created": "2000-01-01 00:00:00",
        "osnma_validated": "0", "validated_sats": "0", "provider": .null, "digest": "0",
        "photo": .string(
            "/9j/4AAQSkZJRgABAQAAAQABAAD/2wBDABALDA4MChAODQ4SERATGCgaGBYWGDEjJR0oOjM9PDkzODdASFxOQERXRTc4UG1R"
                + "V19iZ2hnPk1xeXBkeFxlZ2P/wAALCABAAEABAREA/8QAFQABAQAAAAAAAAAAAAAAAAAAAAb/xAAUEAEAAAAAAAAAAAAAAAAA"
                + "AAAA/9oACAEBAAA/AKgAAAAAAAAAAAAAAAAAAAAB/9k="),
    ]

    let call: EGNSS4ALLCall

    /// Stores a photo as a report. Sending the same bytes again succeeds, and returns the same number.
    func receive(_ photo: EGNSS4ALLPhoto) async throws -> JSON {
        let (services, slug) = (call.services, call.project.slug)
        let task =
            ["", "-1", "null"].contains(call.form["task_id"] ?? "") ? nil : try await EGNSS4ALLTasks(call: call).task()
        guard let bytes = Data(base64Encoded: photo.photo, options: .ignoreUnknownCharacters) else {
            throw Problem.invalid("photo", "must be in base64")
        }
        guard bytes.count <= call.limits.maxPhotoBytes else {
            throw Problem.photoTooLarge("The photo", limit: call.limits.maxPhotoBytes)
        }
        let file = try await IncomingFile(in: services.submissions.intake.folder)
        try await file.append(Array(bytes))
        let id = Report.ID(derivedFrom: [
            call.project.id.description, call.user.id.description, task?.task.id.description, file.hash.description,
        ])
        @Sendable func key(_ db: Connection, _ access: ProjectAccess) throws -> ReportKey? {
            try db.value(
                "SELECT key FROM reports WHERE project_key = \(access.key) AND id = \(id) AND author_id = \(call.user.id)"
            )
        }
        if try await call.read(key) == nil {
            if let task = task?.task, !task.state.isEditable { throw Problem.wrongState(of: task) }
            var draft = ReportDraft(
                description: photo.note?.asNote,
                captures: [SignedCapture(record: try photo.record(of: file.hash, from: call))])
            draft.after = task?.task.stop?.reportID
            var submission = try Submission(draft, photoCount: 1, arrival: call.store.clock())
            let isChecksumValid =
                photo.digest?.lowercased()
                == EGNSS4ALLPhoto.digest(of: file.hash, created: photo.created ?? "", user: call.userNumber)
            (submission.purpose, submission.photoStatus) = (.barePhoto, isChecksumValid ? .checksummed : .wrongChecksum)
            do {
                _ = try await services.submissions.submit(
                    submission, id: id, photos: [IncomingPhoto(file: file, fileName: nil)], to: slug, as: call.caller)
            } catch let problem as Problem where problem.code == .reportIDReused {
                // Android retries after 2.5 s, and the first request may have stored the report in the meantime.
            }
        }
        return try await call.store.write { db, now in
            let access = try db.projects.find(slug, for: call.caller)
            guard let key = try key(db, access) else { throw Problem.reportIDReused(id) }
            // Read again, because the task may have been decided while the photo was stored.
            let state: TaskState? = try db.value("SELECT state FROM tasks WHERE key = \(task?.key)")
            if let task, state?.isEditable == true {
                try db.reportWriter.update(
                    key, [.sentForTask(task.key)], where: "task_key IS NULL", in: access, at: now)
            }
            return ["photo_id": .string(String(key.number * Int64(Self.numbersInReport)))]
        }
    }

    func unassigned() async throws -> JSON {
        let numbers = try await call.read { try $0.photos.photoNumbers(where: "task_key IS NULL", in: $1) }
        return [
            "photos_ids": .array(
                numbers.isEmpty && !call.form.isAndroid ? [.string(String(Self.placeholderNumber))] : numbers)
        ]
    }

    /// Returns a photo: the original if one of the apps sent it, and otherwise its preview.
    func photo(_ number: Int) async throws -> JSON {
        guard number != Self.placeholderNumber else { return Self.placeholder }
        let (key, ordinal) = number.quotientAndRemainder(dividingBy: Self.numbersInReport)
        let report = try await call.read { db, access in
            try db.reports.list(
                where: "\(access.listedReports) AND reports.key = \(key) AND author_id = \(call.user.id)", in: access,
                PageRequest()
            ).features.first
        }
        guard let report, report.photos.indices.contains(ordinal) else {
            throw Problem.notFound("You have no such photo.")
        }
        let (photo, pictures) = (report.photos[ordinal], call.services.pictures)
        let isNative = [.checksummed, .wrongChecksum].contains(photo.signature?.status)
        let file = try await pictures.open(
            pictures.permit(for: photo.id, size: isNative ? nil : .preview, in: call.project.slug, as: call.caller))
        let bytes = try await onDiskThread { try file.read(upTo: file.size()) }
        let created = call.form.text(of: photo.capture?.takenAt ?? report.createdAt, in: call.project)
        let numbers = [report.position?.latitude, report.position?.longitude, photo.capture?.heading].map {
            JSON.string(String($0 ?? 0))
        }
        return [
            "note": JSON(report.properties.description.nonEmpty), "lat": numbers[0], "lng": numbers[1],
            "photo_heading": numbers[2],
            "created": created, "osnma_enabled": "0", "osnma_validated": "0", "validated_sats": "0", "provider": .null,
            "photo": .string(Data(bytes).base64EncodedString()),
            "digest": .string(
                EGNSS4ALLPhoto.digest(of: SHA256Digest(of: bytes), created: created.text ?? "", user: call.userNumber)),
        ]
    }
}

extension PhotoQueries {
    /// Returns the numbers of the user's last 1,000 photos, oldest first: iOS checks only whether it knows the last
    /// one.
    func photoNumbers(where condition: SQL, in access: ProjectAccess) throws -> [JSON] {
        try db.values(
            """
            SELECT key * \(EGNSS4ALLPhotos.numbersInReport) + ordinal FROM reports JOIN photos ON report_key = key
            WHERE \(access.listedReports) AND author_id = \(access.user?.id) AND \(condition) AND ordinal < \(EGNSS4ALLPhotos.numbersInReport)
            ORDER BY created_at DESC, key DESC, ordinal DESC LIMIT 1000
            """, as: Int64.self
        ).reversed().map { JSON.string(String($0)) }
    }
}
