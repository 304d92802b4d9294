import Cryptography
import TrigpointAPI

extension SHA256Digest {
    /// Hashes a request's parts, to distinguish a retry from a different request with the same id.
    /// The digest is stored, so this encoding must never change.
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
    /// Derives the id from the content, so that importing the same content again adds nothing.
    package init(derivedFrom parts: [String?]) {
        self.init(sha256: SHA256Digest(ofParts: parts).bytes)
    }
}

extension Retouch {
    /// A short hash of the edit. It appears in URLs, file names and submission digests, so it must never change.
    package var fingerprint: String {
        let regions = ([crop] + (blackouts ?? [])).flatMap { [$0?.x, $0?.y, $0?.width, $0?.height] }
        let parts = [look, String(quarterTurns ?? 0)] + regions.map { $0.map { String($0.bitPattern) } }
        return String(SHA256Digest(ofParts: parts).description.prefix(16))
    }

}
