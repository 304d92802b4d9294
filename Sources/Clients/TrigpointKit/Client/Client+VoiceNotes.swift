import Foundation

extension Client {
    /// Adds a WebM or MP4 recording to one's own report. It is safe to repeat.
    @discardableResult
    public func addVoiceNote(_ recording: Data, to report: Report.ID, in project: String) async throws -> VoiceNote {
        var request = try request(API.putVoiceNote, [Argument(.project, project), Argument(.report, report)])
        request.httpBody = recording
        request.setValue("application/octet-stream", forHTTPHeaderField: "Content-Type")
        return try await send(request).expecting(API.putVoiceNote.statuses).decoded()
    }

    public func recording(of note: VoiceNote) async throws -> Data {
        let reply = try await send(request(.get, note.url)).expecting([200])
        guard reply.mediaType == note.mediaType else { throw reply.unexpected() }
        return reply.body
    }
}
