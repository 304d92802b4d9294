import Database
import TrigpointAPI
import TrigpointCommon

/// Imports a table of tasks: adds the new rows, and updates the tasks of those that have changed.
///
/// A row is about an earlier task at the same place if it has that task's id or, where it has none, its name and
/// assignee.
struct TaskImport {
    /// The values that a file can change, with their slots in a `RowFingerprint`.
    private enum Part: UInt8 {
        case name, instructions, assignee, due, minPhotos, shutterOnly

        var slot: RowFingerprint.Slot { RowFingerprint.Slot(builtIn: rawValue) }
    }

    private struct Earlier {
        let id: FieldTask.ID
        let isEditable: Bool
        /// The hash of its row's id, if that had one.
        let reference: Int64?
        /// The values as they were imported or, for a task that has not been, as they are.
        let fingerprint: RowFingerprint
        /// Nil for a task that has no area, or has been withdrawn.
        var nameAndArea: [String]?
    }

    private static let maxWarnings = 10

    let access: ProjectAccess
    let db: Connection
    let now: Timestamp

    func run(_ file: TaskFile) throws -> ImportOutcome {
        let rows = try file.rows(in: access, db)
        let (byIdentity, byID) = try earlierTasks()
        let matches = matches(for: rows, byIdentity: byIdentity, byID: byID)
        let taken = Set(matches.compactMap { $0?.id })
        let leftOver = byIdentity.mapValues { $0.filter { $0.isEditable && !taken.contains($0.id) } }
        let usedReferences = Set(leftOver.values.joined().compactMap(\.reference))
        let untouched = Set(byIdentity.values.joined().filter { !taken.contains($0.id) }.compactMap(\.nameAndArea))
        var (outcome, warnings) = (ImportOutcome(), [String]())
        // Go in reverse, so that newest-first lists show the tasks in the order given.
        for (row, earlier) in zip(rows, matches).reversed() {
            var task = row.task
            if let earlier {
                let request = edit(to: task, from: earlier.fingerprint, in: file)
                let stored = try db.tasks.find(earlier.id, in: access)
                let isSettled = try stored.task.isSettled(
                    againstReference: task.reference ?? stored.task.reference,
                    attributes: NewTask.attributes(stored.task.attributes ?? [:], setting: row.values))
                let isTooLate = request != nil && !earlier.isEditable || isSettled
                var edit = isTooLate ? TaskEdit() : request ?? TaskEdit()
                if !isSettled { (edit.reference, edit.attributes) = (task.reference, row.values) }
                try db.tasks.apply(edit, to: stored, in: access, at: now)
                let isChanged =
                    try db.value("SELECT version FROM tasks WHERE key = \(stored.key)") != stored.task.version
                if isChanged { outcome.changed += 1 } else { outcome.known += 1 }
                if isTooLate {
                    warnings.insert(
                        "\(row.name): the task has been answered or closed, so it stays as it is.", at: 0)
                    continue
                }
                task.id = earlier.id
            } else {
                if leftOver[Self.identity(of: row)]?.isEmpty == false
                    || row.reference.map({ usedReferences.contains($0.storedHash) }) == true
                {
                    warnings.insert(
                        "\(row.name): this is a new task, beside an open one like it. Withdraw that one if this replaces it.",
                        at: 0)
                } else if let area = task.area, untouched.contains([task.name.searchKey, area.description]) {
                    warnings.insert(
                        "\(row.name): this is a second task of that name on that parcel. To change the first instead, edit it, or import with an id column.",
                        at: 0)
                }
                // The derived id may belong to a task that another row has claimed, or that has changed since.
                if try db.exists("SELECT 1 FROM tasks WHERE project_key = \(access.key) AND id = \(task.id)") {
                    task.id = FieldTask.ID()
                }
                if try db.tasks.insert(task, in: access, at: now) { outcome.added += 1 }
            }
            try db.run(
                """
                UPDATE tasks SET import_fingerprint = \(Self.fingerprint(of: task)),
                    import_identity = \(Self.identity(of: row)),
                    import_reference = \(row.reference?.storedHash)
                WHERE project_key = \(access.key) AND id = \(task.id)
                """)
        }
        let more = warnings.count - Self.maxWarnings
        outcome.warnings =
            warnings.isEmpty
            ? nil : warnings.prefix(Self.maxWarnings) + (more > 0 ? ["And \(more.counting("more row"))."] : [])
        file.sheet.describe(in: &outcome)
        return outcome
    }

