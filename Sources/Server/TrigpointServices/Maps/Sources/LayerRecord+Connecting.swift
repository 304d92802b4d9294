import Formats
import Foundation
import SystemSupport
import TrigpointAPI
import TrigpointCommon

extension LayerRecord {
    /// The parameters that the server sets by itself. An admin may have pasted an address that has them.
    private static let ownParameters: Set = [
        "SERVICE", "REQUEST", "VERSION", "LAYER", "LAYERS", "FORMAT", "TRANSPARENT", "WIDTH", "HEIGHT", "BBOX", "CRS",
        "SRS", "STYLE", "STYLES", "TILEMATRIXSET", "TILEMATRIX", "TILEROW", "TILECOL",
    ]

    /// Works out the tiles' address. A WMS or WMTS is asked what it offers.
    mutating func connect(through services: MapServices) async throws {
        guard [.xyz, .wms, .wmts].contains(details.service) else {
            throw Problem.invalid("service", "must be xyz, wms or wmts")
        }
        let typed = address.replacing(/(?i)%7B/, with: "{").replacing(/(?i)%7D/, with: "}")
            .replacing("{s}", with: "a").replacing("{r}", with: "")
        guard let origin = typed.webOrigin else {
            throw Problem.invalid("address", "must start with https:// or http://, and name a server")
        }
        guard !origin.isOnOpenStreetMap else {
            throw Problem.invalid("address", "is on OpenStreetMap’s own servers, whose terms do not allow this use")
        }
        (matrices, minZoom, bounds) = ([:], 0, nil)
        guard details.service != .xyz else {
            guard typed.contains("{z}"), typed.contains("{x}"), typed.contains("{y}") || typed.contains("{-y}") else {
                throw Problem.invalid("address", "must contain {z}, {x} and {y}")
            }
            (template, details.layer) = (typed.replacing(" ", with: "%20"), nil)
            return
        }
        let service = ServiceAddress(typed)
        do {
            if details.service == .wms {
                let version = service.value(of: "VERSION") == "1.1.1" ? "1.1.1" : "1.3.0"
                let document = try await services.document(at: service.capabilities(of: "WMS", version: version))
                try use(await onDiskThread { try WMSCapabilities(document) }, at: service)
            } else {
                let document = try await services.document(at: service.capabilities(of: "WMTS", version: "1.0.0"))
                try use(await onDiskThread { try WMTSCapabilities(document) }, at: service)
            }
        } catch let error where error is SourceFailure || error is FormatError {
            throw Problem(422, .invalidField, "Invalid field", "\(error)", field: "address")
        }
    }

    private mutating func use(_ offer: WMSCapabilities, at service: ServiceAddress) throws {
        let wanted = (details.layer ?? service.value(of: "LAYERS"))?.split(separator: ",").map {
            $0.trimmingCharacters(in: .whitespaces)
        }
        let layers = try (wanted?.isEmpty == false ? wanted ?? [] : [""]).map {
            try Self.pick($0, from: offer.layers, by: \.name)
        }
        guard let system = layers[0].webMercator, layers.allSatisfy({ $0.webMercator != nil }) else {
            throw Self.notInWebMercator
        }
        let format = try format(among: offer.formats)
        details.layer = layers.map(\.name).joined(separator: ",")
        let boxes = layers.map { $0.bounds ?? .world }
        bounds = boxes.reduce(boxes[0]) { $0.union($1) }
        template =
            service.url(with: [
                ("SERVICE", "WMS"), ("REQUEST", "GetMap"), ("VERSION", offer.version), ("LAYERS", details.layer ?? ""),
                ("STYLES", service.value(of: "STYLES") ?? ""), (offer.version == "1.3.0" ? "CRS" : "SRS", system),
                ("WIDTH", "\(Tile.side)"), ("HEIGHT", "\(Tile.side)"), ("FORMAT", format),
                ("TRANSPARENT", format == "image/jpeg" ? "FALSE" : "TRUE"),
            ]) + "&BBOX={bbox}"
    }

