import HTML
import TrigpointAPI
import TrigpointCommon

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
        let isFeed = project.has(.feed)
        Tag.h2 { localized("Taking part") }
        Tag.div("field-row") {
            input(
                "community.opens_on", isFeed ? localized("First day for posts") : localized("First day for reports"),
                .type("date"))
            input(
                "community.closes_on", isFeed ? localized("Last day for posts") : localized("Last day for reports"),
                .type("date"))
        }
        if project.has(.contest) {
            input(
                "community.entry_limit", localized("Entries for each person"),
                help: localized("Leave it empty for no limit."),
                .type("number"))
        }
        select(
            "community.rounding_m", localized("Positions"),
            help: isFeed
                ? localized("Members and a post’s author always see the exact one.")
                : localized("Members and a report’s author always see the exact one."),
            options: [("", localized("Show them exactly"))]
                + sizes.map { (String($0), localized("Round them to \($0) m")) })
        if project.has(.feed) {
            select(
                "community.feed_order", localized("Order of the feed"),
                options: [
                    ("ranked", localized("Nearer, newer and better liked first")),
                    ("newest", localized("Newest first")),
                ])
        }
        if project.has(.flags) {
            input(
                "community.flag_threshold", project.flagThresholdLabel,
                help: localized("From different people, whose accounts are at least a day old."), .type("number"),
                .required())
        }
    }
}

extension Project {
    fileprivate var flagThresholdLabel: String {
        switch (has(.feed), has(.comments)) {
        case (true, true): localized("Flags that hide a post or a comment")
        case (true, false): localized("Flags that hide a post")
        case (false, true): localized("Flags that hide a report or a comment")
        case (false, false): localized("Flags that hide a report")
        }
    }
}
