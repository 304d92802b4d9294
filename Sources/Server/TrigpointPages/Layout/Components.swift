import HTML
import TrigpointAPI
import TrigpointCommon

func pageHeading(_ title: String, lead: String? = nil, @HTMLBuilder actions: () -> HTML = { HTML.empty }) -> HTML {
    Tag.header("page-heading") {
        Tag.div {
            Tag.h1 { title }
            if let lead { Tag.p("muted") { lead } }
        }
        Tag.div("actions", content: actions)
    }
}

func panel(_ title: String, lead: String? = nil, @HTMLBuilder content: () -> HTML) -> HTML {
    Tag.section("panel") {
        Tag.h2 { title }
        if let lead { Tag.p("muted") { lead } }
        content()
    }
}

func table(_ label: String, headings: [String], @HTMLBuilder rows: () -> HTML) -> HTML {
    Tag.div("panel plain-table") {
        Tag.table(.aria("label", label)) {
            Tag.thead { Tag.tr { for heading in headings { Tag.th { heading } } } }
            Tag.tbody(content: rows)
        }
    }
}

/// Renders the placeholder for a page or list with no content, with advice on what to do next.
func emptyState(_ title: String, _ advice: String, @HTMLBuilder actions: () -> HTML = { HTML.empty }) -> HTML {
    Tag.div("empty") {
        Tag.h2 { title }
        Tag.p("muted") { advice }
        actions()
    }
}

/// Renders one row of a list: a title, a detail under it, and action buttons.
func listRow(
    _ title: String, detail: String?, @HTMLBuilder leading: () -> HTML = { HTML.empty },
    @HTMLBuilder actions: () -> HTML
) -> HTML {
    Tag.li {
        leading()
        Tag.div("row-text") {
            Tag.strong { title }
            if let detail { Tag.small { detail } }
        }
        Tag.div("actions", content: actions)
    }
}

func keyFigures(_ figures: [(label: String, value: String)]) -> HTML {
    Tag.dl("key-figures") {
        for (label, value) in figures {
            Tag.div("panel") {
                Tag.dt { label }
                Tag.dd { value }
            }
        }
    }
}

func avatar(_ name: String) -> HTML { Tag.span("avatar", .aria("hidden", "true")) { name.prefix(1).uppercased() } }

func badge(_ text: String) -> HTML { Tag.span("badge") { text } }

/// Renders a user's text as a block quote, or nothing if it is empty.
@HTMLBuilder
func quotation(_ text: String) -> HTML {
    if !text.isEmpty { Tag.blockquote("prose") { text } }
}

/// Renders a secret that is shown only once, with a button to copy it.
func copyableSecret(_ secret: String, label: String, advice: String) -> HTML {
    Tag.div("revealed", .role("status")) {
        Tag.label(.labelling("revealed")) { label }
        Tag.div("inline") {
            Tag.input(.id("revealed"), .value(secret), .readonly(), .autofocus())
            Tag.button("button", .type("button"), .data("copies", "revealed")) { localized("Copy") }
        }
        Tag.small { advice }
    }
}

@HTMLBuilder
func nextPageLink(_ path: PathTemplate, cursor: String?, _ arguments: [Argument] = []) -> HTML {
    if let cursor {
        Tag.a("button more", .href(path.filled(with: arguments + [Argument(.cursor, cursor)]))) {
            localized("Show more")
        }
    }
}
