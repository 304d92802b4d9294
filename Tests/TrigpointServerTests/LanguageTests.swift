import Foundation
import HTTPServer
import TestServer
import Testing
import TrigpointAPI

@testable import TrigpointCommon
@testable import TrigpointPages
@testable import TrigpointServices

struct LanguageTests {
    private static let others = Language.allCases.filter { $0 != .english }

    @Test(arguments: [
        ("de", Language.german), ("es-419,en;q=0.9", .spanish), ("fr-CH, fr;q=0.9, DE-at;q=0.8, en;q=0.7", .german),
        ("de;q=0.2, es;q=0.6", .spanish), ("de;q=0", .english), ("de;q=nan", .english), ("*", .english), ("", .english),
        (";q=,;q=;q=,-", .english), ("en-GB,de", .english),
    ])
    func theSupportedLanguageWithTheHighestQValueWins(header: String, language: Language) {
        #expect(Language(accepting: (["Accept-Language": header] as Headers).list("Accept-Language")) == language)
    }

    @Test func valuesFillPlaceholdersAndAreNeverReadAsPlaceholders() {
        let (who, what) = ("100%2", "%1")
        #expect(localized("\(who) approved \(what).") == "100%2 approved %1.")
        Language.$current.withValue(.german) {
            #expect(localized("\(who) approved \(what).") == "100%2 hat %1 freigegeben.")
            #expect(12_345.counting("report") == "12.345 Meldungen")
            #expect(CalendarDate("2026-03-09")?.readable == "9. März 2026")
            #expect(["Dog mess", "Fly-tipping"].map(\.translatedWord) == ["Hundekot", "Fly-tipping"])
        }
    }

    @Test(arguments: others) func everyPhraseIsTranslatedWithItsPlaceholdersAndNoneIsUnused(language: Language) throws {
        let phrases = language.translation.phrases
        let used = try Self.phrasesInTheSource().union(Language.scriptPhraseKeys)
        #expect(used.count > 200)
        #expect(used.subtracting(phrases.keys).sorted() == [])
        // The remaining phrases are validation messages, which follow a field's name.
        #expect(Set(phrases.keys).subtracting(used).filter { !$0.hasPrefix("must ") } == ["is required"])
        for (key, text) in phrases {
            #expect(Set(key.matches(of: /%\d/).map(\.output)) == Set(text.matches(of: /%\d/).map(\.output)), "\(key)")
        }
    }

    @Test(arguments: others) func everyWordOfThePresetsIsTranslated(language: Language) {
        let fields = Preset.all.flatMap(\.forms).flatMap(\.fields)
        let words = Preset.all.flatMap(\.settings.statuses) + fields.flatMap { [$0.title.lowercased()] + $0.choices }
        #expect(words.filter { language.translation.words[$0] == nil } == [])
    }

    @Test func strangersGetTheirLanguageAndStaffAndProgramsEnglish() async throws {
        try await Site.with(preset: "litter") { site in
            let report = try await site.owner.submit(
                ReportDraft(title: "Comments", fields: ["kind": .text("furniture")]))
            var (stranger, staff) = (site.server.stranger.browser, site.owner.browser)
            (stranger.headers["Accept-Language"], staff.headers["Accept-Language"]) = ("es", "es")
            let address = "/projects/fields/reports/\(report.id)"
            #expect(try await stranger.get(address).text.contains("pendiente de revisión"))
            try await site.owner.release(report)

            let page = try await stranger.get(address).text
            for text in [#"<html lang="es">"#, "Iniciar sesión", ">muebles<", "Abierto", "<h1>Comments</h1>"] {
                #expect(page.contains(text), "\(text)")
            }
            #expect(try await stranger.get("/projects/none").text.contains("No encontrado"))
            #expect(try await stranger.postForm("/sign-in", "login=a&password=b").text.contains("no son correctos"))
            #expect(try await staff.get(address).text.contains(#"<html lang="en">"#))
            #expect(try await stranger.get("\(api)/projects/none").problem?.title == "Not found")
        }
    }

    /// Returns the translation key of every literal that is passed to `localized`.
    private static func phrasesInTheSource() throws -> Set<String> {
        let sources = URL(filePath: "\(#filePath)/../../../Sources/Server").standardized
        var keys = Set<String>()
        for path in try FileManager.default.subpathsOfDirectory(atPath: sources.path) where path.hasSuffix(".swift") {
            let source = try String(contentsOf: sources.appending(path: path), encoding: .utf8)
            for call in source.components(separatedBy: "localized(").dropFirst() {
                let literal = call.drop(while: \.isWhitespace)
                if literal.first == "\"" { keys.insert(key(of: literal.dropFirst())) }
            }
        }
        return keys
    }

    private static func key(of literal: Substring) -> String {
        var (key, placeholders, depth, isOpening) = ("", 0, 0, false)
        for character in literal {
            if isOpening || depth > 0 {
                depth += character == "(" ? 1 : character == ")" ? -1 : 0
                isOpening = false
            } else if character == "\\" {
                placeholders += 1
                (key, isOpening) = (key + "%\(placeholders)", true)
            } else if character == "\"" {
                break
            } else {
                key.append(character)
            }
        }
        return key
    }
}
