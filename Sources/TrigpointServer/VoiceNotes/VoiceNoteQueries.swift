import Cryptography
import Database
import Formats
import TrigpointAPI

extension Connection {
    /// False when the report has one already. The report's version stays, so that nobody's edit comes into conflict.
    func insertVoiceNote(
        _ recording: AudioRecording, hash: SHA256Digest, byteCount: Int, into id: Report.ID, in access: ProjectAccess,
        at now: Timestamp
    ) throws -> Bool {
        let isReport: SQL = "project_key = \(access.key) AND id = \(id)"
        let inserted = try run(
            """
            INSERT INTO voice_notes (report_key, sha256, media_type, duration_s, byte_count)
            SELECT key, \(hash), \(recording.mediaType), \((recording.seconds * 100).rounded() / 100), \(byteCount)
            FROM reports WHERE \(isReport) ON CONFLICT DO NOTHING
            """)
        guard inserted == 1 else { return false }
        try charge(byteCount, toProject: "\(access.key)")
        try run("UPDATE reports SET updated_at = \(now) WHERE \(isReport)")
        try record(.voiceNoteAdded, in: access, at: now, report: id)
        return true
    }

    /// A voice can be recognised and is not moderated, so the public gets none.
    func voiceNotes(ofReports keys: [Int64], in access: ProjectAccess) throws -> [Int64: VoiceNote] {
        guard access.project.grants(.viewer) else { return [:] }
        var notes: [Int64: VoiceNote] = [:]
        try forEachRow(
            """
            SELECT report_key, id, media_type, duration_s, byte_count, sha256
            FROM voice_notes JOIN reports ON key = report_key WHERE report_key IN \(list: keys)
            """
        ) { row in
            let (key, report): (Int64, Report.ID) = try (row.next(), row.next())
            notes[key] = try VoiceNote(
                url: API.voiceNote.path.url(access.project, Argument(.report, report)), mediaType: row.next(),
                durationS: row.next(), byteCount: row.next(), sha256: row.next())
        }
        return notes
    }
}
