import Synchronization
import TrigpointAPI
import TrigpointCommon

/// A project's services, indexed because a form can have 20,000 choices.
struct Open311Catalogue: Sendable {
    /// The latest catalogues, with the forms that they were made from.
    private static let recent = Mutex<[(forms: [ReportForm], catalogue: Open311Catalogue)]>([])
    private static let maxRecent = 4
    /// How many choices with the same code are told apart by underscores. Further ones get a number.
    private static let maxUnderscores = 20

    private(set) var services: [Open311Service] = []
    /// The indices of the services.
    private var byCode: [String: Int] = [:]
    /// For each form that has a category, its field and the index of each choice's service.
    private var categories: [String: (field: String, byChoice: [String: Int])] = [:]

    static func of(_ forms: [ReportForm]) -> Open311Catalogue {
        if let known = recent.withLock({ $0 }).first(where: { $0.forms == forms }) { return known.catalogue }
        let catalogue = Open311Catalogue(forms)
        recent.withLock { $0 = [(forms, catalogue)] + $0.prefix(maxRecent - 1) }
        return catalogue
    }

    private init(_ forms: [ReportForm]) {
        var (taken, attempts) = (Set(forms.map(\.key)), [String: Int]())
        func unusedCode(like stem: String) -> String {
            while true {
                let count = attempts[stem, default: 0]
                attempts[stem] = count + 1
                let code = stem + (count > Self.maxUnderscores ? "_\(count)" : String(repeating: "_", count: count))
                if taken.insert(code).inserted { return code }
            }
        }
        for form in forms {
            if let field = form.fields.first(where: { $0.kind == .choice && !$0.isPrivate && $0.shownWhen == nil }) {
                var byChoice: [String: Int] = [:]
                for choice in field.choices {
                    // Drop the choice's punctuation, because codes appear in comma-separated lists and in URL paths.
                    let code = unusedCode(like: (forms.count > 1 ? form.key + "-" : "") + (choice.asFieldKey ?? "kind"))
                    (byChoice[choice], byCode[code]) = (services.count, services.count)
                    services.append(Open311Service(code: code, form: form, category: (field.key, choice)))
                }
                categories[form.key] = (field.key, byChoice)
            }
            byCode[form.key] = services.count
            services.append(Open311Service(code: form.key, form: form, category: nil))
        }
    }

    subscript(code: String) -> Open311Service? { byCode[code].map { services[$0] } }

    /// Returns the service of the report's category or, failing that, its form's own.
    func service(of report: Report) -> Open311Service? {
        if let (field, byChoice) = categories[report.form], case .text(let choice)? = report.fields[field],
            let index = byChoice[choice]
        {
            return services[index]
        }
        return self[report.form].flatMap { $0.category == nil ? $0 : nil }
    }
}
