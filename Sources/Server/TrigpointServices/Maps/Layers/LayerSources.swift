import Database
import Foundation
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Adds, changes, tests and removes map layers. Only admins may, because the server fetches what they name.
package struct LayerSources: Sendable {
    package static let maxFileBytes = 2_000_000_000
    private static let maxCount = 500
    private static let (maxNameLength, maxCreditLength) = (80, 200)

    let store: Store
    let sources: TileSources
    let gdal: GDAL

    package func all(as caller: Caller) async throws -> [LayerSource] {
        try caller.requireAdmin()
        return try await store.read { try $0.layers.list().map(\.details) }
    }

    package func layer(_ id: LayerSource.ID, as caller: Caller) async throws -> LayerSource {
        try await record(id, as: caller).details
    }

    package func add(_ edit: LayerEdit, as caller: Caller) async throws -> LayerSource {
        try caller.requireAdmin()
        let blank = LayerRecord(details: LayerSource(id: LayerSource.ID(), service: edit.service ?? ""))
        return try await save(applying(edit, to: blank), isNew: true, as: caller)
    }

    /// Adds a file as an overlay.
    ///
    /// - Parameter describe: Makes the layer's values from the other parts of a page's form.
    package func add(
        from file: FileSource, as caller: Caller, describe: ([String: String]) throws -> LayerEdit
    ) async throws -> LayerSource {
        try caller.requireAdmin()
        try await store.requireRoomForFiles()
        let received = try await file.receive(into: store.folder, upTo: Self.maxFileBytes)
        var edit = try describe(received.values)
        // A survey is seldom for everyone, so that is never assumed.
        guard let project = edit.project?.nonEmpty else { throw Problem.invalid("project", .required) }
        _ = try await store.read { try projectKey(of: project, $0, as: caller) }
        _ = try (edit.name ?? "").validLine("name", maxLength: Self.maxNameLength, required: true)

        let tiles = try await LayerFile(received.incoming, gdal: gdal, folder: store.folder)
        var record = LayerRecord(details: LayerSource(id: LayerSource.ID(), service: .file))
        (record.minZoom, record.details.maxZoom) = (tiles.zooms.lowerBound, tiles.zooms.upperBound)
        (record.bounds, record.hash, record.details.byteCount) = (tiles.bounds, tiles.hash, tiles.byteCount)
        (record.details.isOverlay, record.details.mayStore) = (true, true)
        edit.credit = edit.credit?.nonEmpty ?? tiles.credit
        record = try await applying(edit, to: record)
        try await tiles.keep(as: .mapLayer(record.id), in: store.files)
        do { return try await save(record, isNew: true, as: caller) } catch {
            try? await store.perform(RemoveLayerFile(id: record.id))
            throw error
        }
    }

    package func edit(_ id: LayerSource.ID, _ edit: LayerEdit, as caller: Caller) async throws -> LayerSource {
        let layer = try await save(applying(edit, to: record(id, as: caller)), isNew: false, as: caller)
        try await sources.forgetUnwanted()
        return layer
    }

    package func delete(_ id: LayerSource.ID, as caller: Caller) async throws {
        _ = try await record(id, as: caller)
        try await store.write { db, now in try db.layers.delete(where: "id = \(id)", at: now) }
        try await sources.forgetUnwanted()
    }

    /// Deletes this server's copies of layers that have gone with their project, or through another server.
    package func forgetUnwanted() async throws { try await sources.forgetUnwanted() }

    package func test(_ id: LayerSource.ID, as caller: Caller) async throws -> LayerTest {
        let record = try await record(id, as: caller)
        do {
            for tile in try await testTiles(of: record) {
                let start = ContinuousClock.now
                guard let picture = try await sources.freshPicture(of: tile, from: record) else { continue }
                return LayerTest(
                    message: "It works. A tile of \(picture.bytes.count.asByteCount) came in "
                        + "\(Int((.now - start) / .milliseconds(1))) ms.",
                    picture: "data:\(picture.format.mediaType);base64,\(picture.bytes.base64EncodedString())")
            }
            return LayerTest(message: "The source has none of the tiles that were tried. Check its address.")
        } catch let failure as SourceFailure {
            return LayerTest(message: failure.description)
        }
    }

    /// The middle of what the layer covers or, for a service that does not say, the place of the latest report.
    private func testTiles(of record: LayerRecord) async throws -> [Tile] {
        let latest = try await store.read { db in
            try db.rows("SELECT latitude, longitude FROM reports WHERE latitude IS NOT NULL ORDER BY key DESC LIMIT 1")
            {
                try $0.position()
            }
        }
        let centre = record.bounds?.centre ?? latest.first.flatMap(\.self) ?? BoundingBox.world.centre
        return [16, 12, 0].map { Tile(at: centre, zoom: max(min($0, record.details.maxZoom), record.minZoom)) }
    }

    private func record(_ id: LayerSource.ID, as caller: Caller) async throws -> LayerRecord {
        try caller.requireAdmin()
        return try await store.read { try $0.layers.find(id) }
    }

    private func applying(_ edit: LayerEdit, to old: LayerRecord) async throws -> LayerRecord {
        var (record, layer) = (old, old.details)
        let isFile = old.hash != nil
        layer.name = try (edit.name ?? layer.name).validLine("name", maxLength: Self.maxNameLength, required: true)
        layer.credit = try (edit.credit ?? layer.credit).validLine(
            "credit", maxLength: Self.maxCreditLength, required: !isFile)
        layer.project = edit.project ?? layer.project
        (layer.isOverlay, layer.isImagery) = (edit.isOverlay ?? layer.isOverlay, edit.isImagery ?? layer.isImagery)
        layer.mayStore = edit.mayStore ?? layer.mayStore
        record.details = layer
        guard !isFile else { return record }

        record.address = try (edit.address ?? old.address).validLine("address", maxLength: 2000, required: true)
        record.details.service = edit.service ?? layer.service
        record.details.layer = try (edit.layer ?? layer.layer)?.validLine("layer", maxLength: 500).nonEmpty
        if let maxZoom = edit.maxZoom {
            guard Tile.zooms.contains(maxZoom) else { throw Problem.invalid("max_zoom", .mustBe(from: 0, upTo: 24)) }
            record.details.maxZoom = maxZoom
        }
        if record.request != old.request { try await record.connect(through: sources.services) }
        record.details.maxZoom = max(min(record.details.maxZoom, record.matrices.keys.max() ?? .max), record.minZoom)
        return record
    }

    /// Saves a layer. One that has just been given to a single project is shown there at once.
    private func save(_ unsaved: LayerRecord, isNew: Bool, as caller: Caller) async throws -> LayerSource {
        try await store.write { db, _ in
            let former = isNew ? nil : try db.layers.find(unsaved.id)
            guard try !isNew || db.count("SELECT 1 FROM map_layers", upTo: Self.maxCount) < Self.maxCount else {
                throw Problem.limitReached("A server can have \(Self.maxCount) map layers. Remove one first.")
            }
            var record = unsaved
            let isMoved = record.details.project != former?.details.project
            if isMoved { record.projectKey = try projectKey(of: record.details.project, db, as: caller) }
            try db.layers.save(record)
            if isMoved, let key = record.projectKey, case let chosen = try db.layers.chosenIDs(inProject: key),
                !chosen.contains(record.id), chosen.count < ProjectLayers.maxChosen
            {
                try db.layers.choose(chosen + [record.id], inProject: key)
            }
            return try db.layers.find(record.id).details
        }
    }

    private func projectKey(of slug: String, _ db: Connection, as caller: Caller) throws -> ProjectKey? {
        guard slug != LayerSource.everyProject else { return nil }
        guard let access = try db.projects.list(where: "slug = \(slug)", seenBy: caller.user, limit: 1).first else {
            throw Problem.invalid("project", "must be the slug of a project, or * for all")
        }
        return access.key
    }
}

extension LayerRecord {
    /// Everything that decides how tiles are asked for.
    fileprivate var request: [String] {
        [address, details.service.description, details.layer ?? "", "\(details.isOverlay)", "\(details.isImagery)"]
    }
}
