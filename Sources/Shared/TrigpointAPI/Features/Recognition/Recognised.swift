/// What the server has made of a report's photos.
public struct Recognised: Codable, Hashable, Sendable {
    public var photos: [RecognisedPhoto]
    /// For choice fields, by key, a value that the photos suggest and the report lacks.
    public var suggestions: [String: String]

    package init(photos: [RecognisedPhoto], suggestions: [String: String]) {
        self.photos = photos
        self.suggestions = suggestions
    }
}

public struct RecognisedPhoto: Codable, Hashable, Sendable {
    public var id: Photo.ID
    /// The lines that could be read, from the top down.
    public var writing: [String]
    /// Whether it can be searched by picture.
    public var isSearchable: Bool

    package init(id: Photo.ID, writing: [String], isSearchable: Bool) {
        self.id = id
        self.writing = writing
        self.isSearchable = isSearchable
    }

    private enum CodingKeys: String, CodingKey {
        case id, writing
        case isSearchable = "is_searchable"
    }
}
