import Database
import TrigpointAPI

extension Connection {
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
