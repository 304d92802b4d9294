import TrigpointAPI

extension Problem {
    /// For a page. Details are made in English, so other languages say what the code means, where that is enough.
    package var translated: Problem {
        guard Language.current != .english else { return self }
        let words: (title: String, detail: String) =
            switch code {
            case .notFound: (localized("Not found"), localized("There is no such thing here, or you may not see it."))
            case .forbidden:
                (localized("Not allowed"), localized("You may not do that here. Ask one of the project’s owners."))
            case .wrongPassword: (localized("Wrong password"), localized("The name or the password is wrong."))
            case .nameTaken: (localized("Already taken"), localized("That is already in use. Choose another."))
            case .rateLimited: (localized("Too many attempts"), localized("Too many attempts. Try again later."))
            case .linkExpired:
                (
                    localized("Link no longer valid"),
                    localized("This link has been used, withdrawn or has expired. Ask for a new one.")
                )
            case .blocked:
                (localized("Blocked"), localized("This project’s reviewers have blocked you from taking part."))
            case .locked:
                (
                    localized("Not changed"),
                    localized("This report has been approved, so only a reviewer can change or delete it.")
                )
            case .overloaded, .unavailable:
                (localized("Not available"), localized("The server cannot do that just now. Try again shortly."))
            case .indexing:
                (
                    localized("Not available"),
                    localized("Imported reports are still being indexed. Try again in a minute.")
                )
            case .mailUnavailable:
                (localized("No e-mail"), localized("This server cannot send e-mail. Ask an admin for a reset link."))
            case .invalidField: (title, translatedComplaint ?? detail)
            default: (title, detail)
            }
        var problem = Problem(status, code, words.title, words.detail, field: field)
        problem.mayRetry = mayRetry
        return problem
    }

    /// Those that the public forms can make.
    private var translatedComplaint: String? {
        guard let field, detail.hasPrefix(field + " ") else { return nil }
        let complaint = detail.dropFirst(field.count + 1).dropLast()
        return Language.current.translation.phrases[String(complaint)].map { "\(field) \($0)." }
    }
}

extension Problem {
    /// A problem names its field as the API does; on a page it has a label.
    package func detail(calling label: String) -> String {
        guard let field, detail.hasPrefix(field) else { return detail }
        return label + detail.dropFirst(field.count)
    }
}
