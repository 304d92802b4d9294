import HTTPServer
import TrigpointAPI

/// Open311 GeoReport v2, for public projects. The end of a path chooses the format.
enum Open311 {
    static let root: PathTemplate = "/open311/\(.project)/v2"
    static let discovery: PathTemplate = "/open311/\(.project)/\(.resource)"
    static let resource: PathTemplate = "\(prefix: root)/\(.resource)"
    static let item: PathTemplate = "\(prefix: resource)/\(.item)"

    fileprivate static let dialect = Dialect { problem, request in
        let status =
            [401: 403, 403: 403, 404: 404, 429: 429][problem.status] ?? (problem.status >= 500 ? problem.status : 400)
        let errors = Open311Document.list(
            "error", [.record(["code": .number(Double(status)), "description": .text(problem.detail)])])
        return (try? errors.response(root: "errors", asXML: request.wantsXML, status: status))
            ?? Response(status: status)
    }
}

extension Routes {
    mutating func addOpen311(_ features: Features) {
        @Sendable func reading<Value: Sendable>(
            _ call: Call, _ body: @escaping @Sendable (Open311Reader) throws -> Value
        ) async throws -> Value {
            try await features.store.read { try body(Open311Reader(of: call.slug, origin: call.caller.origin, $0)) }
        }
        for path in [Open311.resource, Open311.item, Open311.discovery] {
            add(.get, path, in: Open311.dialect) { call in
                let (root, document): (String, Open311Document) = try await reading(call) { reader in
                    let (query, now) = (call.request.query, features.store.clock())
                    return switch (call.name(.resource), call.name(.item), path.pattern == Open311.discovery.pattern) {
                    case ("discovery", nil, _), ("v2", nil, true): ("discovery", reader.discovery)
                    case ("services", nil, false): ("services", .list("service", reader.services.map(\.summary)))
                    case ("services", let code?, _): ("service_definition", try reader.service(code).definition)
                    case ("requests", nil, false): ("service_requests", try reader.requests(matching: query, at: now))
                    case ("requests", let id?, _): ("service_requests", try reader.request(id))
                    case ("servicerequestupdates", nil, false):
                        ("service_request_updates", try reader.updates(matching: query, at: now))
                    default: throw Problem.noSuchResource
                    }
                }
                return try document.response(root: root, asXML: call.request.wantsXML)
            }
        }
        add(.post, Open311.resource, in: Open311.dialect) { call in
            let (writer, project) = (Open311Writer(features: features), try await reading(call) { $0.access.project })
            guard ["requests", "servicerequestupdates"].contains(call.name(.resource)) else {
                throw Problem.noSuchResource
            }
            let post = try await Open311Post(reading: call, with: features.submissions.intake) { post in
                // The key may come after the files. Until then, the sender is a stranger who fills the disk.
                if let key = post["api_key"] {
                    _ = try await writer.caller(with: key, to: project.slug, from: call.caller)
                } else {
                    try await features.store.write {
                        try RateLimit(1000, per: .hours(1), for: "files before a key", call.caller.address).spend(
                            in: $0, at: $1)
                    }
                }
            }
            let caller = try await writer.caller(with: post["api_key"], to: project.slug, from: call.caller)
            guard call.name(.resource) == "requests" else {
                return try await writer.update(post, in: project, as: caller).response(
                    root: "service_request_updates", asXML: call.request.wantsXML)
            }
            let service = try await reading(call) { [code = try post.required("service_code")] in try $0.service(code) }
            return try await writer.create(post, for: service, in: project, as: caller).response(
                root: "service_requests", asXML: call.request.wantsXML)
        }
    }
}

extension Parameter<String> {
    fileprivate static let resource = Self("resource", "What is asked for, and the format.")
    fileprivate static let item = Self("item", "A service's code or a request's id, and the format.")
}

extension Call {
    /// Without the format.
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
