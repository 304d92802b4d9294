import Certificates
import Foundation
import TestServer
import Testing

@testable import TrigpointCommon
@testable import TrigpointOperations
@testable import TrigpointServer
@testable import TrigpointServices

struct LocalNetworkTests {
    @Test func servesAChainThatVerifiesAndOffersItsAuthority() async throws {
        try await onLocalNetwork { site in
            let fingerprint = try #require(site.listening?.localNetwork?.fingerprint)
            let authority = site.tls("authority.crt")
            let page = try await ExternalTool.curl(try #require(site.listening?.trustLink), trusting: authority)
            #expect(page.text.contains(fingerprint) && page.text.contains("\(site.listening?.address ?? "")/app/"))

            let download = site.tls("download")
            _ = try await ExternalTool.curl(
                "\(site.url)/trust/trigpoint.crt", trusting: authority, ["-o", download])
            let facts = try await ExternalTool.openssl(
                "x509", "-inform", "DER", "-in", download, "-fingerprint", "-sha256", "-text")
            #expect(facts.text.contains(fingerprint.replacing(" ", with: ":")))
            #expect(facts.text.contains("Name Constraints: critical"))

            let verdict = try await ExternalTool.openssl(
                "verify", "-x509_strict", "-purpose", "sslserver", "-CAfile", authority, site.tls("server.pem"))
            #expect(verdict.status == 0, "\(verdict.text)")
            let leaf = try Certificate(pem: site.text("server.pem"))
            #expect(leaf.expires(before: .now + 396 * 86_400) && !leaf.expires(before: .now + 390 * 86_400))
            for name in ["authority.pem", "server.pem"] {
                #expect(
                    try FileManager.default.attributesOfItem(atPath: site.tls(name))[.posixPermissions] as? Int == 0o600
                )
            }
        }
    }

    @Test func theAuthorityCannotVouchForPublicSites() async throws {
        try await onLocalNetwork(as: "https://photos.example.org") { site in
            let authority = try Identity(pem: site.text("authority.pem"))
            let permitted = ["barn.local", "localhost", "photos.example.org", "192.168.1.9", "172.31.0.1", "fd00::1"]
            for name in permitted + ["example.org", "www.example.com", "notlocal", "172.32.0.1", "2001:db8::1"] {
                try authority.issue(named: "Test", for: [ServerName(name)], at: .now).certificate.pem()
                    .write(toFile: site.tls("test.crt"), atomically: false, encoding: .utf8)
                let verdict = try await ExternalTool.openssl(
                    "verify", "-CAfile", site.tls("authority.crt"), site.tls("test.crt"))
                #expect(
                    verdict.text.contains(permitted.contains(name) ? ": OK" : "permitted subtree violation"), "\(name)")
            }
        }
    }

    @Test func reissuesUnderTheSameAuthorityOnlyWhenItMust() async throws {
        try await onLocalNetwork(as: "https://barn.local") { site in
            let (authority, first) = try (site.text("authority.pem"), site.text("server.pem"))
            #expect(site.listening?.formerAddress == nil)
            try await site.restarted { _ in
            } body: { again in
                let kept = try again.text("server.pem")
                #expect(kept == first)
                #expect(again.listening?.formerAddress == nil)
            }
            try await site.restarted {
                $0.publicURL = URL(string: "https://shed.local")
            } body: { renamed in
                #expect(renamed.listening?.formerAddress == "https://barn.local")
                let url = "https://shed.local:\(renamed.url.port ?? 0)/trust"
                let reply = try await ExternalTool.curl(url, trusting: site.tls("authority.crt"))
                #expect(reply.status == 0)
            }
            // Back to the first name, so that only age can cause the next reissue.
            try await site.restarted { _ in
            } body: { _ in
            }
            site.advanceClock(by: .days(380))
            try await site.restarted { _ in
            } body: { later in
                let renewed = try Certificate(pem: later.text("server.pem"))
                #expect(!renewed.expires(before: .now + 700 * 86_400))
            }
            #expect(try site.text("authority.pem") == authority)
        }
    }

    @Test(arguments: [("photos.example.org", "cannot vouch for"), ("203.0.113.7", "not a private address")])
    func refusesANameBeyondItsAuthority(host: String, reason: String) async throws {
        try await onLocalNetwork { site in
            let error = await #expect(throws: TransportSecurity.UnusableCertificate.self) {
                try await site.restarted {
                    $0.publicURL = URL(string: "https://\(host)")
                } body: { _ in
                }
            }
            #expect(error?.description.contains(reason) == true)
        }
    }

    @Test func namesOnlyThePrivateAddressesAtWhichItWouldListen() {
        func addresses(listeningOn host: String) -> [IPAddress] {
            var options = ServerOptions(dataFolder: "", imagingWorkerCommand: [])
            options.host = host
            return LocalNames(options: options).addresses
        }
        #expect(addresses(listeningOn: "192.168.1.9").map(\.description) == ["192.168.1.9"])
        #expect(addresses(listeningOn: "203.0.113.7") == [])
        #expect(addresses(listeningOn: "0.0.0.0").allSatisfy { $0.isLocal && !$0.isLoopback })
    }

    private func onLocalNetwork(as address: String? = nil, _ body: (TestServer) async throws -> Void) async throws {
        try await TestServer.with(
            { ($0.transport, $0.publicURL) = (.localNetwork, address.flatMap(URL.init(string:))) }, body: body)
    }
}

extension TestServer {
    fileprivate func tls(_ name: String) -> String { "\(options.dataFolder)/tls/\(name)" }

    fileprivate func text(_ name: String) throws -> String { try String(contentsOfFile: tls(name), encoding: .utf8) }
}
