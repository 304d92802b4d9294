import Cryptography
import SystemSupport
import ZIP

/// The result of reading a bundle once: every file's hash, and the few small files that verification needs.
struct BundleContents {
    private static let maxManifestBytes = 1_000_000_000
    private static let maxSmallBytes = 100_000

    /// Each file's hash by its name, or nil for a file that cannot be unpacked or that occurs twice.
    private(set) var hashes: [String: SHA256Digest?] = [:]
    private(set) var kept: [String: [UInt8]] = [:]

    /// Reads the bundle at the path. Blocks the calling thread.
    init(path: String) throws {
        let maxDirectoryBytes = MemoryLimit.bytes / 20
        let archive = try ZIPReader(path: path, maxDirectoryBytes: maxDirectoryBytes)
        while let entry = try archive.nextEntry() {
            let (hasher, limit) = (SHA256Hasher(), Self.bytesToKeep(of: entry.name))
            var (bytes, isWhole) = ([UInt8](), entry.isPlainFile && hashes[entry.name] == nil)
            do {
                while let chunk = try archive.nextChunk() {
                    hasher.update(chunk)
                    if bytes.count < limit { bytes += chunk }
                }
            } catch {
                isWhole = false
            }
            hashes[entry.name] = .some(isWhole ? hasher.finish() : nil)
            if limit > 0 { kept[entry.name] = bytes }
        }
        for name in try ZIPDirectory.namesWithoutEntry(at: path, maxDirectoryBytes: maxDirectoryBytes) {
            hashes[name] = .some(nil)
        }
        leaveOutWrappingFolder()
    }

    private static func bytesToKeep(of name: String) -> Int {
        if name.hasSuffix(BundleLayout.manifest) { return maxManifestBytes }
        return [".sig", ".der", ".tsr", ".txt", ".sha256", "record.json", "photo.json", BundleLayout.description]
            .contains(where: name.hasSuffix) ? maxSmallBytes : 0
    }

    /// Strips a top-level folder from the names. People who unpack a bundle and zip it again often include one.
    private mutating func leaveOutWrappingFolder() {
        let manifests = hashes.keys.filter { $0.hasSuffix("/" + BundleLayout.manifest) }
        guard hashes[BundleLayout.manifest] == nil, manifests.count == 1 else { return }
        let folder = manifests[0].dropLast(BundleLayout.manifest.count)
        func inner(_ name: String) -> String {
            name.hasPrefix(folder) ? String(name.dropFirst(folder.count)) : "../" + name
        }
        hashes = Dictionary(hashes.map { (inner($0.key), $0.value) }) { _, _ in nil }
        kept = Dictionary(kept.map { (inner($0.key), $0.value) }) { first, _ in first }
    }
}
