import Cryptography
import Database
import Foundation
import TestServer
import TrigpointAPI

@testable import TrigpointOperations
@testable import TrigpointServices
@testable import TrigpointStore

extension Site {
    var administration: Administration { get throws { try Administration(server.options.location) } }

    /// Returns a temporary path that is deleted with the server.
    func scratchPath(_ name: String) -> String { "\(server.options.dataFolder)-\(name)" }

    /// Waits until the job queue is empty.
    func finishJobs() async throws { try await waitUntil { try await count("jobs") == 0 } }

    /// Adds a job that has used up its attempts but would succeed if retried, and returns its key.
    func addFailedJob() async throws -> Int {
        try await store.write { db, now in
            try db.jobs.enqueue(RemoveOriginal(sha256: SHA256Digest(of: "nothing").description), at: now)
            let key: Int = try db.value("SELECT MAX(key) FROM jobs") ?? 0
            try db.run(
                "UPDATE jobs SET run_at = NULL, attempts = 10, last_error = 'the <disk> caught fire' WHERE key = \(key)"
            )
            return key
        }
    }

    func replaceOriginal(_ original: Data, with bytes: Data) async throws {
        let file = try await IncomingFile(in: store.folder)
        try await file.append(Array(bytes))
        try await file.keep(as: .original(SHA256Digest(of: original)), in: store.files)
    }
}

extension TestClient {
    func moveToBin(_ reports: Report...) async throws {
        for report in reports { try await call("DELETE", report.path) }
    }

    @discardableResult
    func emptyBin() async throws -> [Int] {
        let outcome: EmptiedBin = try await call("DELETE", "\(project)/bin").decoded()
        return [outcome.erased, outcome.kept]
    }

    func original(of report: Report) async throws -> Data { try await get(report.photos[0].originalURL ?? "").body }

    /// Returns a client for the same user at another server.
    func at(_ other: TestServer) -> TestClient { TestClient(server: other.url, token: token) }
}
