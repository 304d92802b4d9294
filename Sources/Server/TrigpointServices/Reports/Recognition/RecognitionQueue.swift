import Cryptography
import Database
import Recognition
import TrigpointAPI
import TrigpointCommon
import TrigpointCore
import TrigpointStore

/// What is next to be done with a photo.
enum RecognitionStep: Int, CaseIterable {
    case detect, describe

    var models: ModelSet { self == .detect ? .detection : .search }
}

extension Connection {
    var recognitionQueue: RecognitionQueue { RecognitionQueue(db: self) }
}

/// The photos that wait for the models. They stay here until a server has the models, however long that takes.
struct RecognitionQueue {
    struct Item: Sendable {
        let key: Int64
        let photo: Photo.ID
        let hash: SHA256Digest
        let step: RecognitionStep
        let attempts: Int
    }

    /// How long other servers leave a photo alone.
    private static let lease = Duration.minutes(2)
    /// A literal, so that the partial index is used.
    private static let isAwaited: SQL = "hiding = 'awaited'"

    let db: Connection

    func add(photosWhere condition: SQL, for step: RecognitionStep) throws {
        try db.run(
            """
            INSERT INTO photos_to_recognise (photo_id, project_key, step)
            SELECT photos.id, project_key, \(step.rawValue) FROM photos JOIN reports ON reports.key = report_key
            WHERE \(condition) ON CONFLICT DO NOTHING
            """)
    }

    /// Returns the key of the newest photo that waits for one of the steps.
    ///
    /// - Parameter byUrgency: Whether faces that are to be hidden go first, and then writing.
    func next(for steps: [RecognitionStep], byUrgency: Bool, at now: Timestamp) throws -> Int64? {
        var best: (urgency: Int, key: Int64)?
        for step in steps {
            let heads: [(project: ProjectKey, key: Int64?)] = try db.rows(
                """
                SELECT key AS project, (
                    SELECT queued.key FROM photos_to_recognise AS queued
                    WHERE project_key = projects.key AND step = \(step.rawValue) AND due_at <= \(now)
                    ORDER BY queued.key DESC LIMIT 1) AS head
                FROM projects WHERE deleted_at IS NULL
                """
            ) { try ($0["project"], $0["head"]) }
            for case (let project, let key?) in heads {
                var urgency = 0
                if byUrgency, step == .detect {
                    urgency = try db.projects.systemAccess(project)?.project.has(.hideFaces) == true ? 2 : 1
                }
                if best.map({ $0 < (urgency, key) }) ?? true { best = (urgency, key) }
            }
        }
        return best?.key
    }

    /// Returns nil if another server was quicker.
    func claim(_ key: Int64, for steps: [RecognitionStep], at now: Timestamp) throws -> Item? {
        try db.rows(
            """
            UPDATE photos_to_recognise SET due_at = \(now + Self.lease), attempts = attempts + 1
            WHERE key = \(key) AND due_at <= \(now) AND step IN \(list: steps.map(\.rawValue))
            RETURNING photo_id, step, attempts, (SELECT sha256 FROM photos WHERE id = photo_id) AS sha256
            """
        ) {
            try Item(
                key: key, photo: $0["photo_id"], hash: $0["sha256"],
                step: RecognitionStep(rawValue: $0["step"]) ?? .detect,
                attempts: $0["attempts"])
        }.first
    }

    /// Moves a photo on to its next step. Returns its report, or nil if it has been erased or done meanwhile.
    func finish(_ item: Item) throws -> (report: ReportKey, access: ProjectAccess)? {
        let change: SQL =
            item.step == .detect
            ? "UPDATE photos_to_recognise SET step = step + 1, attempts = 0, due_at = 0, last_error = NULL"
            : "DELETE FROM photos_to_recognise"
        guard try db.run("\(change) WHERE \(row(of: item))") == 1 else { return nil }
        let places: [(ReportKey, ProjectKey)] = try db.rows(
            "SELECT key, project_key FROM photos JOIN reports ON key = report_key WHERE photos.id = \(item.photo)"
        ) { try ($0["key"], $0["project_key"]) }
        guard let (report, project) = places.first else { return nil }
        return try db.projects.systemAccess(project).map { (report, $0) }
    }

    /// Gives a photo back, because the models are at fault.
    func putBack(_ item: Item) throws {
        try db.run("UPDATE photos_to_recognise SET due_at = 0, attempts = attempts - 1 WHERE \(row(of: item))")
    }

    /// Tries a photo again later, and leaves it to a reviewer meanwhile.
    func postpone(_ item: Item, because cause: String, at now: Timestamp) throws {
        let due = now + JobQueue.delay(afterAttempt: item.attempts)
        try db.run("UPDATE photos_to_recognise SET due_at = \(due), last_error = \(cause) WHERE \(row(of: item))")
        try leaveToReviewers(photosWhere: "id = \(item.photo)")
    }

    /// Gives up on a photo that cannot be rendered, and so is shown to nobody.
    func remove(_ item: Item) throws {
        try db.run("DELETE FROM photos_to_recognise WHERE \(row(of: item))")
        try leaveToReviewers(photosWhere: "id = \(item.photo)")
    }

    /// Lets a release publish photos that the models cannot check. Those of reports that need no release stay blurred,
    /// because nobody would look at them.
    func leaveToReviewers(photosWhere condition: SQL = "TRUE") throws {
        try db.run("UPDATE photos SET hiding = NULL WHERE \(Self.awaitsBoth) AND \(condition)")
    }

    func hasAnyToLeaveToReviewers() throws -> Bool { try db.exists("SELECT 1 FROM photos WHERE \(Self.awaitsBoth)") }

    func hasAny(inProject project: ProjectKey) throws -> Bool {
        try db.exists("SELECT 1 FROM photos_to_recognise WHERE project_key = \(project)")
    }

    private static var awaitsBoth: SQL {
        "\(isAwaited) AND (SELECT awaits_release FROM reports WHERE reports.key = report_key) = \(true)"
    }

    private func row(of item: Item) -> SQL { "photo_id = \(item.photo) AND step = \(item.step.rawValue)" }
}
