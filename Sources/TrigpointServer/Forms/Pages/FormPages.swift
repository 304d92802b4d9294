import HTML
import TrigpointAPI

extension Pages {
    static let keywordFile: PathTemplate = "\(prefix: forms)/keyword-file"
    static let batchValues: PathTemplate = "\(prefix: project)/batch-values"
    static let reportValues: PathTemplate = "\(prefix: editReport)/values"
}

extension Routes {
    /// What is posted here is answered with a part of a page, which the script puts in place of the old one.
    mutating func addFormPages(_ features: Features) {
        addScreen(Pages.forms) { call, _ in
            let project = try await features.projects.project(call.slug, as: call.caller, needing: .owner)
            let present = try await features.forms.forms(of: project.slug, as: call.caller)
            let opened = try await features.forms.forms(
                of: project.slug, version: call.query(.formVersion) ?? present.version, as: call.caller)
            let draft = DesignDraft(opened, replacing: present.version)
            return Designer(project: project, present: present, draft: draft, sent: Form()).screen
        }

        addPage(.post, Pages.forms) { call in
            let project = try await features.projects.project(call.slug, as: call.caller, needing: .owner)
            let sent = try await call.form(upTo: DesignDraft.maxBytes)
            var designer = try await Designer(
                project: project, present: features.forms.forms(of: project.slug, as: call.caller),
                draft: DesignDraft(sent).performing(DesignAction(sent.action)), sent: sent)
            if case .publish(let version) = DesignAction(sent.action) {
                try await designer.publish(over: version, to: features.forms, as: call.caller)
            }
            return call.layout.response(designer.region)
        }

        addPage(.post, Pages.keywordFile) { call in
            _ = try await features.projects.project(call.slug, as: call.caller, needing: .owner)
            var file = try KeywordFile(options: Form(values: call.request.query))
            try await file.read(call.request.body)
            return call.layout.response(file.region(postingTo: call.url(Pages.keywordFile)))
        }

        addForm(Pages.batchValues) { call, sent in
            _ = try await features.projects.project(call.slug, as: call.caller, needing: .contributor)
            let batch = BatchValues(forms: try await features.forms.forms(of: call.slug, as: call.caller), sent: sent)
            return call.layout.response(try batch.html(postingTo: call.url(Pages.batchValues)))
        }
    }
}
