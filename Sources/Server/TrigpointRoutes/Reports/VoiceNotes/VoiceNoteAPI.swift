import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Routes {
    mutating func addVoiceNoteAPI(_ notes: VoiceNotes, _ handIns: HandIns) {
        addRaw(API.putVoiceNote) { context in
            let (id, slug) = (try context.path(.report), try context.slug)
            let creation =
                if let upload = try context.query(.recording) {
                    try await notes.add(upload: upload, to: id, in: slug, as: context.caller)
                } else {
                    try await notes.add(
                        context.request.body, to: id, in: slug, as: context.author(of: .report(id), handIns))
                }
            return try .json(creation.value, status: creation.isRepeat ? 200 : 201)
        }

        addRaw(API.voiceNote) { context in
            let (note, file) = try await notes.open(of: context.path(.report), in: context.slug, as: context.caller)
            let tag = "\"\(note.sha256)\""
            var response =
                context.request.hasCached(tag)
                ? Response(status: 304, headers: ["ETag": tag])
                : Response(file: file, size: note.byteCount, entityTag: tag, answering: context.request)
            response.headers["Content-Type"] = note.mediaType
            response.headers["Cache-Control"] = "private, no-cache"
            return response
        }
    }
}
