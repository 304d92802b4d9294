import HTML
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension Pages {
    static let document: PathTemplate = "\(prefix: project)/documents/\(.document)"
    static let eraseDocument: PathTemplate = "\(prefix: document)/erase"
    static let addReportDocument: PathTemplate = "\(prefix: report)/add-document"
    static let addJobDocument: PathTemplate = "\(prefix: job)/add-document"
}

extension PageRoutes {
    mutating func addDocumentPages(_ services: Services) {
        let documents = services.documents
        addScreen(Pages.document) { context, _ in
            let (id, slug) = (try context.path(.document), try context.slug)
            let (document, owner) = try await documents.find(id, in: slug, as: context.caller)
            return try await documentScreen(
                document, of: owner, in: services.projects.project(slug, as: context.caller),
                mayErase: documents.mayErase(from: owner, in: slug, as: context.caller))
        }
        addForm(Pages.eraseDocument) { context, _ in
            let owner = try await documents.erase(context.path(.document), in: context.slug, as: context.caller)
            return try .redirect(to: owner.url(in: context.slug))
        }
        addForm(at: Pages.addReportDocument, services) { .report(try $0.path(.report)) }
        addForm(at: Pages.addJobDocument, services) { .job(try $0.path(.siteJob)) }
    }

    private mutating func addForm(
        at path: PathTemplate, _ services: Services, _ owner: @escaping @Sendable (PageContext) throws -> DocumentOwner
    ) {
        let screen: ScreenBuilder = { context, form in
            let (project, owner) = (
                try await services.projects.project(context.slug, as: context.caller, needing: .contributor),
                try owner(context)
            )
            return Screen(localized("Add a document"), in: (project, owner.section)) {
                pageHeading(localized("Add a document")) {
                    Tag.a("button", .href(owner.url(in: project.slug))) { localized("Back") }
                }
                Tag.div("panel") { documentForm(form, for: owner, in: project) }
            }
        }
        addFileForm(path, on: screen) { context, file in
            _ = try await services.documents.add(
                file, named: nil, to: owner(context), in: context.slug, as: context.caller)
            return try .redirect(to: owner(context).url(in: context.slug) + "#documents")
        }
    }
}

/// Renders the documents of a report or a job, and the form that adds one.
@HTMLBuilder func documentPanel(
    _ documents: [ReportDocument]?, of owner: DocumentOwner, in project: Project, mayAdd: Bool
) -> HTML {
    if documents != nil || mayAdd {
        panel(localized("Documents")) {
            Tag.div("stack", .id("documents")) {
                documentList(documents, in: project)
                if mayAdd {
                    Tag.details {
                        Tag.summary { localized("Add a PDF") }
                        documentForm(Form(), for: owner, in: project)
                    }
                }
            }
        }
    }
}

@HTMLBuilder func documentList(_ documents: [ReportDocument]?, in project: Project) -> HTML {
    if let documents {
        Tag.ul("documents", .aria("label", localized("Documents"))) {
            for document in documents {
                Tag.li {
                    Tag.a(.href(Pages.document.url(project, Argument(.document, document.id)))) {
                        Tag.img(.src(document.thumbnailURL), .alt(""), .loading("lazy"))
                        Tag.strong { document.name }
                        Tag.small { document.summary }
                    }
                }
            }
        }
    }
}

private func documentForm(_ form: Form, for owner: DocumentOwner, in project: Project) -> HTML {
    let (path, id) =
        switch owner {
        case .report(let id): (Pages.addReportDocument, Argument(.report, id))
        case .job(let id): (Pages.addJobDocument, Argument(.siteJob, id))
        }
    return form.postFile(
        to: path.url(project, id), label: "PDF",
        help: localized(
            "Up to \(ReportDocument.maxBytes.asByteCount). Members can read and search it. Clients never get it."),
        button: localized("Add document"))
}

/// Shows the pages as pictures, so that nothing in the PDF can run.
private func documentScreen(_ document: ReportDocument, of owner: DocumentOwner, in project: Project, mayErase: Bool)
    -> Screen
{
    let shownPages = min(document.pageCount, 500)
    return Screen(document.name, in: (project, owner.section)) {
        pageHeading(document.name, lead: document.summary) {
            Tag.a("button", .href(owner.url(in: project.slug))) {
                owner.section == .jobs ? localized("Back to the job") : localized("Back to the report")
            }
            Tag.a("button primary", .href(document.url)) { localized("Download") }
            if mayErase {
                actionButton(
                    localized("Erase"), to: Pages.eraseDocument.url(project, Argument(.document, document.id)),
                    style: "danger",
                    confirm: localized("Erase this document? It cannot be restored."))
            }
        }
        Tag.div("document-pages") {
            for page in 1...max(shownPages, 1) {
                let url = "\(document.pagesURL)/\(page)"
                Tag.a(.href(url), .data("zooms"), .title(localized("Zoom in"))) {
                    Tag.img(.src(url), .alt(localized("Page \(page)")), .loading("lazy"))
                }
            }
        }
        if shownPages < document.pageCount {
            Tag.p("muted") { localized("Download the document to read the other pages.") }
        }
    }
}

extension ReportDocument {
    fileprivate var summary: String { "\(pageCount.counting("page")), \(byteCount.asByteCount)" }
}

extension DocumentOwner {
    fileprivate var section: Screen.Section { if case .job = self { .jobs } else { .reports } }

    fileprivate func url(in slug: String) -> String {
        switch self {
        case .report(let id): Pages.report.filled(with: Argument(.project, slug), Argument(.report, id))
        case .job(let id): Pages.job.filled(with: Argument(.project, slug), Argument(.siteJob, id))
        }
    }
}
