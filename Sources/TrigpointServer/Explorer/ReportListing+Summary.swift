import HTML
import TrigpointAPI

extension ReportListing {
    /// How many reports there are, each filter as a chip that takes it off, and the other ways to show them.
    func summary(count: Tally, countWithoutPosition: Tally = .zero) -> HTML {
        Tag.div("result-summary") {
            Tag.strong(.role("status")) { count.readable }
            for (text, remove) in narrowings {
                Tag.a("chip", .href(url { remove(&$0.filter) }), .title(say("Remove this filter"))) { "\(text) ✕" }
            }
            if filter.located == nil, countWithoutPosition != .zero {
                Tag.a("chip", .href(url { ($0.filter.bbox, $0.filter.located) = (nil, false) })) {
                    if case .exactly(let count) = countWithoutPosition {
                        say("\(count) without a position")
                    } else {
                        say("Many without a position")
                    }
                }
            }
            Tag.a(
                "export-link", .href(Pages.export.filled(with: [Argument(.project, project.slug)] + filter.arguments))
            ) { say("Export") }
            Tag.nav("view-switch", .aria("label", say("View"))) {
                for other in View.allCases {
                    Tag.a(.href(url { $0.view = other }), .aria("current", other == view ? "true" : nil)) {
                        other.rawValue.asLabel.translatedWord
                    }
                }
            }
        }
    }

    @HTMLBuilder func moreLink(_ cursor: String?) -> HTML {
        if let cursor { Tag.a("button more", .href(url(Argument(.cursor, cursor)))) { say("Show more") } }
    }

    var nothingMatches: HTML {
        emptyState(say("Nothing matches"), say("Try fewer words, take off a filter, or start again.")) {
            Tag.a("button", .href(url { $0.filter = ReportFilter() })) { say("Show everything") }
        }
    }

    private var narrowings: [(text: String, remove: (inout ReportFilter) -> Void)] {
        var all: [(text: String, remove: (inout ReportFilter) -> Void)] = []
        func add<Value>(_ part: WritableKeyPath<ReportFilter, Value?>, _ text: (Value) -> String) {
            if let value = filter[keyPath: part] { all.append((text(value), { $0[keyPath: part] = nil })) }
        }
        for (key, field) in filter.fields.sorted(by: { $0.key < $1.key }) {
            all.append(("\(title(ofField: key)): \(field.readable)", { $0.fields[key] = nil }))
        }
        if view == .timeline { add(\.search, \.quoted) }
        add(\.status, \.asLabel.translatedWord)
        add(\.isOpen) { $0 ? say("Not closed") : say("Closed") }
        add(\.form) { key in forms.first { $0.key == key }?.name ?? key }
        add(\.task) { _ in "Sent for one task" }
        add(\.author) { say("By \($0)") }
        add(\.from) { say("From \($0.readable)") }
        add(\.to) { say("Until \($0.readable)") }
        add(\.createdFrom) { say("Received from \($0.readable(in: project))") }
        add(\.createdTo) { say("Received until \($0.readable(in: project))") }
        add(\.bbox) { _ in view == .grid || view == .map ? say("In the map's view") : say("In an area of the map") }
        add(\.located) { $0 ? say("With a position") : say("Without a position") }
        return all
    }
}

extension FieldFilter {
    var readable: String {
        [value?.translatedWord, minimum.map { say("from \($0)") }, maximum.map { say("to \($0)") }].compactMap(\.self)
            .joined(separator: " ")
    }
}
