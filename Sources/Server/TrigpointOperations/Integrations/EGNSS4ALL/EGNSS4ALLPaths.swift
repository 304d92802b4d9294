import Database
import Formats
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// Handles the apps' requests for the user's paths and the project's parcels.
struct EGNSS4ALLPaths {
    private struct Fix: Decodable {
        let lat, lng: Double
        let created: String?
        let altitude, accuracy: Double?
    }

    /// A limit is needed because the reply is held in memory.
    private static let maxPointsInReply = 100_000

    let call: EGNSS4ALLCall

    /// Stores a walked path. Sending it again succeeds. The server computes its area, and ignores the app's.
    func receivePath() async throws -> JSON {
        let (form, fixes): (EGNSS4ALLForm, [Fix]) = (call.form, try call.form.json("points", limits: call.limits))
        let points = try fixes.map { fix in
            RecordedPoint(
                latitude: fix.lat, longitude: fix.lng,
                time: try form.time(fix.created ?? form["start"], called: "created", in: call.project),
                accuracyM: fix.accuracy.flatMap { $0 < 0 ? nil : $0 }, altitude: fix.altitude, source: .device)
        }
        let id = WalkedPath.ID(
            derivedFrom: [call.user.id.description, form["start"], form["end"]] + fixes.map { "\($0.lat) \($0.lng)" })
        @Sendable func key(_ db: Connection, _ access: ProjectAccess) throws -> Int? {
            try db.value("SELECT key FROM paths WHERE project_key = \(access.key) AND id = \(id)")
        }
        if try await call.read(key) == nil {
            _ = try await call.services.paths.submit(id: id, to: call.project.slug, as: call.caller) {
                PathDraft(name: form["name"]?.asLine(maxLength: TextLimit.title), points: points)
            }
        }
        return ["path_id": JSON(try await call.read(key).map(String.init))]
    }

    /// Returns the user's newest 100 paths.
    func paths() async throws -> JSON {
        try await call.read { db, access in
            var (entries, room) = ([JSON](), Self.maxPointsInReply)
            for summary in try db.paths.list(where: "paths.author_id = \(call.user.id)", in: access, PageRequest())
                .items
            where room > 0 {
                let key: Int? = try db.value(
                    "SELECT key FROM paths WHERE project_key = \(access.key) AND id = \(summary.id)")
                entries.append(entry(try db.paths.find(summary.id, in: access), number: key ?? 0))
                room -= summary.pointCount
            }
            return ["paths": .array(entries.reversed())]
        }
    }

    /// Returns the areas in a bounding box, one shape per polygon. A geometry is a JSON string with latitudes first.
    func parcels() async throws -> JSON {
        let edges: [Double] = try ["min_lng", "min_lat", "max_lng", "max_lat"].map { try call.form.required($0) }
        guard let box = BoundingBox(west: edges[0], south: edges[1], east: edges[2], north: edges[3]) else {
            throw Problem.invalid("min_lat", "and the other three must be the edges of a box")
        }
        let areas = try await call.services.areas.areas(
            in: call.project.slug, touching: box, PageRequest(limit: 1000), as: call.caller)
        let shapes = try areas.features.flatMap { area in
            try area.geometry.coordinates.map { rings -> JSON in
                let geometry = try rings.map { $0.map { Array($0.prefix(2).reversed()) } }.jsonBytes()
                return [
                    "identificator": .string(area.name),
                    "wgs_geometry": .string(String(decoding: geometry, as: UTF8.self)),
                ]
            }
        }
        return ["shapes": .array(shapes)]
    }

    private func entry(_ path: WalkedPath, number: Int) -> JSON {
        func text(_ number: Double?) -> JSON { JSON(number.map { String($0) }) }
        let points = (path.points ?? []).map { point -> JSON in
            [
                "lat": text(point.latitude), "lng": text(point.longitude), "altitude": text(point.altitude),
                "accuracy": text(point.accuracyM), "created": call.form.text(of: point.time, in: call.project),
            ]
        }
        return [
            "id": .string(String(number)), "name": .string(path.name), "area": .string((path.areaM2 ?? 0).fixed(2)),
            "points": .array(points),
            "start": call.form.text(of: path.startedAt, in: call.project),
            "end": call.form.text(of: path.endedAt, in: call.project),
        ]
    }
}
