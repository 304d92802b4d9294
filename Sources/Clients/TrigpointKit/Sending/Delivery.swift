import Database
import Foundation
import Synchronization

/// The item was taken out of the outbox while it was being sent.
struct ItemRemoved: Error {}

/// One attempt to send one item. Each step is stored before the next relies on it, and every step can be repeated.
final class Delivery: Sendable {
    struct Outcome {
        var hasAdvanced = false
        var isOutage = false
        var failure: Outbox.Failure?
        var interruption: (any Error)?

        mutating func merge(_ other: Outcome) {
            hasAdvanced = hasAdvanced || other.hasAdvanced
            isOutage = isOutage || other.isOutage
            failure = other.failure ?? failure
            interruption = interruption ?? other.interruption
        }
    }

    let outbox: Outbox
    let client: Client
    private let options: Outbox.SendOptions
    private let onChange: @Sendable (Outbox.Item) -> Void
    private let state: Mutex<Outbox.Item>
    /// Whether the server was found to hold more of a photo than was known.
    let hasAdvanced = Atomic(false)

    var item: Outbox.Item { state.withLock { $0 } }

    init(
        _ item: Outbox.Item, outbox: Outbox, client: Client, options: Outbox.SendOptions,
        onChange: @escaping @Sendable (Outbox.Item) -> Void
    ) {
        state = Mutex(item)
        self.outbox = outbox
        self.client = client
        self.options = options
        self.onChange = onChange
    }

    func run() async throws -> Outcome {
        show { ($0.state, $0.failure, $0.retryAt) = (.sending, nil, nil) }
        do {
            try await obtainReceipt()
        } catch {
            return try await record(error)
        }
        try await save { item in
            item.state = .sent
            for index in item.photos.indices { (item.photos[index].state, item.photos[index].failure) = (.sent, nil) }
        }
        await outbox.copies.discard(of: item)
        return Outcome(hasAdvanced: true)
    }

    /// Changes the item for observers, without storing the change.
    func show(_ change: (inout Outbox.Item) -> Void) {
        let item = state.withLock { item in
            change(&item)
            return item
        }
        outbox.inFlight.show(item)
        onChange(item)
    }

    /// Stores a change to the item, and then shows it to observers.
    func save(_ change: (inout Outbox.Item) -> Void) async throws {
        var changed = item
        change(&changed)
        guard try await outbox.database.write({ [changed] in try $0.update(changed) }) else { throw ItemRemoved() }
        show { $0 = changed }
    }

    private func obtainReceipt() async throws {
        if try await isAlreadyThere() { return }
        try await enrolKey()
        do {
            try await uploadPhotos(item.photos.indices.filter { item.photos[$0].state != .sent })
            do {
                try await submit()
            } catch let problem as Problem where problem.code == .uploadUnavailable {
                try await uploadPhotos(Array(item.photos.indices))
                try await submit()
            }
        } catch let problem as Problem where problem.code == .reportIDReused {
            guard try await isAlreadyThere() else { throw problem }
        }
    }

    private func isAlreadyThere() async throws -> Bool {
        guard options.acceptsExistingReports else { return false }
        do {
            return item.isAcknowledged(by: try await client.report(item.id, in: item.destination.project))
        } catch let problem as Problem where problem.code == .notFound {
            return false
        }
    }

    /// Enrols the item's key. If the project refuses it, the report is still sent, and its photos are `unrecognised`.
    private func enrolKey() async throws {
        guard let enrolment = item.enrolment else { return }
        do {
            try await client.call(API.enrolDevice, Argument(.project, item.destination.project), body: enrolment)
        } catch let problem as Problem where [.keyTaken, .limitReached, .invalidField].contains(problem.code) {
            return
        }
    }

    private func submit() async throws {
        var draft = item.draft
        draft.uploads = item.photos.compactMap(\.upload?.description)
        draft.sentAt = options.setsSentAt ? outbox.clock.now : nil
        let receipt = try await client.call(
            API.putReport, Argument(.project, item.destination.project), Argument(.report, item.id), body: draft)
        guard item.isAcknowledged(by: receipt) else {
            throw ClientError.unexpectedReply(server: client.server, status: 200, reason: "a receipt for other photos")
        }
    }

    private func record(_ error: any Error) async throws -> Outcome {
        let (kind, failure) = (FailureKind(error), Outbox.Failure(error))
        let hasAdvanced = hasAdvanced.load(ordering: .relaxed)
        try await save { item in
            item.state = kind == .refusal ? .refused : .waiting
            item.failure = error is CancellationError ? nil : failure
            guard kind.isTransient else { return }
            item.setbacks = hasAdvanced ? 1 : item.setbacks + 1
            item.retryAt = outbox.clock.now + options.delay(afterSetbacks: item.setbacks)
        }
        if kind == .interruption { throw error }
        if kind == .refusal {
            // Cancel the uploads, which would count against the user's limit for a day. A retry notices that they are
            // gone.
            for upload in item.photos.compactMap(\.upload) { try? await client.cancelUpload(upload) }
        }
        return Outcome(hasAdvanced: hasAdvanced || kind == .refusal, isOutage: kind == .outage, failure: failure)
    }
}
