import Foundation
import HTML
import TrigpointAPI
import TrigpointCommon

/// Whether phones can use this server at its current address, and the warning to show if they cannot.
struct PhoneAccess {
    let origin: String
    /// Whether the server is its own certificate authority.
    let needsTrust: Bool

    @HTMLBuilder var warning: HTML {
        let url = URL(string: origin)
        if needsTrust {
            Tag.p("callout") {
                localized(
                    "Each phone must first trust this server. Open this address on it, go past the browser's warning, and follow the steps:"
                )
                " "
                Tag.a(.href(Pages.trust.filled())) { origin + Pages.trust.filled() }
            }
        } else if url?.isSecureContext != true {
            Tag.p("alert", .role("alert")) {
                localized(
                    "Phones will refuse the camera and the position here, because this address does not use HTTPS.")
                " "
                advice
            }
        } else if url?.isLoopback == true {
            Tag.p("callout") {
                localized("Only this computer can open this address.")
                " "
                advice
            }
        }
    }

    @HTMLBuilder private var advice: HTML {
        localized("To serve phones on your network, start the server with this command:")
        " "
        Tag.code { "trigpoint serve --lan" }
    }
}
