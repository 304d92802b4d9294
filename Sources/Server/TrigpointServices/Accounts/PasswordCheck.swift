import Passwords
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension Store {
    /// Checks the caller's password before a sensitive action, for which a borrowed phone should not be enough. An
    /// account without a password always passes.
    func confirm(password: String, of caller: Caller) async throws {
        let user = try caller.signedIn()
        guard user.hasPassword != false else { return }
        guard try await verify(password: password, of: user, login: user.name, from: caller) else {
            throw Problem.wrongCurrentPassword
        }
    }

    /// Returns whether `password` is the user's. A wrong one counts against the rate limits.
    ///
    /// An unknown login is also counted and takes just as long, so that nobody can find out which accounts exist.
    package func verify(password: String, of user: User?, login: String, from caller: Caller) async throws -> Bool {
        let limits = try await passwordRateLimits(at: user, login: login, from: caller)
        let hash = try await write { db, now in
            for limit in limits { try limit.spend(in: db, at: now) }
            return try user.flatMap(db.users.passwordHash)
        }
        guard let hash else {
            _ = try await PasswordHash(of: password)
            return false
        }
        guard try await hash.matches(password) else { return false }
        try await write { db, _ in for limit in limits { try limit.refund(in: db) } }
        return true
    }

    private func passwordRateLimits(at user: User?, login: String, from caller: Caller) async throws -> [RateLimit] {
        let account = user?.id.description ?? login.comparisonKey
        // A known browser or an existing sign-in has its own limits, because an attacker may share its IP address.
        let browsers = try await KnownBrowsers(self)
        let signIn = caller.user?.id == user?.id ? caller.credential?.id.description : nil
        if let proof = user.flatMap({ browsers.mark(of: $0, in: caller) }) ?? signIn {
            return [
                RateLimit(10, per: .minutes(15), for: "password in", proof),
                RateLimit(100, per: .minutes(15), for: "known password of", account),
            ]
        }
        // The tightest limit is per account and IP address, so that an attacker's guesses do not lock the user out.
        return [
            RateLimit(10, per: .minutes(15), for: "password", account, caller.address),
            RateLimit(100, per: .minutes(15), for: "password from", caller.address),
            RateLimit(100, per: .minutes(15), for: "password of", account),
        ]
    }
}

extension Problem {
    fileprivate static let wrongCurrentPassword = Problem(
        403, .wrongPassword, "Wrong password", "That is not your current password.", field: "current_password"
    ).because("wrong_current_password")
}
