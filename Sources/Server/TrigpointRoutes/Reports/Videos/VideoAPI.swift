import Foundation
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Routes {
    mutating func addVideoAPI(_ submissions: Submissions, _ playback: Playback, _ handIns: HandIns) {
        addCreating(API.addVideo) { context in
            let id = try context.path(.report)
            return try await submissions.add(
                context.json(), to: id, in: context.slug, as: context.author(of: .report(id), handIns))
        }
        addRaw(API.video) { context in
            let id = try context.path(.photo)
            return try await playback.response(
                to: context.request, with: playback.original(ofPoster: id, in: context.slug, as: context.caller),
                named: id)
        }
        addRaw(API.videoCopy) { context in
            let id = try context.path(.photo)
            return try await playback.response(
                to: context.request, with: playback.copy(ofPoster: id, in: context.slug, as: context.caller), named: id)
        }
    }
}

extension Playback {
    package func response(to request: Request, with source: Source, named id: Photo.ID) async throws -> Response {
        // The size tells a copy from one that was made again. The hash is not for a gallery's visitors.
        let tag = "\"\(id)-\(source.byteCount)\""
        var response: Response
        if request.hasCached(tag) {
            response = Response(status: 304, headers: ["ETag": tag])
        } else if var range = request.range(inFileOf: source.byteCount, entityTag: tag) {
            var body = Response.Body.data(Data())
            switch range.isEmpty ? nil : try await part(range, of: source) {
            case .of(let file): body = .part(range, of: file)
            case .start(let bytes): (range, body) = (range.prefix(bytes.count), .data(Data(bytes)))
            case nil: break
            }
            response = Response(range: range, of: source.byteCount, entityTag: tag, body: body)
        } else {
            response = Response(headers: ["Accept-Ranges": "bytes", "ETag": tag], body: .file(try await open(source)))
        }
        let name = "\(id).\(source.fileExtension)"
        response.headers["Content-Type"] = source.mediaType
        response.headers["Content-Disposition"] = "inline; filename=\"\(name)\""
        response.headers["Cache-Control"] = "private, no-cache"
        return response
    }
}
