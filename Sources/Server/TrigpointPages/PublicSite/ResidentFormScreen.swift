import Cryptography
import HTML
import Imaging
import TrigpointAPI
import TrigpointCommon
import TrigpointCore
import TrigpointRoutes
import TrigpointServices

/// The second step of a resident's report: what it is. It needs no script.
struct ResidentFormScreen {
    /// A longer list of choices is a menu.
    private static let maxButtons = 12

    let project: Project
    let reportForm: ReportForm
    let position: Coordinate
    let nearby: [Report]
    let sent: Form
    /// Whether the form came with a photo, which a page cannot put back into it.
    let lostPhoto: Bool
    let canSendMail: Bool
    let whyClosed: String?

    var screen: Screen {
        Screen(localized("What is the problem?"), in: (project, .reports)) {
            pageHeading(localized("What is the problem?"), lead: localized("Step 2 of 2"))
            Tag.div("chosen-spot") {
                Tag.div(
                    "map small-map needs-script", .data("place", "\(position.latitude),\(position.longitude)"),
                    .data("zoom", "17"), .role("region"), .aria("label", localized("Map of the place")))
                let pin = [Argument(.latitude, position.latitude), Argument(.longitude, position.longitude)]
                Tag.a(
                    .href(
                        Pages.sendReport.filled(
                            with: [Argument(.project, project.slug), Argument(Parameter("change", ""), true)] + pin))
                ) {
                    localized("Change the place")
                }
            }
            if !nearby.isEmpty, sent.problem == nil {
                Tag.section("site-section") {
                    Tag.h2 { localized("Is it one of these?") }
                    Tag.ul("panel rows") {
                        for report in nearby {
                            reportRow(
                                report, in: project, forms: [reportForm],
                                action: stillThereButton(for: report, in: project))
                        }
                    }
                    Tag.h2 { localized("If not, report it here") }
                }
            }
            if let whyClosed { Tag.p("callout") { whyClosed } } else { form }
        }
    }

    private var form: HTML {
        var form = sent
        if sent.problem == nil || sent["key"].count < 32 { form.values["key"] = Secret.generate().revealed }
        let isShownAtControl = ["description", "email", "title"].contains(sent.problem?.field)
        return Tag.form(
            "form panel", .method("post"), .action(Pages.sendReport.url(project)), .encoding("multipart/form-data")
        ) {
            if let problem = sent.problem, !isShownAtControl {
                Tag.p("alert", .role("alert")) {
                    problem.detail(
                        calling: reportForm[String((problem.field ?? "").trimmingPrefix("fields."))]?.shownTitle ?? "")
                }
            }
            for name in ["key", "latitude", "longitude"] { form.hidden(name) }
            if project.settings.requiresTitle { form.input("title", localized("Title"), .required()) }
            for field in reportForm.fields where !field.kind.isAutomatic { control(for: field, in: form) }
            form.textArea(
                "description", localized("Describe it"),
                help: localized("Say exactly where it is. Leave out names and phone numbers."))
            form.field("photo", localized("Photo (optional)"), help: nil) {
                Tag.input($0 + [.type("file"), .accept(PictureFormat.pickerTypes), .multiple()])
            }
            if lostPhoto { Tag.p("callout") { localized("Please choose your photo again.") } }
            if canSendMail {
                form.input(
                    "email", localized("E-mail (optional)"),
                    help: localized("We tell you what happens. Your address is never shown."), .type("email"),
                    .autocomplete("email"))
            }
            Tag.p("muted") { project.whatIsPublic }
            form.termsControl(for: project)
            Tag.button("button primary huge") { localized("Send report") }
        }
    }

    @HTMLBuilder private func control(for field: FormField, in form: Form) -> HTML {
        let name = "fields.\(field.key)"
        let options = (field.kind == .yesNo ? ["yes", "no"] : field.choices).map { ($0, $0.asLabel.translatedWord) }
        let help = [field.help, field.isPrivate ? localized("Only our staff see this.") : nil].compactMap(\.self)
            .joined(separator: " ").nonEmpty
        if options.isEmpty {
            field.kind == .longText
                ? form.textArea(name, field.shownTitle, help: help)
                : form.input(name, field.shownTitle, help: help, .type(field.kind == .date ? "date" : "text"))
        } else if options.count > Self.maxButtons {
            form.select(name, field.shownTitle, help: help, options: [("", "")] + options)
        } else {
            Tag.fieldset("choices chips") {
                Tag.legend { field.shownTitle }
                for (index, (value, label)) in options.enumerated() {
                    let control = field.kind == .choices ? "\(name).\(index)" : name
                    Tag.label("choice") {
                        Tag.input(
                            .type(field.kind == .choices ? "checkbox" : "radio"), .name(control), .value(value),
                            .checked(form[control] == value))
                        label
                    }
                }
                if let help { Tag.small { help } }
            }
        }
    }
}

extension Form {
    func residentDraft(for form: ReportForm) throws -> ReportDraft {
        var given: [String: FieldValue] = [:]
        for field in form.fields where !field.kind.isAutomatic {
            let name = "fields.\(field.key)"
            let texts = ([self[name]] + field.choices.indices.map { self["\(name).\($0)"] }).filter { !$0.isEmpty }
            if !texts.isEmpty { given[field.key] = field.value(typed: texts.joined(separator: "\n")) }
        }
        var draft = try ReportDraft(
            title: values["title"], description: self["description"], latitude: optional("latitude"),
            longitude: optional("longitude"), fields: form.droppingHidden(from: given, editing: [:]))
        draft.terms = try optional("terms")
        return draft
    }
}
