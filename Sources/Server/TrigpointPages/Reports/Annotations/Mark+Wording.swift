import TrigpointAPI
import TrigpointCommon

extension Mark {
    /// What a screen reader says for the mark, such as `red arrow`.
    var spokenName: String {
        let hue = colour.shownName.lowercased()
        let name =
            switch kind {
            case .arrow: localized("\(hue) arrow")
            case .box: localized("\(hue) box")
            default: localized("\(hue) text")
            }
        return name + (text.map { ": \($0)" } ?? "")
    }
}

extension Mark.Kind {
    var shownName: String {
        switch self {
        case .arrow: localized("Arrow")
        case .box: localized("Box")
        case .text: localized("Text")
        default: description.asLabel
        }
    }
}

extension Mark.Colour {
    var shownName: String {
        switch self {
        case .red: localized("Red")
        case .yellow: localized("Yellow")
        case .blue: localized("Blue")
        case .white: localized("White")
        default: description.asLabel
        }
    }
}
