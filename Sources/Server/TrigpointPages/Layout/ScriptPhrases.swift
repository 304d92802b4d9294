import Foundation
import TrigpointCommon

extension Language {
    /// The translations for the public pages' scripts, as JSON for `web/shared/say.ts`. Nil for English.
    var scriptPhrases: String? {
        guard self != .english else { return nil }
        let phrases = Self.scriptPhraseKeys.reduce(into: translation.words) { $0[$1] = translation.phrases[$1] }
        return (try? JSONEncoder().encode(phrases)).map { String(decoding: $0, as: UTF8.self) }
    }

    static let scriptPhraseKeys = [
        "After", "As reported", "Close", "Copied", "Copy this page’s address", "Link copied", "Open the report",
        "Reported %1",
        "Selected: now copy it", "That one is free.", "%1 ticked", "Open this report", "Satellite", "Towns: GeoNames",
        "Zoom in", "Zoom in on %1 reports", "Zoom out", "Waits for a check", "What you see may be out of date.",
    ]
}
