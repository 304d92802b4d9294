import Foundation
import TrigpointAPI

/// Addresses that open the field app. What it should do is in the fragment, which browsers send to no server.
enum FieldAppLink {
    static func opening(_ project: Project) -> String { "\(FieldApp.address)#project=\(project.slug)" }

    /// For anyone, signed in or not.
    static func feed(of project: Project, post: Report.ID? = nil) -> String {
        "\(FieldApp.address)#feed=\(project.slug)\(post.map { "&post=\($0)" } ?? "")"
    }

    /// For anyone, where anonymous reports are taken.
    static func reporting(to project: Project) -> String { "\(FieldApp.address)#report=\(project.slug)" }

    /// The app shows a post or a task itself where it can, and otherwise goes on to the page.
    static func opening(_ item: InboxItem) -> String {
        let subject = item.reportID.map { "&post=\($0)" } ?? item.taskID.map { "&task=\($0)" } ?? ""
        return "\(FieldApp.address)#news=\(item.project)\(subject)"
    }

    /// The counterpart of a link to the console's page for joining.
    static func joining(by invitationURL: String) -> String {
        guard let url = URL(string: invitationURL) else { return invitationURL }
        return "\(url.origin)\(FieldApp.address)#join=\(url.lastPathComponent)"
    }
}
