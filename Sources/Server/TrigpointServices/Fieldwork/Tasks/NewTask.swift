import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon

/// A task that has been validated against its project.
struct NewTask: Sendable {
    static let photoCounts = 0...100
    static let maxAttributes = 50

    var id: FieldTask.ID
    /// The hash of what is asked of whom, from which an imported row's id is derived.
    let requestDigest: SHA256Digest
    /// For a stop in a round: the keys of the round and of the report to clean up, and the stop's number.
    var stop: (round: Int64, report: ReportKey, number: Int)?
    let name, instructions: String
    let assignee: User
    let due: CalendarDate?
    let area: Area.ID?
    fileprivate let areaKey: Int64?
    let point: Coordinate?
    let minPhotos: Int
    let isShutterOnly: Bool
    let reference: String?
    let attributes: [String: String]

    init(_ draft: TaskDraft, in access: ProjectAccess, _ db: Connection) throws {
        id = draft.id ?? FieldTask.ID()
        name = try Self.name(draft.name)
        instructions = try Self.instructions(draft.instructions ?? "")
        assignee = try db.tasks.assignee(named: draft.assignee, in: access)
        minPhotos = try Self.minPhotos(draft.minPhotos ?? 1)
        (due, area) = (draft.due, draft.area)
        areaKey = try draft.area.map { id in
            guard
                let key: Int64 = try db.value("SELECT key FROM areas WHERE project_key = \(access.key) AND id = \(id)")
            else { throw Problem.invalid("area", "must be one of the project’s areas") }
            return key
        }
        point = try Coordinate(givenLatitude: draft.latitude, longitude: draft.longitude)
        guard areaKey == nil || point == nil else {
            throw Problem.invalid("area", "cannot be given together with a position")
        }
        isShutterOnly = draft.isShutterOnly ?? false
        reference = try draft.reference.flatMap(Self.reference)
        attributes = try Self.attributes([:], setting: draft.attributes ?? [:])
        requestDigest = SHA256Digest(ofParts: [
            name, instructions, assignee.id.description, due?.description, draft.area?.description,
            point.map { "\($0.latitude) \($0.longitude)" }, String(minPhotos),
        ])
    }

    var digest: SHA256Digest {
        guard isShutterOnly || reference != nil || !attributes.isEmpty else { return requestDigest }
        let values: [String?] = attributes.sorted { $0.key < $1.key }.flatMap { [$0.key, $0.value] }
        return SHA256Digest(ofParts: [requestDigest.description, String(isShutterOnly), reference] + values)
    }

    static func reference(_ text: String) throws(Problem) -> String? {
        try text.validLine("reference", maxLength: TextLimit.title).nonEmpty
    }

    /// Returns the old values with the new ones set. An empty value removes its name.
    static func attributes(_ old: [String: String], setting new: [String: String]) throws(Problem) -> [String: String] {
        var all = old
        for (name, value) in new {
            all[try name.validLine("attributes", maxLength: TextLimit.title, required: true)] =
                try value.validText(name.asLine(maxLength: 60), maxLength: TextLimit.text).nonEmpty
        }
        guard all.count <= maxAttributes else { throw .invalid("attributes", "must be at most \(maxAttributes)") }
        return all
    }

    static func name(_ text: String) throws(Problem) -> String {
        try text.validLine("name", maxLength: TextLimit.title, required: true)
    }

    static func instructions(_ text: String) throws(Problem) -> String {
        try text.validText("instructions", maxLength: TextLimit.text)
    }

    static func minPhotos(_ count: Int) throws(Problem) -> Int {
        guard photoCounts.contains(count) else {
            throw .invalid("min_photos", .mustBe(from: 0, upTo: photoCounts.upperBound))
        }
        return count
    }
}

extension TaskQueries {
    /// Returns false if the same task is already stored. Throws if its id belongs to a different task.
    func insert(_ task: NewTask, in access: ProjectAccess, at now: Timestamp) throws -> Bool {
        let added = try db.run(
            """
            INSERT INTO tasks (project_key, id, digest, name, instructions, assignee_id, due, area_key, latitude, longitude,
                min_photos, state, note, version, created_at, updated_at, round_key, subject_key, stop,
                is_shutter_only, reference, attributes)
            VALUES (\(access.key), \(task.id), \(task.digest), \(task.name), \(task.instructions), \(task.assignee.id),
                \(task.due), \(task.areaKey), \(task.point?.latitude), \(task.point?.longitude), \(task.minPhotos),
                \(TaskState.new), '', 1, \(now), \(now), \(task.stop?.round), \(task.stop?.report), \(task.stop?.number),
                \(task.isShutterOnly), \(task.reference), \(json: task.attributes))
            ON CONFLICT DO NOTHING
            """)
        guard added == 1 else {
            let storedDigest: SQL = "SELECT digest FROM tasks WHERE project_key = \(access.key) AND id = \(task.id)"
            guard try db.value(storedDigest) == task.digest else { throw Problem.idReused(for: "task") }
            return false
        }
        try db.run(
            """
            INSERT INTO task_counts (project_key, state, total) VALUES (\(access.key), \(TaskState.new), 1)
            ON CONFLICT (project_key, state) DO UPDATE SET total = task_counts.total + 1
            """)
        try copyEnrolment(where: "project_key = \(access.key) AND id = \(task.id)")
        try db.events.emit(.taskCreated, in: access, at: now, task: task.id, member: task.assignee.id)
        return true
    }

    /// Finds a member by any of their names. Throws unless they are at least a contributor.
    func assignee(named name: String, in access: ProjectAccess) throws -> User {
        let login = try name.validLine("assignee", maxLength: 320, required: true)
        guard let user = try db.members.find(calledBy: login, as: "assignee", in: access),
            try db.members.role(of: user, inProject: access.key) ?? .viewer >= .contributor
        else {
            throw Problem.invalid(
                "assignee", "must be a contributor, reviewer or owner of the project, which \(login.quoted) is not")
        }
        return user
    }
}
