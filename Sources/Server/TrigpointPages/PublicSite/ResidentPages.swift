import Cryptography
import HTML
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointCore
import TrigpointRoutes
import TrigpointServices

extension Pages {
    package static let sendReport: PathTemplate = "\(prefix: project)/report"
    package static let stillThere: PathTemplate = "\(prefix: report)/still-there"
}

extension PageRoutes {
    /// Adds the form with which anyone reports from a browser: first where, then what.
    mutating func addResidentPages(_ services: Services) {
        let residents = services.residents
        addPage(.get, Pages.sendReport) { context in
            try await context.showResidentStep(Form(values: context.request.query), services)
        }
        addPage(.post, Pages.sendReport) { context in
            let form = try await residents.form(of: context.slug).form
            let posted = try await residents.receive(context.request.body, from: context.caller)
            var sent = Form(values: posted.values)
            do {
                if let refusal = posted.refusal { throw refusal }
                let receipt = try await residents.submit(
                    sent.residentDraft(for: form), photos: posted.photos, email: sent["email"], key: sent["key"],
                    to: context.slug, as: context.caller)
                return .redirect(
                    to: receipt.link + "?done=\(receipt.isAddressAccepted ? Notice.reported : .reportedWithoutMail)")
            } catch {
                sent.problem = try Problem(mendable: error)
                return try await context.showResidentStep(sent, lostPhoto: !posted.photos.isEmpty, services)
            }
        }
        addForm(Pages.stillThere) { context, form in
            let link = try await residents.confirm(
                context.path(.report), key: form["key"], in: context.slug, as: context.caller)
            return .redirect(to: link + "?done=\(Notice.reported)")
        }
    }
}

extension PageContext {
    /// Shows the second step if the form has a position inside the boundary, and otherwise the first.
    fileprivate func showResidentStep(_ given: Form, lostPhoto: Bool = false, _ services: Services) async throws
        -> Response
    {
        let (project, reportForm) = try await services.residents.form(of: slug)
        var (form, spots) = (given, [PlaceDraft]?.none)
        do {
            let latitude = try form.optional("latitude", as: Double.self)
            if let position = try Coordinate(givenLatitude: latitude, longitude: form.optional("longitude")),
                form["change"].isEmpty
            {
                let nearby = try await services.residents.openReports(near: position, in: slug)
                let step = ResidentFormScreen(
                    project: project, reportForm: reportForm, position: position, nearby: nearby, sent: form,
                    lostPhoto: lostPhoto, canSendMail: services.following.canSendMail,
                    whyClosed: project.whyClosed(at: services.clock()))
                return show(step.screen, status: form.problem?.status ?? 200)
            }
            if form.values["latitude"] != nil, form["change"].isEmpty { throw Problem.positionNeeded }
            if !form["q"].isEmpty { spots = try await services.residents.spots(named: form["q"], in: slug, as: caller) }
        } catch let problem as Problem where problem.code == .geocoderUnavailable {
            form.problem = Problem(
                503, problem.code, problem.title,
                localized("Streets cannot be looked up just now. Show the place on the map instead."))
        } catch {
            form.problem = try Problem(mendable: error)
        }
        let step = ResidentPlaceScreen(
            project: project, form: form, spots: spots, findsStreets: services.geocoder.isAvailable)
        return show(step.screen, status: form.problem == nil ? 200 : 422)
    }
}

extension Problem {
    /// Translates an error that the sender of a form can do something about, and throws any other.
    init(mendable error: any Error) throws {
        let problem = Problem(for: error)
        guard [409, 413, 415, 422, 429].contains(problem.status) else { throw error }
        self = problem.translated
    }
}

/// Renders the button with which a resident says that an open report is what they have seen.
func stillThereButton(for report: Report, in project: Project) -> HTML {
    Tag.form(.method("post"), .action(Pages.stillThere.url(project, Argument(.report, report.id)))) {
        Tag.button("button", .name("key"), .value(Secret.generate().revealed)) { localized("It’s still there") }
    }
}
