import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon

/// A validated path, with its length and enclosed area.
package struct NewPath: Sendable {
    /// The limit on a request's size. It fits a path with the maximum number of points.
    package static let maxBytes = 15_000_000

    let name: String
    let digest: SHA256Digest
    fileprivate let recorded: [RecordedPoint]
    fileprivate let shape: PathShape
    fileprivate let times: ClosedRange<Timestamp>

    /// Validates and measures the path. This can block the thread for a second.
    init(_ draft: PathDraft) throws(Problem) {
        name = try (draft.name ?? "").validLine("name", maxLength: TextLimit.title)
        guard let first = draft.points.map(\.time).min(), let last = draft.points.map(\.time).max(),
            draft.points.count <= PathStep.maxPoints
        else { throw .invalid("points", "must hold from 1 to \(PathStep.maxPoints.counting("point"))") }
        var points: [PathPoint] = []
        for (index, recorded) in draft.points.enumerated() {
            guard let point = recorded.point else {
                throw .invalid("points.\(index)", "must be a position on the globe")
            }
            guard (0...1e7).contains(point.accuracy ?? 0), abs(point.altitude ?? 0) <= 1e6 else {
                throw .invalid("points.\(index)", "must have a possible accuracy and altitude")
            }
            points.append(point)
        }
        (recorded, shape, times) = (draft.points, PathShape(points), first...last)
        digest = SHA256Digest(
            ofParts: [name] + recorded.map { "\($0.latitude) \($0.longitude) \($0.time.milliseconds)" })
    }
}

extension PathQueries {
    /// Returns false if a path with that id already exists.
    func insert(_ path: NewPath, id: WalkedPath.ID, in access: ProjectAccess, at now: Timestamp) throws -> Bool {
        let gapCount = path.recorded.dropFirst().count { $0.followsGap == true }
        let (area, flaw): (Double?, String?) =
            switch path.shape.enclosure {
            case .success(let ring): (ring.area, nil)
            case .failure(let flaw): (nil, flaw.rawValue)
            }
        return try db.run(
            """
            INSERT INTO paths (project_key, id, digest, author_id, name, started_at, ended_at, point_count, gap_count,
                length_m, area_m2, flaw, created_at, points)
            VALUES (\(access.key), \(id), \(path.digest), \(access.user?.id), \(path.name), \(path.times.lowerBound),
                \(path.times.upperBound), \(path.recorded.count), \(gapCount), \(path.shape.length), \(area), \(flaw),
                \(now), \(json: path.recorded))
            ON CONFLICT DO NOTHING
            """) == 1
    }
}
