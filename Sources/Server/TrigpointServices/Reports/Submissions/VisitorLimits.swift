import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// The upload limits for people without a contributor's role, such as unauthenticated users, guests and participants.
package struct VisitorLimits: Sendable {
    package var maxPhotoBytes = 25_000_000
    package var maxPhotosPerReport = 10
    /// The daily limit for one account. Accounts are free to create, so an IP address has a limit of four times this.
    package var maxDailyBytes = 250_000_000

    package init() {}

    /// The size limit for one request.
    package var maxRequestBytes: Int { 2 * maxPhotoBytes }

    package func narrowing(_ general: Limits) -> Limits {
        var limits = general
        limits.maxPhotoBytes = min(general.maxPhotoBytes, maxPhotoBytes)
        limits.maxPhotosPerReport = min(general.maxPhotosPerReport, maxPhotosPerReport)
        return limits
    }

    /// Checks the number and sizes of received photos, however they were uploaded.
    func validate(_ photos: [IncomingPhoto]) throws(Problem) {
        guard photos.count <= maxPhotosPerReport else { throw .tooManyPhotos(limit: maxPhotosPerReport) }
        if let large = photos.first(where: { $0.file.byteCount > maxPhotoBytes }) {
            throw .photoTooLarge(large.label, limit: maxPhotoBytes)
        }
    }

    /// Counts bytes against the caller's daily limits. Throws if one is exceeded.
    func spend(_ byteCount: Int, of caller: Caller, in db: Connection, at now: Timestamp) throws {
        for budget in budgets(of: caller) { try budget.spend(byteCount, in: db, at: now) }
    }

    /// Reserves the request's size against the daily limits while `read` runs, so that a refusal comes before the first
    /// byte, and parallel requests cannot exceed the limits. The reservation is then refunded: bytes count once stored.
    func withReservedBytes<Value>(
        _ declaredLength: Int?, from caller: Caller, in store: Store, _ read: () async throws -> Value
    ) async throws -> Value {
        let byteCount = declaredLength ?? maxRequestBytes
        guard byteCount <= maxRequestBytes else { throw Problem.bodyTooLarge("The request", limit: maxRequestBytes) }
        try await store.write { db, now in try spend(byteCount, of: caller, in: db, at: now) }
        let result: Result<Value, any Error>
        do { result = .success(try await read()) } catch { result = .failure(error) }
        try await store.write { db, _ in for budget in budgets(of: caller) { try budget.refund(byteCount, in: db) } }
        return try result.get()
    }

    private func budgets(of caller: Caller) -> [RateLimit] {
        let (daily, reason) = (max(maxDailyBytes, maxRequestBytes), "You have sent as much as is allowed in a day.")
        let ofAddress = RateLimit(4 * daily, per: .days(1), for: "bytes from", caller.address, reason: reason)
        guard let user = caller.user else { return [ofAddress] }
        return [ofAddress, RateLimit(daily, per: .days(1), for: "bytes of", user.id.description, reason: reason)]
    }
}

extension ProjectAccess {
    var isVisitor: Bool { !grants(.contributor) }
}

extension UserQueries {
    /// Whether the user is a visitor in every project. This decides the limits for uploads that belong to no project.
    func isVisitor(_ user: User) throws -> Bool {
        try !user.isAdmin && !db.exists("SELECT 1 FROM members WHERE user_id = \(user.id) AND role <> \(Role.viewer)")
    }
}

extension [IncomingPhoto] {
    var byteCount: Int { reduce(0) { $0 + $1.file.byteCount } }

    /// Throws if the photos together exceed the limit. This is needed for a body that declares no length.
    package func require(atMost limit: Int?) throws(Problem) {
        if let limit, byteCount > limit { throw .bodyTooLarge("The request", limit: limit) }
    }
}
