import HTTPServer
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Routes {
    mutating func addPathAPI(_ paths: Paths, _ handIns: HandIns) {
        add(API.paths) { context in try await paths.paths(in: context.slug, context.page, as: context.caller) }
        add(API.path) { context in try await paths.path(context.path(.path), in: context.slug, as: context.caller) }
        addCreating(API.putPath) { context in
            let id = try context.path(.path)
            return try await paths.submit(id: id, to: context.slug, as: context.author(of: .path(id), handIns)) {
                try await context.json(upTo: NewPath.maxBytes)
            }
        }
        addRaw(API.pathFile) { context in
            let path = try await paths.path(context.path(.path), in: context.slug, as: context.caller)
            guard let format = PathFile(rawValue: try context.query(.format) ?? "gpx") else {
                throw Problem.invalid(Parameter.format.name, "must be gpx or kml")
            }
            let text = try await onDiskThread {
                format.text(of: path.points?.compactMap(\.point) ?? [], named: path.headline)
            }
            return Response(
                Download(.text(text), mediaType: format.mediaType, name: path.headline, extension: format.rawValue))
        }
    }
}
