extension API {
    private static let voiceNotePath: PathTemplate = "\(prefix: reportPath)/voice-note"

    public static let putVoiceNote = Endpoint<AudioBytes, VoiceNote>(
        "putVoiceNote", .put, voiceNotePath, query: [Parameter.recording], statuses: [201, 200],
        "Adds a recording of up to ten minutes to your report. A report has one; a repeat gives 200.")
    public static let voiceNote = Endpoint<NoBody, AudioBytes>(
        "getVoiceNote", .get, voiceNotePath, statuses: [200, 206], "The recording, or a `Range` of it. For members.")
}

extension Parameter<UploadID> {
    public static let recording = Self("upload", "A finished tus upload that holds the recording, instead of the body.")
}

extension Event.Action {
    public static let voiceNoteAdded: Self = "report.voice_note_added"
}

extension Problem.Code {
    public static let notARecording: Self = "not_a_recording"
    public static let recordingTooLong: Self = "recording_too_long"
}
