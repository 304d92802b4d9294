import Foundation
import TrigpointAPI

/// Addresses that open the field app. What it should do is in the fragment, which browsers send to no server.
package enum FieldAppLink {
    /// The app's address, with the slash that the service worker's scope needs.
    package static let address = "/app/"

    package static func opening(_ project: some ProjectDetails) -> String { "\(address)#project=\(project.slug)" }

    /// For anyone, signed in or not.
    package static func feed(of project: Project, post: Report.ID? = nil) -> String {
        "\(address)#feed=\(project.slug)\(post.map { "&post=\($0)" } ?? "")"
    }

    /// For anyone, where anonymous reports are taken.
    package static func reporting(to project: some ProjectDetails) -> String { "\(address)#report=\(project.slug)" }

    /// The app shows a post or a task itself where it can, and otherwise goes on to the page.
    package static func opening(_ item: InboxItem) -> String {
        let subject = item.reportID.map { "&post=\($0)" } ?? item.taskID.map { "&task=\($0)" } ?? ""
        return "\(address)#news=\(item.project)\(subject)"
    }

    /// The counterpart of a link to the console's page for joining.
    package static func joining(by invitationURL: String) -> String {
        guard let url = URL(string: invitationURL) else { return invitationURL }
        return "\(url.origin)\(address)#join=\(url.lastPathComponent)"
    }
}
