import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The accounts that act in the samples. They have no password, and their names hold a space, as nobody else's can.
enum SampleUser: String, CaseIterable, Sendable {
    case manager, builder, farmer, crew, resident, neighbour, visitor, photographer

    /// A condition on `users`.
    static let isMember: SQL = "name_key IN \(list: allCases.map(\.name.comparisonKey))"

    var name: String { "Sample \(rawValue)" }

    /// Makes the account when it is first needed.
    func user(in db: Connection, at now: Timestamp) throws -> User {
        try db.users.find(login: name) ?? db.users.insertGuest(named: name, at: now)
    }
}
