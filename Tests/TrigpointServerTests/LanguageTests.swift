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
        let (who, what) = ("100{{what}}", "{{who}}")
        #expect(localized("\(who) approved \(what).") == "100{{what}} approved {{who}}.")
        Language.$current.withValue(.german) {
            #expect(localized("\(who) approved \(what).") == "100{{what}} hat {{who}} freigegeben.")
            #expect(12_345.counting("report") == "12.345 Meldungen")
            #expect(CalendarDate("2026-03-09")?.readable == "9. März 2026")
            #expect(["Dog mess", "Fly-tipping"].map(\.translatedWord) == ["Hundekot", "Fly-tipping"])
        }
    }

    @Test func everyCatalogueIsALanguageOfTheServer() throws {
        let files = try FileManager.default.contentsOfDirectory(atPath: Repository.root.appending(path: "locales").path)
        #expect(Set(files) == Set(Language.allCases.map { "\($0.rawValue).json" }))
        #expect(Self.others.filter { $0.translation == nil } == [])
    }

    @Test func theEnglishCatalogueListsEveryPhraseOfTheServerAndNoOther() throws {
        let listed = try Array(
            [Repository.texts(of: .english, in: "pages"), Repository.texts(of: .english, in: "mail")].joined())
        let used = try Self.phrasesInTheSource()
        #expect(used.count > 200 && used.count == listed.count)
        #expect(used.symmetricDifference(listed.map { Template($0.key).key }).sorted() == [])
        #expect(listed.filter { $0.key != $0.value }.map(\.key) == [])
    }

    @Test func thePagesScriptsSayEveryPhraseThatIsListedForThem() throws {
        let source = try ["web/console", "web/map"].flatMap { try Repository.sources(in: $0, ending: ".ts") }.joined()
        let listed = try Repository.texts(of: .english, in: "scripts")
        #expect(listed.filter { $0.key != $0.value || !source.contains("\"\($0.key)\"") } == [:])
    }

    @Test(arguments: others) func aCatalogueHasEveryEnglishKeyWithItsArguments(language: Language) throws {
        let (english, translated) = try (Self.arguments(in: .english), Self.arguments(in: language))
        #expect(Set(english.keys).union(translated.keys).filter { english[$0] != translated[$0] }.sorted() == [])
    }

    @Test(arguments: others) func everyWordOfThePresetsIsTranslated(language: Language) {
        let fields = Preset.all.flatMap(\.forms).flatMap(\.fields)
        let words = Preset.all.flatMap(\.settings.statuses) + fields.flatMap { [$0.title.lowercased()] + $0.choices }
        #expect(words.filter { language.translation?.words[$0] == nil } == [])
    }

    @Test func peopleGetTheirLanguageAndProgramsEnglish() async throws {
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
            #expect(
                try await staff.get(address).text.contains(
                    /lang="es".*>Clasificar<.*>Mover a la papelera</.dotMatchesNewlines()))
            #expect(try await stranger.get("\(api)/projects/none").problem?.title == "Not found")
        }
    }

    @Test func everyFeatureHasOneSwitch() {
        let offered = FeatureGroup.all.flatMap(\.features).map(\.feature.description)
        #expect(offered.sorted() == ProjectFeature.all.map(\.description).sorted())
    }

    /// Returns the arguments of each text. The forms of a plural count as one text, under the key of its `_other`.
    private static func arguments(in language: Language) throws -> [String: Set<String>] {
        let texts = try Repository.texts(of: language)
        return texts.reduce(into: [:]) { arguments, entry in
            let plural = entry.key.replacing(/_(zero|one|two|few|many)$/, with: "_other")
            arguments[texts[plural] == nil ? entry.key : plural, default: []].formUnion(Template(entry.value).names)
            if entry.key.hasSuffix("_one") { arguments[entry.key] = [] }
        }
    }

    /// Returns the translation key of every literal that is passed to `localized`.
    private static func phrasesInTheSource() throws -> Set<String> {
        var keys = Set<String>()
        for source in try Repository.sources(in: "Sources/Server", ending: ".swift") {
            for call in source.components(separatedBy: "localized(").dropFirst() {
                let literal = call.drop(while: \.isWhitespace)
                if literal.first == "\"" { keys.insert(key(of: literal.dropFirst())) }
            }
        }
        return keys
    }

    private static func key(of literal: Substring) -> String {
        var (key, depth, isOpening) = ("", 0, false)
        for character in literal {
            if isOpening || depth > 0 {
                depth += character == "(" ? 1 : character == ")" ? -1 : 0
                isOpening = false
            } else if character == "\\" {
                (key, isOpening) = (key + "{{}}", true)
            } else if character == "\"" {
                break
            } else {
                key.append(character)
            }
        }
        return key
    }
}
