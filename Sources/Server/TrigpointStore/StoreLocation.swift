import Database
import S3

/// Where the rows and the files are. What is not given lies in the data folder.
package struct StoreLocation: Sendable {
    package var dataFolder: String
    package var database: DatabaseAddress?
    package var bucket: BucketAddress?

    package init(dataFolder: String, database: DatabaseAddress? = nil, bucket: BucketAddress? = nil) {
        (self.dataFolder, self.database, self.bucket) = (dataFolder, database, bucket)
    }

    package var isEmbedded: Bool { database == nil && bucket == nil }
}

/// A store is not as an operator's command needs it.
package struct StoreError: Error, CustomStringConvertible {
    package let description: String

    package init(_ description: String) { self.description = description }
}
