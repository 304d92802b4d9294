import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The report filters. The search box and the first field are always visible; the other filters are collapsed.
struct FilterForm {
    private let listing: ReportListing
    private let authors, wards: [String]
    private let fields: [FormField]
    private let query: Form

    init(_ listing: ReportListing, authors: [String], wards: [String] = []) {
        (self.listing, self.authors, self.wards) = (listing, authors, wards)
        // Nobody types an exact value for these kinds. The search, the map and the date filters cover them.
        fields = listing.forms.distinctFields.filter { ![.longText, .position, .time].contains($0.kind) }
        query = Form(
            values: listing.arguments.dropFirst().reduce(into: [:]) { $0[$1.name] = $1.text }, idSuffix: "-filter")
    }

    var html: HTML {
        let first = fields.prefix(1).filter { !$0.kind.hasRange }
        return Tag.form("filters", .action(Pages.project.url(listing.project)), .role("search")) {
            Tag.div("filter-row") {
                query.input(
                    Parameter.search.name, localized("Search"), .type("search"), .placeholder(localized("Any word")))
                if hasPictureBox {
                    query.input(
                        Parameter.picture.name, localized("In the picture"), .type("search"),
                        .placeholder(localized("Such as: excavator")))
                }
                for field in first { controls(for: field) }
            }
            Tag.details {
                Tag.summary { localized("More filters") }
                Tag.div("filter-row") {
                    select(
                        .status, localized("Status"),
                        listing.project.settings.statuses.map { ($0, $0.asLabel.translatedWord) })
                    select(.author, localized("Author"), authors.map { ($0, $0) })
                    if !wards.isEmpty { select(.ward, localized("Ward"), wards.map { ($0, $0) }) }
                    query.input(Parameter.from.name, localized("Taken from"), .type("date"))
                    query.input(Parameter.to.name, localized("Taken until"), .type("date"))
                    if listing.forms.count > 1 {
                        select(.contentType, localized("Content type"), listing.forms.map { ($0.key, $0.name) })
                    }
                    for field in fields.dropFirst(first.count) { controls(for: field) }
                }
            }
            for name in namesWithoutControls { Tag.input(.type("hidden"), .name(name), .value(query[name])) }
            Tag.button(.hidden()) { localized("Search") }
        }
    }

    private var hasPictureBox: Bool {
        if case .like = listing.picture { false } else { listing.canSearchByPicture && listing.view != .timeline }
    }

    /// The query parameters that have no visible control. They are kept in hidden inputs, so that none is lost.
    private var namesWithoutControls: [String] {
        var names = [
            Parameter.bbox.name, Parameter.located.name, Parameter.task.name, Parameter.siteJob.name,
            Parameter.open.name, Parameter.view.name, Parameter.sentTo.name, Parameter.reference.name,
            Parameter.dueBefore.name, Parameter.awaitsRelease.name, Parameter.hidden.name, Parameter.client.name,
        ]
        if !hasPictureBox { names += [Parameter.like.name, Parameter.picture.name] }
        if wards.isEmpty { names.append(Parameter.ward.name) }
        if listing.forms.count <= 1 { names.append(Parameter.contentType.name) }
        for key in listing.filter.fields.keys.sorted() {
            let hasRange = fields.first { $0.key == key }?.kind.hasRange
            if hasRange != false { names.append(Parameter.field(key).name) }
            if hasRange != true {
                names += [Parameter.minimum(ofField: key).name, Parameter.maximum(ofField: key).name]
            }
        }
        return names
    }

    @HTMLBuilder private func controls(for field: FormField) -> HTML {
        if field.kind.hasRange {
            Tag.div("filter-range") {
                bound(.minimum(ofField: field.key), localized("\(field.shownTitle) from"), of: field)
                bound(
                    .maximum(ofField: field.key),
                    field.kind == .date
                        ? localized("\(field.shownTitle) until") : localized("\(field.shownTitle) up to"), of: field
                )
            }
        } else if let options = field.menuOptions {
            select(.field(field.key), field.shownTitle, options.map { ($0, $0.translatedWord) })
        } else {
            query.suggestingInput(Parameter.field(field.key).name, field.shownTitle, field: field, in: listing.project)
        }
    }

    /// Renders one end of a range. A date in another format gets a text box, because a date picker would drop it.
    private func bound(_ parameter: Parameter<String>, _ label: String, of field: FormField) -> HTML {
        let text = query[parameter.name]
        let canPick = field.kind == .date && (text.isEmpty || CalendarDate(text) != nil)
        return query.input(parameter.name, label, .type(canPick ? "date" : "text"))
    }

    private func select(_ parameter: Parameter<String>, _ label: String, _ options: [(String, String)]) -> HTML {
        let chosen = query[parameter.name]
        let unlisted = chosen.isEmpty || options.contains { $0.0 == chosen } ? [] : [(chosen, chosen)]
        return query.select(parameter.name, label, options: [("", localized("Any"))] + options + unlisted)
    }
}
