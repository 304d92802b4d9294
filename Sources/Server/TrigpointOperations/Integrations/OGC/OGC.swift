import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// OGC API Features, Part 1: each project's reports as a collection, for GIS programs.
package enum OGC {
    package static let landing: PathTemplate = "/ogc"
    package static let conformance: PathTemplate = "/ogc/conformance"
    package static let definition: PathTemplate = "/ogc/api"
    package static let collections: PathTemplate = "/ogc/collections"
    package static let collection: PathTemplate = "/ogc/collections/\(.project)"
    package static let schema: PathTemplate = "\(prefix: collection)/schema"
    package static let items: PathTemplate = "\(prefix: collection)/items"
    package static let item: PathTemplate = "\(prefix: items)/\(.report)"

    package static let (json, geoJSON, schemaType) = (
        "application/json", "application/geo+json", "application/schema+json"
    )
    package static let openAPIType = "application/vnd.oai.openapi+json;version=3.0"
    static let crs: JSON = "http://www.opengis.net/def/crs/OGC/1.3/CRS84"

}

extension Caller {
    package func link(_ relation: String, to url: String, _ type: String = OGC.json) -> JSON {
        ["rel": .string(relation), "type": .string(type), "href": .string(origin + url)]
    }
}
