import Database
import SystemSupport
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Manages a project's named points. The posts at a place form its album.
package struct Places: Sendable {
    /// Two places with the same name are duplicates if they are within this many metres.
    static let duplicateDistance = 100.0
    private static let maxWords = 20

    let store: Store

    private let longWrites: LongWrites

    package init(store: Store, longWrites: LongWrites? = nil) {
        (self.store, self.longWrites) = (store, longWrites ?? LongWrites(store: store))
    }

    package func places(
        in slug: String, near centre: Coordinate?, search: String?, _ page: PageRequest, as caller: Caller
    ) async throws -> FeatureCollection<Place> {
        try await store.read { db in
            let access = try db.projects.find(slug, for: caller)
            // One character can stand for several words, so the length of the text does not limit their number.
            let words = Set(try search?.validLine("q", maxLength: 200).searchKey.split(separator: " ") ?? [])
            guard words.count <= Self.maxWords else {
                throw Problem.invalid("q", "must have at most \(Self.maxWords) words")
            }
            var conditions: [SQL] = words.map { .column("name_key || ' ' || address_key", contains: String($0)) }
            if access.needsApproval || access.project.has(.holdForRelease) && !access.grants(.viewer) {
                // A place that a user added is listed only once a reviewer has checked a post at it, and so its name.
                conditions.append(
                    .any([
                        "is_official = \(true)",
                        "EXISTS (SELECT 1 FROM reports WHERE place_key = places.key AND \(access.isPublished) AND \(access.isShownInFull))",
                    ]))
            }
            let matches = SQL.all(conditions)
            if let centre {
                if access.withholdsPublicPositions { throw Problem.stillChanging }
                return FeatureCollection(
                    try db.places.list(where: matches, nearestTo: centre, limit: page.limit, in: access))
            }
            let isAfterCursor: SQL? = try page.cursorNumbers(count: 1).map {
                "(name_key, key) > (SELECT name_key, key FROM places WHERE project_key = \(access.key) AND key = \($0[0]))"
            }
            let found = try db.places.list(
                where: "\(matches) AND \(isAfterCursor ?? "TRUE")", limit: page.rowsToFetch, in: access)
            let (rows, next) = page.trimToPage(found) { PageRequest.cursor(of: $0.key) }
            return FeatureCollection(rows.map(\.place), nextCursor: next)
        }
    }

    package func place(_ id: Place.ID, in slug: String, as caller: Caller) async throws -> Place {
        try await store.read { try $0.places.find(id, in: $0.projects.find(slug, for: caller)).place }
    }

    package func add(_ draft: PlaceDraft, id: Place.ID, to slug: String, as caller: Caller) async throws
        -> CreationResult<Place>
    {
        try await store.write { db, now in
            let access = try db.projects.find(slug, forPoster: caller)
            try access.require(feature: .places)
            try access.limit(on: .places)?.spend(in: db, at: now)
            // Whether a place is a duplicate tells where another is.
            if access.withholdsPublicPositions { throw Problem.stillChanging }
            var place = try NewPlace(draft)
            if let duplicate = try db.places.duplicate(of: place, in: access) {
                return CreationResult(value: try db.places.find(duplicate, in: access).place, isRepeat: true)
            }
            // The position is where the author is standing, so round it like a post's.
            if !access.grants(.reviewer) { place.position = access.project.published(place.position) }
            let duplicate = try db.places.duplicate(orInserting: place, id: id, in: access)
            if duplicate == nil { try db.events.emit(.placesAdded, in: access, at: now, details: ["1"]) }
            return CreationResult(
                value: try db.places.find(duplicate ?? id, in: access).place, isRepeat: duplicate != nil)
        }
    }

    package func importPlaces(from source: FileSource, options: FileOptions, to slug: String, as caller: Caller)
        async throws -> ImportOutcome
    {
        _ = try await store.read { try $0.projects.find(slug, for: caller, needing: .owner, feature: .places) }
        let received = try await source.receive(into: store.folder, upTo: TableContents.maxBytes)
        let memory = try await store.memory.reserveForFile()
        defer { memory.release() }
        let file = try await onDiskThread { try PlaceFile(received, options: options, in: store.folder) }
        let new = try await store.read { db in
            try ImportPlaces.new(among: file.places, in: db.projects.find(slug, for: caller, needing: .owner), db)
        }
        var added = new.count
        if !options.isDryRun {
            let parts = try await onDiskThread { try ImportPlaces.parts(of: new) }
            added = try await longWrites.perform { db, now in
                let access = try db.projects.find(slug, for: caller, needing: .owner)
                return (try ImportPlaces.begin(parts, count: new.count, in: access, db, at: now), ())
            }.count
        }
        var outcome = ImportOutcome(added: added, known: file.places.count - added, ignored: file.ignored)
        file.sheet?.describe(in: &outcome)
        return outcome
    }

    package func delete(_ id: Place.ID, in slug: String, as caller: Caller) async throws {
        try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller, needing: .reviewer)
            try db.run("DELETE FROM places WHERE key = \(db.places.find(id, in: access).key)")
            try db.events.emit(.placeDeleted, in: access, at: now, details: [id.description])
        }
    }

    package func setFollowing(_ follows: Bool, _ id: Place.ID, in slug: String, as caller: Caller) async throws {
        let user = try caller.signedIn()
        try await store.write { db, _ in
            let key = try db.places.find(id, in: db.projects.find(slug, for: caller)).key
            try db.run(
                follows
                    ? "INSERT INTO follows (place_key, user_id) VALUES (\(key), \(user.id)) ON CONFLICT DO NOTHING"
                    : "DELETE FROM follows WHERE place_key = \(key) AND user_id = \(user.id)")
        }
    }

    static func isInside(_ box: BoundingBox) -> SQL {
        let longitudes = box.parts.map { "longitude BETWEEN \($0.west) AND \($0.east)" as SQL }
        return "latitude BETWEEN \(box.south) AND \(box.north) AND \(SQL.any(longitudes))"
    }
}
