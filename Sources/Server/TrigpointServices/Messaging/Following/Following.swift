import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// What the holder of a report's private link can do. The link stands for its follower, on that report alone.
package struct Following: Sendable {
    let store: Store
    let intake: PhotoIntake
    let towns: Gazetteer
    package let canSendMail: Bool

    package func makeLink(to id: Report.ID, in slug: String, as caller: Caller) async throws -> FollowLink {
        let user = try caller.signedIn()
        return try await store.write { db, now in
            let access = try db.projects.find(slug, for: caller)
            let report = try db.reports.record(id, in: access)
            guard report.authorID == user.id else {
                throw Problem.forbidden("Only its author gets a link to a report.")
            }
            try RateLimit(120, per: .hours(1), for: "follow links", user.id.description).spend(in: db, at: now)
            let follower = Follower(report: report.key.number, user: user.id)
            return FollowLink(url: caller.origin + (try db.followers.makeLink(.page, for: follower)))
        }
    }

    package func report(at secret: String) async throws -> FollowedReport {
        try await store.read { db in
            guard let followed = try db.followers.find(secret).flatMap({ try FollowedReport(by: $0, db) }) else {
                throw Problem.followLinkEnded
            }
            return followed
        }
    }

    /// Adds a message for the staff, and photos to the report. New photos wait for release like the first.
    package func add(
        _ text: String, photos: [IncomingPhoto], reopens: Bool = false, id: ReportUpdate.ID, at secret: String,
        from caller: Caller
    ) async throws {
        let accepted = try await intake.accept(photos)
        try await store.keep(photos.map(\.file)) { db, now in
            let (follower, access, found) = try Self.find(secret, db)
            guard let followed = try FollowedReport(by: follower, db), followed.mayAdd else {
                throw Problem.forbidden("Nothing can be added to this report.")
            }
            let isRepeat = try db.exists("SELECT 1 FROM updates WHERE report_key = \(found.key) AND id = \(id)")
            if reopens, followed.mayReopen, !isRepeat {
                try db.reports.setStatus(found, as: .open, in: access.asSystem(onBehalfOf: access.user), at: now)
            }
            let report = try Self.find(secret, db).report
            let message =
                text.allSatisfy(\.isWhitespace) && !photos.isEmpty ? "+ \(photos.count.counting("photo"))" : text
            guard try db.updates.insert(message, id: id, on: report, isPublic: false, in: access, at: now),
                !photos.isEmpty
            else { return }
            try access.requireOpenEntries(at: now)
            let first = try db.photos.count(ofReport: report.key)
            let limit = intake.visitorLimits.maxPhotosPerReport
            guard first + photos.count <= limit else { throw Problem.tooManyPhotos(limit: limit) }
            try intake.visitorLimits.spend(photos.byteCount, of: caller, in: db, at: now)
            for (ordinal, photo) in zip(first..., accepted) {
                let record = CaptureRecord(
                    of: photo, project: access.project, author: access.user, towns: towns, at: now)
                try db.photos.insert(
                    photo, capture: record, verdict: SignatureVerdict(), ordinal: ordinal, report: report.key, at: now)
            }
            try db.quotas.requireRoomForUploads(inProject: access.key, at: now)
            try db.reportWriter.revise(report, [.photos], in: access, at: now)
            try db.moderation.requireNewReview(of: report, in: access, at: now)
        }
    }

    /// Sets the address that gets the report's news. An empty one ends the mails.
    package func setEmail(_ text: String, at secret: String) async throws {
        let (address, language) = (try validAddress(text), Language.current)
        try await store.write { db, now in
            let follower = try Self.find(secret, db).follower
            // The former address may have been a stranger's.
            try db.run(
                """
                DELETE FROM follow_links WHERE \(follower.rows) AND purpose <> \(LinkPurpose.page)
                    AND secret_hash <> \(Secret(presented: secret).digest)
                """)
            guard let address else { return try Self.forgetAddress(of: follower, db) }
            try db.followers.setAddress(address, of: follower, language: language, at: now)
        }
    }

    /// Confirms an address, and returns the path of a link to the report.
    package func confirmEmail(with secret: String) async throws -> String {
        try await store.write { db, now in
            guard let follower = try db.followers.find(secret, for: [.confirm]),
                try db.run("UPDATE followers SET told_at = COALESCE(told_at, \(now)) WHERE \(follower.rows)") == 1
            else { throw Problem.linkExpired }
            try RateLimit(20, per: .hours(1), for: "follow links", follower.user.description).spend(in: db, at: now)
            return try db.followers.makeLink(.mail, for: follower)
        }
    }

    /// Erases the address. A link that has ended needs nothing more, so it is no error.
    package func unsubscribe(with secret: String) async throws {
        try await store.write { db, _ in
            if let follower = try db.followers.find(secret, for: [.unsubscribe]) {
                try Self.forgetAddress(of: follower, db)
            }
        }
    }

    /// Returns the project of a link from a mail, or nil if the link has ended.
    package func project(ofMailedLink secret: String) async throws -> Project? {
        try await store.read { db in
            try db.followers.find(secret, for: [.confirm, .unsubscribe]).flatMap(db.followers.subject)?.access.payload
        }
    }

    /// Erases the follower's own report for good.
    package func erase(at secret: String) async throws {
        let unused = try await store.write { db, now in
            let (follower, access, report) = try Self.find(secret, db)
            guard let followed = try FollowedReport(by: follower, db), followed.mayErase else {
                throw Problem.forbidden("This report can only be erased by an owner of the project.")
            }
            // Work that was done stays in the figures.
            if report.cleanedAt != nil { try db.keptFigures.add(report, in: access.asSystem()) }
            try db.reports.moveToBin(report, in: access, at: now)
            if access.project.settings.isOpen(report.status) {
                try db.followers.tellOfErasure(by: follower, of: followed, at: now)
            }
            try db.bin.finishErasing(inProject: access.key, at: now)
            return try db.bin.erase([report], in: access, at: now)
        }
        await store.removeUnusedOriginals(unused)
    }

    /// Returns nil for an empty text.
    func validAddress(_ text: String) throws -> MailAddress? {
        guard let line = try text.validLine("email", maxLength: 254).nonEmpty else { return nil }
        guard canSendMail else { throw Problem(409, .mailUnavailable, "No e-mail", "This server cannot send e-mail.") }
        guard let address = MailAddress(line), address.domain.contains(".") else {
            throw Problem.invalid("email", .notAnAddress)
        }
        return address
    }

    static func find(_ secret: String, _ db: Connection) throws -> (
        follower: Follower, access: ProjectAccess, report: ReportRecord
    ) {
        guard let follower = try db.followers.find(secret),
            let (access, report) = try db.followers.subject(of: follower)
        else { throw Problem.followLinkEnded }
        return (follower, access, report)
    }

    private static func forgetAddress(of follower: Follower, _ db: Connection) throws {
        try db.run("DELETE FROM followers WHERE \(follower.rows)")
    }
}

extension Problem {
    static let followLinkEnded = Problem(
        410, .linkExpired, "Link no longer valid",
        "This link opens no report. The report may have been erased, or the link may be incomplete."
    ).because("follow_link_ended")
}
