import TrigpointAPI

extension Problem {
    /// For a page. Details are made in English, so other languages say what the code means, where that is enough.
    var translated: Problem {
        guard Language.current != .english else { return self }
        let words: (title: String, detail: String) =
            switch code {
            case .notFound: (say("Not found"), say("There is no such thing here, or you may not see it."))
            case .forbidden: (say("Not allowed"), say("You may not do that here. Ask one of the project’s owners."))
            case .wrongPassword: (say("Wrong password"), say("The name or the password is wrong."))
            case .nameTaken: (say("Already taken"), say("That is already in use. Choose another."))
            case .rateLimited: (say("Too many attempts"), say("Too many attempts. Try again later."))
            case .linkExpired:
                (
                    say("Link no longer valid"),
                    say("This link has been used, withdrawn or has expired. Ask for a new one.")
                )
            case .blocked: (say("Blocked"), say("This project’s reviewers have blocked you from taking part."))
            case .locked:
                (say("Not changed"), say("This report has been approved, so only a reviewer can change or delete it."))
            case .overloaded, .unavailable:
                (say("Not available"), say("The server cannot do that just now. Try again shortly."))
            case .indexing:
                (say("Not available"), say("Imported reports are still being indexed. Try again in a minute."))
            case .mailUnavailable:
                (say("No e-mail"), say("This server cannot send e-mail. Ask an admin for a reset link."))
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
