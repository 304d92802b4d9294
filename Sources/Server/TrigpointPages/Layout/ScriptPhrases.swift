import Foundation
import TrigpointCommon

extension Language {
    /// The translations for the public pages' scripts, as JSON for `web/shared/say.ts`. Nil for English.
    var scriptPhrases: String? {
        guard let translation else { return nil }
        let phrases = translation.words.merging(translation.scripts) { $1 }
        return (try? JSONEncoder().encode(phrases)).map { String(decoding: $0, as: UTF8.self) }
    }
}
