import HTML
import TestRandom
import Testing

// Swift Testing has a `Tag` too.
import struct HTML.Tag

struct HTMLTests {
    private let raw = #"<b a="1" c='2'>&amp;"#
    private let escaped = "&lt;b a=&quot;1&quot; c=&#39;2&#39;&gt;&amp;amp;"

    @Test func textIsEscapedInEveryPosition() {
        let cases: [(HTML, String)] = [
            (HTML(text: raw), escaped),
            (Tag.p { raw }, "<p>\(escaped)</p>"),
            (Tag.title { raw }, "<title>\(escaped)</title>"),
            (Tag.textarea { raw }, "<textarea>\(escaped)</textarea>"),
            (SVG.text { raw }, "<text>\(escaped)</text>"),
            (Tag.div { Tag.span { raw } }, "<div><span>\(escaped)</span></div>"),
            (Tag.script(src: "/" + raw), "<script type=\"module\" src=\"/\(escaped)\"></script>"),
            (HTML.document(language: raw) { raw }, "<!doctype html>\n<html lang=\"\(escaped)\">\(escaped)</html>"),
        ]
        for (html, expected) in cases { #expect(html.markup == expected) }
    }

    @Test func everyKindOfAttributeIsEscaped() {
        let cases: [(Attribute, String)] = [
            (.value(raw), "value=\""), (.classes(raw), "class=\""), (.download(raw), "download=\""),
            (.accept(["a", raw]), "accept=\"a,"), (.aria("label", raw), "aria-label=\""),
            (.data("note", raw), "data-note=\""), (.pathData(raw), "d=\""), (.href("/" + raw), "href=\"/"),
            (.src(base64SVG: raw), "src=\"data:image/svg+xml;base64,"),
        ]
        for (attribute, start) in cases {
            let html = Tag.input(attribute)
            #expect(html.markup == "<input \(start)\(escaped)\">")
        }
    }

    @Test(arguments: ["/", "/a?b=c", "#top", "https://example.org/", "http://example.org/", "/\u{301}"])
    func pathsFragmentsAndWebAddressesAreKept(url: String) {
        let html = Tag.input(.href(url), .src(url), .action(url))
        #expect(html.markup == "<input href=\"\(url)\" src=\"\(url)\" action=\"\(url)\">")
    }

    @Test(arguments: [
        "javascript:alert(1)", "JavaScript:alert(1)", " javascript:alert(1)", "java\nscript:alert(1)",
        "javascript://https://", "data:text/html,a", "file:///a", "",
    ])
    func anyOtherURLLeadsNowhere(url: String) {
        let (input, script) = (Tag.input(.href(url), .src(url), .action(url)), Tag.script(src: url))
        #expect(input.markup == "<input href=\"#\" src=\"#\" action=\"#\">")
        #expect(script.markup == "<script type=\"module\" src=\"#\"></script>")
    }

    @Test func nilValuesAndFalseFlagsAreLeftOut() {
        let html = Tag.input("wide tall", .id(nil), .value(""), .checked(false), .required(), .maxLength(3))
        #expect(html.markup == "<input class=\"wide tall\" value=\"\" required maxlength=\"3\">")
    }

    @Test func conditionsAndLoopsKeepTheirOrder() {
        let html = Tag.ul {
            for number in 1...3 {
                if number == 2 { Tag.li { "two" } } else { Tag.li { String(number) } }
                if number == 3 { "&" }
            }
        }
        #expect(html.markup == "<ul><li>1</li><li>two</li><li>3</li>&amp;</ul>")
    }

    /// It compares bytes, because a combining mark joins the `<` before it into another character.
    @Test func anyTextLosesItsMarkupAndNothingElse() {
        var random = SeededRandom(seed: 1)
        let atoms = ["<", ">", "&", "\"", "'", "&lt;", "a", "\n", "🏗", "\u{338}", "\u{200D}", "\u{600}"]
        let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#39;", "'"), ("&amp;", "&")]
        let special = Set("<>\"'".utf8)
        for _ in 0..<500 {
            let text = (0..<random.integer(in: 0...12)).map { _ in random.pick(atoms) }.joined()
            var bytes = Array(HTML(text: text).markup.utf8)
            #expect(special.isDisjoint(with: bytes))
            for (entity, character) in entities { bytes.replace(Array(entity.utf8), with: Array(character.utf8)) }
            #expect(bytes == Array(text.utf8))
        }
    }
}
