import Foundation

/// The sections of a catalogue that the server uses. docs/languages.md describes them.
package struct Translation: Sendable {
    private struct File: Decodable {
        struct Presets: Decodable {
            let statuses, fields: [String: String]
            let choices: [String: [String: String]]
        }

        struct Refusals: Decodable {
            let aboutField: Template
            let problems, complaints: [String: Template]
        }

        let presets: Presets
        let refusals: Refusals
        let pageRefusals, pages, mail: [String: Template]
        let scripts, words: [String: String]
    }

    /// The phrases of pages, mail and pushes by `Phrase.key`, each with its arguments' names in their English order.
    let phrases: [String: (names: [String], text: Template)]
    /// The sentences of problems, by reason.
    let problems: [String: Template]
    /// What is wrong with a field, by reason.
    let complaints: [String: Template]
    /// The sentence that joins a `field` and its `complaint`.
    let aboutField: Template
    /// What the pages' scripts say, by the English.
    package let scripts: [String: String]
    /// Counted nouns, labels, and the presets' statuses, fields and choices, by the English in lower case.
    package let words: [String: String]

    init(contentsOf url: URL) throws {
        let file = try JSONDecoder().decode(File.self, from: Data(contentsOf: url))
        phrases = [file.pages, file.mail].joined().reduce(into: [:]) { phrases, entry in
            let english = Template(entry.key)
            phrases[english.key] = (english.names, entry.value)
        }
        problems = file.refusals.problems.merging(file.pageRefusals) { $1 }
        complaints = file.refusals.complaints
        aboutField = file.refusals.aboutField
        scripts = file.scripts
        let sections = [file.words, file.presets.statuses, file.presets.fields] + Array(file.presets.choices.values)
        words = sections.joined().reduce(into: [:]) { $0[Self.englishWord(for: $1.key)] = $1.value }
    }

    /// Turns `job_number` into `job number`, `day_one` into `day`, and `day_other` into `days`.
    private static func englishWord(for key: String) -> String {
        key.replacing(/_one$/, with: "").replacing(/_other$/, with: "s").replacing("_", with: " ")
    }
}
