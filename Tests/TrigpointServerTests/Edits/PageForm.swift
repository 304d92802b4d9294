import Foundation
import TestServer
import Testing

/// A form as a browser would send it, read from the page's markup.
struct PageForm {
    let action: String
    var values: [String: String] = [:]

    /// Reads the first form on the page that posts to `action`, which defaults to the page itself.
    init(on page: String, postingTo action: String? = nil, as client: TestClient) async throws {
        self.action = action ?? page
        let forms = try await client.browser.get(page).text.components(separatedBy: "<form")
        let form = try #require(forms.first { $0.prefix { $0 != ">" }.contains(#"action="\#(action ?? page)""#) })
            .components(separatedBy: "</form>")[0]
        for input in form.matches(of: /<input([^>]*)>/).map(\.1) {
            let isBox = ["checkbox", "radio"].contains(Self.attribute("type", of: input))
            guard let name = Self.attribute("name", of: input), !isBox || input.contains(" checked") else { continue }
            values[name] = Self.attribute("value", of: input) ?? ""
        }
        for area in form.matches(of: /(?s)<textarea([^>]*)>\n?(.*?)<\/textarea>/) {
            values[Self.attribute("name", of: area.1) ?? ""] = Self.unescaped(area.2).replacing("\n", with: "\r\n")
        }
        for menu in form.matches(of: /(?s)<select([^>]*)>(.*?)<\/select>/) {
            let options = menu.2.matches(of: /<option([^>]*)>/).map(\.1)
            let chosen = options.first { $0.contains(" selected") } ?? options.first
            values[Self.attribute("name", of: menu.1) ?? ""] = chosen.flatMap { Self.attribute("value", of: $0) }
        }
    }

    func send(as client: TestClient) async throws -> TestClient.Reply {
        let pairs = values.map {
            [$0, $1].map { $0.addingPercentEncoding(withAllowedCharacters: .alphanumerics) ?? "" }
        }
        return try await client.browser.postForm(action, pairs.map { $0.joined(separator: "=") }.joined(separator: "&"))
    }

    private static func attribute(_ name: String, of tag: Substring) -> String? {
        tag.matches(of: /\s([a-z-]+)="([^"]*)"/).first { $0.1 == name }.map { unescaped($0.2) }
    }

    private static func unescaped(_ text: Substring) -> String {
        [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&#39;", "'"), ("&amp;", "&")]
            .reduce(String(text)) { $0.replacing($1.0, with: $1.1) }
    }
}
