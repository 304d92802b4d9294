import Cryptography
import Formats
import Foundation
import HTTPBody
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Adds and serves a report's voice note. It is sent in a separate request, so that it can never delay the photos.
package struct VoiceNotes: Sendable {
    static let role = Role.contributor
    /// Extra seconds allowed over the limit, because a recorder takes a moment to stop.
    private static let graceSeconds = 5

    let store: Store
    let uploads: Uploads

    /// Adds a voice note from a request's body, which is not read unless the caller may add to the report.
    package func add(
        _ body: RequestBody, to id: Report.ID, in slug: String, as caller: Caller
    ) async throws -> CreationResult<VoiceNote> {
        _ = try await store.read { try $0.voiceNotes.ownReport(id, in: slug, for: caller) }
        guard body.declaredLength ?? 0 <= VoiceNote.maxBytes else { throw Problem.voiceNoteTooLarge }
        let file = try await IncomingFile(in: store.folder)
        while let chunk = try await body.nextChunk() {
            guard chunk.count <= VoiceNote.maxBytes - file.byteCount else { throw Problem.voiceNoteTooLarge }
            try await file.append(chunk)
        }
        return try await save(file, for: id, in: slug, as: caller)
    }

    /// Adds a voice note from a finished upload, and then removes the upload.
    package func add(
        upload: UploadID, to id: Report.ID, in slug: String, as caller: Caller
    ) async throws -> CreationResult<VoiceNote> {
        _ = try await store.read { try $0.voiceNotes.ownReport(id, in: slug, for: caller) }
        guard let file = try await uploads.assemble(upload, of: caller.signedIn())?.file else {
            // In a repeated request the upload is gone. The client compares the hash in the response to confirm that.
            let note = try await store.read { try $0.voiceNotes.ownReport(id, in: slug, for: caller).note }
            guard let note else { throw Problem.uploadUnavailable(upload.description) }
            return CreationResult(value: note, isRepeat: true)
        }
        guard file.byteCount <= VoiceNote.maxBytes else { throw Problem.voiceNoteTooLarge }
        let creation = try await save(file, wasUpload: true, for: id, in: slug, as: caller)
        try? await uploads.remove([upload])
        return creation
    }

    package func open(of id: Report.ID, in slug: String, as caller: Caller) async throws -> (
        note: VoiceNote, file: File
    ) {
        let note = try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            try access.require(.viewer)
            return try db.reports.find(id, in: access).voiceNote
        }
        guard let note, let hash = SHA256Digest(note.sha256) else {
            throw Problem.notFound("The report has no voice note.")
        }
        return (note, try await store.files.open(.original(hash)))
    }

    private func save(
        _ file: IncomingFile, wasUpload: Bool = false, for id: Report.ID, in slug: String, as caller: Caller
    ) async throws -> CreationResult<VoiceNote> {
        let (hash, byteCount, recording) = (file.hash, file.byteCount, try await recording(in: file))
        let present = try await store.read { try $0.voiceNotes.ownReport(id, in: slug, for: caller).note }
        guard present?.sha256 ?? hash.description == hash.description else { throw Problem.voiceNoteTaken }
        return try await store.keep([file]) { db, now in
            let (access, report, _) = try db.voiceNotes.ownReport(id, in: slug, for: caller)
            let isNew = try db.voiceNotes.insert(
                recording, hash: hash, byteCount: byteCount, into: report, in: access, at: now)
            if isNew, !wasUpload { try db.quotas.requireRoomForUploads(inProject: access.key, at: now) }
            guard let note = try db.reports.find(id, in: access).voiceNote, note.sha256 == hash.description else {
                throw Problem.voiceNoteTaken
            }
            return CreationResult(value: note, isRepeat: !isNew)
        }
    }

    private func recording(in file: IncomingFile) async throws -> AudioRecording {
        do {
            let recording = try await onDiskThread { [path = file.path] in
                try Data(contentsOf: URL(filePath: path), options: .alwaysMapped).withUnsafeBytes {
                    try AudioRecording($0)
                }
            }
            guard recording.seconds <= Double(VoiceNote.maxSeconds + Self.graceSeconds) else {
                throw Problem.voiceNoteTooLong
            }
            return recording
        } catch let cause as AudioRecording.Unreadable {
            throw Problem(415, .notARecording, "Not a recording", "The voice note \(cause).")
        }
    }
}

extension VoiceNoteQueries {
    fileprivate func ownReport(
        _ id: Report.ID, in slug: String, for caller: Caller
    ) throws -> (access: ProjectAccess, report: ReportRecord, note: VoiceNote?) {
        let access = try db.projects.find(slug, for: caller, needing: VoiceNotes.role)
        let report = try db.reports.record(id, in: access)
        let note = try list(ofReports: [report.key], in: access)[report.key]
        guard report.authorID == access.user?.id else {
            throw Problem.forbidden("Only its author can add a voice note to a report.")
        }
        guard note != nil || !access.isHeldByTask(report) else { throw Problem.reportHeldByTask }
        guard note != nil || !access.isLocked(report) else { throw Problem.locked }
        return (access, report, note)
    }
}

extension Problem {
    fileprivate static let voiceNoteTooLarge = bodyTooLarge("The voice note", limit: VoiceNote.maxBytes)
    fileprivate static let voiceNoteTooLong = Problem(
        413, .recordingTooLong, "Recording too long",
        "A voice note can last \(VoiceNote.maxSeconds / 60) minutes at most.")
    fileprivate static let voiceNoteTaken = limitReached(
        "The report already has another voice note, and can have only one.")
}
