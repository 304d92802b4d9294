import Foundation

/// A photo on disk that is to be part of a report.
public struct PhotoFile: Hashable, Sendable {
    public var url: URL
    /// What the server will call it.
    public var name: String

    public init(_ url: URL, name: String? = nil) {
        self.url = url
        self.name = name ?? url.lastPathComponent
    }
}
