import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Routes {
    mutating func addDocumentAPI(_ documents: Documents, _ handIns: HandIns) {
        @Sendable func add(to owner: DocumentOwner, as caller: Caller, _ context: APIContext) async throws -> Response {
            let creation =
                if let upload = try context.query(.documentUpload) {
                    try await documents.add(upload: upload, to: owner, in: context.slug, as: caller)
                } else {
                    try await documents.add(
                        .body(context.request.body), named: context.query(.documentName), to: owner, in: context.slug,
                        as: caller)
                }
            return try .json(creation.value, status: creation.isRepeat ? 200 : 201)
        }
        @Sendable func page(_ number: Int, _ size: Documents.PageSize, _ context: APIContext) async throws -> Response {
            let document = try await documents.find(context.path(.document), in: context.slug, as: context.caller)
                .document
            let tag = "\"\(document.id)-\(number)\""
            var response = Response(status: 304, headers: ["ETag": tag, "Cache-Control": "private, no-cache"])
            if context.request.hasCached(tag) { return response }
            (response.status, response.body) = (200, .file(try await documents.page(number, size, of: document)))
            response.headers["Content-Type"] = "image/jpeg"
            return response
        }

        addRaw(API.addDocument) { context in
            let id = try context.path(.report)
            return try await add(to: .report(id), as: context.author(of: .report(id), handIns), context)
        }
        addRaw(API.addJobDocument) { try await add(to: .job($0.path(.siteJob)), as: $0.caller, $0) }
        addRaw(API.document) { context in
            var response = Response(
                try await documents.download(context.path(.document), in: context.slug, as: context.caller))
            // A PDF can hold scripts. It is a download, and a browser that shows it all the same gives it no origin.
            response.headers["Content-Security-Policy"] = "sandbox; default-src 'none'"
            return response
        }
        addRaw(API.documentThumbnail) { try await page(1, .thumbnail, $0) }
        addRaw(API.documentPage) { try await page($0.path(.pageNumber), .full, $0) }
        addRaw(API.deleteDocument) { context in
            try await documents.erase(context.path(.document), in: context.slug, as: context.caller)
            return Response(status: 204)
        }
    }
}
