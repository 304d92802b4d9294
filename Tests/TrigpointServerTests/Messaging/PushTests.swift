import Testing
import TrigpointAPI

@testable import TrigpointServices
@testable import TrigpointStore

struct PushTests {
    @Test func theHostOfChromesOtherChannelsIsAllowedButNotTheRestOfGoogle() {
        let services = PushServices(allowed: [])
        #expect(services.service(at: "https://jmt17.google.com/fcm/send/a")?.origin == "https://jmt17.google.com")
        #expect(services.service(at: "https://www.google.com/fcm/send/a") == nil)
    }

    @Test func aTokenIsKeptForHoursAndRenewedBeforeItExpires() async throws {
        try await Site.with(over: .inProcess) { site in
            let key = try await site.store.privateKey(for: .push)
            let tokens = PushTokens(options: ServerOptions(dataFolder: "", imagingWorkerCommand: []), origin: "")
            let start = Timestamp(milliseconds: 1_780_000_000_000)
            func token(after hours: Int, for origin: String = "https://push.example.org") throws -> String {
                try tokens.authorization(for: origin, keyPEM: key, at: start + .hours(hours))
            }
            let first = try token(after: 0)
            #expect(try token(after: 0, for: "https://other.example.org") != first)
            #expect(try token(after: 5) == first)
            let second = try token(after: 11)
            #expect(second != first)
            #expect(try token(after: -20) != second)
        }
    }
}
