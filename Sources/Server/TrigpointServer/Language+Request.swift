import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes

extension Language {
    /// The API endpoints whose text the field app shows unchanged.
    private static let translatedEndpoints: Set = [API.inbox.path.pattern, API.checkNickname.path.pattern]

    /// Returns the language that a browser asks for, or nil if the request is another program's.
    init?(ofBrowser request: Request) {
        guard request.headers["User-Agent"]?.hasPrefix("Mozilla/") == true, request.headers["Accept-Language"] != nil
        else { return nil }
        self.init(accepting: request.headers.list("Accept-Language"))
    }

    /// Chooses the response's language. Pages follow the request. Programs get English, so that they can rely on it.
    init(of request: Request, to route: Route?) {
        let isTranslated = route.map { $0.isPage || Self.translatedEndpoints.contains($0.path.pattern) } ?? true
        self = isTranslated ? Language(accepting: request.headers.list("Accept-Language")) : .english
    }
}
