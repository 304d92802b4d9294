import HTML
import TrigpointAPI

extension ImportOutcome {
    func screen(of noun: String, leadingTo section: Screen.Section, in project: Project) -> Screen {
        Screen("Imported", .card, in: (project, section)) {
            Tag.h1 { "\(added.counting(noun)) added" }
            if known > 0 { Tag.p { "\(known.counting(noun)) had been added before." } }
            if ignored > 0 { Tag.p { "\(ignored.counting("feature")) had no polygon." } }
            Tag.div("actions") { Tag.a("button primary", .href(section.page.url(project))) { "Show the \(noun)s" } }
        }
    }
}
