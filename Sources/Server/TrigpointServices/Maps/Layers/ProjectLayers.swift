import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// The layers of a project's maps, and their tiles. Whoever can see the project can see these.
package struct ProjectLayers: Sendable {
    package struct ServedTile: Sendable {
        /// Nil where the layer has nothing.
        package let picture: TilePicture?
        package let isPublic: Bool
        package let mayStore: Bool
    }

    /// A layer whose tiles this server can get, and may put on phones and into PDFs.
    struct Storable: Sendable {
        let layer: MapLayer
        /// Whether it is a file that only this project has, such as a survey.
        let isOwnFile: Bool
        let picture: @Sendable (Tile) async throws -> TilePicture?
    }

    package static let maxChosen = 10

    let store: Store
    package let standard: StandardMaps
    let sources: TileSources

    package func layers(of slug: String, as caller: Caller) async throws -> [MapLayer] {
        try await store.read { try layers(in: $0.projects.find(slug, for: caller), $0).map(\.layer) }
    }

    package func offered(to slug: String, as caller: Caller) async throws -> [MapLayer] {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            return try db.layers.offered(in: access).map { $0.mapLayer(in: access) }
        }
    }

    package func choose(_ choice: LayerChoice, for slug: String, as caller: Caller) async throws -> [MapLayer] {
        try await store.write { db, _ in
            let access = try db.projects.find(slug, for: caller, needing: .owner)
            guard choice.layers.count <= Self.maxChosen else {
                throw Problem.invalid("layers", "can hold at most \(Self.maxChosen)")
            }
            let offered = Set(try db.layers.offered(in: access).map(\.id))
            guard offered.intersection(choice.layers).count == choice.layers.count else {
                throw Problem.invalid("layers", "must be different layers that are offered to this project")
            }
            try db.layers.choose(choice.layers, inProject: access.key)
            return try layers(in: access, db).map(\.layer)
        }
    }

    package func tile(_ tile: Tile, of id: LayerSource.ID, in slug: String, as caller: Caller) async throws
        -> ServedTile
    {
        let (access, record) = try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            guard try db.layers.chosenIDs(inProject: access.key).contains(id) else { throw Problem.noSuchLayer }
            return (access, try db.layers.find(id))
        }
        return ServedTile(
            picture: record.mapLayer(in: access).covers(tile) ? try await sources.picture(of: tile, from: record) : nil,
            isPublic: access.project.isPublic, mayStore: record.details.mayStore)
    }

    func storable(in access: ProjectAccess, _ db: Connection) throws -> [Storable] {
        try layers(in: access, db).filter(\.layer.mayStore).map { layer, record in
            Storable(layer: layer, isOwnFile: record?.hash != nil && record?.projectKey != nil) { tile in
                guard let record else { return try await standard.archivedPicture(of: tile) }
                return try await sources.picture(of: tile, from: record)
            }
        }
    }

    func layers(in access: ProjectAccess, _ db: Connection) throws -> [(layer: MapLayer, record: LayerRecord?)] {
        let own: [(layer: MapLayer, record: LayerRecord?)] = try db.layers.chosen(in: access).map {
            ($0.mapLayer(in: access), $0)
        }
        let overlays = own.filter(\.layer.isOverlay)
        // Surveys and plans are opaque, and would hide a cadastre's lines.
        let (files, services) = (overlays.filter { $0.record?.hash != nil }, overlays.filter { $0.record?.hash == nil })
        return own.filter { !$0.layer.isOverlay } + standard.layers.map { ($0, nil) } + files + services
    }
}
