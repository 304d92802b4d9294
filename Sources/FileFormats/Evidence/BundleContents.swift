import Cryptography
import ZIP

/// What one pass through a bundle finds: every file's hash, and the few small files that checking needs.
struct BundleContents {
    private static let maxManifestBytes = 1_000_000_000
    private static let maxSmallBytes = 100_000

    /// Nil for a file that cannot be unpacked, or that is there twice.
    private(set) var hashes: [String: SHA256Digest?] = [:]
    private(set) var kept: [String: [UInt8]] = [:]

    /// Blocks.
    init(path: String) throws(ZIPError) {
        let archive = try ZIPReader(path: path)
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
        leaveOutWrappingFolder()
    }

    private static func bytesToKeep(of name: String) -> Int {
        if name.hasSuffix(BundleLayout.manifest) { return maxManifestBytes }
        return [".sig", ".der", "record.json", "photo.json", BundleLayout.description].contains(where: name.hasSuffix)
            ? maxSmallBytes : 0
    }

    /// Whoever unpacks a bundle and packs it again often packs its folder.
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
