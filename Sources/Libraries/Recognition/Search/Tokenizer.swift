import Foundation

/// How much a text looks like words. The model finds some picture for any string, and scores random letters as highly
/// as a weak match.
public enum Familiarity: Codable, Comparable, Sendable {
    case nonsense
    /// Too short or too rare to tell, such as "JCB".
    case doubtful
    /// Spelt like a word, such as "bollard".
    case plausible
    case common
}

/// Splits text into the pieces of SigLIP's vocabulary, as a SentencePiece Unigram model does.
struct Tokenizer {
    private struct Stored: Decodable {
        struct Model: Decodable { let vocab: [Piece] }

        struct Piece: Decodable {
            let text: String
            let score: Float

            init(from decoder: any Decoder) throws {
                var pair = try decoder.unkeyedContainer()
                (text, score) = try (pair.decode(String.self), pair.decode(Float.self))
            }
        }

        let model: Model
    }

    /// The number of tokens that the model takes.
    static let length = 64
    private static let end = 1
    /// The id of the byte 0. A character that the vocabulary lacks is spelt as its bytes.
    private static let firstByte = 3
    private static let wordStart: Unicode.Scalar = "▁"

    /// What the model's makers count as spaces, besides Unicode's.
    private static let separators = Set("\u{200B}\u{200C}\u{200D}\u{200E}\u{200F}\u{FEFF}\u{FFFD}▁".unicodeScalars)
    private static let emptyWords: Set = [
        "an", "and", "at", "by", "for", "in", "is", "it", "of", "on", "or", "the", "to", "with",
    ]
    private static let longestAbbreviation = 4

    private var pieces: [[Unicode.Scalar]: (id: Int, score: Float)] = [:]
    private let longestPiece: Int
    /// Every run of three characters in a piece.
    private let knownTriples: Set<[Unicode.Scalar]>
    private let unknownScore: Float

    init(json: [UInt8]) throws {
        let vocabulary = try JSONDecoder().decode(Stored.self, from: Data(json)).model.vocab
        for (id, piece) in vocabulary.enumerated().dropFirst(Self.firstByte + 256) {
            pieces[Array(piece.text.unicodeScalars)] = (id, piece.score)
        }
        knownTriples = Set(pieces.keys.flatMap(Self.triples))
        longestPiece = pieces.keys.map(\.count).max() ?? 1
        unknownScore = (vocabulary.map(\.score).min() ?? 0) - 10
    }

    /// Returns `length` ids, the last of which are the end mark.
    func tokens(of text: String) -> [Int] {
        let ids = Self.words(in: text).flatMap(ids).prefix(Self.length - 1)
        return ids + Array(repeating: Self.end, count: Self.length - ids.count)
    }

    /// Returns how familiar the better half of the text's words are, leaving out numbers and words such as "the".
    func familiarity(of text: String) -> Familiarity {
        let words = Self.words(in: text).filter { word in
            word.count > 1 && word.contains(where: \.properties.isAlphabetic)
                && !Self.emptyWords.contains(String(String.UnicodeScalarView(word)))
        }
        let ranks = words.map(familiarity).sorted()
        return ranks.isEmpty ? .nonsense : ranks[ranks.count / 2]
    }

    private func familiarity(ofWord word: [Unicode.Scalar]) -> Familiarity {
        guard Set(word).count > 1 else { return .nonsense }
        let count = ids(of: word).count
        if count == 1 || 3 * word.count >= 8 * count { return .common }
        if Self.triples(in: [Self.wordStart] + word).allSatisfy(knownTriples.contains) { return .plausible }
        return word.count <= Self.longestAbbreviation || word.count >= 2 * count ? .doubtful : .nonsense
    }

    private static func triples(in text: [Unicode.Scalar]) -> [[Unicode.Scalar]] {
        text.indices.dropLast(2).map { Array(text[$0..<$0 + 3]) }
    }

    private static func words(in text: String) -> [[Unicode.Scalar]] {
        let plain = text.lowercased().unicodeScalars.filter { scalar in
            let isControl = scalar.properties.generalCategory == .control && !scalar.properties.isWhitespace
            return !isControl && !(scalar.isASCII && (Character(scalar).isPunctuation || Character(scalar).isSymbol))
        }
        return String(plain).precomposedStringWithCompatibilityMapping.unicodeScalars
            .split { $0.properties.isWhitespace || separators.contains($0) }.map(Array.init)
    }

    /// Finds the likeliest way to spell a word.
    private func ids(of word: [Unicode.Scalar]) -> [Int] {
        let text = [Self.wordStart] + word
        var best: [(score: Float, ids: [Int])] = [(0, [])]
        for end in 1...text.count {
            let bytes = UTF8.encode(text[end - 1])?.map { Self.firstByte + Int($0) } ?? []
            var winner = (score: best[end - 1].score + unknownScore, ids: best[end - 1].ids + bytes)
            for start in max(end - longestPiece, 0)..<end {
                guard let piece = pieces[Array(text[start..<end])], best[start].score + piece.score > winner.score
                else { continue }
                winner = (best[start].score + piece.score, best[start].ids + [piece.id])
            }
            best.append(winner)
        }
        return best[text.count].ids
    }
}
