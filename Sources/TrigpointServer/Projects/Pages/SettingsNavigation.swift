import HTML
import TrigpointAPI

/// Leads between the pages under a project's Settings tab.
func settingsNavigation(_ project: Project, current: PathTemplate) -> HTML {
    Tag.nav("tabs sub-tabs", .aria("label", "Settings")) {
        for (name, page) in [("General", Pages.settings), ("Forms", Pages.forms), ("Webhooks", Pages.webhooks)] {
            Tag.a(.href(page.url(project)), .aria("current", page.pattern == current.pattern ? "page" : nil)) { name }
        }
    }
}
