import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointRoutes
import TrigpointServices

/// The first step of a resident's report: where it is.
struct ResidentPlaceScreen {
    let project: Project
    let form: Form
    /// What a search has found, or nil if there was none.
    let spots: [PlaceDraft]?
    let findsStreets: Bool

    private var action: Attribute { .action(Pages.sendReport.url(project)) }

    var screen: Screen {
        Screen(localized("Where is it?"), in: (project, .reports)) {
            pageHeading(localized("Where is it?"), lead: localized("Step 1 of 2"))
            if let problem = form.problem, problem.code != .invalidField {
                Tag.p("alert", .role("alert")) { problem.detail }
            }
            Tag.form("search-row", action, .role("search")) {
                form.input(
                    "q", findsStreets ? localized("Street or postcode") : localized("Place or town"), .type("search"),
                    .required())
                Tag.button("button") { localized("Search") }
            }
            if let spots { results(spots) }
            pinForm
        }
    }

    @HTMLBuilder private func results(_ spots: [PlaceDraft]) -> HTML {
        if spots.isEmpty {
            Tag.p("callout", .role("status")) {
                findsStreets
                    ? localized("Nothing of that name was found in our area. Try another spelling, or use the map.")
                    : localized("This search knows no streets. Please use the map.")
            }
        } else {
            Tag.ul("panel rows") {
                for spot in spots {
                    let link = Pages.sendReport.url(
                        project, Argument(.latitude, spot.latitude), Argument(.longitude, spot.longitude))
                    Tag.li {
                        Tag.div("row-text") {
                            Tag.a(.href(link), .data("spot", "\(spot.latitude),\(spot.longitude)")) { spot.name }
                            Tag.small { spot.address ?? "" }
                        }
                    }
                }
            }
        }
    }

    private var pinForm: HTML {
        let typed = Form(values: form.values, problem: form.problem?.code == .invalidField ? form.problem : nil)
        return Tag.form("form", action, .id("spot")) {
            Tag.div("form needs-script") {
                Tag.div("pin-advice") {
                    Tag.p { localized("Tap the map to put the pin on the spot.") }
                    Tag.button("button", .type("button"), .data("locates")) { localized("Use my location") }
                }
                Tag.div(
                    "map pin-map", .data("pin"), .data("clusters", API.clusters.path.url(project)), .role("region"),
                    .aria("label", localized("Map of the place")))
            }
            Tag.details(.open(typed.problem != nil)) {
                Tag.summary { localized("Type a position instead") }
                Tag.div("field-row") {
                    typed.input("latitude", localized("Latitude"))
                    typed.input("longitude", localized("Longitude"))
                }
            }
            Tag.button("button primary huge") { localized("Continue") }
        }
    }
}
