import Foundation

/// A photo on disk that is to be part of a report.
public struct PhotoFile: Hashable, Sendable {
    public var url: URL
    /// The file name to give the server.
    public var name: String

    public init(_ url: URL, name: String? = nil) {
        self.url = url
        self.name = name ?? url.lastPathComponent
    }
}
