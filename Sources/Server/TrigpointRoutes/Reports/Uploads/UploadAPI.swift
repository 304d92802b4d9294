import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Routes {
    /// Adds the routes of tus 1.0.0, with the creation, termination and expiration extensions.
    mutating func addUploadAPI(_ uploads: Uploads) {
        addRaw(API.uploadOptions) { context in
            let headers: Headers = [
                "Tus-Version": Tus.version,
                "Tus-Extension": "creation,termination,expiration",
                "Tus-Max-Size": String(max(context.limits.maxPhotoBytes, context.limits.maxVideoBytes)),
            ]
            return Response(status: 204, headers: headers)
        }
        addTus(API.createUpload) { context in
            let upload = try await uploads.create(
                byteCount: context.byteCount(in: Tus.lengthHeader),
                metadata: context.request.headers[Tus.metadataHeader],
                as: context.caller)
            var response = Response(status: 201, describing: upload)
            response.headers["Location"] = API.uploadOffset.path.filled(with: Argument(.upload, upload.id))
            return response
        }
        addTus(API.uploadOffset) { context in
            let upload = try await uploads.status(of: context.path(.upload), as: context.caller)
            var response = Response(status: 200, describing: upload)
            response.headers[Tus.metadataHeader] = upload.metadata
            return response
        }
        addTus(API.appendToUpload) { context in
            guard context.request.headers.mediaType == Tus.mediaType else {
                throw Problem.unsupportedMediaType(expected: Tus.mediaType)
            }
            let upload = try await uploads.append(
                context.request.body, to: context.path(.upload), at: context.byteCount(in: Tus.offsetHeader),
                as: context.caller)
            return Response(status: 204, describing: upload)
        }
        addTus(API.cancelUpload) { context in
            try await uploads.cancel(context.path(.upload), as: context.caller)
            return Response(status: 204)
        }
    }

    private mutating func addTus<Input>(_ endpoint: Endpoint<Input, NoBody>, _ handle: @escaping Route.Handler) {
        addRaw(endpoint) { context in
            guard context.request.headers[Tus.resumableHeader] == Tus.version else {
                throw Problem.tusVersionUnsupported
            }
            return try await handle(context)
        }
    }
}

extension RequestContext {
    fileprivate func byteCount(in header: String) throws(Problem) -> Int {
        let digits = request.headers[header] ?? ""
        guard !digits.isEmpty, digits.allSatisfy({ $0.isASCII && $0.isNumber }) else {
            throw .malformed("The \(header) header must be a number of bytes.")
        }
        return Int(digits) ?? .max
    }
}

extension Response {
    fileprivate init(status: Int, describing upload: Upload) {
        let headers: Headers = [
            Tus.offsetHeader: String(upload.received),
            Tus.lengthHeader: String(upload.byteCount),
            Tus.expiresHeader: httpDate(upload.expiresAt.date),
        ]
        self.init(status: status, headers: headers)
    }
}
