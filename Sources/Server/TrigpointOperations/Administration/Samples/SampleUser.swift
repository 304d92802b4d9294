import Database
import TrigpointAPI
import TrigpointCommon
import TrigpointServices

/// The accounts used in the samples. They have no password, and their names contain a space, which real names cannot.
enum SampleUser: String, CaseIterable, Sendable {
    case manager, builder, farmer, crew, resident, neighbour, visitor, photographer

    /// An SQL condition on `users` that matches the sample accounts.
    static let isSampleUser: SQL = "name_key IN \(list: allCases.map(\.name.comparisonKey))"

    var name: String { "Sample \(rawValue)" }

    /// Returns the account, creating it if necessary.
    func user(in db: Connection, at now: Timestamp) throws -> User {
        try db.users.find(login: name) ?? db.users.insertGuest(named: name, at: now)
    }
}
