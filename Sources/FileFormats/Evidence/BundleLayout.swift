/// The file names in an evidence bundle. Auditors' scripts rely on them; docs/evidence.md describes the format.
public enum BundleLayout {
    public static let format = "trigpoint-evidence"
    public static let version = 1

    public static let description = "bundle.json"
    /// The manifest: `sha256sum` output for every file except itself and the two below.
    static let manifest = "manifest.sha256"
    static let manifestSignature = "manifest.sig"
    static let serverKey = "server-key.der"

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
        public var facts: String { folder + "photo.json" }
        /// The file with the exact bytes that the device signed.
        public var record: String { folder + "record.json" }
        public var signature: String { folder + "record.sig" }
        public var deviceKey: String { folder + "device-key.der" }
    }
}
