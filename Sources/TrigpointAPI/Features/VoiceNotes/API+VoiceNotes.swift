/// WebM with Opus, or MP4 with AAC or Opus.
public enum AudioBytes {}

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
