import Foundation

/// A text from a catalogue, with its arguments written as `{{name}}`.
struct Template: Decodable, Sendable {
    private let start: String
    /// Each argument's name, and the text that follows it.
    private let parts: [(name: String, text: String)]

    init(_ text: String) {
        let pieces = text.components(separatedBy: "{{")
        start = pieces[0]
        parts = pieces.dropFirst().map { piece in
            let name = piece.prefix { $0 != "}" }
            return (String(name), String(piece.unicodeScalars.dropFirst(name.unicodeScalars.count + 2)))
        }
    }

    init(from decoder: any Decoder) throws { self.init(try String(from: decoder)) }

    var names: [String] { parts.map(\.name) }

    /// The text with `{{}}` for each argument, which is how a `Phrase` finds it.
    var key: String { parts.reduce(start) { $0 + "{{}}" + $1.text } }

    func filled(with arguments: [String: String]) -> String {
        parts.reduce(start) { $0 + (arguments[$1.name] ?? "") + $1.text }
    }
}
