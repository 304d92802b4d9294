import Formats
import Foundation
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointServices

extension OGC {
    /// Accepts a token as the Basic authentication password, because not all desktop GIS programs can set a header.
    fileprivate static let adapter = ProtocolAdapter { request in
        guard let value = request.headers["Authorization"], value.prefix(6).lowercased() == "basic ",
            let pair = Data(base64Encoded: String(value.dropFirst(6)))
        else { return nil }
        return String(decoding: pair.drop { $0 != UInt8(ascii: ":") }.dropFirst(), as: UTF8.self).nonEmpty
    } refusal: { problem, _ in
        let body: JSON = ["code": .string(problem.code.description), "description": .string(problem.detail)]
        let response = try? Response.json(body, status: problem.status == 422 ? 400 : problem.status)
        return (response ?? Response(status: 500)).forAnyOrigin
    }

}

extension Routes {
    mutating func addOGC(_ services: Services, _ layers: OGCCollections) {
        func get(_ path: PathTemplate, taking names: Set<String> = [], _ handle: @escaping Route.Handler) {
            add(.get, path, in: OGC.adapter) { context in
                if let unknown = Set(context.request.query.keys).subtracting(names + ["f"]).min() {
                    throw Problem.malformed("The parameter \(unknown.quoted) is not known here.")
                }
                guard ["json", "geojson"].contains(context.request.query["f"] ?? "json") else {
                    throw Problem.invalid("f", "must be json")
                }
                return try await handle(context).forAnyOrigin
            }
        }
        get(OGC.landing) { context in
            try .json(
                [
                    "title": "Trigpoint", "description": "The reports of this server’s projects.",
                    "links": [
                        context.link("self", to: OGC.landing),
                        context.link("service-desc", to: OGC.definition, OGC.openAPIType),
                        context.link("service-doc", to: Pages.apiReference, "text/html"),
                        context.link("conformance", to: OGC.conformance), context.link("data", to: OGC.collections),
                    ],
                ] as JSON)
        }
        get(OGC.conformance) { _ in
            let classes = ["core", "geojson", "oas30"].map {
                JSON.string("http://www.opengis.net/spec/ogcapi-features-1/1.0/conf/\($0)")
            }
            return try .json(["conformsTo": .array(classes)] as JSON)
        }
        get(OGC.definition) { try .json(OGC.openAPI(at: $0.caller.origin), mediaType: OGC.openAPIType) }
        get(OGC.collections, taking: ["cursor"]) { context in
            let page = try await services.projects.projects(
                PageRequest(limit: 1000, cursor: context.query(.cursor)), as: context.caller)
            var collections: [JSON] = []
            for project in page.items {
                collections.append(try await layers.description(of: project.slug, as: context.caller))
            }
            let next = page.nextCursor.map {
                context.link("next", to: OGC.collections, OGC.json, [Argument(.cursor, $0)])
            }
            let links = [context.link("self", to: OGC.collections), next].compactMap(\.self)
            return try .json(["collections": .array(collections), "links": .array(links)] as JSON)
        }
        get(OGC.collection) { try await .json(layers.description(of: $0.slug, as: $0.caller)) }
        get(OGC.schema) { try await .json(layers.schema(of: $0.slug, as: $0.caller), mediaType: OGC.schemaType) }
        get(OGC.items, taking: ["bbox", "datetime", "limit", "cursor", "status"]) { context in
            let query = try ItemQuery(context)
            let page = try await layers.page(
                of: context.slug, matching: query.filter, query.page, addingExample: query.isForGuessingTypes,
                as: context.caller)
            func link(_ relation: String, cursor: String?) -> JSON {
                let kept = context.request.query.filter { $0.key != "cursor" }.sorted { $0.key < $1.key }
                return context.link(
                    relation, to: OGC.items, OGC.geoJSON,
                    kept.map { Argument(Parameter($0, ""), $1) } + [Argument(.cursor, cursor)])
            }
            let links = [link("self", cursor: query.page.cursor), page.next.map { link("next", cursor: $0) }]
            let members: JSON = [
                "numberMatched": page.total.map { .number(Double($0)) },
                "numberReturned": .number(Double(page.features.count)),
                "timeStamp": .string(services.clock().description), "links": .array(links.compactMap(\.self)),
            ]
            let writer = GeoJSONWriter(members: try members.jsonBytes())
            return .geoJSON(Array(writer.opening.utf8) + writer.bytes(of: page.features) + writer.closing.utf8)
        }
        get(OGC.item) { context in
            let links: JSON = [
                "links": [
                    context.link("self", to: OGC.item, OGC.geoJSON), context.link("collection", to: OGC.collection),
                ]
            ]
            let feature = try await layers.feature(context.path(.report), in: context.slug, as: context.caller)
            return .geoJSON(GeoJSONWriter.json(of: feature, members: try links.jsonBytes()))
        }
    }
}

extension RequestContext {
    fileprivate func link(
        _ relation: String, to path: PathTemplate, _ type: String = OGC.json, _ query: [Argument] = []
    ) -> JSON {
        let pathArguments = path.parameters.map { Argument(Parameter($0.name, ""), pathParameters[$0.name]) }
        return caller.link(relation, to: path.filled(with: pathArguments + query), type)
    }
}

extension Response {
    fileprivate static func geoJSON(_ bytes: [UInt8]) -> Response {
        Response(headers: ["Content-Type": OGC.geoJSON], body: .data(Data(bytes)))
    }
}
