import TrigpointAPI
import TrigpointCommon
import TrigpointOperations

extension OGC {
    /// Returns the description of the OGC API in OpenAPI 3.0, the version that the standard requires.
    static func openAPI(at origin: String) -> JSON {
        func parameter(
            _ name: String, in place: String = "query", _ summary: String, _ schema: JSON = ["type": "string"]
        ) -> JSON {
            [
                "name": .string(name), "in": .string(place), "required": .bool(place == "path"),
                "description": .string(summary),
                "schema": schema, "style": place == "query" ? "form" : nil, "explode": .bool(false),
            ]
        }
        func get(_ name: String, _ summary: String, _ type: String = json, _ parameters: [JSON] = []) -> JSON {
            let format = parameter("f", "The format of the reply.", ["type": "string", "enum": ["json", "geojson"]])
            let responses: JSON = [
                "200": ["description": "Success.", "content": .object([type: ["schema": ["type": "object"]]])],
                "default": ["description": "A refusal, with a `code` and a `description`."],
            ]
            return [
                "get": [
                    "operationId": .string(name), "summary": .string(summary),
                    "parameters": .array(parameters + [format]), "responses": responses,
                ]
            ]
        }
        let (project, cursor) = (
            parameter("collectionId", in: "path", "A project’s slug."), parameter("cursor", "From a `next` link.")
        )
        let limit = parameter(
            "limit", "How many at most.",
            [
                "type": "integer", "minimum": .number(1), "maximum": .number(Double(PageRequest.limits.upperBound)),
                "default": .number(100),
            ])
        let filters = [
            parameter(
                "bbox", "West, south, east and north.",
                ["type": "array", "minItems": .number(4), "maxItems": .number(6), "items": ["type": "number"]]),
            parameter("datetime", "When a report was received: a time, or start/end."),
            parameter("status", "One of the project’s statuses."),
        ]
        return [
            "openapi": "3.0.3", "info": ["title": "Trigpoint’s OGC API", "version": .string(BuildInfo.version)],
            "servers": [["url": .string(origin + landing.pattern)]],
            "security": [["token": []], ["password": []], [:]],
            "paths": [
                "/": get("getLandingPage", "Links to the rest."),
                "/conformance": get("getConformance", "The parts of the standard."),
                "/api": get("getDefinition", "This document.", openAPIType),
                "/collections": get("getCollections", "The projects that the caller can see.", json, [cursor]),
                "/collections/{collectionId}": get("describeCollection", "One project.", json, [project]),
                "/collections/{collectionId}/schema": get(
                    "getSchema", "Its columns and their types.", schemaType, [project]),
                "/collections/{collectionId}/items": get(
                    "getFeatures", "Its reports, newest first.", geoJSON, [project, limit, cursor] + filters),
                "/collections/{collectionId}/items/{featureId}": get(
                    "getFeature", "One report.", geoJSON, [project, parameter("featureId", in: "path", "Its id.")]),
            ],
            "components": [
                "parameters": ["limit": limit],
                "securitySchemes": [
                    "token": ["type": "http", "scheme": "bearer"],
                    "password": [
                        "type": "http", "scheme": "basic", "description": "Any name, and a token as the password.",
                    ],
                ],
            ],
        ]
    }
}
