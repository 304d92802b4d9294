import Database
import Geospatial
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Manages a project's named pieces of land. Their shapes never change, because findings and evidence depend on them.
package struct Areas: Sendable {
    let store: Store
    package let gdal: GDAL

    package init(store: Store, gdal: GDAL) {
        self.store = store
        self.gdal = gdal
    }

    package func areas(
        in slug: String, touching box: BoundingBox?, search: String? = nil, _ page: PageRequest, as caller: Caller
    ) async throws -> FeatureCollection<Area> {
        try await store.read {
            try $0.areas.list(touching: box, search: search, in: $0.projects.find(slug, for: caller), page)
        }
    }

    package func area(_ id: Area.ID, in slug: String, as caller: Caller) async throws -> Area {
        try await store.read { try $0.areas.find(id, in: $0.projects.find(slug, for: caller)).area }
    }

    package func add(_ draft: AreaDraft, id: Area.ID, to slug: String, as caller: Caller) async throws
        -> CreationResult<Area>
    {
        _ = try await store.read { try $0.projects.find(slug, for: caller, needing: .reviewer, feature: .areas) }
        guard let outline = draft.geometry.outline else {
            throw Problem.invalid("geometry", "must be polygons on the globe, with at least three corners in each ring")
        }
        let area = try NewArea(id: id, name: draft.name, outline: outline)
        for ring in outline.rings {
            if case .failure(let flaw) = PathShape.enclosure(of: ring.points, accuracy: 0) {
                throw Problem.invalid(
                    "geometry", flaw == .crossesItself ? "must not cross itself" : "must enclose some land")
            }
        }
        if let flaw = try await onDiskThread({ ShapeChecker().flaw(in: outline) }) {
            throw Problem.invalid("geometry", "must be a valid polygon (\(flaw.reason))")
        }
        return try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer, feature: .areas)
            let isNew = try db.areas.insert(area, orNamed: draft.name, in: access, at: now)
            let stored = try db.areas.find(id, in: access).area
            guard stored.geometry == MultiPolygon(outline) else { throw Problem.idReused(for: "area") }
            if isNew { try db.events.emit(.areasAdded, in: access, at: now, details: ["1"]) }
            return CreationResult(value: stored, isRepeat: !isNew)
        }
    }

    package func importAreas(from source: FileSource, options: FileOptions, to slug: String, as caller: Caller)
        async throws -> ImportOutcome
    {
        _ = try await store.read { try $0.projects.find(slug, for: caller, needing: .reviewer, feature: .areas) }
        let received = try await source.receive(into: store.folder, upTo: AreaFile.maxBytes)
        let converter = AreaFileConverter(
            gdal: gdal, scratch: try await ScratchFolder(in: store.folder), options: options)
        defer { withExtendedLifetime((received, converter)) {} }
        let layers = try await converter.layers(in: received)
        let memory = try await store.memory.reserveForFile()
        defer { memory.release() }
        let file = try await onDiskThread { try AreaFile(layers: layers, options: options, memory: memory.bytes) }
        var outcome = try await store.importing(options) { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer, feature: .areas)
            return try db.areas.import(file, in: access, at: now)
        }
        outcome.properties = file.properties
        outcome.hasUnnamed = file.areas.contains { $0.name == nil }
        return outcome
    }

    package func edit(_ id: Area.ID, in slug: String, _ edit: AreaEdit, as caller: Caller) async throws -> Area {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            _ = try db.areas.find(id, in: access)
            let name = try edit.name.validLine("name", maxLength: TextLimit.title, required: true)
            _ = try db.areas.rename(id, to: name, in: access, at: now)
            return try db.areas.find(id, in: access).area
        }
    }

    package func delete(_ id: Area.ID, in slug: String, as caller: Caller) async throws {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            let key = try db.areas.find(id, in: access).key
            let hasNoTask: SQL = "NOT EXISTS (SELECT 1 FROM tasks WHERE area_key = \(key))"
            guard try db.run("DELETE FROM areas WHERE key = \(key) AND \(hasNoTask)") == 1 else {
                throw Problem(409, .heldByTask, "Not deleted", "A task is about this area, so it stays as evidence.")
            }
            try db.events.emit(.areaDeleted, in: access, at: now, details: [id.description])
        }
    }
}
