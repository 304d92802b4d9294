/// Header fields, whose names are compared without regard to case.
public struct Headers: Sendable, ExpressibleByDictionaryLiteral {
    public private(set) var fields: [(name: String, value: String)]

    public init(dictionaryLiteral fields: (String, String)...) { self.fields = fields }

    init(_ fields: [(name: String, value: String)]) { self.fields = fields }

    public subscript(name: String) -> String? {
        get { fields.first { Self.match($0.name, name) }?.value }
        set {
            fields.removeAll { Self.match($0.name, name) }
            if let newValue { fields.append((name, newValue)) }
        }
    }

    /// Adds a field and keeps others of the same name. Use it for fields that can repeat, such as `Set-Cookie`.
    public mutating func append(_ name: String, _ value: String) { fields.append((name, value)) }

    /// The `Content-Type` in lower case, without its parameters.
    public var mediaType: String? { items(of: "Content-Type").first }

    /// The entries of a comma-separated field, in lower case and without their parameters.
    public func items(of name: String) -> [String] {
        (self[name] ?? "").split(separator: ",").map { item in
            item.prefix { $0 != ";" }.filter { !$0.isWhitespace }.lowercased()
        }
    }

    /// The entries of a comma-separated field, with their case and parameters kept, from every line with that name.
    public func list(_ name: String) -> [String] {
        fields.filter { Self.match($0.name, name) }.flatMap { field in
            field.value.split(separator: ",").map { $0.filter { !$0.isWhitespace } }
        }
    }

    private static func match(_ left: String, _ right: String) -> Bool {
        left.utf8.count == right.utf8.count && left.utf8.elementsEqual(right.utf8) { $0 | 0x20 == $1 | 0x20 }
    }
}
