import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// Turns a file's statuses and choices into the project's: as the user chose, else by their spelling, else by a
/// proposal.
struct ValueMap: Sendable {
    /// What a value of the file becomes.
    struct Result: Sendable {
        /// Nil if it has no counterpart.
        let value: String?
        /// Whether the project lacks it as it is spelt, or the user has mapped it. It is then listed, and kept as a
        /// field.
        let isMapped: Bool
    }

    static let statusTarget = ColumnTarget.part(.status).description
    private static let maxCached = 1000

    private let settings: ProjectSettings
    /// The user's choices, by target and by the value's `ignoringCaseAndSpacing`.
    private var chosen: [String: [String: String]] = [:]
    /// Values repeat often, and are slow to look up.
    private var cache: [String: [String: Result]] = [:]

    /// Throws if a value is mapped to something that the project lacks.
    init(_ options: ImportOptions, settings: ProjectSettings, form: ReportForm) throws(Problem) {
        self.settings = settings
        for (target, values) in options.values ?? [:] {
            let field = form.fields.first { ColumnTarget.field($0.key).description == target && $0.kind == .choice }
            guard let known = target == Self.statusTarget ? settings.statuses : field?.choices else {
                throw .invalid(
                    "values", "must be for status, or for field.KEY of a field with one choice, not \(target.quoted)")
            }
            for (value, wanted) in values {
                let found =
                    wanted.isEmpty ? "" : known.first { $0.ignoringCaseAndSpacing == wanted.ignoringCaseAndSpacing }
                guard let found else {
                    throw .invalid(
                        "values",
                        "must each become one of \(known.prefix(20).joined(separator: ", ")), not \(wanted.quoted)")
                }
                chosen[target, default: [:]][value.ignoringCaseAndSpacing] = found
            }
        }
    }

    mutating func status(for text: String) -> Result {
        result(for: text, of: Self.statusTarget) { [settings] in
            let own =
                settings.statuses.first { $0 == text }
                ?? settings.statuses.first { $0.asFieldKey ?? $0 == text.asFieldKey }
            return Result(value: own ?? Self.proposal(forStatus: text, in: settings), isMapped: own == nil)
        }
    }

    mutating func choice(for text: String, in field: FormField) -> Result {
        result(for: text, of: "field." + field.key) {
            var listed = field
            listed.allowsOtherChoices = false
            let own = try? listed.read(.text(text))?.description
            return Result(value: own ?? Self.proposal(for: text, among: field.choices), isMapped: own == nil)
        }
    }

    /// Returns the one choice whose words the text has, in the singular or the plural.
    private static func proposal(for text: String, among choices: [String]) -> String? {
        func stems(_ text: String) -> [String] {
            text.plainWords.map { $0.count > 3 && $0.hasSuffix("s") ? String($0.dropLast()) : $0 }
        }
        let words = stems(text)
        guard choices.count <= maxCached, !StatusWords.isNegated(words) else { return nil }
        let found = choices.filter { choice in
            let own = stems(choice)
            return !own.isEmpty && (own.joined() == words.joined() || own.allSatisfy(words.contains))
        }
        return found.count == 1 ? found.first : nil
    }

    private static func proposal(forStatus text: String, in settings: ProjectSettings) -> String? {
        let words = text.plainWords
        if words.contains(where: StatusWords.approvals.contains), !StatusWords.isNegated(words),
            let review = settings.review
        {
            return review.approved
        }
        guard let meaning = StatusWords.meaning(of: text) else { return nil }
        return settings.statuses(meaning: meaning).first ?? (meaning == .rejected ? settings.review?.rejected : nil)
    }

    private mutating func result(for text: String, of target: String, otherwise find: () -> Result) -> Result {
        if let known = cache[target]?[text] { return known }
        let result =
            chosen[target]?[text.ignoringCaseAndSpacing].map { Result(value: $0.nonEmpty, isMapped: true) } ?? find()
        if cache[target]?.count ?? 0 < Self.maxCached { cache[target, default: [:]][text] = result }
        return result
    }
}
