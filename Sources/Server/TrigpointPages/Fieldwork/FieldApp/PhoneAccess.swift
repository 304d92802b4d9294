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
                "Each phone must first trust this server. Open "
                Tag.a(.href(Pages.trust.filled())) { origin + Pages.trust.filled() }
                " on it, go past the browser's warning, and follow the steps."
            }
        } else if url?.isSecureContext != true {
            Tag.p("alert", .role("alert")) {
                "Phones will refuse the camera and the position here, because this address does not use HTTPS. "
                advice
            }
        } else if url?.isLoopback == true {
            Tag.p("callout") {
                "Only this computer can open this address. "
                advice
            }
        }
    }

    @HTMLBuilder private var advice: HTML {
        "To serve phones on your network, start the server with "
        Tag.code { "trigpoint serve --lan" }
        "."
    }
}
