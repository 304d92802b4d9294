import TrigpointCore

/// What its author and reviewers have drawn over a photo. The photo itself is never changed.
public struct Annotations: Codable, Hashable, Sendable {
    public static let maxMarks = 100

    /// The number of edits so far. Zero until someone draws.
    public var version: Int
    /// The marks in drawing order: later ones lie on top.
    public var marks: [Mark]
    /// Who changed them last.
    @Nullable public var editor: Person?
    @Nullable public var updatedAt: Timestamp?

    package init(version: Int = 0, marks: [Mark] = [], editor: Person? = nil, updatedAt: Timestamp? = nil) {
        self.version = version
        self.marks = marks
        self.editor = editor
        self.updatedAt = updatedAt
    }

    private enum CodingKeys: String, CodingKey {
        case version, marks, editor
        case updatedAt = "updated_at"
    }
}

/// Replaces all of a photo's marks.
public struct AnnotationsEdit: Codable, Hashable, Sendable {
    public var marks: [Mark]
    /// The version that the editor saw. The edit is refused if there is a later one.
    public var version: Int

    public init(marks: [Mark], version: Int) {
        self.marks = marks
        self.version = version
    }
}

public struct Mark: Codable, Hashable, Sendable {
    public enum Kinds {}
    public enum Colours {}
    public typealias Kind = Keyword<Kinds>
    public typealias Colour = Keyword<Colours>

    public static let maxTextLength = 60

    public var kind: Kind
    public var colour: Colour
    /// An arrow's tail, a box's corner, or the position of a text.
    public var at: PicturePoint
    /// An arrow's tip, or a box's opposite corner.
    public var to: PicturePoint?
    /// One line of text, for a mark of kind `text`.
    public var text: String?

    public init(_ kind: Kind, colour: Colour = .red, at: PicturePoint, to: PicturePoint? = nil, text: String? = nil) {
        self.kind = kind
        self.colour = colour
        self.at = at
        self.to = to
        self.text = text
    }
}

extension Mark.Kind {
    public static let arrow: Self = "arrow"
    public static let box: Self = "box"
    public static let text: Self = "text"
}

extension Mark.Colour {
    public static let red: Self = "red"
    public static let yellow: Self = "yellow"
    public static let blue: Self = "blue"
    public static let white: Self = "white"
}

/// A point, in fractions of the upright picture's width and height: from 0 at the top left to 1.
public struct PicturePoint: Codable, Hashable, Sendable {
    public var x: Double
    public var y: Double

    public init(x: Double, y: Double) {
        self.x = x
        self.y = y
    }
}
