import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

extension Pages {
    static let keywordFile: PathTemplate = "\(prefix: forms)/keyword-file"
    static let batchValues: PathTemplate = "\(prefix: project)/batch-values"
    static let reportValues: PathTemplate = "\(prefix: editReport)/values"
}

extension PageRoutes {
    /// Adds the form designer and the upload dialog. Their POST routes return HTML fragments for the script to insert.
    mutating func addFormPages(_ services: Services) {
        addScreen(Pages.forms) { context, _ in
            let project = try await services.projects.project(context.slug, as: context.caller, needing: .owner)
            let present = try await services.forms.forms(of: project.slug, as: context.caller)
            let opened = try await services.forms.forms(
                of: project.slug, version: context.query(.formVersion) ?? present.version, as: context.caller)
            let draft = DesignDraft(opened, replacing: present.version)
            return FormDesigner(project: project, present: present, draft: draft, sent: Form()).screen
        }

        addPage(.post, Pages.forms) { context in
            let project = try await services.projects.project(context.slug, as: context.caller, needing: .owner)
            let sent = try await context.form(upTo: DesignDraft.maxBytes)
            var designer = try await FormDesigner(
                project: project, present: services.forms.forms(of: project.slug, as: context.caller),
                draft: DesignDraft(sent).performing(DesignAction(sent.action)), sent: sent)
            if case .publish(let version) = DesignAction(sent.action) {
                try await designer.publish(over: version, to: services.forms, as: context.caller)
            }
            return context.layout.response(designer.region)
        }

        addPage(.post, Pages.keywordFile) { context in
            _ = try await services.projects.project(context.slug, as: context.caller, needing: .owner)
            var file = try KeywordFile(options: Form(values: context.request.query))
            try await file.read {
                try await services.tables.contents(
                    of: .body(context.request.body), options: FileOptions(context.request.query), in: context.slug,
                    needing: .owner, as: context.caller)
            }
            return context.layout.response(file.region(postingTo: context.url(Pages.keywordFile)))
        }

        addForm(Pages.batchValues) { context, sent in
            _ = try await services.projects.project(context.slug, as: context.caller, needing: .contributor)
            let batch = BatchValues(
                forms: try await services.forms.forms(of: context.slug, as: context.caller), sent: sent)
            return context.layout.response(try batch.html(postingTo: context.url(Pages.batchValues)))
        }
    }
}
