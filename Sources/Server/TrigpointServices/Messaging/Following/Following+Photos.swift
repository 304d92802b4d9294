import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension Following {
    /// Lets the author see a photo whole, in order to correct its blackouts.
    package func permit(for photo: Photo.ID, at secret: String) async throws -> Pictures.Permit {
        try await store.read { db in
            let (access, own) = try Self.findOwn(secret, db)
            return try db.photos.permit(for: photo, size: .preview, among: own, in: access.project)
        }
    }

    package func retouch(_ photo: Photo.ID, _ retouch: Retouch, replacingFound: Bool, at secret: String) async throws {
        _ = try await Retoucher(store: store).retouch(photo, retouch, replacingFound: replacingFound) {
            try Self.findOwn(secret, $0)
        }
    }

    /// Returns the link's access, and a condition for its report if the follower is the author and may change it.
    private static func findOwn(_ secret: String, _ db: Connection) throws -> (ProjectAccess, SQL) {
        let (follower, access, report) = try find(secret, db)
        guard try FollowedReport(by: follower, db)?.mayAdd == true else { throw Problem.noSuchPhoto }
        return (access, "reports.key = \(report.key)")
    }
}
