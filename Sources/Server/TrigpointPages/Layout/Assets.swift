import Cryptography
import Foundation
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes

/// The bundled scripts, styles and icons, held in memory.
struct Assets: Sendable {
    private struct Asset {
        let mediaType: String
        let content: Data
        /// The precompressed copies, keyed by content coding (`br` or `gzip`).
        let compressed: [String: Data]
        let version: String
    }

    private static let mediaTypes = [
        "css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8", "svg": "image/svg+xml",
        "txt": "text/plain; charset=utf-8", "png": "image/png", "wasm": "application/wasm",
        "webmanifest": "application/manifest+json", "html": "text/html; charset=utf-8",
    ]

    private let folder: URL?
    private var assets: [String: Asset] = [:]

    /// Loads the files, which blocks the thread. A missing folder is only logged, because the API works without it.
    init(folder given: String?, log: Log) throws {
        try self.init(folder: given.map { URL(filePath: $0) } ?? installedFolder("web"))
        if folder == nil {
            log.error("pages will have no styles or maps: share/trigpoint/web is missing. Build it with `make web`.")
        }
    }

    private init(folder: URL?) throws {
        self.folder = folder
        guard let folder else { return }
        for file in try FileManager.default.contentsOfDirectory(at: folder, includingPropertiesForKeys: nil) {
            guard let mediaType = Self.mediaTypes[file.pathExtension] else { continue }
            let content = try Data(contentsOf: file)
            assets[file.lastPathComponent] = Asset(
                mediaType: mediaType, content: content,
                compressed: ["br": "br", "gzip": "gz"].compactMapValues {
                    try? Data(contentsOf: file.appendingPathExtension($0))
                },
                version: String(SHA256Digest(of: content).description.prefix(12)))
        }
    }

    var names: [String] { assets.keys.sorted() }
    /// A string that changes whenever any file changes.
    var version: String { names.map { "\($0) \(assets[$0]?.version ?? "")" }.joined() }

    func content(of name: String) -> Data? { assets[name]?.content }

    /// Loads the files in a subfolder. This blocks the thread.
    func inSubfolder(_ name: String) throws -> Assets {
        let subfolder = folder?.appending(path: name)
        return try Assets(folder: FileManager.default.fileExists(atPath: subfolder?.path ?? "") ? subfolder : nil)
    }

    /// Returns a file's URL. It includes a hash of the content, so browsers can cache it indefinitely.
    func url(_ name: String) -> String {
        Pages.asset.filled(with: Argument(.asset, name), Argument(.assetVersion, assets[name]?.version))
    }

    func response(to context: PageContext) throws -> Response {
        guard let asset = assets[try context.path(.asset)] else { throw Problem.notFound("There is no such file.") }
        let accepted = context.request.headers.items(of: "Accept-Encoding")
        let coding = ["br", "gzip"].first { accepted.contains($0) && asset.compressed[$0] != nil }
        var headers: Headers = ["Content-Type": asset.mediaType, "Vary": "Accept-Encoding"]
        headers["Content-Encoding"] = coding
        headers["Cache-Control"] =
            try context.query(.assetVersion) == asset.version ? "public, max-age=31536000, immutable" : "no-cache"
        let entityTag = "\"\(asset.version)\""
        headers["ETag"] = "W/\(entityTag)"
        if context.request.hasCached(entityTag) { return Response(status: 304, headers: headers) }
        return Response(headers: headers, body: .data(coding.flatMap { asset.compressed[$0] } ?? asset.content))
    }
}
