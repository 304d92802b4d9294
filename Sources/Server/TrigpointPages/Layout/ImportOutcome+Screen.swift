import HTML
import TrigpointAPI
import TrigpointCommon

extension ImportOutcome {
    /// Returns the page that summarizes an import. `requirement` names what the ignored features lacked.
    func screen(
        of noun: String, ignoredFor requirement: String = "use", under section: Screen.Section,
        list: PathTemplate? = nil,
        in project: Project
    ) -> Screen {
        Screen("Imported", .card, in: (project, section)) {
            Tag.h1 { "\(added.counting(noun)) added" }
            if known > 0 { Tag.p { "\(known.counting(noun)) had been added before." } }
            if ignored > 0 { Tag.p { "\(ignored.counting("feature")) had no \(requirement)." } }
            if let unreadColumns {
                Tag.p("callout") {
                    "These columns were not read: \(unreadColumns.map(\.quoted).joined(separator: ", "))."
                }
            }
            Tag.div("actions") {
                Tag.a("button primary", .href((list ?? section.page).url(project))) { "Show the \(noun)s" }
            }
        }
    }
}
