import Foundation
import Testing
import TrigpointKit

struct ErasedItemsTests {
    @Test func theOutboxForgetsWhatWasErasedAndNothingElse() async throws {
        try await Field.with { field in
            let (outbox, folder) = (try await field.openOutbox(), field.folder.appending(path: "outbox"))
            func enqueue(_ title: String) async throws -> Report.ID {
                let draft = ReportDraft(id: Report.ID(), title: title)
                return try await outbox.enqueue(draft, photos: [field.photo(1)], to: field.destination).id
            }
            let (erased, binned) = try await (enqueue("Regretted"), enqueue("Binned"))
            try await outbox.sendOnce(in: field)
            let unsent = try await enqueue("Unsent")
            for (step, id) in [(API.deleteReport, binned), (API.deleteReport, erased), (API.eraseReport, erased)] {
                try await field.client.call(step, Argument(.project, "demo"), Argument(.report, id))
            }
            #expect(try folder.holds("Regretted"))

            #expect(try await outbox.removeErased(using: field.client) == [erased])
            #expect(try await outbox.items().map(\.id) == [binned, unsent])
            #expect(try !folder.holds("Regretted"))
        }
    }
}
