import Cryptography
import TrigpointAPI

extension SHA256Digest {
    /// Tells a repeated request from another under the same id. It is stored, so how it is made is frozen.
    init(ofParts parts: [String?]) {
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
    init(derivedFrom parts: [String?]) {
        self.init(sha256: SHA256Digest(ofParts: parts).bytes)
    }
}
