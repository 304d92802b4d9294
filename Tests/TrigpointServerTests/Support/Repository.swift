import Foundation

@testable import TrigpointCommon

/// Reads the repository's own files, for tests that keep the source and the catalogues in step.
enum Repository {
    static let root = URL(filePath: "\(#filePath)/../../../..").standardized

    /// Returns the text of each file below `folder` whose name ends in `suffix`.
    static func sources(in folder: String, ending suffix: String) throws -> [String] {
        let folder = root.appending(path: folder)
        return try FileManager.default.subpathsOfDirectory(atPath: folder.path).filter { $0.hasSuffix(suffix) }
            .map { try String(contentsOf: folder.appending(path: $0), encoding: .utf8) }
    }

    /// Returns the texts of a catalogue below `path`, by the rest of their path with slashes between its keys.
    static func texts(of language: Language, in path: String...) throws -> [String: String] {
        let data = try Data(contentsOf: root.appending(path: "locales/\(language.rawValue).json"))
        let prefix = path.map { $0 + "/" }.joined()
        return try JSONDecoder().decode(Section.self, from: data).texts.reduce(into: [:]) {
            if $1.key.hasPrefix(prefix) { $0[String($1.key.dropFirst(prefix.count))] = $1.value }
        }
    }

    /// A part of a catalogue. It decodes only if it holds nothing but strings and other sections.
    private struct Section: Decodable {
        private struct Key: CodingKey {
            let stringValue: String
            var intValue: Int? { nil }

            init(stringValue: String) { self.stringValue = stringValue }
            init?(intValue: Int) { nil }
        }

        var texts: [String: String] = [:]

        init(from decoder: any Decoder) throws {
            let container = try decoder.container(keyedBy: Key.self)
            for key in container.allKeys {
                if let text = try? container.decode(String.self, forKey: key) {
                    texts[key.stringValue] = text
                } else {
                    for (path, text) in try container.decode(Section.self, forKey: key).texts {
                        texts["\(key.stringValue)/\(path)"] = text
                    }
                }
            }
        }
    }
}
