import Passwords
import TrigpointAPI
import TrigpointCommon

/// A new account's validated details, with its password hashed.
package struct ValidAccount: Sendable {
    let name: String
    let email: String?
    let realName: String?
    let password: PasswordHash

    package init(_ account: NewAccount) async throws {
        name = try account.name.validLine("name", maxLength: 40, required: true)
        // Names cannot contain @, so a name is never mistaken for an e-mail address.
        let scalars = name.unicodeScalars
        guard scalars.first?.startsWord == true, scalars.allSatisfy({ $0.isPartOfWord || $0.isOne(of: "._-") })
        else { throw Problem.invalid("name", .notAUserName) }
        email = try account.email?.validEmail()
        realName = try account.realName?.validRealName()
        password = try await PasswordHash(validating: account.password, field: "password")
    }
}

extension String {
    /// Returns the validated name, or nil if it is empty.
    func validRealName() throws(Problem) -> String? { try validLine("real_name", maxLength: 80).nonEmpty }

    /// Returns the validated e-mail address, or nil if it is empty.
    func validEmail() throws(Problem) -> String? {
        let address = try validLine("email", maxLength: 254)
        guard !address.isEmpty else { return nil }
        let parts = address.unicodeScalars.split(separator: "@", omittingEmptySubsequences: false)
        guard parts.count == 2, !parts.contains(where: \.isEmpty),
            !address.unicodeScalars.contains(where: { $0.properties.isWhitespace || $0.isOne(of: "<>,;\"") })
        else { throw .invalid("email", .notAnAddress) }
        return address
    }
}

extension PasswordHash {
    package static let lengths = 8...256

    init(validating password: String, field: String) async throws {
        guard Self.lengths.contains(password.unicodeScalars.count) else {
            throw Problem.invalid(field, .wrongLength(Self.lengths))
        }
        try await self.init(of: password)
    }
}
