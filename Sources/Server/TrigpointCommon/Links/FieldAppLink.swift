import Foundation
import TrigpointAPI

/// URLs that open the field app. The action is in the URL fragment, which browsers never send to a server.
package enum FieldAppLink {
    /// The app's address, with the slash that the service worker's scope needs.
    package static let address = "/app/"

    package static func opening(_ project: some ProjectDetails) -> String { "\(address)#project=\(project.slug)" }

    /// Returns a link to the project's feed, or to one post in it. It works without signing in.
    package static func feed(of project: Project, post: Report.ID? = nil) -> String {
        "\(address)#feed=\(project.slug)\(post.map { "&post=\($0)" } ?? "")"
    }

    /// Returns a link for sending a report without an account, if the project accepts anonymous reports.
    package static func reporting(to project: some ProjectDetails) -> String { "\(address)#report=\(project.slug)" }

    /// Returns a link for a notification. The app shows the post or task if it can, and otherwise opens the web page.
    package static func opening(_ item: InboxItem) -> String {
        let subject = item.reportID.map { "&post=\($0)" } ?? item.taskID.map { "&task=\($0)" } ?? ""
        return "\(address)#news=\(item.project)\(subject)"
    }

    /// Converts the URL of the console's invitation page to a link that joins in the field app.
    package static func joining(by invitationURL: String) -> String {
        guard let url = URL(string: invitationURL) else { return invitationURL }
        return "\(url.origin)\(address)#join=\(url.lastPathComponent)"
    }
}
