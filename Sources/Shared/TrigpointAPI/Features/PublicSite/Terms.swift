/// A project's terms and privacy notice. Each can be a text, a link, or both.
public struct Terms: Codable, Hashable, Sendable {
    public var terms: String?
    public var termsURL: String?
    public var privacy: String?
    public var privacyURL: String?

    public init(terms: String? = nil, termsURL: String? = nil, privacy: String? = nil, privacyURL: String? = nil) {
        self.terms = terms
        self.termsURL = termsURL
        self.privacy = privacy
        self.privacyURL = privacyURL
    }

    private enum CodingKeys: String, CodingKey {
        case terms, privacy
        case termsURL = "terms_url"
        case privacyURL = "privacy_url"
    }
}

extension API {
    public static let terms = Endpoint<NoBody, Terms>(
        "getTerms", .get, "\(prefix: projectPath)/terms", query: [Parameter.termsVersion],
        "The terms and the privacy notice.")

    public static let setTerms = Endpoint<Terms, Project>(
        "setTerms", .put, terms.path, "Publishes a new version, unless nothing has changed. For owners.")
}

extension Parameter<Int> {
    public static let termsVersion = Self("version", "An earlier version. The present one, unless given.")
}
