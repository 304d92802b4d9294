let xmlDeclaration = #"<?xml version="1.0" encoding="UTF-8"?>"#

/// An XML element with this content.
///
/// - Parameter content: Markup, or text that has been escaped.
func element(_ name: String, _ content: String) -> String { "<\(name)>\(content)</\(name)>" }

extension String {
    /// The text escaped for an element's content or an attribute's value. Characters that XML cannot hold are left out.
    public var escapedForXML: String {
        if utf8.allSatisfy({ (0x3F..<0x7F).contains($0) || (0x27..<0x3C).contains($0) || $0 == 0x20 }) { return self }
        var escaped = ""
        for scalar in unicodeScalars {
            switch scalar {
            case "&": escaped += "&amp;"
            case "<": escaped += "&lt;"
            case ">": escaped += "&gt;"
            case "\"": escaped += "&quot;"
            case "\n", "\r", "\t": escaped += "&#\(scalar.value);"
            case "\0"..<" ", "\u{FFFE}", "\u{FFFF}": break
            default: escaped.unicodeScalars.append(scalar)
            }
        }
        return escaped
    }
}
