import Database
import Imaging
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// Five projects, one for each preset, that show a newcomer what Trigpoint does.
package struct Samples: Sendable {
    let store: Store
    let intake: PhotoIntake
    let towns: Gazetteer

    package func add(as caller: Caller) async throws {
        try caller.requireAdmin()
        try await add()
    }

    /// - Parameter withAdditions: Whether to proceed if users have added their own reports, which are then erased too.
    package func remove(withAdditions: Bool, as caller: Caller) async throws {
        try caller.requireAdmin()
        try await remove(withAdditions: withAdditions)
    }

    package func counts(as caller: Caller) async throws -> SampleCounts {
        try caller.requireAdmin()
        return try await store.read { try $0.samples.counts() }
    }

    /// Creates the sample projects that are missing, and returns their slugs.
    @discardableResult
    fileprivate func add() async throws -> [String] {
        let present = try await store.read { db in
            let samples = try db.samples.projects().map(\.project.slug)
            for slug in SampleScript.all.map(\.slug) where !samples.contains(slug) {
                guard try !db.exists("SELECT 1 FROM projects WHERE slug = \(slug)") else {
                    throw Problem(409, .nameTaken, "Already taken", "A project of your own is called \(slug.quoted).")
                }
            }
            return samples
        }
        let missing = SampleScript.all.filter { !present.contains($0.slug) }
        for sample in missing {
            let builder = try await SampleBuilder(for: sample, self)
            do { try await sample.script(builder) } catch {
                // Erase the partial project, or the next attempt would treat it as complete.
                _ = try? await store.write { [slug = sample.slug] db, now in
                    let partial = try db.samples.projects().filter { $0.project.slug == slug }
                    try db.projects.beginErasing(projectsWhere: "key IN \(list: partial.map(\.key))", at: now)
                }
                try? await ProjectErasure(store: store).eraseMarked()
                throw error
            }
        }
        return missing.map(\.slug)
    }

    /// Erases the sample projects and accounts. Returns the number of projects erased.
    @discardableResult
    fileprivate func remove(withAdditions: Bool) async throws -> Int {
        let (count, sampleUsers) = try await store.write { db, now in
            let additions = try db.samples.counts().additions
            guard withAdditions || additions == 0 else { throw Problem.samplesHaveAdditions(additions) }
            let projects = try db.samples.projects()
            try db.projects.beginErasing(projectsWhere: "key IN \(list: projects.map(\.key))", at: now)
            let sampleUsers: [User] = try db.rows("SELECT \(User.columns) FROM users WHERE \(SampleUser.isSampleUser)")
            return (projects.count, sampleUsers)
        }
        try await ProjectErasure(store: store).eraseMarked()
        for user in sampleUsers {
            try await AccountErasure(store: store).delete(user, includingRecords: false, by: nil)
        }
        return count
    }
}

package struct SampleCounts: Sendable {
    package let projects: Int
    /// The number of reports that real users have added to the sample projects.
    package let additions: Int
}

extension ProjectDetails {
    package var isSample: Bool { settings.isSample == true }
}

extension Connection {
    var samples: SampleQueries { SampleQueries(db: self) }
}

/// The queries for the sample projects.
struct SampleQueries {
    let db: Connection

    fileprivate func projects() throws -> [ProjectAccess] {
        try db.projects.systemAccessToAll(where: "settings LIKE '%is_sample%'").filter(\.project.isSample)
    }

    fileprivate func counts() throws -> SampleCounts {
        let keys = try projects().map(\.key)
        guard !keys.isEmpty else { return SampleCounts(projects: 0, additions: 0) }
        let additions = try db.count(
            """
            SELECT 1 FROM reports WHERE project_key IN \(list: keys) AND erased_at IS NULL
                AND (author_id IS NULL OR author_id NOT IN (SELECT id FROM users WHERE \(SampleUser.isSampleUser)))
            """, upTo: .max)
        return SampleCounts(projects: keys.count, additions: additions)
    }
}

extension Problem {
    fileprivate static func samplesHaveAdditions(_ additions: Int) -> Problem {
        Problem(
            409, .editConflict, "Not removed",
            "People have added \(additions.counting("report")) to the samples. Export what you want to keep, and then remove the samples with their additions."
        )
    }
}

extension Administration {
    /// Creates the sample projects that are missing, and returns their slugs.
    package func addSamples(imagingWorkerCommand: [String]) async throws -> [String] {
        try await withSamples(imagingWorkerCommand) { try await $0.add() }
    }

    /// Erases the sample projects and returns their number. Throws if users have added reports, unless `withAdditions`.
    package func removeSamples(withAdditions: Bool) async throws -> Int {
        try await withSamples([]) { try await $0.remove(withAdditions: withAdditions) }
    }

    private func withSamples<Value>(_ workerCommand: [String], _ body: (Samples) async throws -> Value) async throws
        -> Value
    {
        try await store.confirmPairing()
        let options = ServerOptions(dataFolder: store.location.dataFolder, imagingWorkerCommand: workerCommand)
        let towns = try await onDiskThread { Gazetteer(path: options.townsFile, log: Log(options: options)) }
        let intake = PhotoIntake(
            folder: store.folder, limits: options.limits, visitorLimits: VisitorLimits(),
            workers: ImagingWorkers(command: workerCommand))
        return try await body(Samples(store: store, intake: intake, towns: towns))
    }
}
