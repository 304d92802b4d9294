import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

/// Adds pages and their forms to the server's routes.
struct PageRoutes {
    typealias ScreenBuilder = @Sendable (PageContext, Form) async throws -> Screen
    typealias FormHandler = @Sendable (PageContext, Form) async throws -> Response

    private(set) var routes: Routes
    let layout: Layout

    mutating func addPage(
        _ method: HTTPMethod, _ path: PathTemplate, isExport: Bool = false, acceptsOtherSites: Bool = false,
        _ handle: @escaping @Sendable (PageContext) async throws -> Response
    ) {
        routes.addPage(method, path, isExport: isExport, acceptsOtherSites: acceptsOtherSites) { [layout] in
            try await handle(PageContext($0, layout: layout))
        }
    }

    mutating func addScreen(_ path: PathTemplate, _ build: @escaping ScreenBuilder) {
        addPage(.get, path) { context in context.show(try await build(context, Form())) }
    }

    /// Adds a screen whose form posts to the screen's own URL.
    mutating func addScreen(_ path: PathTemplate, _ build: @escaping ScreenBuilder, onSubmit: @escaping FormHandler) {
        addScreen(path, build)
        addForm(path, on: build, onSubmit)
    }

    /// Adds a form handler. After an error that the user can fix, `screen` is shown again with the error message.
    mutating func addForm(_ path: PathTemplate, on screen: ScreenBuilder? = nil, _ submit: @escaping FormHandler) {
        addPage(.post, path) { context in
            var form = try await context.form()
            do {
                return try await submit(context, form)
            } catch {
                let problem = Problem(for: error)
                guard let screen, problem.code == .wrongPassword || [409, 422, 429].contains(problem.status) else {
                    throw error
                }
                form.problem = problem.translated
                return context.show(
                    try await screen(context, form), status: problem.status == 401 ? 403 : problem.status)
            }
        }
    }

    /// Adds a handler for a file upload form. If the file is rejected, `screen` is shown again with the error message.
    mutating func addFileForm(
        _ path: PathTemplate, on screen: @escaping ScreenBuilder,
        _ submit: @escaping @Sendable (PageContext, FileSource) async throws -> Response
    ) {
        addPage(.post, path) { context in
            do {
                return try await submit(context, .form(context.request.body))
            } catch let problem as Problem where [409, 413, 415, 422].contains(problem.status) {
                return context.show(try await screen(context, Form(problem: problem)), status: problem.status)
            }
        }
    }
}
