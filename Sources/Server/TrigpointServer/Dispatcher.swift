import Cryptography
import Database
import Foundation
import HTTPBody
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointPages
import TrigpointRoutes
import TrigpointServices
import TrigpointStore

/// Dispatches each request to its route. It authenticates the caller, turns errors into responses, and logs.
struct Dispatcher: Sendable {
    private let routes: Routes
    private let signIns: SignIns
    private let notifications: Notifications
    private let options: ServerOptions
    private let layout: Layout
    private let proxyResolver: ProxyResolver
    private let log: Log
    private let requestMetrics: RequestMetrics
    private let requestSlots: RequestSlots
    private let knownBrowsers: KnownBrowsers
    private let proxies: ProxyDetector
    private let unsentReplies: UnsentReplies

    init(
        routes: Routes, store: Store, services: Services, layout: Layout, options: ServerOptions,
        proxyResolver: ProxyResolver
    )
        async throws
    {
        (self.routes, self.signIns, self.layout, self.options) = (routes, services.signIns, layout, options)
        (self.proxyResolver, notifications) = (proxyResolver, services.notifications)
        (log, requestMetrics, requestSlots) = (Log(options: options), services.requestMetrics, services.requestSlots)
        proxies = ProxyDetector(store: store, log: log)
        unsentReplies = UnsentReplies(in: store.folder, memoryLimit: options.memoryLimit)
        knownBrowsers = try await KnownBrowsers(store)
    }

    func respond(to request: Request) async -> Response {
        let id = proxyResolver.requestID(of: request)
        var response = await Log.$requestID.withValue(id) { await answer(request) }
        response.headers[ProxyResolver.requestIDHeader] = id
        await unsentReplies.admit(&response)
        return response
    }

    private func answer(_ request: Request) async -> Response {
        let started = ContinuousClock.now
        let outcome = routes.router.route(request.intendedMethod, request.path)
        var caller = Caller(
            address: proxyResolver.clientAddress(of: request), origin: proxyResolver.origin(for: request))
        var workload = Workload.essential(for: caller, limits: options.readLimits)
        var response: Response
        do {
            // Health checks and metrics bypass the overload limit: a busy server must not look dead, and its metrics
            // matter most then.
            let isMonitor = [API.health.path.pattern, Pages.metrics.pattern].contains(request.path)
            guard isMonitor || !requestSlots.isFull else { throw Problem.overloaded }
            if request.isQueryTooLong {
                throw Problem.addressTooLong(parameters: Request.maxQueryParameters, bytes: Request.maxAddressBytes)
            }
            if let proxy = proxyResolver.undeclaredProxy(of: request) { await proxies.record(proxy) }
            if outcome.route?.method.changesState == true {
                caller.browserMarks = KnownBrowsers.marks(inCookie: request.cookies[KnownBrowsers.cookieName])
            }
            caller.credential = try await credential(in: request, outcome.adapter, under: workload)
            if !isMonitor {
                workload = try await .admitting(
                    request, to: outcome.route, from: caller, slots: requestSlots, limits: options.readLimits)
            }
            if let language = Language(ofBrowser: request) { await signIns.remember(language, of: caller) }
            response = try await workload.run {
                if let user = caller.user, request.headers.items(of: "Accept").contains("text/html") {
                    caller.unreadCount = try await notifications.unreadCount(of: user)
                }
                return try await Language.$current.withValue(Language(of: request, to: outcome.route)) {
                    try await DiskReserve.$isWithheld.withValue(!caller.mayUseReserve(for: request)) {
                        try await handle(request, outcome, from: caller)
                    }
                }
            }
        } catch {
            response = Language.$current.withValue(Language(of: request, to: outcome.route)) {
                errorResponse(for: request, outcome, from: caller, because: error)
            }
        }
        response.addDefaultSecurityHeaders()
        response.produceStream(under: workload) { [log, id = Log.requestID, path = outcome.loggedPath] failure in
            Log.$requestID.withValue(id) { log.error("\(request.method) \(path): \(failure)") }
        }
        if request.path.hasPrefix(API.createUpload.path.pattern) { response.headers[Tus.resumableHeader] = Tus.version }

        let duration = .now - started
        requestMetrics.record(outcome.kind, status: response.status, taking: duration)
        log.request(request.method, outcome.loggedPath, from: caller.address, status: response.status, taking: duration)
        return response
    }

    /// Authenticates the request. An invalid token is an error. A stale cookie only leaves the caller unauthenticated,
    /// so that they can sign in again.
    private func credential(in request: Request, _ adapter: ProtocolAdapter?, under workload: Workload) async throws
        -> Credential?
    {
        let token = request.bearerToken ?? adapter?.token(request).map(Secret.init(presented:))
        guard let secret = token ?? (adapter == nil ? SessionCookie.secret(in: request) : nil) else { return nil }
        let credential = try await workload.run { try await signIns.credential(for: secret) }
        if token != nil, credential == nil { throw Problem.tokenRejected }
        return credential
    }

