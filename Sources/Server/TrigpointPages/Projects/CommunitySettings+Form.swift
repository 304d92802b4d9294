import HTML
import TrigpointAPI

extension CommunityEdit {
    init(_ form: Form) throws {
        try self.init(
            feedOrder: form.optional("community.feed_order"), flagThreshold: form.optional("community.flag_threshold"),
            roundingM: form.change("community.rounding_m"), opensOn: form.change("community.opens_on"),
            closesOn: form.change("community.closes_on"), entryLimit: form.change("community.entry_limit"))
    }
}

extension CommunitySettings {
    var formValues: [String: String] {
        [
            "community.feed_order": feedOrder.description, "community.flag_threshold": String(flagThreshold),
            "community.rounding_m": roundingM.map(String.init) ?? "", "community.opens_on": opensOn?.description ?? "",
            "community.closes_on": closesOn?.description ?? "",
            "community.entry_limit": entryLimit.map(String.init) ?? "",
        ]
    }
}

extension Form {
    @HTMLBuilder func communityControls(for project: Project) -> HTML {
        // The API allows sizes that are not offered here.
        let sizes = Set([100, 500, 2000, project.community.roundingM].compactMap(\.self)).sorted()
        let noun = project.has(.feed) ? "post" : "report"
        Tag.h2 { "Taking part" }
        Tag.div("field-row") {
            input("community.opens_on", "First day for \(noun)s", .type("date"))
            input("community.closes_on", "Last day for \(noun)s", .type("date"))
        }
        if project.has(.contest) {
            input(
                "community.entry_limit", "Entries for each person", help: "Leave it empty for no limit.",
                .type("number"))
        }
        select(
            "community.rounding_m", "Positions", help: "Members and a \(noun)’s author always see the exact one.",
            options: [("", "Show them exactly")] + sizes.map { (String($0), "Round them to \($0) m") })
        if project.has(.feed) {
            select(
                "community.feed_order", "Order of the feed",
                options: [("ranked", "Nearer, newer and better liked first"), ("newest", "Newest first")])
        }
        if project.has(.flags) {
            input(
                "community.flag_threshold", "Flags that hide a \(noun)\(project.has(.comments) ? " or a comment" : "")",
                help: "From different people, whose accounts are at least a day old.", .type("number"), .required())
        }
    }
}
