import Curl
import Foundation
import TrigpointCommon

/// The settings for sending e-mail. The initializer rejects any that would send a password over a network unencrypted.
package struct MailOptions: Sendable, CustomReflectable {
    package struct Invalid: Error, CustomStringConvertible {
        package let description: String
    }

    /// Base64 adds 37%, which keeps a mail under the 25 MB that many services accept.
    package static let defaultMaxAttachmentBytes = 15_000_000

    /// If a mail's photos total more than this, or than the SMTP server takes, it contains a link instead.
    package var maxAttachmentBytes = defaultMaxAttachmentBytes
    package let server: SMTPServer
    let sender: MailAddress

    /// - Parameter requiresTLS: Defaults to true, except for a loopback host without an `authorityFile`.
    /// - Parameter publicHost: This server's name. Unless it is in the public DNS, the sender's domain stands in.
    package init(
        url: String, sender: String, login: (user: String, password: String)? = nil, authorityFile: String? = nil,
        requiresTLS: Bool? = nil, publicHost: String? = nil
    ) throws(Invalid) {
        // The error does not quote the URL, because it may contain a password.
        guard let parsed = URL(string: url), let scheme = parsed.scheme?.lowercased(),
            ["smtp", "smtps"].contains(scheme), parsed.host?.isEmpty == false, !url.contains("@")
        else { throw Invalid(description: "the SMTP URL must be smtp://HOST:PORT or smtps://HOST:PORT, with no login") }
        guard let sender = MailAddress(sender) else {
            throw Invalid(description: "the sender of mail must be an address such as photos@example.org")
        }
        let isEncrypted = scheme == "smtps" || requiresTLS ?? (!parsed.isLoopback || authorityFile != nil)
        guard isEncrypted || parsed.isLoopback || login == nil else {
            throw Invalid(description: "an SMTP password is never sent to another machine without TLS")
        }
        var server = SMTPServer(url: url, requiresTLS: isEncrypted)
        (server.login, server.authorityFile) = (login, authorityFile)
        server.clientName = publicHost?.isPublicDomainName == true ? publicHost : String(sender.domain)
        (self.server, self.sender) = (server, sender)
    }

    /// Keeps the password out of anything that prints the options.
    package var customMirror: Mirror { Mirror(self, children: ["url": server.url, "sender": sender]) }
}
