import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

/// Information about the server that needs no authentication.
package struct ServerStatus: Sendable {
    let store: Store
    let options: ServerOptions
    let models: Models

    /// Throws if the database cannot be read.
    package func health() async throws -> Health {
        do { try await store.pool.requireReadable() } catch {
            throw ProblemWithCause(problem: .unavailable, description: "\(error)")
        }
        return Health(status: "ok")
    }

    /// Returns the version and the limits that apply to the caller. The field app keeps its reports within these.
    package func about(as caller: Caller) async throws -> About {
        let isVisitor = try await store.read { db in try caller.user.map(db.users.isVisitor) ?? false }
        let limits = isVisitor ? options.visitorLimits.narrowing(options.limits) : options.limits
        var about = About(
            version: BuildInfo.version, limits: limits, canSendMail: options.mail != nil,
            canFindAddresses: options.geocoderURL != nil)
        (about.canHideFaces, about.canSearchByPicture) = (models.has(.detection), models.has(.search))
        return about
    }
}
