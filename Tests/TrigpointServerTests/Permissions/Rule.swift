import TrigpointAPI

/// A valid request, and who may make it. `PermissionFixture` fills in the `{placeholders}` of its address and body.
struct Rule {
    let method: HTTPMethod
    let pattern: String
    let audience: Audience
    /// The request body: JSON for the API, or a URL-encoded form for a page.
    let body: String?
    let address: String
    /// Whether the request is sent as a browser would send it, with a cookie and an `Origin`.
    let isPage: Bool

    var route: String { "\(method.rawValue) \(pattern)" }

    static func api<Input, Output>(
        _ endpoint: Endpoint<Input, Output>, _ audience: Audience, _ json: String? = nil, at address: String? = nil
    ) -> Rule {
        Rule(
            method: endpoint.method, pattern: endpoint.path.pattern, audience: audience, body: json,
            address: address ?? endpoint.path.pattern, isPage: false)
    }

    /// Returns the rule for a page. The method is POST if there is a form, and otherwise GET.
    static func page(_ path: PathTemplate, _ audience: Audience, form: String? = nil, at address: String? = nil) -> Rule
    {
        Rule(
            method: form == nil ? .get : .post, pattern: path.pattern, audience: audience, body: form,
            address: address ?? path.pattern, isPage: true)
    }
}
