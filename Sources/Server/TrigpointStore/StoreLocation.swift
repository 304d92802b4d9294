import Database
import S3

/// Where a store's database and files are. Both default to the data folder.
package struct StoreLocation: Sendable {
    package var dataFolder: String
    package var database: DatabaseAddress?
    package var bucket: BucketAddress?
    private(set) var patience = Bucket.Patience.brief

    package init(dataFolder: String, database: DatabaseAddress? = nil, bucket: BucketAddress? = nil) {
        (self.dataFolder, self.database, self.bucket) = (dataFolder, database, bucket)
    }

    package var isEmbedded: Bool { database == nil && bucket == nil }

    /// The same location for a long command, which waits for a busy bucket rather than fail halfway.
    package var patient: StoreLocation {
        var location = self
        location.patience = .long
        return location
    }
}

/// An error for the operator: the store is not in the state that a command needs.
package struct StoreError: Error, CustomStringConvertible {
    package let description: String

    package init(_ description: String) { self.description = description }
}
