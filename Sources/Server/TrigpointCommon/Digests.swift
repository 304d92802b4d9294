import Cryptography
import TrigpointAPI

extension SHA256Digest {
    /// Tells a repeated request from another under the same id. It is stored, so how it is made is frozen.
    package init(ofParts parts: [String?]) {
        var text = ""
        text.reserveCapacity(512)
        for part in parts {
            text += part.map { String($0.utf8.count) + ":" } ?? "-"
            text += part ?? ""
        }
        self.init(of: text)
    }
}

extension Identifier {
    /// The same for the same content, so that importing it again adds nothing.
    package init(derivedFrom parts: [String?]) {
        self.init(sha256: SHA256Digest(ofParts: parts).bytes)
    }
}

extension Retouch {
    /// The same for the same change. It is in addresses, file names and submissions' digests, so it is frozen.
    package var fingerprint: String {
        let regions = ([crop] + (blackouts ?? [])).flatMap { [$0?.x, $0?.y, $0?.width, $0?.height] }
        let parts = [look, String(quarterTurns ?? 0)] + regions.map { $0.map { String($0.bitPattern) } }
        return String(SHA256Digest(ofParts: parts).description.prefix(16))
    }

}
