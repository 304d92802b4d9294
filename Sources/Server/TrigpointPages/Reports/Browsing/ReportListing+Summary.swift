import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension ReportListing {
    /// Renders the number of reports, a removable chip for each active filter, and the links to the other views.
    func summary(count: MatchCount, countWithoutPosition: MatchCount = .zero) -> HTML {
        Tag.div("result-summary") {
            Tag.strong(.role("status")) { picture == nil ? count.readable : localized("\(count.readable), by picture") }
            if let picture {
                Tag.a("chip", .href(url { $0.picture = nil }), .title(localized("Remove this filter"))) {
                    if case .description(let text) = picture {
                        localized("Shows \(text.quoted)")
                    } else {
                        localized("Similar to one photo")
                    }
                    " ✕"
                }
            }
            for (text, remove) in activeFilters {
                Tag.a("chip", .href(url { remove(&$0.filter) }), .title(localized("Remove this filter"))) {
                    "\(text) ✕"
                }
            }
            if filter.located == nil, countWithoutPosition != .zero {
                Tag.a("chip", .href(url { ($0.filter.bbox, $0.filter.located) = (nil, false) })) {
                    if case .exactly(let count) = countWithoutPosition {
                        localized("\(count) without a position")
                    } else {
                        localized("Many without a position")
                    }
                }
            }
            if picture == nil {
                Tag.a(
                    "export-link",
                    .href(Pages.export.filled(with: [Argument(.project, project.slug)] + filter.arguments))
                ) { localized("Export") }
            }
            Tag.nav("view-switch", .aria("label", localized("View"))) {
                for other in View.allCases where picture == nil || other != .timeline {
                    Tag.a(.href(url { $0.view = other }), .aria("current", other == view ? "true" : nil)) {
                        other.rawValue.asLabel.translatedWord
                    }
                }
            }
        }
    }

    @HTMLBuilder func moreLink(_ cursor: String?) -> HTML {
        if let cursor { Tag.a("button more", .href(url(Argument(.cursor, cursor)))) { localized("Show more") } }
    }

    var nothingMatches: HTML {
        emptyState(localized("Nothing matches"), localized("Try fewer words, take off a filter, or start again.")) {
            if canSearchByPicture, let words = filter.search {
                Tag.a(
                    "button primary",
                    .href(url { ($0.filter.search, $0.picture, $0.view) = (nil, .description(words), .grid) })
                ) {
                    localized("Look for it in the pictures")
                }
            }
            Tag.a("button", .href(url { ($0.filter, $0.picture) = (ReportFilter(), nil) })) {
                localized("Show everything")
            }
        }
    }

    private var activeFilters: [(text: String, remove: (inout ReportFilter) -> Void)] {
        var all: [(text: String, remove: (inout ReportFilter) -> Void)] = []
        func add<Value>(_ part: WritableKeyPath<ReportFilter, Value?>, _ text: (Value) -> String) {
            if let value = filter[keyPath: part] { all.append((text(value), { $0[keyPath: part] = nil })) }
        }
        for (key, field) in filter.fields.sorted(by: { $0.key < $1.key }) {
            all.append(("\(title(ofField: key)): \(field.readable)", { $0.fields[key] = nil }))
        }
        if view == .timeline { add(\.search, \.quoted) }
        add(\.status, \.asLabel.translatedWord)
        add(\.isOpen) { $0 ? localized("Not closed") : localized("Closed") }
        add(\.form) { key in forms.first { $0.key == key }?.name ?? key }
        add(\.task) { _ in localized("Sent for one task") }
        add(\.job) { _ in job?.label ?? localized("One job") }
        add(\.ward) { $0 }
        add(\.reference) { localized("Report \($0)") }
        add(\.crew) { _ in localized("Sent to one crew") }
        add(\.dueBefore) { localized("Overdue on \($0.readable(in: project))") }
        add(\.awaitsRelease) { $0 ? localized("Waits for a check") : localized("Released") }
        add(\.author) { localized("By \($0)") }
        add(\.from) { localized("From \($0.readable)") }
        add(\.to) { localized("Until \($0.readable)") }
        add(\.createdFrom) { localized("Received from \($0.readable(in: project))") }
        add(\.createdTo) { localized("Received until \($0.readable(in: project))") }
        add(\.bbox) { _ in
            view == .grid || view == .map ? localized("In the map's view") : localized("In an area of the map")
        }
        add(\.located) { $0 ? localized("With a position") : localized("Without a position") }
        return all
    }
}

extension FieldFilter {
    var readable: String {
        [value?.translatedWord, minimum.map { localized("from \($0)") }, maximum.map { localized("to \($0)") }]
            .compactMap(\.self)
            .joined(separator: " ")
    }
}
