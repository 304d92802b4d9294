import Foundation
import Testing
import TrigpointKit

struct ErasedItemsTests {
    @Test func theOutboxForgetsWhatWasErasedAndNothingElse() async throws {
        try await KitFixture.with { fixture in
            let (outbox, folder) = (try await fixture.openOutbox(), fixture.folder.appending(path: "outbox"))
            func enqueue(_ title: String) async throws -> Report.ID {
                let draft = ReportDraft(id: Report.ID(), title: title)
                return try await outbox.enqueue(draft, photos: [fixture.photo(1)], to: fixture.destination).id
            }
            let (erased, binned) = try await (enqueue("Regretted"), enqueue("Binned"))
            try await outbox.sendOnce(in: fixture)
            let unsent = try await enqueue("Unsent")
            for (step, id) in [(API.deleteReport, binned), (API.deleteReport, erased), (API.eraseReport, erased)] {
                try await fixture.client.call(step, Argument(.project, "demo"), Argument(.report, id))
            }
            #expect(try folder.databaseContains("Regretted"))

            #expect(try await outbox.removeErased(using: fixture.client) == [erased])
            #expect(try await outbox.items().map(\.id) == [binned, unsent])
            #expect(try !folder.databaseContains("Regretted"))
        }
    }
}
