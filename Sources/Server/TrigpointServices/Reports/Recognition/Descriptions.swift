import Recognition
import Synchronization
import TrigpointAPI
import TrigpointCommon
import TrigpointCore

/// Turns words into directions that photos can be scored by.
///
/// Some photos score well for any text. So the mean vector of some meaningless texts is subtracted from each one.
final class Descriptions: Sendable {
    struct Direction: Sendable {
        let values: [Float]
        /// The least score at which a photo counts as showing what was described.
        let minScore: Float
    }

    /// The less a text looks like words, the better a photo must fit it. Nonsense fits none.
    private static let minScores: [Familiarity: Float] = [.common: 0.02, .plausible: 0.035, .doubtful: 0.06]
    private static let fillers = ["xqzv", "jfkd slwp", "a", "mmmm", "3829 wq", "thing", "photo", "hjkl uiop"]
    private static let maxCached = 2000
    private static let choiceCounts = 2...40
    /// Many choices, such as "completed", are nothing that a photo can show.
    private static let minSuggestion: Float = 0.035
    /// How far the best choice must be ahead of the next.
    private static let minLead: Float = 0.01

    private let models: Models
    private let cache = Mutex<[String: EncodedText]>([:])

    init(models: Models) { self.models = models }

    /// Returns nil if the description is nonsense.
    func direction(of description: String, _ priority: Recogniser.Priority) async throws -> Direction? {
        guard let encoded = try await encode(description, priority), let minScore = Self.minScores[encoded.familiarity]
        else { return nil }
        var values = encoded.vector
        for filler in Self.fillers {
            let vector = try await encode(filler, priority)?.vector ?? []
            for (index, value) in vector.enumerated() { values[index] -= value / Float(Self.fillers.count) }
        }
        return Direction(values: values, minScore: minScore)
    }

    /// Returns, by the key of each choice field, the choice that clearly fits a photo best.
    func suggestions(for fields: [FormField], from photo: [Float]) async throws -> [String: String] {
        var suggestions: [String: String] = [:]
        for field in fields where field.kind == .choice && Self.choiceCounts.contains(field.choices.count) {
            var scores: [(score: Float, needed: Float, choice: String)] = []
            for choice in field.choices {
                guard let direction = try await direction(of: choice.replacing("_", with: " "), .background) else {
                    continue
                }
                scores.append((zip(direction.values, photo).reduce(0) { $0 + $1.0 * $1.1 }, direction.minScore, choice))
            }
            scores.sort { $0.score > $1.score }
            guard scores.count > 1,
                scores[0].score >= max(scores[0].needed, Self.minSuggestion, scores[1].score + Self.minLead)
            else {
                continue
            }
            suggestions[field.key] = scores[0].choice
        }
        return suggestions
    }

    private func encode(_ subject: String, _ priority: Recogniser.Priority) async throws -> EncodedText? {
        if let known = cache.withLock({ $0[subject] }) { return known }
        try Task.checkCancellation()
        let encoded = try await models.recogniser?.encode("a photo of \(subject)", about: subject, priority)
        cache.withLock { cache in
            if cache.count >= Self.maxCached { cache = [:] }
            cache[subject] = encoded
        }
        return encoded
    }
}
