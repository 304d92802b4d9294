import TrigpointAPI

extension Rule {
    static let forms: [Rule] = [
        .api(API.forms, .readers),
        .api(API.editForms, .owners, #"{"forms":[{"key":"report","name":"{unique}","fields":[]}]}"#),
        .api(API.emptyReport, .contributors),
        .api(API.putVoiceNote, .itsAuthor, at: API.putVoiceNote.path.pattern + "?upload={own recording}"),
        .api(API.voiceNote, .readersOfOriginals, at: API.voiceNote.path.pattern.replacing("{id}", with: "{spoken id}")),
    ]
}
