/// An HTML tag. Call it with its classes, attributes and content. There is none for inline scripts or styles.
public struct Tag: Sendable {
    public static let a = Tag("a")
    public static let article = Tag("article")
    public static let aside = Tag("aside")
    public static let audio = Tag("audio")
    public static let blockquote = Tag("blockquote")
    public static let body = Tag("body")
    public static let button = Tag("button")
    public static let code = Tag("code")
    public static let datalist = Tag("datalist")
    public static let dd = Tag("dd")
    public static let del = Tag("del")
    public static let details = Tag("details")
    public static let dialog = Tag("dialog")
    public static let div = Tag("div")
    public static let dl = Tag("dl")
    public static let dt = Tag("dt")
    public static let fieldset = Tag("fieldset")
    public static let figcaption = Tag("figcaption")
    public static let figure = Tag("figure")
    public static let footer = Tag("footer")
    public static let form = Tag("form")
    public static let h1 = Tag("h1")
    public static let h2 = Tag("h2")
    public static let h3 = Tag("h3")
    public static let head = Tag("head")
    public static let header = Tag("header")
    public static let iframe = Tag("iframe")
    public static let ins = Tag("ins")
    public static let kbd = Tag("kbd")
    public static let label = Tag("label")
    public static let legend = Tag("legend")
    public static let li = Tag("li")
    public static let main = Tag("main")
    public static let meter = Tag("meter")
    public static let nav = Tag("nav")
    public static let ol = Tag("ol")
    public static let option = Tag("option")
    public static let p = Tag("p")
    public static let pre = Tag("pre")
    public static let progress = Tag("progress")
    public static let section = Tag("section")
    public static let select = Tag("select")
    public static let small = Tag("small")
    public static let span = Tag("span")
    public static let strong = Tag("strong")
    public static let summary = Tag("summary")
    public static let table = Tag("table")
    public static let tbody = Tag("tbody")
    public static let td = Tag("td")
    public static let template = Tag("template")
    public static let textarea = Tag("textarea")
    public static let th = Tag("th")
    public static let thead = Tag("thead")
    public static let title = Tag("title")
    public static let tr = Tag("tr")
    public static let ul = Tag("ul")

    public static let video = Tag("video")
    public static let img = Tag("img", isVoid: true)
    public static let input = Tag("input", isVoid: true)
    public static let link = Tag("link", isVoid: true)
    public static let meta = Tag("meta", isVoid: true)
    public static let source = Tag("source", isVoid: true)

    private let name: String
    private let isVoid: Bool

    init(_ name: String, isVoid: Bool = false) { (self.name, self.isVoid) = (name, isVoid) }

    public static func script(src url: String) -> HTML { Tag("script")(.type("module"), .src(url)) }

    public func callAsFunction(_ attributes: Attribute..., @HTMLBuilder content: () -> HTML = { HTML.empty }) -> HTML {
        self(attributes, content: content)
    }

    public func callAsFunction(_ attributes: [Attribute], @HTMLBuilder content: () -> HTML = { HTML.empty }) -> HTML {
        let start = "<\(name)\(attributes.map(\.markup).joined())>"
        return HTML(trusted: isVoid ? start : "\(start)\(content().markup)</\(name)>")
    }
}
