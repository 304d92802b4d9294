import HTML
import TrigpointAPI

extension CommunitySettings {
    /// Nil when the form has no such part.
    init?(_ form: Form) throws {
        guard form.values["community.feed_order"] != nil else { return nil }
        try self.init(
            feedOrder: form.required("community.feed_order"), flagThreshold: form.required("community.flag_threshold"),
            roundingM: form.optional("community.rounding_m"), opensOn: form.optional("community.opens_on"),
            closesOn: form.optional("community.closes_on"))
    }

    var formValues: [String: String] {
        [
            "community.feed_order": feedOrder.description, "community.flag_threshold": String(flagThreshold),
            "community.rounding_m": roundingM.map(String.init) ?? "", "community.opens_on": opensOn?.description ?? "",
            "community.closes_on": closesOn?.description ?? "",
        ]
    }
}

extension Form {
    /// What belongs to a feature that is off is sent back unseen, so that it is as it was when that is switched on.
    @HTMLBuilder func communityControls(for project: Project) -> HTML {
        // The API allows sizes that are not offered here.
        let sizes = Set([100, 500, 2000, project.community.roundingM].compactMap(\.self)).sorted()
        let noun = project.has(.feed) ? "post" : "report"
        Tag.h2 { "Taking part" }
        Tag.div("field-row") {
            input("community.opens_on", "First day for \(noun)s", .type("date"))
            input("community.closes_on", "Last day for \(noun)s", .type("date"))
        }
        select(
            "community.rounding_m", "Positions", help: "Members and a \(noun)’s author always see the exact one.",
            options: [("", "Show them exactly")] + sizes.map { (String($0), "Round them to \($0) m") })
        if project.has(.feed) {
            select(
                "community.feed_order", "Order of the feed",
                options: [("ranked", "Nearer, newer and better liked first"), ("newest", "Newest first")])
        } else {
            hidden("community.feed_order")
        }
        if project.has(.flags) {
            input(
                "community.flag_threshold", "Flags that hide a \(noun)\(project.has(.comments) ? " or a comment" : "")",
                help: "From different people, whose accounts are at least a day old.", .type("number"), .required())
        } else {
            hidden("community.flag_threshold")
        }
    }
}
