import Formats
import HTML
import TrigpointAPI

/// What a map on a page shows. `web/console/land/scene.ts` draws it.
struct MapScene: Encodable {
    struct Pin: Encodable {
        let latitude, longitude: Double
        let heading, accuracy: Double?
        let label: String
        let link: String
        /// Whether the map's initial view includes this pin.
        let framed: Bool
    }

    var area: MultiPolygon?
    var point: Point?
    var paths: [[RecordedPoint]] = []
    var pins: [Pin] = []
    /// Whether a line joins the pins in order.
    var isRoute = false

    @HTMLBuilder func html(label: String) -> HTML {
        if area != nil || point != nil || !paths.isEmpty || !pins.isEmpty, let json = try? jsonBytes() {
            Tag.div(
                "map scene-map", .data("scene", String(decoding: json, as: UTF8.self)), .role("region"),
                .aria("label", label))
        }
    }
}
