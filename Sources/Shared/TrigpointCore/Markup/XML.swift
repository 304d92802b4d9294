/// Writes XML, for GPX, KML, Atom and Open311.
package enum XML {
    package static let declaration = #"<?xml version="1.0" encoding="UTF-8"?>"#

    /// - Parameter content: Markup, or text that has been escaped.
    package static func element(_ name: String, _ content: String) -> String { "<\(name)>\(content)</\(name)>" }

    /// An element with attributes, whose values it escapes.
    package static func element(_ name: String, attributes: [(String, String)], _ content: String = "") -> String {
        let start = attributes.reduce(name) { "\($0) \($1.0)=\"\($1.1.escapedForXML)\"" }
        return content.isEmpty ? "<\(start)/>" : "<\(start)>\(content)</\(name)>"
    }
}

extension String {
    /// For an element's text or an attribute's value. Characters that XML cannot hold are left out.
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
