import Cryptography
import Curl
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// A download that its source has refused. It is stored as given up, and so runs only when an admin retries it.
struct FetchElementSets: Job {
    static let kind = "fetch_element_sets"
    static let maxAttempts = 1
    /// The hash of the URL, which may contain an API key.
    let source: String

    init(from url: String) { source = SHA256Digest(of: url).description }
}

/// Downloads element sets from the URLs that the operator has given.
///
/// CelesTrak blocks clients that go on asking after any status but 200. So one refusal stops the downloads from a
/// source, on all servers and across restarts.
package struct OrbitSources: Sendable {
    private struct Refusal: Error, CustomStringConvertible {
        let description: String
    }

    let store: Store
    let urls: [String]
    let log: Log
    private let curl = Curl(label: "orbits", width: 1)

    package var isEmpty: Bool { urls.isEmpty }

    /// Returns a sentence for each source that is no longer asked.
    package func refusals(as caller: Caller) async throws -> [String] {
        try caller.requireAdmin()
        return try await store.read { db in
            try urls.compactMap { try db.jobs.lastError(of: FetchElementSets(from: $0)) }
        }
    }

    /// Calls `refresh()` every hour, until the task is cancelled.
    package func refreshPeriodically() async {
        repeat { await refresh() } while (try? await Task.sleep(for: .hours(1))) != nil
    }

    /// Downloads each source at most twice a day, even across restarts. One that gives no answer is asked again on the
    /// next call.
    func refresh() async {
        for (index, url) in urls.enumerated() {
            let (job, limit) = (FetchElementSets(from: url), RateLimit(1, per: .hours(12), for: "orbits", url))
            let isDue = try? await store.write { db, now in
                try db.jobs.lastError(of: job) == nil && limit.spendIfAllowed(in: db, at: now)
            }
            guard isDue == true else { continue }
            do {
                try await download(index)
            } catch let refusal as Refusal {
                log.error("element sets: \(refusal)")
                _ = try? await store.write { db, now in try db.jobs.giveUp(job, because: "\(refusal)", at: now) }
            } catch {
                log.error("element sets from source \(index + 1): \(error)")
                if error is CurlError { _ = try? await store.write { db, _ in try limit.refund(in: db) } }
            }
        }
    }

    /// Does nothing for a source that has been removed from the options.
    func perform(_ job: FetchElementSets) async throws {
        guard let index = urls.firstIndex(where: { FetchElementSets(from: $0).source == job.source }) else { return }
        try await download(index)
    }

    private func download(_ index: Int) async throws {
        // The URL is not named, because it may contain an API key.
        let stopped = "Fetching from source \(index + 1) has stopped."
        let advice = "Check --tle-url, and then retry the job under Admin › Background work."
        do {
            let file = try await curl.get(
                urls[index], userAgent: "Trigpoint/\(BuildInfo.version)", maxBytes: OrbitStore.maxBytes,
                timeout: .seconds(60))
            try await OrbitStore(store: store).add(file)
        } catch let error as CurlError where error.isAnswer {
            throw Refusal(description: "\(stopped) \(error). \(advice)")
        } catch let problem as Problem {
            throw Refusal(description: "\(stopped) \(problem.detail) \(advice)")
        }
    }
}

extension CurlError {
    fileprivate var isAnswer: Bool { if case .status = self { true } else { self == .answerTooLarge } }
}
