import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Runs long writes, and tells people how far they are.
///
/// The request that starts one runs it for a moment, which is enough for most. The server's `run` does the rest.
package struct LongWrites: Sendable {
    package struct Pace: Sendable {
        /// How long a batch may work. Its commit takes about as long again.
        package var batch = Duration.milliseconds(5)
        /// How long the first batch may work. A small change ends in it, and so nobody sees it half done.
        package var firstBatch = Duration.milliseconds(30)
        /// How long a request runs its write before it answers. With nil, it runs it to its end.
        package var patience: Duration? = .seconds(2)
        /// How often the server looks for writes that nobody is running.
        package var pollInterval = Duration.milliseconds(500)
    }

    private static let retryDelay = Duration.seconds(15)

    let store: Store
    package private(set) var pace = Pace(patience: nil)
    private var towns: @Sendable () -> Gazetteer = LazyGazetteer().load

    /// Creates a runner that finishes each write before it returns, as a command must.
    package init(store: Store) { self.store = store }

    package init(store: Store, pace: Pace? = nil, towns: Gazetteer) {
        (self.store, self.towns) = (store, { towns })
        if let pace { self.pace = pace }
    }

    package func running(_ page: PageRequest, as caller: Caller) async throws -> Page<RunningChange> {
        let user = try caller.signedIn()
        let owned: SQL = "SELECT project_key FROM members WHERE user_id = \(user.id) AND role = \(Role.owner)"
        let isVisible: SQL = user.isAdmin ? "TRUE" : "(started_by = \(user.id) OR project_key IN (\(owned)))"
        return try await store.read { db in
            let found = try db.rows(
                """
                SELECT long_writes.id, kind, slug, done, total, long_writes.created_at, has_failed
                FROM long_writes LEFT JOIN projects ON projects.key = project_key
                WHERE \(isVisible) AND long_writes.id > \(page.cursor ?? "")
                ORDER BY long_writes.id LIMIT \(page.rowsToFetch)
                """
            ) { row in
                let (done, total): (Int, Int?) = try (row["done"], row["total"])
                return try RunningChange(
                    id: row["id"], kind: row["kind"], project: row["slug"], done: done,
                    total: total.map { max($0, done) }, startedAt: row["created_at"], hasFailed: row["has_failed"])
            }
            return page.page(of: found, cursor: \.id.description)
        }
    }

    /// Runs `begin` in a transaction, and then the long write that it returns, for as long as `pace` allows.
    ///
    /// - Returns: The value from `begin`, and the number of items that the write has done or will do.
    @discardableResult
    func perform<Value: Sendable>(
        _ begin: @escaping @Sendable (Connection, Timestamp) throws -> (write: RunningChange.ID?, value: Value)
    ) async throws -> (value: Value, count: Int) {
        let deadline = pace.patience.map { ContinuousClock.now + $0 }
        let (id, value, first) = try await store.write { db, now in
            let (id, value) = try begin(db, now)
            return (
                id, value, try id.map { try db.longWrites.advance($0, for: pace.firstBatch, towns: towns, at: now) }
            )
        }
        guard let id, let first else { return (value, 0) }
        return (value, try await proceed(with: id, after: first, until: deadline))
    }

    /// Runs a write to its end.
    func finish(_ id: RunningChange.ID) async throws { _ = try await proceed(with: id, after: advance(id), until: nil) }

    /// Runs the writes that nobody else is running, a batch of each in turn, until the task is cancelled.
    package func run(log: Log) async {
        var (own, counted, nextPoll) = (Set<RunningChange.ID>(), Set<RunningChange.ID>(), ContinuousClock.now)
        while !Task.isCancelled {
            if own.isEmpty { try? await Task.sleep(until: nextPoll) }
            if nextPoll <= .now {
                nextPoll = .now + pace.pollInterval
                own.formUnion((try? await unattended()) ?? [])
            }
            for id in own where !Task.isCancelled {
                do {
                    let outcome = try await advance(id)
                    if !outcome.isCounted, counted.insert(id).inserted { _ = await countTotal(of: id) }
                    guard outcome.isFinished else { continue }
                    if let unused = outcome.unused { await store.removeUnusedOriginals(unused) }
                } catch _ where Task.isCancelled {
                    return
                } catch {
                    log.error("long write \(id): \(error)")
                    _ = try? await store.write { db, now in
                        try db.longWrites.postpone(id, until: now + Self.retryDelay, hasFailed: true)
                    }
                }
                own.remove(id)
                counted.remove(id)
            }
        }
    }

    /// Runs one batch, and then lets others write.
    func advance(_ id: RunningChange.ID) async throws -> LongWriteQueries.Outcome {
        try await store.writeThenPause { db, now in
            try db.longWrites.advance(
                id, for: pace.batch, allowed: { store.batchDuration(usually: pace.batch) }, towns: towns, at: now)
        }
    }

    private func proceed(
        with id: RunningChange.ID, after first: LongWriteQueries.Outcome, until deadline: ContinuousClock.Instant?
    ) async throws -> Int {
        var (last, unused) = (first, first.unused)
        let total = last.isFinished ? nil : await countTotal(of: id)
        while !last.isFinished {
            guard deadline.map({ .now < $0 && !Task.isCancelled }) ?? true else {
                try await store.write { db, now in try db.longWrites.postpone(id, until: now) }
                return total ?? last.done ?? 0
            }
            try Task.checkCancellation()
            last = try await advance(id)
            if let more = last.unused { unused = Array(((unused ?? []) + more).prefix(Store.maxRemovedAtOnce)) }
        }
        if let unused { await store.removeUnusedOriginals(unused) }
        return last.done ?? total ?? first.done ?? 0
    }

    /// Counts and stores the total. The write does not depend on it, so a failure only leaves it unknown.
    private func countTotal(of id: RunningChange.ID) async -> Int? {
        guard let total = try? await store.read({ try $0.longWrites.countTotal(of: id) }) else { return nil }
        _ = try? await store.write { db, _ in try db.run("UPDATE long_writes SET total = \(total) WHERE id = \(id)") }
        return total
    }

    private func unattended() async throws -> [RunningChange.ID] {
        let now = store.clock()
        // No lease is that long, so a later time comes from a clock that has since been set back.
        return try await store.read {
            try $0.longWrites.ids(where: "run_at <= \(now) OR run_at > \(now + .minutes(5))")
        }
    }
}
