/// Finds what was registered for a method and a path. A `{name}` in a pattern matches any one segment.
public struct Router<Target> {
    public enum Outcome {
        case found(Target, parameters: [String: String])
        case wrongMethod(allowed: [String])
        case unknownPath
    }

    /// The targets in the order in which they were added, which is also the order in which they are tried.
    public private(set) var targets: [Target] = []
    private var patterns: [Pattern] = []

    public init() {}

    public mutating func add(_ method: String, _ pattern: String, _ target: Target) {
        patterns.append(Pattern(method: method, path: pattern))
        targets.append(target)
    }

    /// Finds the target for a request. A GET route also answers HEAD, and a trailing slash is ignored.
    public func route(_ method: String, _ path: String) -> Outcome {
        let segments = Pattern.segments(of: path)
        let matching = patterns.indices(matching: segments)
        guard let index = matching.first(where: { patterns[$0].answers(method) }) else {
            return matching.isEmpty ? .unknownPath : .wrongMethod(allowed: matching.map { patterns[$0].method })
        }
        return .found(targets[index], parameters: patterns[index].parameters(in: segments))
    }
}

extension Router: Sendable where Target: Sendable {}

/// A route's method and path. It is not nested in `Router`, because generic code runs several times slower when called
/// from another module.
private struct Pattern {
    let method: String
    private let length: Int
    /// The fixed segments, last first, because most patterns share a prefix and so differ sooner at the end.
    private let literals: [(index: Int, text: String)]
    private let placeholders: [(index: Int, name: String)]

    init(method: String, path: String) {
        let segments = Self.segments(of: path).enumerated()
        (self.method, length) = (method, Array(segments).count)
        literals = segments.filter { !$1.hasPrefix("{") }.map { ($0, $1) }.reversed()
        placeholders = segments.filter { $1.hasPrefix("{") }.map { ($0, String($1.dropFirst().dropLast())) }
    }

    static func segments(of path: String) -> [String] {
        path.utf8.split(separator: UInt8(ascii: "/")).map { String(Substring($0)) }
    }

    func answers(_ asked: String) -> Bool { method == asked || (method, asked) == ("GET", "HEAD") }

    func matches(_ segments: [String]) -> Bool {
        segments.count == length && literals.allSatisfy { segments[$0.index] == $0.text }
    }

    func parameters(in segments: [String]) -> [String: String] {
        placeholders.reduce(into: [:]) { $0[$1.name] = segments[$1.index] }
    }
}

extension [Pattern] {
    fileprivate func indices(matching segments: [String]) -> [Int] { indices.filter { self[$0].matches(segments) } }
}
