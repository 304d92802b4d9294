import Recognition
import Synchronization
import TrigpointAPI
import TrigpointCommon
import TrigpointCore

/// Turns words into directions that photos can be scored by.
///
/// Some photos score well for any text. So a direction is a description's vector less the mean of some that say nothing.
final class Descriptions: Sendable {
    /// The least score at which a photo counts as showing what was described.
    static let minScore: Float = 0.02
    private static let fillers = ["xqzv", "jfkd slwp", "a", "mmmm", "3829 wq", "thing", "photo", "hjkl uiop"]
    private static let maxCached = 2000
    private static let choiceCounts = 2...40
    /// How far the best choice must be ahead of the next.
    private static let minLead: Float = 0.01

    private let models: Models
    private let cache = Mutex<[String: [Float]]>([:])

    init(models: Models) { self.models = models }

    /// Returns nil if the description is not made of words.
    func direction(of description: String, _ priority: Recogniser.Priority) async throws -> [Float]? {
        guard var direction = try await vector(of: description, ifLanguage: true, priority) else { return nil }
        for filler in Self.fillers {
            let vector = try await vector(of: filler, ifLanguage: false, priority) ?? []
            for (index, value) in vector.enumerated() { direction[index] -= value / Float(Self.fillers.count) }
        }
        return direction
    }

    /// Returns, by the key of each choice field, the choice that clearly fits a photo best.
    func suggestions(for fields: [FormField], from photo: [Float]) async throws -> [String: String] {
        var suggestions: [String: String] = [:]
        for field in fields where field.kind == .choice && Self.choiceCounts.contains(field.choices.count) {
            var scores: [(score: Float, choice: String)] = []
            for choice in field.choices {
                let direction = try await direction(of: choice.replacing("_", with: " "), .background) ?? []
                scores.append((zip(direction, photo).reduce(0) { $0 + $1.0 * $1.1 }, choice))
            }
            scores.sort { $0.score > $1.score }
            if scores[0].score >= Self.minScore, scores[0].score - scores[1].score >= Self.minLead {
                suggestions[field.key] = scores[0].choice
            }
        }
        return suggestions
    }

    private func vector(of subject: String, ifLanguage: Bool, _ priority: Recogniser.Priority) async throws -> [Float]?
    {
        let key = "\(ifLanguage) \(subject)"
        if let known = cache.withLock({ $0[key] }) { return known.isEmpty ? nil : known }
        try Task.checkCancellation()
        let vector = try await models.recogniser?
            .encode("a photo of \(subject)", ifLanguage: ifLanguage ? subject : nil, priority).vector
        cache.withLock { cache in
            if cache.count >= Self.maxCached { cache = [:] }
            cache[key] = vector ?? []
        }
        return vector
    }
}
