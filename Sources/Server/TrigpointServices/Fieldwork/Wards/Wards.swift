import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension Connection {
    var wards: WardQueries { WardQueries(db: self) }
}

/// The queries for wards. In a project with clean-ups, a report's ward is the name of the smallest area around it.
struct WardQueries {
    let db: Connection

    func exist(in access: ProjectAccess) throws -> Bool {
        try access.project.has(.cleanUps) && db.exists("SELECT 1 FROM areas WHERE project_key = \(access.key)")
    }

    /// Event handler: finds every report's ward again when the areas have changed.
    func update(after event: ProjectEvent) throws {
        guard [.areasAdded, .areaRenamed, .areaDeleted].contains(event.action), event.access.project.has(.cleanUps)
        else { return }
        try FindWards.begin(in: event.access, db, at: event.time)
    }

    /// Throws while some reports may still have the ward of areas that have since changed.
    func requireCurrent(in access: ProjectAccess) throws {
        if access.isChanging, try db.exists("SELECT 1 FROM \(FindWards.running(in: access))") {
            throw Problem.stillChanging
        }
    }
}

extension ProjectAccess {
    /// A ward comes from the exact position, so it would say more than a rounded one does.
    var seesWards: Bool { !roundsPositions && !seesOnlyOwnReports }
}

extension Areas {
    /// Returns the names of the project's wards, for a menu.
    package func wardNames(in slug: String, as caller: Caller) async throws -> [String] {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            guard access.project.has(.cleanUps), access.seesWards else { return [] }
            return try db.values(
                "SELECT name FROM areas WHERE project_key = \(access.key) GROUP BY name ORDER BY name LIMIT 1000")
        }
    }
}
