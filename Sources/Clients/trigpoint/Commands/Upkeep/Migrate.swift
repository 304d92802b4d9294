import CommandLineSupport
import TrigpointCommon
import TrigpointOperations
import TrigpointServer
import TrigpointServices
import TrigpointStore

extension Command {
    static let migrate = Command(
        "migrate",
        "Copies a store to PostgreSQL and S3, and verifies it. Stop the server first. A run that was cut short can be repeated.",
        options: Option.store,
        example:
            "trigpoint migrate --data ./data --database postgres://db/trigpoint --storage 's3://photos?endpoint=https://s3.example.org'"
    ) { invocation in
        let location = try invocation.storeLocation()
        guard !location.isEmbedded else { throw invocation.usageError("give --database, --storage or both") }
        let migration = try StoreMigration(to: location)
        let outcome = try await showingProgress("Copying and verifying") { try await migration.perform(progress: $0) }
        let rows = location.database == nil ? "" : " and every row"
        let verified = (outcome.files - outcome.faults.count).counting("file")
        Terminal.result("Copied \(outcome.copied.counting("file")), and verified \(verified)\(rows).")
        Terminal.note(
            "From now on, give the same options to “trigpoint serve”. Nothing has been removed from \(location.dataFolder.printable)."
        )
        try outcome.requireNoFaults("these files could not be moved. All else has been")
    }
}
