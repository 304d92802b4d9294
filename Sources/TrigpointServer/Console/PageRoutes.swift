import HTML
import HTTPServer
import TrigpointAPI

extension Routes {
    typealias ScreenBuilder = @Sendable (Call, Form) async throws -> Screen
    typealias FormHandler = @Sendable (Call, Form) async throws -> Response

    mutating func addScreen(_ path: PathTemplate, _ build: @escaping ScreenBuilder) {
        addPage(.get, path) { call in call.show(try await build(call, Form())) }
    }

    /// A screen whose form posts to its own address.
    mutating func addScreen(_ path: PathTemplate, _ build: @escaping ScreenBuilder, onSubmit: @escaping FormHandler) {
        addScreen(path, build)
        addForm(path, on: build, onSubmit)
    }

    /// When the form is refused for something its sender can mend, its screen is shown again with the reason.
    mutating func addForm(_ path: PathTemplate, on screen: ScreenBuilder? = nil, _ submit: @escaping FormHandler) {
        addPage(.post, path) { call in
            var form = try await call.form()
            do {
                return try await submit(call, form)
            } catch {
                let problem = Problem(for: error)
                guard let screen, problem.code == .wrongPassword || [409, 422, 429].contains(problem.status) else {
                    throw error
                }
                form.problem = problem.translated
                return call.show(try await screen(call, form), status: problem.status == 401 ? 403 : problem.status)
            }
        }
    }

    /// For a form with a file. When that is refused, the screen is shown again with the reason.
    mutating func addFileForm(
        _ path: PathTemplate, on screen: @escaping ScreenBuilder,
        _ submit: @escaping @Sendable (Call, FileSource) async throws -> Response
    ) {
        addPage(.post, path) { call in
            do {
                return try await submit(call, .form(call.request.body))
            } catch let problem as Problem where [409, 413, 415, 422].contains(problem.status) {
                return call.show(try await screen(call, Form(problem: problem)), status: problem.status)
            }
        }
    }
}

extension Call {
    func form(upTo limit: Int? = nil) async throws -> Form {
        Form(values: try await request.body.collectForm(upTo: limit ?? limits.maxJSONBytes))
    }

    func show(_ screen: Screen, status: Int = 200) -> Response {
        layout.response(screen, for: caller, notice: try? query(.notice), status: status)
    }

    /// Another page about the same things as this one: gaps in its path are filled as in the present address.
    func url(_ path: PathTemplate, _ arguments: Argument...) -> String {
        path.filled(with: path.parameters.map { Argument(Parameter($0.name, ""), pathParameters[$0.name]) } + arguments)
    }

    func redirect(to path: PathTemplate, notice: Notice? = nil) -> Response {
        .redirect(to: url(path, Argument(.notice, notice)))
    }

    /// Also starts the browser's sign-in or, for nil, ends it.
    func redirect(to url: String, signedInAs session: Session?) -> Response {
        var response = Response.redirect(to: url)
        if let user = session?.user ?? caller.user {
            response.headers.append("Set-Cookie", knownBrowsers.header(for: user, caller: caller))
        }
        response.headers.append("Set-Cookie", SessionCookie.header(for: session, caller: caller))
        return response
    }
}

extension Response {
    static func redirect(to url: String) -> Response { Response(status: 303, headers: ["Location": url]) }
}

extension Request {
    /// With the query, which holds a shared selection.
    fileprivate var address: String {
        let arguments = query.sorted { $0.key < $1.key }.map { Argument(Parameter($0.key, ""), $0.value) }
        return PathTemplate(stringLiteral: path).filled(with: arguments)
    }
}

extension Layout {
    /// A refusal as a page that says where to go from here.
    func response(for refusal: Problem, to request: Request, from caller: Caller) -> Response {
        let problem = refusal.translated
        let signIn = Pages.signIn.filled(with: Argument(.next, request.method == "GET" ? request.address : nil))
        if problem.code == .signInRequired { return .redirect(to: signIn) }
        let screen = Screen(problem.title, .card) {
            Tag.h1 { problem.title }
            Tag.p { problem.detail }
            Tag.div("actions") {
                if caller.user == nil { Tag.a("button primary", .href(signIn)) { say("Sign in") } }
                Tag.a("button", .href(Pages.home.filled())) { say("All projects") }
            }
        }
        return response(screen, for: caller, status: problem.status)
    }
}
