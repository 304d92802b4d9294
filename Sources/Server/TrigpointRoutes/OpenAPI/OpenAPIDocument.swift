import Imaging
import TrigpointAPI
import TrigpointCommon

/// An `Endpoint` with its body types erased.
package protocol DescribedOperation: Sendable {
    var method: HTTPMethod { get }
    var path: PathTemplate { get }
    func describe(in catalogue: SchemaCatalogue) throws -> JSON
}

func openAPIDocument(for operations: [any DescribedOperation]) throws -> JSON {
    let catalogue = SchemaCatalogue()
    var paths: [String: [String: JSON]] = [:]
    for operation in operations {
        paths[operation.path.pattern, default: [:]][operation.method.rawValue.lowercased()] =
            try operation.describe(in: catalogue)
    }
    return [
        "openapi": "3.1.0",
        "info": ["title": "Trigpoint", "version": .string(BuildInfo.version)],
        // The empty requirement says that public projects can be read with no token.
        "security": [["token": []], [:]],
        "paths": .object(paths.mapValues(JSON.object)),
        "components": [
            "schemas": .object(catalogue.components),
            "securitySchemes": ["token": ["type": "http", "scheme": "bearer"]],
        ],
    ]
}

extension Endpoint: DescribedOperation {
    package func describe(in catalogue: SchemaCatalogue) throws -> JSON {
        let refusal: JSON = [Problem.mediaType: ["schema": try catalogue.describe(Problem.self).schema]]
        var responses: [String: JSON] = ["default": ["description": "A refusal or a failure.", "content": refusal]]
        for status in statuses {
            responses[String(status)] = [
                "description": "Success.",
                "content": Output.self == FileBytes.self
                    ? ["*/*": ["schema": bytes]] : try content(of: Output.self, in: catalogue),
            ]
        }
        return [
            "operationId": .string(name),
            "summary": .string(summary),
            "parameters": .array(
                path.parameters.map { $0.described(in: "path") } + query.map { $0.described(in: "query") }),
            "requestBody": try content(of: Input.self, in: catalogue).map { ["required": .bool(true), "content": $0] },
            "responses": .object(responses),
        ]
    }
}

extension AnyParameter {
    fileprivate func described(in place: String) -> JSON {
        [
            "name": .string(name),
            "in": .string(place),
            "description": .string(summary),
            "required": .bool(place == "path"),
            "schema": (valueType as? any Scalar.Type)?.schema,
        ]
    }
}

private let bytes: JSON = ["type": "string", "format": "binary"]

private func content(of body: Any.Type, in catalogue: SchemaCatalogue) throws -> JSON? {
    func schema(of payload: (some Decodable).Type) throws -> JSON { try catalogue.describe(payload).schema }

    switch body {
    case let payload as any Decodable.Type:
        return ["application/json": ["schema": try schema(of: payload)]]
    case is MultipartReport.Type:
        let parts: JSON = ["photo": ["type": "array", "items": bytes], "report": try schema(of: ReportDraft.self)]
        return ["multipart/form-data": ["schema": ["type": "object", "properties": parts, "required": ["photo"]]]]
    case is UploadBytes.Type:
        return [Tus.mediaType: ["schema": bytes]]
    case is PictureBytes.Type:
        return .object(
            Dictionary(PictureFormat.allCases.map { ($0.mediaType, ["schema": bytes]) }) { first, _ in first })
    case is VideoBytes.Type: return ["video/*": [:]]
    case is AudioBytes.Type:
        return ["audio/webm": ["schema": bytes], "audio/mp4": ["schema": bytes]]
    case is FileBytes.Type:
        return ["application/octet-stream": ["schema": bytes]]
    case is OpenAPIDocument.Type:
        return ["application/json": ["schema": ["type": "object"]]]
    default:
        return nil
    }
}
