import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// Renders the sub-tabs under a project's Settings tab.
func settingsNavigation(_ project: Project, current: PathTemplate) -> HTML {
    let meetsPublic = project.isPublic || project.handlesReports
    return subTabs(
        localized("Settings"),
        [(localized("General"), Pages.settings)]
            + (meetsPublic
                ? [(localized("Public site"), Pages.siteSettings), (localized("Privacy"), Pages.privacySettings)] : [])
            + (project.has(.cleanUps) ? [(localized("Triage"), Pages.triageSetup)] : []) + [
                (localized("Forms"), Pages.forms), (localized("Statuses"), Pages.statuses),
                (localized("Map"), Pages.mapSettings), (localized("Letterhead"), Pages.letterhead),
                (localized("Alerts"), Pages.alerts),
                (localized("Webhooks"), Pages.webhooks),
                (localized("Connections"), Pages.connections),
            ],
        current: current
    ) {
        $0.url(project)
    }
}