    /// Returns the earlier task of each row. Unchanged rows choose first, so that a changed one cannot take their task.
    private func matches(for rows: [TaskFile.Row], byIdentity: [Int64: [Earlier]], byID: [FieldTask.ID: Earlier])
        -> [Earlier?]
    {
        var (matches, claimed) = ([Earlier?](repeating: nil, count: rows.count), Set<FieldTask.ID>())
        let fingerprints = rows.map { Self.fingerprint(of: $0.task) }
        func candidates(for row: TaskFile.Row) -> [Earlier] {
            let withSameName = row.reference == nil ? [] : byIdentity[Self.identity(of: row.task)] ?? []
            return ((byIdentity[Self.identity(of: row)] ?? []) + withSameName).filter { !claimed.contains($0.id) }
        }
        func claim(_ earlier: Earlier, for index: Int) {
            if claimed.insert(earlier.id).inserted { matches[index] = earlier }
        }

        for (index, row) in rows.enumerated() {
            // A task from before fingerprints were recorded still has the id that its row gave it.
            let unrecorded = byID[row.task.id].map {
                Earlier(id: $0.id, isEditable: $0.isEditable, reference: nil, fingerprint: fingerprints[index])
            }
            if let same = candidates(for: row).first(where: { $0.fingerprint == fingerprints[index] }) ?? unrecorded {
                claim(same, for: index)
            }
        }
        let changed = Dictionary(grouping: rows.indices.filter { matches[$0] == nil }) { Self.identity(of: rows[$0]) }
        for indices in changed.values.sorted(by: { $0[0] < $1[0] }) {
            // Two files may both count from 1, so an id alone does not do.
            let alike = candidates(for: rows[indices[0]]).filter { earlier in
                (earlier.reference != nil || earlier.isEditable)
                    && [Part.name, .assignee].contains {
                        !earlier.fingerprint.differs(from: fingerprints[indices[0]], in: $0.slot)
                    }
            }
            // Rows such as a first and a second cut keep their order. Their tasks were inserted in reverse.
            if alike.count == indices.count {
                for (index, earlier) in zip(indices, alike.reversed()) { claim(earlier, for: index) }
            }
        }
        return matches
    }

    /// Returns the project's tasks by their identity, and by their id those that no import has recorded itself on.
    private func earlierTasks() throws -> (byIdentity: [Int64: [Earlier]], byID: [FieldTask.ID: Earlier]) {
        var (byIdentity, byID) = ([Int64: [Earlier]](), [FieldTask.ID: Earlier]())
        try db.forEachRow(
            """
            SELECT id, state, name, instructions, assignee_id, due, min_photos, is_shutter_only, latitude, longitude,
                (SELECT id FROM areas WHERE areas.key = area_key) AS area_id,
                import_fingerprint, import_identity, import_reference
            FROM tasks WHERE project_key = \(access.key) AND round_key IS NULL ORDER BY key
            """
        ) { row in
            let (name, assignee): (String, User.ID) = try (row["name"], row["assignee_id"])
            let recorded: RowFingerprint? = try row["import_fingerprint"]
            var earlier = try Earlier(
                id: row["id"], isEditable: row["state", as: TaskState.self].isEditable,
                reference: row["import_reference"],
                fingerprint: recorded
                    ?? Self.fingerprint(
                        name, row["instructions"], assignee, row["due"], row["min_photos"], row["is_shutter_only"]))
            if let area: Area.ID = try row["area_id"], try row["state"] != TaskState.withdrawn {
                earlier.nameAndArea = [name.searchKey, area.description]
            }
            let identity =
                try row["import_identity", as: Int64?.self]
                ?? Self.identity([name.searchKey, assignee.description], area: row["area_id"], point: row.position())
            byIdentity[identity, default: []].append(earlier)
            if recorded == nil { byID[earlier.id] = earlier }
        }
        return (byIdentity, byID)
    }

    /// Returns the edit for the values that the file has changed, or nil if there are none.
    private func edit(to task: NewTask, from earlier: RowFingerprint, in file: TaskFile) -> TaskEdit? {
        let new = Self.fingerprint(of: task)
        func isChanged(_ part: Part, _ column: TaskFile.Column) -> Bool {
            file.sheet.has(column) && new.differs(from: earlier, in: part.slot)
        }
        var edit = TaskEdit()
        if isChanged(.name, .name) { edit.name = task.name }
        if isChanged(.instructions, .instructions) { edit.instructions = task.instructions }
        if isChanged(.assignee, .assignee) { edit.assignee = task.assignee.name }
        if isChanged(.due, .due) { edit.due = task.due?.description ?? "" }
        if isChanged(.minPhotos, .minPhotos) { edit.minPhotos = task.minPhotos }
        if isChanged(.shutterOnly, .shutterOnly) { edit.isShutterOnly = task.isShutterOnly }
        return edit == TaskEdit() ? nil : edit
    }

    private static func identity(of row: TaskFile.Row) -> Int64 {
        row.reference.map { identity([$0], area: row.task.area, point: row.task.point) } ?? identity(of: row.task)
    }

    private static func identity(of task: NewTask) -> Int64 {
        identity([task.name.searchKey, task.assignee.id.description], area: task.area, point: task.point)
    }

    private static func identity(_ names: [String], area: Area.ID?, point: Coordinate?) -> Int64 {
        (names + [area?.description ?? "", point.map { "\($0.latitude.fixed(6)) \($0.longitude.fixed(6))" } ?? ""])
            .joined(separator: "\n").storedHash
    }

    private static func fingerprint(of task: NewTask) -> RowFingerprint {
        fingerprint(task.name, task.instructions, task.assignee.id, task.due, task.minPhotos, task.isShutterOnly)
    }

    private static func fingerprint(
        _ name: String, _ instructions: String, _ assignee: User.ID, _ due: CalendarDate?, _ minPhotos: Int,
        _ isShutterOnly: Bool
    ) -> RowFingerprint {
        var fingerprint = RowFingerprint()
        fingerprint.add(name, in: Part.name.slot)
        fingerprint.add(instructions, in: Part.instructions.slot)
        fingerprint.add(assignee.description, in: Part.assignee.slot)
        fingerprint.add(due?.description, in: Part.due.slot)
        fingerprint.add(String(minPhotos), in: Part.minPhotos.slot)
        fingerprint.add(isShutterOnly ? "yes" : nil, in: Part.shutterOnly.slot)
        return fingerprint
    }
}
