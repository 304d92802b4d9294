import Database
import Foundation
import Postgres
import S3
import TrigpointStore

/// The PostgreSQL and S3 services that `make test-cluster` starts. Without them, tests use SQLite and a folder.
package enum TestCluster {
    private struct Failure: Error { let cause: String }

    private static let environment = ProcessInfo.processInfo.environment

    package static var isRunning: Bool { environment["TRIGPOINT_TEST_DATABASE"] != nil }
    package static var keys: [String: String] { environment.filter { $0.key.hasPrefix("AWS_") } }

    /// Creates a schema, and returns the `--database` and `--storage` values for a store with its own schema and
    /// folder.
    package static func newAddresses() async throws -> (database: String, storage: String) {
        let name = "store_\(UInt64.random(in: 0 ... .max))"
        let (database, storage) = (
            environment["TRIGPOINT_TEST_DATABASE"] ?? "", environment["TRIGPOINT_TEST_STORAGE"] ?? ""
        )
        let creation = try await ExternalTool.run([
            "psql", "--no-psqlrc", database, "--command", "CREATE SCHEMA \(name)",
        ])
        guard creation.status == 0 else { throw Failure(cause: creation.text) }
        return ("\(database)?options=-csearch_path%3D\(name)", storage.replacing("?", with: "/\(name)?"))
    }

    package static func newLocation(dataFolder: String) async throws -> StoreLocation {
        guard isRunning else { return StoreLocation(dataFolder: dataFolder) }
        let (database, storage) = try await newAddresses()
        return try StoreLocation(
            dataFolder: dataFolder, database: .postgres(url: database),
            bucket: BucketAddress(url: storage, environment: keys))
    }
}
