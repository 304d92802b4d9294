import Cryptography
import Database
import TrigpointAPI

/// Lets whoever holds its secret see some reports for a while, with no account. Mails and webhooks carry one.
struct Share: Sendable {
    static let days = 7
    static let lifetime = Duration.days(days)

    /// The view of the member who mailed it or, for a webhook, the server's own.
    let access: ProjectAccess
    let reports: [Report.ID]
    let isMailed: Bool
    let expiresAt: Timestamp

    /// A condition on `reports`. Those in the bin drop out.
    var visibleReports: SQL { access.listedReports(among: reports) }
}

extension Connection {
    func insertShare(
        of reports: [Report.ID], inProject key: Int64, by sender: User?, at now: Timestamp
    ) throws -> Secret {
        let secret = Secret.generate()
        try run(
            """
            INSERT INTO shares (secret_hash, project_key, reports, sender_id, expires_at)
            VALUES (\(secret.digest), \(key), \(json: reports), \(sender?.id), \(now + Share.lifetime))
            """)
        return secret
    }

    /// A mailed share also ends when its sender leaves the project.
    func share(_ secret: Secret, at now: Timestamp) throws -> Share {
        let found: [(Int64, [Report.ID], User.ID?, Timestamp)] = try rows(
            """
            SELECT project_key, reports, sender_id, expires_at FROM shares
            WHERE secret_hash = \(secret.digest) AND expires_at > \(now)
            """
        ) { try ($0.next(), $0.nextJSON(), $0.next(), $0.next()) }
        guard let (project, reports, sender, expiresAt) = found.first,
            let access = try sender == nil ? wholeProject(project) : membership(of: sender, inProject: project),
            access.project.deletedAt == nil
        else { throw Problem.shareEnded }
        return Share(access: access, reports: reports, isMailed: sender != nil, expiresAt: expiresAt)
    }
}

extension Problem {
    static let shareEnded = Problem(
        410, .linkExpired, "Link no longer valid",
        "This link has expired or was withdrawn. Ask its sender for a new one.")
}
