import HTTPServer
import Imaging
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Routes {
    mutating func addPictureAPI(_ pictures: Pictures, _ copier: PhotoCopier) {
        addRaw(API.photoCopy) { context in
            let style = try CopyStyle(stamp: context.query(.stamp), marks: context.query(.marks))
            return Response(
                try await copier.download(context.path(.photo), style: style, in: context.slug, as: context.caller))
        }
        let sizes = [(API.thumbnail, PictureSize.thumbnail), (API.card, .card), (API.preview, .preview)]
        for (endpoint, size) in sizes + [(API.original, nil)] as [(_, PictureSize?)] {
            addRaw(endpoint) { context in
                let permit = try await pictures.permit(
                    for: context.path(.photo), size: size, wantsCopy: context.query(.copy) != nil, in: context.slug,
                    as: context.caller)
                return try await pictures.response(to: context.request, with: permit)
            }
        }
    }
}

extension Pictures {
    package func response(to request: Request, with permit: Permit) async throws -> Response {
        var response = Response(status: 304, headers: ["ETag": permit.entityTag, "Cache-Control": permit.cacheControl])
        if request.hasCached(permit.entityTag) { return response }

        (response.status, response.body) = (200, .file(try await open(permit)))
        response.headers["Content-Type"] = (permit.size == nil ? permit.format : .jpeg).mediaType
        if permit.size == nil { response.headers["Content-Disposition"] = permit.disposition }
        return response
    }
}

extension Pictures.Permit {
    /// The ETag. It is not the file's hash, which only callers who may download the original can see.
    fileprivate var entityTag: String {
        "\"\(id)-\(isBlurred ? "blurred" : size?.rawValue ?? "original")\(retouch?.fingerprint ?? "")\""
    }

    /// Browsers must revalidate private pictures on every use, so losing the permission takes effect at once.
    fileprivate var cacheControl: String { isPublic && size != nil ? "public, max-age=60" : "private, no-cache" }

    fileprivate var disposition: String {
        let plain = "\(id).\(format.fileExtension)"
        return Response.disposition(name: fileName ?? plain, plainName: plain)
    }
}
