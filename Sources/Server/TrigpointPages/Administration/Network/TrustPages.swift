import Foundation
import HTML
import HTTPServer
import TrigpointAPI
import TrigpointCommon
import TrigpointOperations
import TrigpointServices

extension PageRoutes {
    mutating func addTrustPages(_ network: LocalNetwork?) {
        addScreen(Pages.trust) { context, _ in
            let openApp = Tag.a("button primary", .href(context.caller.origin + FieldAppLink.address)) {
                localized("Open the field app")
            }
            return network.map { trustScreen($0, openApp: openApp) } ?? nothingToTrustScreen(openApp: openApp)
        }
        addPage(.get, Pages.caCertificate) { _ in
            guard let network else { throw Problem.notFound("This server has no certificate authority of its own.") }
            // Safari offers to install a file of this type, unless it is marked as an attachment.
            return Response(
                headers: ["Content-Type": "application/x-x509-ca-cert"], body: .data(Data(network.authority)))
        }
    }
}

private func trustScreen(_ network: LocalNetwork, openApp: HTML) -> Screen {
    Screen(localized("Trust this server")) {
        pageHeading(
            localized("Trust this server"),
            lead: localized("A phone lends its camera and position only to a server that it trusts. You do this once."))
        panel(localized("1. Download the certificate"), lead: localized("On an iPhone, use Safari and choose Allow.")) {
            Tag.div("actions") {
                Tag.a("button primary", .href(Pages.caCertificate.filled())) { localized("Download certificate") }
            }
            Tag.small {
                localized(
                    "It can vouch for \(network.host) and other local names and addresses, but for no other site.")
            }
        }
        panel(localized("2. Install it"), lead: localized("The names of the menus differ a little between phones.")) {
            instructions(
                localized("iPhone and iPad"),
                localized("Open Settings › General › VPN & Device Management, and choose the Trigpoint profile."),
                localized("Under More Details, check the fingerprint. Then choose Install."),
                localized("Open Settings › General › About › Certificate Trust Settings, and switch Trigpoint on."))
            instructions(
                "Android",
                localized("If the phone says that the certificate must be installed in Settings, close the message."),
                localized(
                    "Open Settings › Security › Encryption & credentials › Install a certificate › CA certificate."),
                localized("Choose Install anyway, and then trigpoint.crt from your downloads."),
                localized(
                    "Under Trusted credentials › User, check the fingerprint. If it differs, remove the certificate."))
            Tag.strong { localized("SHA-256 fingerprint") }
            Tag.pre { Tag.code { network.fingerprint } }
            Tag.small {
                localized(
                    "Compare the one in your phone's settings with the one that the server printed when it started. ")
                localized("Until then, this page could have come from someone else on the network.")
            }
        }
        panel(
            localized("3. Take photos"), lead: localized("If the browser still warns you, close it and open it again.")
        ) {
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
    Screen(localized("Nothing to install"), .card) {
        Tag.h1 { localized("Nothing to install") }
        Tag.p { localized("This server has no certificate authority of its own for your phone to trust.") }
        Tag.div("actions") { openApp }
    }
}
