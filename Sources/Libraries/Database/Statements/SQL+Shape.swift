extension SQL {
    /// A statement's text, as the literals that make it up. They are compared by where they lie in the program, so
    /// finding a prepared statement takes neither building nor reading its text.
    package struct Shape: Hashable, Sendable {
        var literals: [StaticString] = []

        /// Takes the place of the literals.
        var composed: String?

        package var text: String { composed ?? literals.map(\.description).joined() }

        mutating func append(_ literal: StaticString) { literals.append(literal) }

        package func hash(into hasher: inout Hasher) {
            hasher.combine(literals.reduce(composed?.utf8.count ?? 0) { $0 &* 31 &+ $1.identity })
        }

        package static func == (left: Self, right: Self) -> Bool {
            left.composed == right.composed
                && left.literals.elementsEqual(right.literals) { $0.identity == $1.identity }
        }
    }

    package var text: String { shape.text }
}

extension StaticString {
    fileprivate var identity: Int { hasPointerRepresentation ? Int(bitPattern: utf8Start) : -Int(unicodeScalar.value) }
}
