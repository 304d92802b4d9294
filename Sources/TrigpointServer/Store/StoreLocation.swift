import Database
import S3

/// Where the rows and the files are. What is not given lies in the data folder.
public struct StoreLocation: Sendable {
    public var dataFolder: String
    public var database: DatabaseAddress?
    public var bucket: BucketAddress?

    public init(dataFolder: String, database: DatabaseAddress? = nil, bucket: BucketAddress? = nil) {
        (self.dataFolder, self.database, self.bucket) = (dataFolder, database, bucket)
    }

    public var isEmbedded: Bool { database == nil && bucket == nil }
}

/// A store is not as an operator's command needs it.
struct StoreRefusal: Error, CustomStringConvertible {
    let description: String

    init(_ description: String) { self.description = description }
}
