import Foundation
import SystemSupport
import TrigpointAPI

extension Routes {
    mutating func addPathAPI(_ paths: Paths) {
        add(API.paths) { call in try await paths.paths(in: call.slug, call.page, as: call.caller) }
        add(API.path) { call in try await paths.path(call.path(.path), in: call.slug, as: call.caller) }
        addCreating(API.putPath) { call in
            try await paths.submit(id: call.path(.path), to: call.slug, as: call.caller) {
                try await call.json(upTo: NewPath.maxBytes)
            }
        }
        addRaw(API.pathFile) { call in
            let path = try await paths.path(call.path(.path), in: call.slug, as: call.caller)
            guard let format = PathFile(rawValue: try call.query(.format) ?? "gpx") else {
                throw Problem.invalid(Parameter.format.name, "must be gpx or kml")
            }
            let text = try await onDiskThread {
                format.text(of: path.points?.compactMap(\.point) ?? [], named: path.headline)
            }
            return .download(
                .data(Data(text.utf8)), mediaType: format.mediaType, name: path.headline, extension: format.rawValue)
        }
    }
}
