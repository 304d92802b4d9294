extension SQL {
    /// A statement's text, as the string literals that make it up. It is the key of the prepared statement caches.
    /// Literals are compared by address, so a lookup neither builds nor reads the text.
    package struct Shape: Hashable, Sendable {
        var literals: [StaticString] = []

        /// Text that was built at run time. If it is set, it replaces `literals`.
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
