import Foundation
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointServices

// A path's extension, `.xml` or `.json`, chooses the format.
extension Open311 {
    static let discovery: PathTemplate = "/open311/\(.project)/\(.resource)"
    static let resource: PathTemplate = "\(prefix: root)/\(.resource)"
    static let item: PathTemplate = "\(prefix: resource)/\(.item)"

    fileprivate static let adapter = ProtocolAdapter { problem, request in
        let status =
            [401: 403, 403: 403, 404: 404, 429: 429][problem.status] ?? (problem.status >= 500 ? problem.status : 400)
        let errors = Open311Document.list(
            "error", [.record(["code": .number(Double(status)), "description": .text(problem.detail)])])
        return (try? errors.response(root: "errors", asXML: request.wantsXML, status: status))
            ?? Response(status: status)
    }
}

extension Routes {
    mutating func addOpen311(_ services: Services, _ open311: Open311) {
        @Sendable func reading<Value: Sendable>(
            _ context: APIContext, _ body: @escaping @Sendable (Open311Reader) throws -> Value
        ) async throws -> Value {
            try await open311.read(context.slug, origin: context.caller.origin, body)
        }
        for path in [Open311.resource, Open311.item, Open311.discovery] {
            add(.get, path, in: Open311.adapter) { context in
                let (query, now, asXML) = (context.request.query, services.clock(), context.request.wantsXML)
                if let name = context.name(.resource), ["services", "requests"].contains(name),
                    path.pattern == Open311.resource.pattern
                {
                    let listing = try await reading(context) {
                        try name == "services" ? $0.services() : $0.requests(matching: query, at: now)
                    }
                    let (root, slug, origin) = (
                        name == "services" ? name : "service_requests", try context.slug, context.caller.origin
                    )
                    return try listing.document?.response(root: root, asXML: asXML)
                        ?? Response(
                            headers: ["Content-Type": Open311Document.mediaType(asXML: asXML)],
                            body: .stream { stream in
                                try await listing.write(
                                    xmlRoot: asXML ? root : nil, from: open311, slug: slug, origin: origin
                                ) {
                                    try await stream.write($0)
                                }
                            }
                        ).forAnyOrigin
                }
                let (root, document): (String, Open311Document) = try await reading(context) { reader in
                    switch (context.name(.resource), context.name(.item), path.pattern == Open311.discovery.pattern)
                    {
                    case ("discovery", nil, _), ("v2", nil, true): ("discovery", reader.discovery)
                    case ("services", let code?, _): ("service_definition", try reader.service(code).definition)
                    case ("requests", let id?, _): ("service_requests", try reader.request(id))
                    case ("servicerequestupdates", nil, false):
                        ("service_request_updates", try reader.updates(matching: query, at: now))
                    default: throw Problem.noSuchResource
                    }
                }
                return try document.response(root: root, asXML: asXML)
            }
        }
        add(.post, Open311.resource, in: Open311.adapter) { context in
            let (writer, project) = (open311.writer, try await reading(context) { $0.project })
            guard ["requests", "servicerequestupdates"].contains(context.name(.resource)) else {
                throw Problem.noSuchResource
            }
            let post = try await open311.receive(
                context.request.body, query: context.request.query, for: project.slug, from: context.caller)
            let caller = try await writer.caller(with: post["api_key"], to: project.slug, from: context.caller)
            guard context.name(.resource) == "requests" else {
                return try await writer.update(post, in: project, as: caller).response(
                    root: "service_request_updates", asXML: context.request.wantsXML)
            }
            let service = try await reading(context) { [code = try post.required("service_code")] in
                try $0.service(code)
            }
            return try await writer.create(post, for: service, in: project, as: caller).response(
                root: "service_requests", asXML: context.request.wantsXML)
        }
    }
}

extension Parameter<String> {
    fileprivate static let resource = Self("resource", "What is asked for, and the format.")
    fileprivate static let item = Self("item", "A service's code or a request's id, and the format.")
}

extension RequestContext {
    /// Returns a path parameter without its `.json` or `.xml` extension.
    fileprivate func name(_ parameter: Parameter<String>) -> String? {
        pathParameters[parameter.name]?.replacing(/\.(json|xml)$/, with: "")
    }
}

extension Request {
    fileprivate var wantsXML: Bool { !path.hasSuffix(".json") }
}

extension Problem {
    fileprivate static let noSuchResource = notFound(
        "Ask for discovery, services, requests or servicerequestupdates, with .xml or .json.")
}

extension Open311Document {
    fileprivate static func mediaType(asXML: Bool) -> String {
        (asXML ? "text/xml" : "application/json") + "; charset=utf-8"
    }

    /// - Parameter root: XML's outermost element.
    fileprivate func response(root: String, asXML: Bool, status: Int = 200) throws -> Response {
        guard asXML else {
            return try .json(json, status: status, mediaType: Self.mediaType(asXML: false)).forAnyOrigin
        }
        let text = xml(root: root)
        return Response(
            status: status, headers: ["Content-Type": Self.mediaType(asXML: true)], body: .data(Data(text.utf8))
        ).forAnyOrigin
    }

}
