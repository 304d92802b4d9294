import Foundation
import HTML
import HTTPServer
import TrigpointAPI

extension Routes {
    mutating func addTrustPages(_ network: LocalNetwork?) {
        addScreen(Pages.trust) { call, _ in
            let openApp = Tag.a("button primary", .href(call.caller.origin + FieldApp.address)) {
                say("Open the field app")
            }
            return network.map { trustScreen($0, openApp: openApp) } ?? nothingToTrustScreen(openApp: openApp)
        }
        addPage(.get, Pages.authority) { _ in
            guard let network else { throw Problem.notFound("This server has no certificate authority of its own.") }
            // Safari offers to install a file of this type, unless it is marked as an attachment.
            return Response(
                headers: ["Content-Type": "application/x-x509-ca-cert"], body: .data(Data(network.authority)))
        }
    }
}

private func trustScreen(_ network: LocalNetwork, openApp: HTML) -> Screen {
    Screen(say("Trust this server")) {
        pageHeading(
            say("Trust this server"),
            lead: say("A phone lends its camera and position only to a server that it trusts. You do this once."))
        panel(say("1. Download the certificate"), lead: say("On an iPhone, use Safari and choose Allow.")) {
            Tag.div("actions") {
                Tag.a("button primary", .href(Pages.authority.filled())) { say("Download certificate") }
            }
            Tag.small {
                say("It can vouch for \(network.host) and other local names and addresses, but for no other site.")
            }
        }
        panel(say("2. Install it"), lead: say("The names of the menus differ a little between phones.")) {
            instructions(
                say("iPhone and iPad"),
                say("Open Settings › General › VPN & Device Management, and choose the Trigpoint profile."),
                say("Under More Details, check the fingerprint. Then choose Install."),
                say("Open Settings › General › About › Certificate Trust Settings, and switch Trigpoint on."))
            instructions(
                "Android",
                say("If the phone says that the certificate must be installed in Settings, close the message."),
                say("Open Settings › Security › Encryption & credentials › Install a certificate › CA certificate."),
                say("Choose Install anyway, and then trigpoint.crt from your downloads."),
                say("Under Trusted credentials › User, check the fingerprint. If it differs, remove the certificate."))
            Tag.strong { say("SHA-256 fingerprint") }
            Tag.pre { Tag.code { network.fingerprint } }
            Tag.small {
                say("Compare the one in your phone's settings with the one that the server printed when it started. ")
                say("Until then, this page could have come from someone else on the network.")
            }
        }
        panel(say("3. Take photos"), lead: say("If the browser still warns you, close it and open it again.")) {
            Tag.div("actions") { openApp }
        }
    }
}

private func instructions(_ phone: String, _ lines: String...) -> HTML {
    Tag.details("instructions") {
        Tag.summary { phone }
        steps(lines)
    }
}

private func nothingToTrustScreen(openApp: HTML) -> Screen {
    Screen(say("Nothing to install"), .card) {
        Tag.h1 { say("Nothing to install") }
        Tag.p { say("This server has no certificate authority of its own for your phone to trust.") }
        Tag.div("actions") { openApp }
    }
}
