import Cryptography
import Database
import HTTPBody
import TrigpointAPI
import TrigpointCommon
import TrigpointCore
import TrigpointStore

/// Takes reports from the form on a project's public site. Each sender is anonymous, whoever is signed in, and gets a
/// private link.
package struct Residents: Sendable {
    package struct Receipt: Sendable {
        /// The path of the private link.
        package let link: String
        /// False if the address has been asked to confirm too often today.
        package let isAddressAccepted: Bool
    }

    /// In metres: a pin is less exact than a phone's position, so the form looks farther than the app.
    private static let nearby = 100.0

    let store: Store
    let submissions: Submissions
    let following: Following
    let geocoder: Geocoder
    let places: Places
    let towns: Gazetteer

    /// Returns the project and its form. Throws unless it takes anonymous reports.
    package func form(of slug: String) async throws -> (project: Project, form: ReportForm) {
        try await store.read { db in
            let access = try Self.access(to: slug, db)
            return (access.payload, try db.forms.current(in: access)[nil] ?? .blank)
        }
    }

    /// Finds streets and places inside the boundary. Without a geocoder it knows only places, areas and towns.
    package func spots(named text: String, in slug: String, as caller: Caller) async throws -> [PlaceDraft] {
        let (query, stranger) = (try text.validLine("q", maxLength: 200, required: true), caller.signedOut)
        let home = try await store.read { try $0.boundaries.homeView(of: Self.access(to: slug, $0)) }
        let own = try await places.places(in: slug, near: nil, search: query, PageRequest(limit: 5), as: stranger)
            .features
        var found = own.compactMap { place in place.position.map { Self.spot(place.name, place.address, at: $0) } }
        if geocoder.isAvailable {
            // The home view may be only the town centre.
            let box = home.map { $0.union(BoundingBox(around: $0.centre, radius: 15_000)) }
            found += try await geocoder.search(query, within: box, askedBy: caller.network, patience: 4)
        }
        return try await store.read { [found] db in
            let access = try Self.access(to: slug, db)
            return try (found.isEmpty ? wideSpots(named: query, in: access, db) : found).filter { spot in
                try Coordinate(latitude: spot.latitude, longitude: spot.longitude).map {
                    try db.boundaries.contains($0, in: access)
                } == true
            }
        }
    }

    /// Returns the nearest open reports. Throws if the position is outside the boundary.
    package func openReports(near position: Coordinate, in slug: String) async throws -> [Report] {
        try await store.read { db in
            let access = try Self.access(to: slug, db)
            try db.boundaries.require(position, isInside: access)
            try access.requireCurrentStatuses()
            let reach = Self.nearby + Double(access.project.community.roundingM ?? 0)
            let keys = try db.sightings.openReports(in: BoundingBox(around: position, radius: reach), limit: 4, access)
            {
                let metres = $0.distance(to: position)
                return metres <= reach ? metres : nil
            }
            return try db.reports.list(withKeys: keys, in: access)
        }
    }

    /// Reads a posted form within a visitor's limits. Check first that its sender may post.
    package func receive(_ body: RequestBody, from caller: Caller) async throws -> PostedForm {
        let (intake, limits) = (submissions.intake, submissions.intake.visitorLimits)
        return try await limits.withReservedBytes(body.declaredLength, from: caller.signedOut, in: store) {
            try await PostedForm(
                reading: body, into: intake.folder, limits: limits.narrowing(intake.limits),
                maxBytes: limits.maxRequestBytes)
        }
    }

    /// - Parameter key: The secret that the form was shown with. The link and the report's id come from it and from
    ///   the content, so that a second click gives the same link, and nobody else can get it by sending the same.
    package func submit(
        _ draft: ReportDraft, photos: [IncomingPhoto], email: String, key: String, to slug: String, as caller: Caller
    ) async throws -> Receipt {
        let access = try await submissions.unauthenticatedAccess(to: slug, as: caller.signedOut)
        guard draft.latitude != nil else { throw Problem.positionNeeded }
        guard draft.terms != nil || access.project.settings.termsVersion == nil else { throw Problem.termsNotAccepted }
        let submission = try Submission(draft, photoCount: photos.count, arrival: store.clock())
        guard !photos.isEmpty || !submission.content.description.isEmpty || !submission.content.fields.isEmpty else {
            throw Problem.invalid("description", .required)
        }
        let (address, language) = (try following.validAddress(email), Language.current)
        let secret = try Self.secret(
            from: key, submission.digest(withPhotos: photos.map(\.file.hash)).description, email)
        let id = Report.ID(derivedFrom: [secret.revealed])
        if try await store.read({ try $0.followers.find(secret.revealed) }) == nil {
            _ = try await submissions.create(id, submission, photos, in: access, as: caller.signedOut) {
                db, author, now in
                guard let user = author.user else { throw Problem.internalError }
                let follower = Follower(report: try db.reports.keyOfReadable(id, in: author).number, user: user.id)
                try db.followers.makeLink(.page, for: follower, secret: secret)
                do {
                    if let address { try db.followers.setAddress(address, of: follower, language: language, at: now) }
                } catch is RateLimit.Exceeded {
                    // The report matters more than its mail.
                }
            }
        }
        return Receipt(
            link: Pages.follow.filled(with: Argument(.secret, secret.revealed)),
            isAddressAccepted: try await following.report(at: secret.revealed).email != nil || address == nil)
    }

    /// Counts the resident on an open report, and returns the path of a link with which to follow it.
    package func confirm(_ id: Report.ID, key: String, in slug: String, as caller: Caller) async throws -> String {
        let secret = try Self.secret(from: key, id.description)
        return try await store.write { db, now in
            _ = try Self.access(to: slug, db)
            if let follower = try db.followers.find(secret.revealed) {
                return try db.followers.makeLink(.page, for: follower, secret: secret)
            }
            try RateLimit.anonymous(caller).spend(in: db, at: now)
            let user = try db.users.insertAnonymousUser(at: now)
            let key = try db.sightings.confirm(id, in: db.projects.find(slug, forPoster: user), at: now)
            return try db.followers.makeLink(.page, for: Follower(report: key.number, user: user.id), secret: secret)
        }
    }

    private func wideSpots(named query: String, in access: ProjectAccess, _ db: Connection) throws -> [PlaceDraft] {
        let areas = try db.rows(
            """
            SELECT name, west, south, east, north FROM areas
            WHERE \(access.visibleAreas) AND \(SQL.column("name_key", contains: query.searchKey)) ORDER BY name_key LIMIT 5
            """
        ) { row in
            let name: String = try row["name"]
            return try row.box().map { Self.spot(name, nil, at: $0.centre) }
        }
        return areas.compactMap(\.self)
            + towns.towns(named: query, limit: 5).map { Self.spot($0.name, $0.country, at: $0.position) }
    }

    private static func spot(_ name: String, _ address: String?, at position: Coordinate) -> PlaceDraft {
        PlaceDraft(name: name, address: address, latitude: position.latitude, longitude: position.longitude)
    }

    private static func secret(from key: String, _ content: String...) throws(Problem) -> Secret {
        guard key.utf8.count >= 32 else { throw .invalid("key", "must be the one that the form was shown with") }
        return Secret(
            presented: String(SHA256Digest(of: ([key] + content).joined(separator: "\n")).description.prefix(32)))
    }

    private static func access(to slug: String, _ db: Connection) throws -> ProjectAccess {
        let access = try db.projects.find(slug, seenBy: nil)
        guard access.project.acceptsAnonymousReports else {
            throw Problem.notFound("This project takes no anonymous reports.")
        }
        return access
    }
}

extension Problem {
    package static let termsNotAccepted = Problem(
        422, .invalidField, "Terms not accepted", "Tick the box to accept the terms and the privacy notice."
    ).because("terms_not_accepted")
}
