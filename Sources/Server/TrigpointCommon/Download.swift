import SystemSupport

/// A file that is sent to the client as a download.
package struct Download: Sendable {
    package typealias Write = @Sendable ([UInt8]) async throws -> Void

    package enum Content: Sendable {
        case text(String)
        case file(File)
        /// Content that is generated while it is sent, so it is never held in memory as a whole.
        case stream(@Sendable (_ write: @escaping Write) async throws -> Void)
    }

    package let content: Content
    package let mediaType: String
    /// The file's name without its extension. It may hold any text.
    package let name: String
    package let fileExtension: String

    package init(_ content: Content, mediaType: String, name: String, extension fileExtension: String) {
        (self.content, self.mediaType, self.name, self.fileExtension) = (content, mediaType, name, fileExtension)
    }
}
