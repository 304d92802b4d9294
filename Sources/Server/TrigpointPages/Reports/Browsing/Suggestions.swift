import Foundation
import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

private let maxSuggestions = 30

extension Pages {
    static let suggestions: PathTemplate = "\(prefix: project)/suggestions"
}

extension PageRoutes {
    /// Adds the autocomplete route. It returns `datalist` options that contain the typed text: first values from recent
    /// reports, then the field's choices.
    mutating func addSuggestions(_ services: Services) {
        addPage(.get, Pages.suggestions) { context in
            let (key, typed) = try (context.query(.suggestedField) ?? "", context.query(.search) ?? "")
            if key == SiteJob.field,
                try await services.projects.project(context.slug, as: context.caller).offers(.seeJobs)
            {
                let jobs = try await services.siteJobs.jobs(
                    in: context.slug, search: typed.asLine(maxLength: 200), state: typed.isEmpty ? .open : nil,
                    PageRequest(limit: maxSuggestions), as: context.caller)
                return context.layout.response(
                    HTML { for job in jobs.items { Tag.option(.value(job.number)) { job.label } } })
            }
            let forms = try await services.forms.forms(of: context.slug, as: context.caller).forms
            // This reuses the report search, because a separate query would have to duplicate its permission checks.
            let filter = ReportFilter(
                search: typed.split(separator: " ").first.map { String($0.unicodeScalars.prefix(40)) })
            let recent = try await services.reports.reports(
                in: context.slug, matching: filter, PageRequest(), as: context.caller)
            let known =
                recent.features.flatMap { $0.fields[key]?.entries ?? [] } + forms.flatMap { $0[key]?.choices ?? [] }

            let wanted = typed.searchKey
            var (found, seen) = ([String](), Set<String>())
            for value in known where found.count < maxSuggestions {
                let spelling = value.searchKey
                if wanted.isEmpty || spelling.contains(wanted), seen.insert(spelling).inserted { found.append(value) }
            }
            return context.layout.response(HTML { for value in found { Tag.option(.value(value)) } })
        }
    }
}

extension Parameter<String> {
    fileprivate static let suggestedField = Self("for", "The key of the field whose values are wanted.")
}

extension Form {
    /// Renders a text box whose suggestions the script fetches, so that no page has to include 10,000 choices.
    @HTMLBuilder
    func suggestingInput(
        _ name: String, _ label: String, help: String? = nil, field: FormField, in project: Project
    ) -> HTML {
        let id = "suggestions-" + name.replacing(" ", with: "+")
        input(
            name, label, help: help, .list(id), .autocomplete("off"),
            .data("suggestions", Pages.suggestions.url(project, Argument(.suggestedField, field.key))))
        Tag.datalist(.id(id))
    }
}

extension FormField {
    /// All of the field's possible values, or nil if they are open-ended or too many for a menu.
    var menuOptions: [String]? {
        if kind == .yesNo { return [true, false].map { FieldValue.flag($0).description } }
        return kind.hasChoices && !allowsOtherChoices && choices.count <= maxSuggestions ? choices : nil
    }
}
