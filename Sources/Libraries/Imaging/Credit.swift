/// Who made a picture, and on what terms it may be used.
public struct Credit: Codable, Sendable {
    public let title, creator: String
    /// The whole credit, as it should be printed.
    public let line: String
    let licenceURL: String

    public init(title: String, creator: String, line: String, licenceURL: String) {
        (self.title, self.creator, self.line, self.licenceURL) = (title, creator, line, licenceURL)
    }
}