    private func handle(
        _ request: Request, _ outcome: Router<Route>.Outcome, from caller: Caller
    ) async throws -> Response {
        switch outcome {
        case .unknownPath:
            throw Problem.notFound("There is nothing at this address.")
        case .wrongMethod(let allowed):
            throw Problem.methodNotAllowed(allowed)
        case .found(let route, let parameters):
            // Check forms even from unauthenticated callers, or another site could sign a visitor in to its own account
            // (login CSRF).
            let reliesOnBrowser = request.bearerToken == nil && (caller.user != nil || route.operation == nil)
            if reliesOnBrowser, route.adapter == nil, !route.acceptsOtherSites, route.method.changesState,
                !proxyResolver.isSameOrigin(request)
            {
                throw Problem.crossSiteRequest
            }
            return try await route.handle(
                APIContext(
                    request: request, caller: caller, pathParameters: parameters, limits: options.limits,
                    knownBrowsers: knownBrowsers))
        }
    }

    private func errorResponse(
        for request: Request, _ outcome: Router<Route>.Outcome, from caller: Caller, because error: any Error
    ) -> Response {
        let problem = Problem(for: error)
        if problem.status >= 500, ![.overloaded, .indexing, .mapSourceFailed].contains(problem.code) {
            log.error("\(request.method) \(outcome.loggedPath): \(error)")
        }
        // A script that loads a part of a page asks for its errors as JSON.
        let accepted = request.headers.items(of: "Accept")
        // Pages link to the API's downloads. Some HTTP libraries accept HTML too, but only a browser names XHTML.
        let isNavigation = request.bearerToken == nil && accepted.contains("application/xhtml+xml")
        let wantsPage =
            outcome.route.map { $0.operation == nil ? !accepted.contains(Problem.mediaType) : isNavigation }
            ?? accepted.contains("text/html")
        var response =
            outcome.adapter?.refusal(problem, request)
            ?? (wantsPage ? layout.response(for: problem, to: request, from: caller) : .problem(problem))
        if response.status == 401 { response.headers["WWW-Authenticate"] = "Bearer" }
        if problem.code == .tusVersionUnsupported { response.headers["Tus-Version"] = Tus.version }
        if case .wrongMethod(let allowed) = outcome { response.headers["Allow"] = allowed.joined(separator: ", ") }
        // Add jitter, so that clients that were rejected together do not all retry together.
        if problem.status == 503 { response.headers["Retry-After"] = String(Int.random(in: 2...5)) }
        if let limit = error as? RateLimit.Exceeded { response.headers["Retry-After"] = limit.retryAfter }
        return response
    }
}

extension Router<Route>.Outcome {
    fileprivate var route: Route? { if case .found(let route, _) = self { route } else { nil } }

    fileprivate var adapter: ProtocolAdapter? { route?.adapter }

    fileprivate var kind: RequestMetrics.RouteKey {
        guard case .found(let route, _) = self else { return RequestMetrics.RouteKey(method: "", route: "none") }
        return RequestMetrics.RouteKey(method: route.method.rawValue, route: route.path.pattern)
    }

    /// The path to log. It omits the query, a link's secret, where on a map someone looks, and unknown paths, which
    /// could be mistyped links.
    fileprivate var loggedPath: String {
        guard case .found(let route, var parameters) = self else { return "(no route)" }
        let tileParts = [Parameter.tileColumn.name, Parameter.tileRow.name, Parameter.tileFile.name]
        let hidden = [Parameter.secret.name] + (parameters[Parameter.tileZoom.name] == nil ? [] : tileParts)
        for name in hidden where parameters[name] != nil { parameters[name] = "-" }
        return route.path.filled(with: parameters.map { Argument(Parameter($0.key, ""), String($0.value.prefix(80))) })
    }
}

extension Caller {
    /// Whether the request may use the reserved disk space. Anyone can become a guest, so guests may only for deleting.
    fileprivate func mayUseReserve(for request: Request) -> Bool {
        user.map { $0.isGuest != true || request.method == "DELETE" } ?? false
    }
}

extension HTTPMethod {
    var changesState: Bool { ![.get, .head, .options].contains(self) }
}

extension Request {

    /// The method to route by. tus lets a client that cannot send PATCH or DELETE name the method in a header.
    fileprivate var intendedMethod: String {
        guard method == "POST", headers[Tus.resumableHeader] != nil else { return method }
        return headers["X-HTTP-Method-Override"] ?? method
    }
}

extension Response {
    /// Produces a streamed body under its request's workload. The status is already sent by then, so a failure can
    /// only be logged.
    fileprivate mutating func produceStream(
        under workload: Workload, onFailure: @escaping @Sendable (any Error) -> Void
    ) {
        guard case .stream(let produce) = body else { return }
        body = .stream { stream in
            do {
                try await workload.run {
                    ReadTicket.current?.beginDownload()
                    try await produce(stream)
                }
            } catch {
                if !(error is ResponseStream.ClientGone), error as? ReadStopped != .abandoned { onFailure(error) }
                throw error
            }
        }
    }

    fileprivate mutating func addDefaultSecurityHeaders() {
        let defaults: Headers = [
            "Cache-Control": "no-store",
            "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
            "X-Content-Type-Options": "nosniff",
        ]
        for (name, value) in defaults.fields where headers[name] == nil { headers[name] = value }
    }
}
