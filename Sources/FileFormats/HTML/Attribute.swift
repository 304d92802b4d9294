/// An attribute of an element. A nil value or a false flag leaves it out, and a string literal is a list of classes.
public struct Attribute: Sendable, ExpressibleByStringLiteral {
    let markup: String

    public init(stringLiteral classes: StaticString) { self.init("class", classes.description) }

    init(_ name: String, _ value: String?) { markup = value.map { " \(name)=\"\($0.escapedForHTML)\"" } ?? "" }

    private init(_ name: String, isSet: Bool) { markup = isSet ? " \(name)" : "" }

    /// Creates an attribute with a URL. Anything but a path, a fragment or an HTTP(S) URL becomes `#`, so that no
    /// script can run.
    private init(_ name: String, url: String) {
        let isSafe = ["/", "#", "https://", "http://"].contains { url.utf8.starts(with: $0.utf8) }
        self.init(name, isSafe ? url : "#")
    }

    public static func action(_ url: String) -> Self { Self("action", url: url) }
    public static func href(_ url: String) -> Self { Self("href", url: url) }
    public static func src(_ url: String) -> Self { Self("src", url: url) }
    /// An SVG data URL. Use it in an `img`, where the drawing cannot run scripts.
    public static func poster(_ url: String) -> Self { Self("poster", url: url) }
    public static func src(base64SVG: String) -> Self { Self("src", "data:image/svg+xml;base64,\(base64SVG)") }

    /// A picture's data URL, for an `img`. Any other address is replaced.
    public static func src(picture url: String) -> Self { Self("src", url.hasPrefix("data:image/") ? url : "#") }

    public static let targetBlank = Self("target", "_blank")

    public static func alt(_ value: String?) -> Self { Self("alt", value) }
    public static func autocomplete(_ value: String?) -> Self { Self("autocomplete", value) }
    public static func content(_ value: String?) -> Self { Self("content", value) }
    public static func download(_ fileName: String) -> Self { Self("download", fileName) }
    public static func encoding(_ mediaType: String) -> Self { Self("enctype", mediaType) }
    public static func form(_ id: String?) -> Self { Self("form", id) }
    public static func id(_ value: String?) -> Self { Self("id", value) }
    public static func list(_ value: String?) -> Self { Self("list", value) }
    public static func loading(_ value: String?) -> Self { Self("loading", value) }
    public static func method(_ value: String?) -> Self { Self("method", value) }
    public static func name(_ value: String?) -> Self { Self("name", value) }
    public static func placeholder(_ value: String?) -> Self { Self("placeholder", value) }
    public static func preload(_ value: String?) -> Self { Self("preload", value) }
    public static func property(_ value: String?) -> Self { Self("property", value) }
    public static func rel(_ value: String?) -> Self { Self("rel", value) }
    public static func role(_ value: String?) -> Self { Self("role", value) }
    public static func title(_ value: String?) -> Self { Self("title", value) }
    public static func type(_ value: String?) -> Self { Self("type", value) }
    public static func value(_ value: String?) -> Self { Self("value", value) }
    public static func classes(_ value: String?) -> Self { Self("class", value) }
    public static func labelling(_ id: String) -> Self { Self("for", id) }
    public static func accept(_ mediaTypes: [String]) -> Self { Self("accept", mediaTypes.joined(separator: ",")) }
    public static func width(_ pixels: Int) -> Self { Self("width", String(pixels)) }
    public static func width(percent: Int) -> Self { Self("width", "\(percent)%") }
    public static func height(_ pixels: Int) -> Self { Self("height", String(pixels)) }
    public static func lang(_ code: String) -> Self { Self("lang", code) }
    public static func max(_ number: Int) -> Self { Self("max", String(number)) }
    public static func maxLength(_ count: Int) -> Self { Self("maxlength", String(count)) }
    public static func tabIndex(_ index: Int) -> Self { Self("tabindex", String(index)) }
    public static func aria(_ name: StaticString, _ value: String?) -> Self { Self("aria-\(name)", value) }
    public static func data(_ name: StaticString, _ value: String? = "") -> Self { Self("data-\(name)", value) }

    public static func autofocus(_ isSet: Bool = true) -> Self { Self("autofocus", isSet: isSet) }
    public static func checked(_ isSet: Bool = true) -> Self { Self("checked", isSet: isSet) }
    public static func controls(_ isSet: Bool = true) -> Self { Self("controls", isSet: isSet) }
    public static func disabled(_ isSet: Bool = true) -> Self { Self("disabled", isSet: isSet) }
    public static func hidden(_ isSet: Bool = true) -> Self { Self("hidden", isSet: isSet) }
    public static func multiple(_ isSet: Bool = true) -> Self { Self("multiple", isSet: isSet) }
    public static func open(_ isSet: Bool = true) -> Self { Self("open", isSet: isSet) }
    public static func playsInline() -> Self { Self("playsinline", isSet: true) }
    public static func readonly(_ isSet: Bool = true) -> Self { Self("readonly", isSet: isSet) }
    public static func required(_ isSet: Bool = true) -> Self { Self("required", isSet: isSet) }
    public static func selected(_ isSet: Bool = true) -> Self { Self("selected", isSet: isSet) }
}
