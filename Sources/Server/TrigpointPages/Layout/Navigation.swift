import HTML
import TrigpointAPI
import TrigpointCommon

private struct Link {
    let name: String
    let url: String
    let isCurrent: Bool

    var html: HTML { Tag.a(.href(url), .aria("current", isCurrent ? "page" : nil)) { name } }
}

/// Renders a project's tabs. Five fit in one row on a phone; if there are more, the fifth is a menu of the rest.
func projectTabs(_ project: Project, current: Screen.Section) -> HTML {
    let links = Screen.Section.allCases.filter { $0.isOffered(in: project) }.map {
        Link(name: $0.name(in: project), url: $0.page.url(project), isCurrent: $0 == current)
    }
    let tabCount = links.count <= 5 ? links.count : 4
    return Tag.nav("tabs", .aria("label", localized("Project"))) {
        for link in links.prefix(tabCount) { link.html }
        if tabCount < links.count { menu(localized("More"), of: links.dropFirst(tabCount)) }
    }
}

/// Renders the pages below one tab. On a phone, more than three become a menu.
func subTabs(
    _ label: String, _ pages: [(name: String, page: PathTemplate)], current: PathTemplate, url: (PathTemplate) -> String
) -> HTML {
    let links = pages.map { Link(name: $0.name, url: url($0.page), isCurrent: $0.page.pattern == current.pattern) }
    return Tag.nav("tabs sub-tabs", .aria("label", label)) {
        for link in links { link.html }
        if links.count > 3 { menu(links.first(where: \.isCurrent)?.name ?? label, of: links[...]) }
    }
}

private func menu(_ name: String, of links: ArraySlice<Link>) -> HTML {
    Tag.details("menu") {
        Tag.summary { name }
        Tag.div { for link in links { link.html } }
    }
}
