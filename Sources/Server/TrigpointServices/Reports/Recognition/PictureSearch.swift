import Database
import Recognition
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Finds reports by what their photos show.
///
/// It is for members alone. The vectors are made from whole photos, so a stranger could ask what a blackout hides.
package struct PictureSearch: Sendable {
    package enum Subject: Sendable, Hashable {
        case description(String)
        case like(Photo.ID)
    }

    package static let maxResults = 200
    /// The least cosine at which two photos count as alike.
    private static let minLikeness: Float = 0.6
    /// A match for a description must have this share of the best one's score.
    private static let shareOfBest: Float = 0.4

    let store: Store
    let models: Models
    let descriptions: Descriptions
    let blocks: BlockCache
    let vectors: VectorCache

    package var isAvailable: Bool { models.has(.search) }

    package func matches(
        for subject: Subject?, in slug: String, matching filter: ReportFilter, limit: Int, as caller: Caller
    ) async throws -> PictureMatches {
        _ = try await store.read { try $0.projects.find(slug, for: caller, needing: .viewer) }
        guard (1...Self.maxResults).contains(limit) else {
            throw Problem.invalid("limit", "must be from 1 to \(Self.maxResults)")
        }
        guard let subject else { throw Problem.invalid("picture", "or like is required") }
        let described = try await direction(of: subject)
        return try await store.read { db in
            let access = try db.projects.find(slug, for: caller, needing: .viewer)
            var allowed = try reports(matching: Search(filter, in: access, db))
            var best: [VectorCache.Hit] = []
            switch subject {
            case .description:
                best =
                    try described.map {
                        try vectors.best(
                            by: $0.values, from: $0.minScore, among: allowed, limit, in: access, db)
                    } ?? []
                best = best.filter { $0.score >= Self.shareOfBest * best[0].score }
            case .like(let photo):
                let (report, vector) = try vector(of: photo, in: access, db)
                allowed.remove(report)
                best = try vectors.best(
                    by: vector.values, from: Self.minLikeness, among: allowed, limit, in: access, db)
            }
            return try PictureMatches(
                matches: matches(of: best, in: access, db),
                isComplete: !db.recognitionQueue.hasAny(inProject: access.key))
        }
    }

    private func direction(of subject: Subject) async throws -> Descriptions.Direction? {
        guard case .description(let text) = subject else { return nil }
        let description = try text.validLine(Parameter.picture.name, maxLength: 200)
        guard isAvailable else { throw Problem.noSearchModel }
        do { return try await descriptions.direction(of: description, .interactive) } catch let error as ModelError {
            models.setFault("\(error)", of: .search)
            throw Problem.noSearchModel
        }
    }

    private func vector(of photo: Photo.ID, in access: ProjectAccess, _ db: Connection) throws -> (Int64, PictureVector)
    {
        let found: [(Int64, String?)] = try db.rows(
            """
            SELECT reports.key, (SELECT vector FROM picture_vectors WHERE photo_id = photos.id) AS vector
            FROM photos JOIN reports ON reports.key = report_key WHERE photos.id = \(photo) AND \(access.readableReports)
            """
        ) { try ($0["key"], $0["vector"]) }
        guard let (report, text) = found.first else { throw Problem.noSuchPhoto }
        guard let vector = text.flatMap(PictureVector.init(base64:)) else {
            throw isAvailable ? Problem.invalid("like", "has not been looked at yet. Try again later") : .noSearchModel
        }
        return (report, vector)
    }

    private func reports(matching search: Search) throws -> ReportKeySet {
        var keys = ReportKeySet(upTo: try ReportsVersion(search.db).report)
        if let few = try search.amongFewCandidates() {
            for key: Int64 in try search.db.values("SELECT key FROM reports WHERE \(few)") { keys.insert(key) }
            return keys
        }
        try search.scan(blocks).run { matches in
            matches.rows.each { keys.insert(matches.points[$0].key) }
            return true
        }
        return keys
    }

    private func matches(of hits: [VectorCache.Hit], in access: ProjectAccess, _ db: Connection) throws
        -> [PictureMatch]
    {
        let keys = hits.map { ReportKey($0.report) }
        let fitting = try db.reports.fit(PageRequest(limit: max(keys.count, 1)), to: keys).limit
        let reports = try db.reports.list(withKeys: Array(keys.prefix(fitting)), in: access)
        var photos: [Int64: Photo.ID] = [:]
        try db.forEachRow("SELECT key, photo_id FROM picture_vectors WHERE key IN \(list: hits.map(\.key))") {
            photos[try $0["key"]] = try $0["photo_id", as: Photo.ID.self]
        }
        return zip(hits, reports).compactMap { hit, report in
            photos[hit.key].map {
                PictureMatch(report: report, photo: $0, score: (Double(hit.score) * 1000).rounded() / 1000)
            }
        }
    }
}

extension PictureSearch.Subject {
    /// Reads a request's query. Returns nil if it asks for no search by picture.
    package init?(query: [String: String]) throws(Problem) {
        switch try (query.value(of: .picture), query.value(of: .like)) {
        case (nil, nil): return nil
        case (let text?, nil): self = .description(text)
        case (nil, let photo?): self = .like(photo)
        default: throw .invalid("picture", "cannot be combined with “more like this”")
        }
    }
}

extension Problem {
    fileprivate static let noSearchModel = Problem(
        409, .featureOff, "Switched off",
        "This server cannot search by picture. An admin finds the cause under Admin, Recognition.")
}
