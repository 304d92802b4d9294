/// The file names in an evidence bundle. Auditors' scripts rely on them; docs/formats.md describes the format.
public enum BundleLayout {
    public static let format = "trigpoint-evidence"
    public static let version = 1

    public static let description = "bundle.json"
    /// The manifest: `sha256sum` output for every file except itself and the two below.
    static let manifest = "manifest.sha256"
    static let manifestSignature = "manifest.sig"
    static let serverKey = "server-key.der"

    /// The names of one timestamp's files.
    public struct Timestamp: Hashable, Sendable {
        static let folder = "timestamps/"

        /// The file that was stamped: the hash of each photo's `stamped` file, on a line of its own.
        public let hashes: String
        /// The authority's response.
        public let token: String

        public init(id: String) { (hashes, token) = (Self.folder + id + ".txt", Self.folder + id + ".tsr") }
    }

    /// The names of one photo's files, which share a folder.
    public struct Photo: Hashable, Sendable {
        static let originalStem = "original."

        let folder: String

        public init(id: String) { folder = "photos/\(id)/" }

        /// Finds the photo that a file belongs to. Fails for a file outside the photos' folders.
        init?(holding name: String) {
            let parts = name.split(separator: "/")
            guard parts.count == 3, parts[0] == "photos" else { return nil }
            self.init(id: String(parts[1]))
        }

        public func original(extension suffix: String) -> String { folder + Self.originalStem + suffix }
        /// The file with what the server recorded on arrival.
        /// The still picture, if the original is a video.
        public var poster: String { folder + "poster.jpg" }
        public var facts: String { folder + "photo.json" }
        /// The file with the exact bytes that the device signed.
        public var record: String { folder + "record.json" }
        public var signature: String { folder + "record.sig" }
        public var deviceKey: String { folder + "device-key.der" }
        public var findings: String { folder + "findings.json" }
        /// The file with the manifest's lines for what arrived: the original and its record.
        public var stamped: String { folder + "stamped.sha256" }
    }
}
