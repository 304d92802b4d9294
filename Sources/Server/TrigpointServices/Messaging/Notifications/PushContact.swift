import Foundation
import TrigpointCommon

/// The address at which push services can reach the operator. Apple's refuses one that is not in the public DNS.
package struct PushContact: Sendable, Equatable {
    /// An address that Apple accepts, in a domain that belongs to nobody.
    static let nobody = PushContact(unchecked: "mailto:noreply@example.com")

    let uri: String

    /// Fails unless the text is a `mailto:` or `https:` address with a public domain name.
    package init?(_ text: String) {
        let mailbox = text.hasPrefix("mailto:") ? MailAddress(String(text.trimmingPrefix("mailto:"))) : nil
        let site = text.hasPrefix("https://") ? URL(string: text, encodingInvalidCharacters: false) : nil
        guard mailbox?.domain.isPublicDomainName ?? site?.host?.isPublicDomainName ?? false else { return nil }
        uri = text
    }

    private init(unchecked uri: String) { self.uri = uri }
}
