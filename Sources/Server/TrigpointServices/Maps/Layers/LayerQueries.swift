import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

struct RemoveLayerFile: Job {
    static let kind = "remove_layer_file"

    let id: LayerSource.ID
}

extension Store {
    /// SQLite may have put a log beside the file, under a longer name.
    func perform(_ job: RemoveLayerFile) async throws { try await files.removeAll(StoredFile.mapLayer(job.id).path) }
}

extension Connection {
    var layers: LayerQueries { LayerQueries(db: self) }
}

struct LayerQueries {
    let db: Connection

    func list(where condition: SQL = "TRUE") throws -> [LayerRecord] {
        try db.rows(
            """
            SELECT map_layers.*, (SELECT slug FROM projects WHERE key = map_layers.project_key) AS slug
            FROM map_layers WHERE \(condition) ORDER BY name, id
            """
        ) { try LayerRecord(row: &$0) }
    }

    func find(_ id: LayerSource.ID) throws -> LayerRecord {
        guard let record = try list(where: "id = \(id)").first else { throw Problem.noSuchLayer }
        return record
    }

    func offered(in access: ProjectAccess) throws -> [LayerRecord] {
        try list(where: "project_key IS NULL OR project_key = \(access.key)")
    }

    /// The project's layers, in its owner's order.
    func chosen(in access: ProjectAccess) throws -> [LayerRecord] {
        try chosenIDs(inProject: access.key).map(find)
    }

    func chosenIDs(inProject key: ProjectKey) throws -> [LayerSource.ID] {
        try db.values("SELECT layer_id FROM project_layers WHERE project_key = \(key) ORDER BY place")
    }

    func choose(_ ids: [LayerSource.ID], inProject key: ProjectKey) throws {
        try db.run("DELETE FROM project_layers WHERE project_key = \(key)")
        for (place, id) in ids.enumerated() {
            try db.run("INSERT INTO project_layers (project_key, layer_id, place) VALUES (\(key), \(id), \(place))")
        }
    }

    /// Takes the layers that are only for this project off its maps, so that going public publishes no survey.
    func hideOwn(in access: ProjectAccess) throws {
        try db.run(
            "DELETE FROM project_layers WHERE layer_id IN (SELECT id FROM map_layers WHERE project_key = \(access.key))"
        )
    }

    /// Adds or changes a layer. One that is for a single project leaves all others.
    func save(_ record: LayerRecord) throws {
        let layer = record.details
        let columns: SQL = """
            project_key, name, credit, service, address, layer, template, matrices, min_zoom, max_zoom, bbox,
            is_overlay, is_imagery, may_store, sha256, byte_count
            """
        let values: SQL = try """
        \(record.projectKey), \(layer.name), \(layer.credit), \(layer.service), \(record.address), \(layer.layer),
        \(record.template), \(json: record.matrices), \(record.minZoom), \(layer.maxZoom), \(record.bounds),
        \(layer.isOverlay), \(layer.isImagery), \(layer.mayStore), \(record.hash), \(layer.byteCount)
        """
        if try db.run("UPDATE map_layers SET (\(columns)) = (\(values)) WHERE id = \(layer.id)") == 0 {
            try db.run("INSERT INTO map_layers (id, \(columns)) VALUES (\(layer.id), \(values))")
        }
        guard let key = record.projectKey else { return }
        try db.run("DELETE FROM project_layers WHERE layer_id = \(layer.id) AND project_key <> \(key)")
    }

    func delete(where condition: SQL, at now: Timestamp) throws {
        for record in try list(where: condition) {
            try db.run("DELETE FROM project_layers WHERE layer_id = \(record.id)")
            try db.run("DELETE FROM map_layers WHERE id = \(record.id)")
            if record.hash != nil { try db.jobs.enqueue(RemoveLayerFile(id: record.id), at: now) }
        }
    }
}

extension Problem {
    static let noSuchLayer = notFound("There is no such map layer.")
}
