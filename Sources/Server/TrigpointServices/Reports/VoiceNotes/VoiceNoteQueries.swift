import Cryptography
import Database
import Formats
import TrigpointAPI
import TrigpointCommon

extension Connection {
    var voiceNotes: VoiceNoteQueries { VoiceNoteQueries(db: self) }
}

/// The queries for voice notes.
struct VoiceNoteQueries {
    let db: Connection

    /// Inserts a voice note. Returns false if the report already has one.
    ///
    /// The report's version does not change, so this causes no edit conflict.
    func insert(
        _ recording: AudioRecording, hash: SHA256Digest, byteCount: Int, into report: ReportRecord,
        in access: ProjectAccess,
        at now: Timestamp
    ) throws -> Bool {

        let inserted = try db.run(
            """
            INSERT INTO voice_notes (report_key, sha256, media_type, duration_s, byte_count)
            VALUES (\(report.key), \(hash), \(recording.mediaType), \((recording.seconds * 100).rounded() / 100),
                \(byteCount))
            ON CONFLICT DO NOTHING
            """)
        guard inserted == 1 else { return false }
        try db.quotas.addStoredBytes(byteCount, toProject: "\(access.key)")
        try db.reportWriter.update(report.key, [.touch], in: access, at: now)
        try db.events.emit(.voiceNoteAdded, in: access, at: now, report: report.id)
        return true
    }

    /// Returns each report's voice note. The public gets none, because a voice can be recognised and is not moderated.
    func list(ofReports keys: [ReportKey], in access: ProjectAccess) throws -> [ReportKey: VoiceNote] {
        guard access.grants(.viewer) else { return [:] }
        var notes: [ReportKey: VoiceNote] = [:]
        try db.forEachRow(
            """
            SELECT report_key, id, media_type, duration_s, byte_count, sha256
            FROM voice_notes JOIN reports ON key = report_key WHERE report_key IN \(list: keys)
            """
        ) { row in
            let (key, report): (ReportKey, Report.ID) = try (row["report_key"], row["id"])
            notes[key] = try VoiceNote(
                url: API.voiceNote.path.url(access.project, Argument(.report, report)), mediaType: row["media_type"],
                durationS: row["duration_s"], byteCount: row["byte_count"], sha256: row["sha256"])
        }
        return notes
    }
}
