import TrigpointAPI

extension Problem {
    /// The problem in the present language, for a page. It stays English if its reason has no sentence.
    package var translated: Problem {
        guard let reason, let translation = Language.current.translation else { return self }
        let sentence = translation.problems[reason]?.filled(with: arguments ?? [:]) ?? detail(calling: field ?? "")
        var problem = Problem(status, code, translatedTitle, sentence, field: field)
        (problem.reason, problem.arguments, problem.mayRetry) = (reason, arguments, mayRetry)
        return problem
    }

    /// Returns the detail. A validation error is in the present language, with `label` for the API's name of its field.
    package func detail(calling label: String) -> String {
        guard let complaint else { return detail }
        guard let reason, let translation = Language.current.translation, let text = translation.complaints[reason]
        else { return "\(label) \(complaint)." }
        return translation.aboutField.filled(with: ["field": label, "complaint": text.filled(with: arguments ?? [:])])
    }

    private var translatedTitle: String {
        switch code {
        case .notFound: localized("Not found")
        case .forbidden: localized("Not allowed")
        case .wrongPassword: localized("Wrong password")
        case .nameTaken: localized("Already taken")
        case .rateLimited: localized("Too many attempts")
        case .linkExpired: localized("Link no longer valid")
        case .blocked: localized("Blocked")
        case .locked: localized("Not changed")
        case .overloaded, .unavailable, .indexing, .timedOut: localized("Not available")
        case .mailUnavailable: localized("No e-mail")
        default: title
        }
    }
}
