import HTML
import TrigpointAPI
import TrigpointCommon

func adminNavigation(current: PathTemplate) -> HTML {
    subTabs(
        "Admin",
        [
            ("Users", Pages.users), ("Storage", Pages.storage), ("Jobs", Pages.backgroundJobs),
            ("Map layers", Pages.layers), ("Recognition", Pages.recognition), ("Sky map", Pages.orbits),
        ],
        current: current
    ) { $0.filled() }
}
