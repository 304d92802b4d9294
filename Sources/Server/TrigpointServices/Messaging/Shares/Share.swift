import Cryptography
import Database
import TrigpointAPI
import TrigpointCommon

/// An expiring link that shows some reports to anyone who has its secret, without an account. Mails and webhook
/// deliveries use it.
package struct Share: Sendable {
    package static let days = 7
    static let lifetime = Duration.days(days)

    /// The permissions of the member who mailed the link or, for a webhook, of the system.
    let access: ProjectAccess
    let reports: [Report.ID]
    let isMailed: Bool
    let expiresAt: Timestamp

    /// A condition on `reports` that matches the shared reports, except those in the bin.
    var visibleReports: SQL { "\(access.listedReports(among: reports)) AND \(access.pending.remainingReports)" }
}

extension Connection {
    var shares: ShareQueries { ShareQueries(db: self) }
}

/// The queries for shared links.
struct ShareQueries {
    let db: Connection

    func insert(
        of reports: [Report.ID], inProject key: ProjectKey, by sender: User?, at now: Timestamp
    ) throws -> Secret {
        let secret = Secret.generate()
        try db.run(
            """
            INSERT INTO shares (secret_hash, project_key, reports, sender_id, expires_at)
            VALUES (\(secret.digest), \(key), \(json: reports), \(sender?.id), \(now + Share.lifetime))
            """)
        return secret
    }

    /// Finds the share for a secret. Throws if it has expired, or if the member who mailed it has left the project.
    func find(_ secret: Secret, at now: Timestamp) throws -> Share {
        let found: [(ProjectKey, [Report.ID], User.ID?, Timestamp)] = try db.rows(
            """
            SELECT project_key, reports, sender_id, expires_at FROM shares
            WHERE secret_hash = \(secret.digest) AND expires_at > \(now)
            """
        ) { try ($0["project_key"], $0.json("reports"), $0["sender_id"], $0["expires_at"]) }
        guard let (project, reports, sender, expiresAt) = found.first,
            let access = try sender == nil
                ? db.projects.systemAccess(project) : db.projects.membership(of: sender, inProject: project),
            access.project.deletedAt == nil
        else { throw Problem.shareEnded }
        return Share(access: access, reports: reports, isMailed: sender != nil, expiresAt: expiresAt)
    }
}

extension Problem {
    static let shareEnded = Problem(
        410, .linkExpired, "Link no longer valid",
        "This link has expired or was withdrawn. Ask its sender for a new one."
    ).because("link_expired")
}

extension Report {
    /// Returns a copy whose file URLs contain the share's secret, and so work without authentication.
    package func shared(with secret: Secret, at origin: String = "") -> Report {
        func url(_ path: PathTemplate, _ subject: Argument) -> String {
            origin + path.filled(with: Argument(.secret, secret.revealed), subject)
        }
        var report = self
        report.properties.photos = properties.photos.map { stored in
            var photo = stored
            photo.originalURL = url(Pages.sharedOriginal, Argument(.photo, photo.id))
            photo.previewURL = url(Pages.sharedPreview, Argument(.photo, photo.id))
            photo.thumbnailURL = url(Pages.sharedThumbnail, Argument(.photo, photo.id))
            return photo
        }
        report.properties.voiceNote?.url = url(Pages.sharedVoiceNote, Argument(.report, id))
        return report
    }
}
