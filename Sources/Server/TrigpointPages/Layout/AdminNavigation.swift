import HTML
import TrigpointAPI
import TrigpointCommon

func adminNavigation(current: PathTemplate) -> HTML {
    subTabs(
        localized("Admin"),
        [
            (localized("Users"), Pages.users), (localized("Storage"), Pages.storage),
            (localized("Background work"), Pages.backgroundJobs),
            (localized("Map layers"), Pages.layers), (localized("Recognition"), Pages.recognition),
            (localized("Sky map"), Pages.orbits),
        ],
        current: current
    ) { $0.filled() }
}
