import HTTPServer
import TrigpointAPI

extension Routes {
    mutating func addVoiceNoteAPI(_ notes: VoiceNotes) {
        addRaw(API.putVoiceNote) { call in
            let (id, slug) = (try call.path(.report), try call.slug)
            let creation =
                if let upload = try call.query(.recording) {
                    try await notes.add(upload: upload, to: id, in: slug, as: call.caller)
                } else {
                    try await notes.add(call.request.body, to: id, in: slug, as: call.caller)
                }
            return try .json(creation.value, status: creation.isRepeat ? 200 : 201)
        }

        addRaw(API.voiceNote) { call in
            let (note, file) = try await notes.open(of: call.path(.report), in: call.slug, as: call.caller)
            let tag = "\"\(note.sha256)\""
            var response =
                call.request.holds(tag)
                ? Response(status: 304, headers: ["ETag": tag])
                : Response(file: file, size: note.byteCount, entityTag: tag, answering: call.request)
            response.headers["Content-Type"] = note.mediaType
            response.headers["Cache-Control"] = "private, no-cache"
            return response
        }
    }
}
