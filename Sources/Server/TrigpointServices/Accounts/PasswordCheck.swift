import Passwords
import TrigpointAPI
import TrigpointCommon
import TrigpointStore

extension Store {
    /// Before something that a borrowed phone should not be enough for. An account with no password has nothing to give.
    func confirm(password: String, of caller: Caller) async throws {
        let user = try caller.signedIn()
        guard user.hasPassword != false else { return }
        guard try await verify(password: password, of: user, login: user.name, from: caller) else {
            throw Problem.wrongCurrentPassword
        }
    }

    /// Whether `password` is the user's, counting a wrong one against the limits on guessing.
    ///
    /// A login that names nobody is counted and takes as long as one that does, so neither tells who has an account.
    package func verify(password: String, of user: User?, login: String, from caller: Caller) async throws -> Bool {
        let limits = try await limitsOnGuesses(at: user, login: login, from: caller)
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

    private func limitsOnGuesses(at user: User?, login: String, from caller: Caller) async throws -> [RateLimit] {
        let account = user?.id.description ?? login.comparisonKey
        // Those who have proved themselves before share no limit with strangers, who may have the same address.
        let browsers = try await KnownBrowsers(self)
        let signIn = caller.user?.id == user?.id ? caller.credential?.id.description : nil
        if let proof = user.flatMap({ browsers.mark(of: $0, in: caller) }) ?? signIn {
            return [
                RateLimit(10, per: .minutes(15), for: "password in", proof),
                RateLimit(100, per: .minutes(15), for: "known password of", account),
            ]
        }
        // The tightest limit is for one address, so that a stranger's guesses do not lock the owner out.
        return [
            RateLimit(10, per: .minutes(15), for: "password", account, caller.address),
            RateLimit(100, per: .minutes(15), for: "password from", caller.address),
            RateLimit(100, per: .minutes(15), for: "password of", account),
        ]
    }
}

extension Problem {
    fileprivate static let wrongCurrentPassword = Problem(
        403, .wrongPassword, "Wrong password", "That is not your current password.", field: "current_password")
}
