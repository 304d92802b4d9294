import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointRoutes
import TrigpointServices

/// An import of jobs, tasks, areas, places or members, as its pages need to know it.
struct FileImport: Sendable {
    typealias Run = @Sendable (FileSource, FileOptions, _ slug: String, Caller) async throws -> ImportOutcome
    typealias Maker = @Sendable (Services) -> FileImport

    /// Such as "task".
    let noun: String
    let title: String
    /// The label of the button that leads to `list`.
    let listLabel: String
    let section: Screen.Section
    /// The page on which a file is chosen. Its check page is below it.
    let page: PathTemplate
    /// The page that lists what is imported.
    let list: PathTemplate
    let role: Role
    let maxBytes: Int
    let lead: String
    let formats: String
    /// The values that a table can have, with what each holds. It is empty if the file is no table.
    var columns: [(name: String, meaning: String)] = []
    var hasPositions = true
    var hasDates = false
    let run: Run
}

extension Pages {
    static func check(under page: PathTemplate) -> PathTemplate { "\(prefix: page)/\(.reportImport)" }
}

extension PageRoutes {
    /// Adds the page that takes a file, and the one that shows what it would do and then does it.
    mutating func addPages(for make: @escaping FileImport.Maker, _ services: Services, _ imports: Imports) {
        let kind = make(services)
        let choosing: ScreenBuilder = { context, form in
            make(services).chooseFileScreen(
                try await services.projects.project(context.slug, as: context.caller, needing: kind.role), form)
        }
        addScreen(kind.page, choosing)
        addFileForm(kind.page, on: choosing) { context, file in
            _ = try await services.projects.project(context.slug, as: context.caller, needing: kind.role)
            let id = try await imports.create(from: file, upTo: kind.maxBytes, in: context.slug, as: context.caller).id
            return .redirect(to: context.url(kind.page) + "/\(id)")
        }

        @Sendable func check(_ context: PageContext, _ sent: Form) async throws -> Screen {
            let project = try await services.projects.project(context.slug, as: context.caller, needing: kind.role)
            let file = try await imports.file(of: context.path(.reportImport), in: context.slug, as: context.caller)
            var page = FileCheckScreen(
                kind: make(services), project: project, url: context.url(Pages.check(under: kind.page)), form: sent)
            do {
                let options = try FileOptions(
                    sent.values.merging([Parameter.dryRun.name: String(page.isDryRun)]) { $1 })
                if !kind.columns.isEmpty {
                    page.table = try? await services.tables.contents(
                        of: file, options: options, in: context.slug, needing: kind.role, as: context.caller)
                }
                page.outcome = try await kind.run(file, options, context.slug, context.caller)
            } catch let problem as Problem where [409, 413, 422].contains(problem.status) {
                page.failure = problem.translated.detail
            }
            return page.screen
        }
        addScreen(Pages.check(under: kind.page), check) { context, form in context.show(try await check(context, form))
        }
    }
}

extension FileImport {
    fileprivate func chooseFileScreen(_ project: Project, _ form: Form) -> Screen {
        Screen(title, in: (project, section)) {
            pageHeading(title, lead: lead + " " + localized("You see what it would do before anything is stored."))
            Tag.div("panel") {
                form.postFile(
                    to: page.url(project), label: localized("File"),
                    help: localized("\(formats), of up to \(maxBytes.asByteCount)."),
                    button: localized("Check the file"))
            }
            if !columns.isEmpty {
                panel(
                    localized("Columns"),
                    lead: localized(
                        "Other usual headings are recognised too, and you can choose them on the next page.")
                ) {
                    factList(columns.map { Fact($0.name, $0.meaning) })
                }
            }
        }
    }
}
