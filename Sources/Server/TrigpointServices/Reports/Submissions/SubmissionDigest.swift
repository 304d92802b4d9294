import Cryptography
import TrigpointAPI
import TrigpointCommon

extension Submission {
    /// Returns a hash that tells a repeated submission from other content under the same id.
    ///
    /// It is stored, so the algorithm must not change.
    func digest(withPhotos hashes: [SHA256Digest]) -> SHA256Digest {
        var parts = [content.title, content.description, content.positionSource?.description ?? ""]
        parts += [content.position?.latitude, content.position?.longitude].map { $0.map(Self.exactly) ?? "" }
        parts += [String(hashes.count)] + hashes.map(\.description)
        for (key, value) in content.fields.sorted(by: { $0.key.utf8.lexicographicallyPrecedes($1.key.utf8) }) {
            parts += [key]
            switch value {
            case .text(let text): parts += ["text", text]
            case .number(let number): parts += ["number", Self.exactly(number)]
            case .flag(let flag): parts += ["flag", String(flag)]
            case .list(let texts): parts += ["list", String(texts.count)] + texts
            }
        }
        // No field has an empty name, so these parts cannot be mistaken for a field.
        if prefersPhotoPosition { parts += ["", "prefers_photo_position"] }
        for capture in captures {
            parts += ["", "capture", capture.record, capture.signature ?? "", capture.publicKey ?? ""]
        }
        if let form { parts += ["", "form", form] }
        if let place = content.place { parts += ["", "place", place.description] }
        if let licence = content.licence { parts += ["", "licence", licence.description] }
        for retouch in retouches { parts += ["", "retouch", retouch.fingerprint] }
        if let after { parts += ["", "after", after.description] }
        if isWithoutPosition { parts += ["", "without_position"] }
        if let shot { parts += ["", "shot", shot] }
        if let before { parts += ["", "before", before.description] }
        for (ordinal, list) in marks.enumerated() {
            for mark in list {
                parts += ["", "mark", String(ordinal), mark.kind.description, mark.colour.description, mark.text ?? ""]
                parts += [mark.at.x, mark.at.y, mark.to?.x ?? 0, mark.to?.y ?? 0].map(Self.exactly)
            }
        }
        return SHA256Digest(of: parts.map { "\($0.utf8.count):\($0)" }.joined())
    }

    private static func exactly(_ number: Double) -> String { String(number.bitPattern) }
}
