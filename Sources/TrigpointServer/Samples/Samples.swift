import Database
import Imaging
import SystemSupport
import TrigpointAPI

/// Five projects, one for each preset, that show a newcomer what Trigpoint does.
struct Samples: Sendable {
    let store: Store
    let intake: PhotoIntake
    let towns: Gazetteer

    func add(as caller: Caller) async throws {
        try caller.requireAdmin()
        try await add()
    }

    /// - Parameter withAdditions: Whether to go on if people have added reports of their own, which are then erased.
    func remove(withAdditions: Bool, as caller: Caller) async throws {
        try caller.requireAdmin()
        try await remove(withAdditions: withAdditions)
    }

    func stock(as caller: Caller) async throws -> SampleStock {
        try caller.requireAdmin()
        return try await store.read { try $0.sampleStock() }
    }

    /// Those that are there already stay as they are. Returns the slugs of the new ones.
    @discardableResult
    fileprivate func add() async throws -> [String] {
        let present = try await store.read { db in
            let samples = try db.sampleProjects().map(\.project.slug)
            for slug in SampleStory.all.map(\.slug) where !samples.contains(slug) {
                guard try !db.exists("SELECT 1 FROM projects WHERE slug = \(slug)") else {
                    throw Problem(409, .nameTaken, "Already taken", "A project of your own is called \(slug.quoted).")
                }
            }
            return samples
        }
        let missing = SampleStory.all.filter { !present.contains($0.slug) }
        for story in missing {
            let stage = try await SampleStage(for: story, self)
            do { try await story.script(stage) } catch {
                // Half a sample would pass for a whole one at the next try.
                _ = try? await store.write { [slug = story.slug] db, _ in
                    let halves = try db.sampleProjects().filter { $0.project.slug == slug }
                    try db.beginErasing(projectsWhere: "key IN \(list: halves.map(\.key))")
                }
                try? await ProjectErasure(store: store).eraseBegun()
                throw error
            }
        }
        return missing.map(\.slug)
    }

    /// Returns how many projects there were.
    @discardableResult
    fileprivate func remove(withAdditions: Bool) async throws -> Int {
        let (count, cast) = try await store.write { db, _ in
            let additions = try db.sampleStock().additions
            guard withAdditions || additions == 0 else { throw Problem.samplesHold(additions) }
            let projects = try db.sampleProjects()
            try db.beginErasing(projectsWhere: "key IN \(list: projects.map(\.key))")
            let cast: [User] = try db.rows("SELECT \(User.columns) FROM users WHERE \(SampleCast.isMember)")
            return (projects.count, cast)
        }
        try await ProjectErasure(store: store).eraseBegun()
        for user in cast { try await AccountErasure(store: store).delete(user, includingRecords: false, by: nil) }
        return count
    }
}

struct SampleStock: Sendable {
    let projects: Int
    /// The reports in them that are not samples.
    let additions: Int
}

extension Project {
    var isSample: Bool { settings.isSample == true }
}

extension Connection {
    fileprivate func sampleProjects() throws -> [ProjectAccess] {
        try wholeProjects(where: "settings LIKE '%is_sample%'").filter(\.project.isSample)
    }

    fileprivate func sampleStock() throws -> SampleStock {
        let keys = try sampleProjects().map(\.key)
        guard !keys.isEmpty else { return SampleStock(projects: 0, additions: 0) }
        let additions = try count(
            """
            SELECT 1 FROM reports WHERE project_key IN \(list: keys) AND erased_at IS NULL
                AND (author_id IS NULL OR author_id NOT IN (SELECT id FROM users WHERE \(SampleCast.isMember)))
            """, upTo: .max)
        return SampleStock(projects: keys.count, additions: additions)
    }
}

extension Problem {
    fileprivate static func samplesHold(_ additions: Int) -> Problem {
        Problem(
            409, .editConflict, "Not removed",
            "People have added \(additions.counting("report")) to the samples. Export what you want to keep, and then remove the samples with their additions."
        )
    }
}

extension Administration {
    /// Returns the slugs of the projects that were missing.
    public func addSamples(imagingWorkerCommand: [String]) async throws -> [String] {
        try await withSamples(imagingWorkerCommand) { try await $0.add() }
    }

    /// Returns how many projects there were. Without `withAdditions`, it refuses to erase what people have added.
    public func removeSamples(withAdditions: Bool) async throws -> Int {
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
