import Database
import Foundation
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointOperations
@testable import TrigpointServer
@testable import TrigpointStore

struct WrongClockTests {
    private let year = Duration.days(365)

    @Test func aClockThatIsAheadDeletesNothingEvenAcrossARestart() async throws {
        try await Site.with { site in
            let session: Session = try await site.signIn("owner").decoded()
            let (upload, _) = try await (site.owner.upload(photo()), site.invite(.viewer))
            try await site.operations.housekeeping.sweep()
            site.server.setClock(aheadBy: year)
            try await site.operations.housekeeping.sweep()
            try await site.server.restarted { server in
                try await server.application.operations.housekeeping.sweep()
                server.setClock(aheadBy: .zero)
                #expect(try await site.owner.using(token: session.token).get(project).status == 200)
                #expect(try await site.owner.put(Report.ID(), uploads: [upload]).status == 201)
                #expect(try await site.count("invitations") == 1)
            }
        }
    }

    @Test func aClockJumpIsTrustedAfterThirtyDays() async throws {
        try await Site.with { site in
            let clock = site.operations.housekeeping.clock
            let before = try await clock.read().trusted
            site.server.setClock(aheadBy: year)
            #expect(try await clock.read().trusted - before < .days(1))
            site.server.advanceClock(by: .days(29))
            #expect(try await (Duration.days(29) ..< .days(30)).contains(clock.read().trusted - before))
            site.server.advanceClock(by: .days(2))
            #expect(try await clock.read().trusted - before > year)
        }
    }

    @Test func rateLimitsEndWhenTheClockIsCorrected() async throws {
        try await Site.with { site in
            site.server.setClock(aheadBy: year)
            for _ in 1...10 { _ = try await site.signIn("owner", "a wrong one") }
            #expect(try await site.signIn("owner").status == 429)
            site.server.setClock(aheadBy: .zero)
            #expect(try await site.signIn("owner").status == 201)
        }
    }

    @Test func futureTimestampsAreResetWhenTheClockIsCorrected() async throws {
        try await Site.nearby { site in
            try await site.operations.housekeeping.sweep()
            site.server.setClock(aheadBy: year)
            let (misdated, _) = try await (site.owner.publish("Misdated"), site.invite(.viewer))
            site.server.setClock(aheadBy: .zero)
            try await site.operations.housekeeping.sweep()
            site.server.advanceClock(by: .minutes(1))
            let later = try await site.owner.publish("Later")

            for order in ["ranked", "newest"] {
                #expect(try await site.owner.feed("order=\(order)").features.map(\.id) == [later.id, misdated.id])
            }
            #expect(try await site.count("invitations WHERE expires_at > \(Timestamp.now + .days(15))") == 0)
            try await site.finishJobs()
        }
    }

    @Test(arguments: [10, 20_000])
    func aClockThatWasBehindChangesNoDateForGood(days: Int) async throws {
        try await Site.nearby { site in
            let post = try await site.owner.publish()
            for error in [.zero, Duration.days(-days), .zero] {
                site.server.setClock(aheadBy: error)
                try await site.operations.housekeeping.sweep()
            }
            #expect(try await site.owner.refetch(post).createdAt == post.createdAt)
        }
    }
}
