import TrigpointAPI
import TrigpointServices

extension APIContext {
    /// The caller or, if the request has a phone's permit for this subject, the phone's user.
    func author(of subject: HandInPermit.Subject, _ handIns: HandIns) async throws -> Caller {
        guard let permit = request.headers[HandInPermit.header].flatMap(HandInPermit.init) else { return caller }
        return try await handIns.author(of: subject, by: permit, in: slug, as: caller)
    }
}
