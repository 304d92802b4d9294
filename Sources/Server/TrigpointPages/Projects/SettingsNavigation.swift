import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// Renders the sub-tabs under a project's Settings tab.
func settingsNavigation(_ project: Project, current: PathTemplate) -> HTML {
    let meetsPublic = project.isPublic || project.handlesReports
    return subTabs(
        "Settings",
        [("General", Pages.settings)]
            + (meetsPublic ? [("Public site", Pages.siteSettings), ("Privacy", Pages.privacySettings)] : [])
            + (project.has(.cleanUps) ? [("Triage", Pages.triageSetup)] : []) + [
                ("Forms", Pages.forms), ("Statuses", Pages.statuses),
                ("Map", Pages.mapSettings), ("Letterhead", Pages.letterhead), ("Alerts", Pages.alerts),
                ("Webhooks", Pages.webhooks),
                ("Connections", Pages.connections),
            ],
        current: current
    ) {
        $0.url(project)
    }
}
