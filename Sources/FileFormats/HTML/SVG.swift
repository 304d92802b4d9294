/// The tags of inline SVG. None of them can load or run anything.
public enum SVG {
    public static let svg = Tag("svg")
    public static let group = Tag("g")
    public static let path = Tag("path")
    public static let text = Tag("text")
}

extension Attribute {
    public static func preserveAspectRatio(_ value: String) -> Self { Self("preserveAspectRatio", value) }
    public static func viewBox(width: Int, height: Int) -> Self { Self("viewBox", "0 0 \(width) \(height)") }
    public static func pathData(_ commands: String) -> Self { Self("d", commands) }
    public static func x(_ units: Int) -> Self { Self("x", String(units)) }
    public static func y(_ units: Int) -> Self { Self("y", String(units)) }
    public static func fontSize(_ units: Int) -> Self { Self("font-size", String(units)) }
    public static func textAnchor(_ side: String) -> Self { Self("text-anchor", side) }
}
