import Cryptography
import HTTPBody
import TrigpointAPI
import TrigpointCommon
import TrigpointServices
import TrigpointStore

/// The protocol of the EGNSS4ALL apps. They send no credential after signing in, so each phone gets a secret URL.
package struct EGNSS4ALL: Sendable {
    /// The maximum size of a request. The body is held in memory, and the apps' photos are a few megabytes.
    static let maxBytes = 25_000_000

    let store: Store
    let services: Services

    /// Answers one call of an app, such as `comm_tasks.php`.
    package func answer(_ script: String, body: RequestBody, isAndroid: Bool, secret: String, from visitor: Caller)
        async throws
        -> JSON
    {
        guard
            let bearer = try await services.integrationKeys.bearer(
                of: Secret(presented: secret), .egnss4all, from: visitor)
        else {
            throw Problem.forbidden(
                "This address is mistyped or has been revoked. Ask an owner of the project for a new one.")
        }
        let project = try await store.read { db in
            try db.projects.find(bearer.slug, for: bearer.caller, needing: .contributor, feature: .egnss4all).project
        }
        let isSigningIn = script == "comm_login.php"
        guard bearer.hasSignedIn || isSigningIn else { throw Problem.forbidden("Log out, and log in again.") }
        let bytes = try await body.collect(upTo: bearer.hasSignedIn ? Self.maxBytes : 10_000)
        let call = EGNSS4ALLCall(
            store: store, services: services, form: EGNSS4ALLForm(bytes, isAndroid: isAndroid), project: project,
            user: try bearer.caller.signedIn(), caller: bearer.caller, limits: services.submissions.intake.limits)
        return try await isSigningIn ? call.signIn(through: bearer.id) : call.answer(to: script)
    }
}