    private mutating func use(_ offer: WMTSCapabilities, at service: ServiceAddress) throws {
        let layer = try Self.pick(details.layer ?? service.value(of: "LAYER") ?? "", from: offer.layers, by: \.name)
        guard let grid = layer.grid else { throw Self.notInWebMercator }
        let format = try format(among: layer.formats)
        (details.layer, bounds, matrices, minZoom) = (
            layer.name, layer.bounds, grid.matrices, grid.matrices.keys.min() ?? 0
        )
        let values = layer.dimensions.merging(["Layer": layer.name, "Style": layer.style, "TileMatrixSet": grid.name]) {
            $1
        }
        let placeholders = ["TileMatrix": "{matrix}", "TileRow": "{y}", "TileCol": "{x}"]
        let restful = layer.templates[format].map { template in
            values.mapValues(\.inQuery).merging(placeholders) { $1 }.reduce(template) {
                $0.replacingOccurrences(of: "{\($1.key)}", with: $1.value, options: .caseInsensitive)
            }
        }
        // The capabilities may name any server, but only the admin's is ever asked.
        if let restful, restful.webOrigin == service.path.webOrigin {
            template = restful.contains("?") ? restful : ([restful] + service.ownQuery).joined(separator: "?")
        } else if offer.takesQueries, !service.isDocument {
            let fixed = [("SERVICE", "WMTS"), ("REQUEST", "GetTile"), ("VERSION", "1.0.0"), ("FORMAT", format)]
            template =
                service.url(with: fixed + values.map { ($0.uppercased(), $1) }.sorted(by: <))
                + "&TILEMATRIX={matrix}&TILEROW={y}&TILECOL={x}"
        } else {
            let elsewhere = restful?.replacing("{matrix}", with: "{z}").asLine(maxLength: 300) ?? "an unknown address"
            throw Problem.invalid(
                "address", "has its tiles on another server. If you trust it, add \(elsewhere) as XYZ")
        }
    }

    /// Prefers JPEG for photographs, which is far smaller, unless what lies below must show through.
    private func format(among offered: [String]) throws -> String {
        let photographic = ["image/vnd.jpeg-png", "image/jpgpng"] + (details.isOverlay ? [] : ["image/jpeg"])
        let preferred =
            (details.isImagery ? photographic : []) + [
                "image/png", "image/png8", "image/webp", "image/jpeg", "image/jpgpng",
            ]
        guard let format = preferred.first(where: offered.contains) else {
            throw Problem.invalid("layer", "is not offered as PNG, JPEG or WebP")
        }
        return format
    }

    private static let notInWebMercator = Problem.invalid("layer", "is not offered in Web Mercator (EPSG:3857)")

    /// Finds a layer by its name. A service's only layer needs none.
    private static func pick<Layer>(_ name: String, from layers: [Layer], by nameOf: (Layer) -> String) throws -> Layer
    {
        if let layer = layers.first(where: { nameOf($0) == name || name.isEmpty && layers.count == 1 }) { return layer }
        let names = layers.map(nameOf)
        let similar = names.filter { $0.lowercased().contains(name.lowercased()) }
        let shown = similar.isEmpty ? names : similar
        let list = shown.prefix(20).map { $0.asLine(maxLength: 100) }.joined(separator: ", ")
        throw Problem.invalid("layer", "must be one of the service’s layers, such as: \(list)")
    }

    /// The address of a WMS or WMTS, with the parameters that the admin gave it.
    private struct ServiceAddress {
        let path: String
        private let parameters: [(name: String, text: Substring)]

        init(_ address: String) {
            let parts = address.prefix { $0 != "#" }.replacing(" ", with: "%20").split(separator: "?", maxSplits: 1)
            path = String(parts[0])
            parameters = parts.dropFirst().flatMap { $0.split(separator: "&") }.map {
                ($0.prefix { $0 != "=" }.uppercased(), $0)
            }
        }

        var isDocument: Bool { path.lowercased().hasSuffix(".xml") }

        /// The admin's own parameters, such as a key, as one text. Empty if there are none.
        var ownQuery: [String] {
            let own = parameters.filter { !ownParameters.contains($0.name) }.map(\.text)
            return own.isEmpty ? [] : [own.joined(separator: "&")]
        }

        func value(of name: String) -> String? {
            parameters.first { $0.name == name }.flatMap { $0.text.dropFirst(name.count + 1).removingPercentEncoding }
        }

        func capabilities(of service: String, version: String) -> String {
            url(with: isDocument ? [] : [("SERVICE", service), ("REQUEST", "GetCapabilities"), ("VERSION", version)])
        }

        func url(with added: [(String, String)]) -> String {
            let query = (ownQuery + added.map { "\($0.inQuery)=\($1.inQuery)" }).joined(separator: "&")
            return query.isEmpty ? path : "\(path)?\(query)"
        }
    }
}

extension String {
    var inQuery: String {
        addingPercentEncoding(withAllowedCharacters: .urlQueryAllowed.subtracting(CharacterSet(charactersIn: "&=+?")))
            ?? ""
    }

    /// The scheme, host and port of a web address. Nil if they hold a placeholder, which a request could then fill.
    fileprivate var webOrigin: String? {
        prefixMatch(of: /(?i)(https?:\/\/[^\/?#{}\s\\]+)(?:[\/?]|$)/)?.1.lowercased()
    }
}
