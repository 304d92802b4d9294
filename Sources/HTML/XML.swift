/// Builds XML documents. Text is escaped as in HTML.
public enum XML {
    public static func element(_ name: StaticString) -> Tag { Tag(name.description) }

    public static func attribute(_ name: StaticString, _ value: String?) -> Attribute {
        Attribute(name.description, value)
    }

    /// The document's text, with the XML declaration and without the characters that XML 1.0 forbids.
    public static func document(_ root: HTML) -> String {
        let allowed = root.markup.unicodeScalars.filter {
            $0 >= " " ? $0 != "\u{FFFE}" && $0 != "\u{FFFF}" : $0 == "\n" || $0 == "\t"
        }
        return #"<?xml version="1.0" encoding="utf-8"?>"# + String(allowed)
    }
}
