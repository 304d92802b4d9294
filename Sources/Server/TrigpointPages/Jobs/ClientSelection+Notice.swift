import HTML
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

extension ClientSelection {
    /// Warns before a link or a PDF mixes the work of several clients.
    @HTMLBuilder var notice: HTML {
        if let clients, clients.count > 1 {
            Tag.p("alert") { localized("This shows the work of several clients: \(clients.joined(separator: ", ")).") }
        } else if let client = filter.client {
            if clients == [] { Tag.p("alert") { localized("No job has the client \(client), so this shows nothing.") } }
        } else {
            Tag.p("callout") {
                localized("This is not limited to one job, so it can show the work of several clients.")
            }
        }
    }
}
